// Counting, borrowing, and what keeps an object alive.
#include "fixture.h"

CASE(one_object_has_one_counted_handle) {
  niso_dom* dom = new_dom();
  niso_handle channel, first, again;
  OK(niso_message_channel_new(dom, &channel));
  OK(niso_message_channel_get_port1(dom, channel, &first));
  OK(niso_message_channel_get_port1(dom, channel, &again));
  CHECK_EQ(again, first);
  CHECK(first != 0 && first != channel && first < (uint64_t)1 << 53);
  OK(niso_retain(dom, first));
  for (int count = 0; count < 3; count++) OK(niso_release(dom, first));
  FAILS(NISO_TYPE_ERROR, "stale", niso_release(dom, first));
  FAILS(NISO_TYPE_ERROR, "stale", niso_retain(dom, first));
}

CASE(a_stale_handle_never_names_a_later_object) {
  niso_dom* dom = new_dom();
  niso_handle stale = new_target(dom);
  OK(niso_release(dom, stale));
  for (int i = 0; i < 1000; i++) {
    niso_handle later = new_target(dom);
    CHECK(!is_valid(dom, stale));
    OK(niso_release(dom, later));
  }
}

static const char* name_of(niso_dom* dom, niso_handle handle) {
  const char* name;
  OK(niso_interface_name(dom, handle, &name));
  return name;
}

CASE(a_handle_tells_its_most_derived_interface) {
  niso_dom* dom = new_dom();
  niso_handle channel, message;
  OK(niso_message_channel_new(dom, &channel));
  OK(niso_message_event_new(dom, TEXT("x"), NULL, &message));
  CHECK_STR(name_of(dom, channel), "MessageChannel");
  CHECK_STR(name_of(dom, message), "MessageEvent");
  CHECK_STR(name_of(dom, new_pair(dom).near), "MessagePort");
  CHECK_STR(name_of(dom, new_target(dom)), "EventTarget");
  CHECK_STR(name_of(dom, new_event(dom, "x")), "Event");
}

static void note_borrowed_event(void* seen, niso_dom* dom, niso_handle event) {
  FAILS(NISO_TYPE_ERROR, "borrowed", niso_release(dom, event));
  CHECK(is_valid(dom, event));
  *(niso_handle*)seen = event;
}

CASE(an_event_is_borrowed_until_its_callback_returns) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  niso_handle event = 0;
  OK(niso_message_port_set_onmessage(dom, ports.far, note_borrowed_event, &event, NULL));
  send_text(dom, ports.near, "one");
  drain(dom);
  niso_bytes data;
  FAILS(NISO_TYPE_ERROR, "stale", niso_message_event_get_data(dom, event, &data));
}

CASE(a_retained_event_lasts_until_it_is_released) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  send_text(dom, ports.near, "one");
  send_text(dom, ports.near, "two");
  niso_handle one = receive(dom, ports.far), two = receive(dom, ports.far);
  trace_event(NULL, dom, one);
  trace_event(NULL, dom, two);
  CHECK_TRACE("one two");
  OK(niso_release(dom, one));
  CHECK(!is_valid(dom, one) && is_valid(dom, two));
}

CASE(a_transferred_port_is_still_the_callers_to_release) {
  niso_dom* dom = new_dom();
  pair line = new_pair(dom), cargo = new_pair(dom);
  trace_port(dom, cargo.near);
  send_port(dom, line.near, "", cargo.far);
  OK(niso_release(dom, cargo.far));
  CHECK(!is_valid(dom, cargo.far));
  CHECK_EQ(drain(dom), 0);
}

CASE(a_channel_holds_its_ports) {
  niso_dom* dom = new_dom();
  niso_handle channel, near, far;
  OK(niso_message_channel_new(dom, &channel));
  OK(niso_message_channel_get_port1(dom, channel, &near));
  OK(niso_message_channel_get_port2(dom, channel, &far));
  trace_port(dom, near);
  OK(niso_release(dom, far));
  CHECK_EQ(drain(dom), 0);
  OK(niso_release(dom, channel));
  drain(dom);
  CHECK_TRACE("<close>");
}

CASE(an_event_holds_its_ports) {
  niso_dom* dom = new_dom();
  pair line = new_pair(dom), cargo = new_pair(dom);
  trace_port(dom, cargo.near);
  send_port(dom, line.near, "", cargo.far);
  niso_handle event = receive(dom, line.far);
  OK(niso_release(dom, only_port_of(dom, event)));
  CHECK_EQ(drain(dom), 0);
  OK(niso_release(dom, event));
  drain(dom);
  CHECK_TRACE("<close>");
}

CASE(freeing_a_list_empties_it_and_leaves_its_handles) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  niso_handles list;
  OK(niso_message_port_transfer_here(dom, &ports.near, 1, &list));
  niso_handle moved = list.ptr[0];
  niso_handles_free(&list);
  CHECK(list.ptr == NULL && list.len == 0);
  niso_handles_free(&list);
  OK(niso_release(dom, moved));
}

CASE(the_free_functions_accept_null_and_empty_values) {
  niso_handles_free(NULL);
  niso_attachments_free(NULL);
  niso_string_free(NULL);
  niso_bytes_free(NULL);
  niso_bytes bytes = {NULL, 0};
  niso_bytes_free(&bytes);
  CHECK(bytes.ptr == NULL && bytes.len == 0);
}
