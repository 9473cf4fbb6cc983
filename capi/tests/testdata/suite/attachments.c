// Attachments travel with a message and drop once.
#include "fixture.h"

static const niso_attachment two[] = {{"a", trace_drop}, {"b", trace_drop}};

static int32_t send_two(niso_dom* dom, niso_handle port) {
  return niso_message_port_send_with_attachments(dom, port, BYTES("m"), NULL, 0, two, COUNT(two));
}

CASE(attachments_arrive_in_order_and_drop_with_the_event) {
  niso_dom *sender = new_dom(), *dom = new_dom();
  pair ports = new_pair_across(sender, dom);
  niso_attachment sent[] = {{"a", trace_drop}, {(void*)1, NULL}, {(void*)~(uintptr_t)0, NULL}};
  OK(niso_message_port_send_with_attachments(sender, ports.near, BYTES("m"), NULL, 0, sent, COUNT(sent)));
  OK(niso_dom_free(sender));
  churn();
  niso_handle event = receive(dom, ports.far);
  niso_attachments got;
  OK(niso_message_event_get_attachments(dom, event, &got));
  CHECK_EQ(got.len, COUNT(sent));
  CHECK(memcmp(got.ptr, sent, sizeof sent) == 0);
  niso_attachments_free(&got);
  CHECK(got.ptr == NULL && got.len == 0);
  CHECK_TRACE("");
  OK(niso_release(dom, event));
  CHECK_TRACE("~a");
  OK(niso_dom_free(dom));
  CHECK_TRACE("");
}

CASE(attachments_drop_after_a_handler_that_does_not_retain) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  trace_port(dom, ports.far);
  OK(send_two(dom, ports.near));
  drain(dom);
  CHECK_TRACE("m ~a ~b");
}

CASE(attachments_drop_when_their_queue_is_dropped) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(send_two(dom, ports.near));
  CHECK_TRACE("");
  OK(niso_message_port_close(dom, ports.far));
  CHECK_TRACE("~a ~b");
}

CASE(attachments_drop_when_there_is_nobody_to_send_to) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_close(dom, ports.far));
  OK(send_two(dom, ports.near));
  CHECK_TRACE("~a ~b");
  OK(send_two(dom, ports.far));
  CHECK_TRACE("~a ~b");
}

CASE(attachments_queued_or_retained_drop_when_the_dom_is_freed) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(send_two(dom, ports.near));
  OK(send_two(dom, ports.near));
  receive(dom, ports.far);
  CHECK_TRACE("");
  OK(niso_dom_free(dom));
  CHECK_TRACE("~a ~b ~a ~b");
}

CASE(attachments_drop_when_the_send_is_refused) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  FAILS(NISO_TYPE_ERROR, "self is null", send_two(dom, 0));
  CHECK_TRACE("~a ~b");
  FAILS(NISO_DATA_CLONE_ERROR, "itself",
        niso_message_port_send_with_attachments(dom, ports.near, NULL, 0, &ports.near, 1, two, 2));
  CHECK_TRACE("~a ~b");
  FAILS(NISO_QUOTA_EXCEEDED_ERROR, "limit",
        niso_message_port_send_with_attachments(dom, ports.near, (const uint8_t*)"", SIZE_MAX, NULL, 0, two, 2));
  CHECK_TRACE("~a ~b");
  OK(niso_dom_free(dom));
  FAILS(NISO_INVALID_STATE_ERROR, "freed", send_two(dom, ports.near));
  CHECK_TRACE("~a ~b");
}
