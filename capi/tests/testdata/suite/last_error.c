// niso_last_error is each thread's own.
#include "fixture.h"

CASE(the_last_error_is_empty_at_first_and_survives_a_success) {
  CHECK_STR(niso_last_error(), "");
  CHECK_EQ(niso_dom_close(NULL), NISO_TYPE_ERROR);
  const char* sentence = niso_last_error();
  new_pair(new_dom());
  CHECK_STR(sentence, "the dom is NULL");
  CHECK_STR(niso_last_error(), "the dom is NULL");
}

static void fail_differently(void* dom) {
  CHECK_STR(niso_last_error(), "");
  FAILS(NISO_TYPE_ERROR, "timeout_ms", niso_dom_run(dom, -2, NULL));
}

CASE(each_thread_has_its_own_last_error) {
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_dom_new(NULL, NULL));
  const char* sentence = niso_last_error();
  on_another_thread(fail_differently, new_dom());
  CHECK_STR(sentence, "out is NULL");
  CHECK_STR(niso_last_error(), "out is NULL");
}

static void fail_in_drop(void* word) {
  CHECK_EQ(niso_dom_new(NULL, NULL), NISO_TYPE_ERROR);
  trace_drop(word);
}

CASE(a_failure_in_a_drop_does_not_hide_why_its_callback_was_refused) {
  FAILS(NISO_TYPE_ERROR, "self is null", niso_message_port_set_onmessage(new_dom(), 0, trace_word, "a", fail_in_drop));
  CHECK_TRACE("~a");
}

// Returns a port whose next send would pass the dom's queue limit.
static niso_handle full_port(niso_dom* dom) {
  niso_handle port = new_pair(dom).near;
  send_text(dom, port, "an empty queue takes any message");
  return port;
}

static void have_no_reason(void* unused) {
  (void)unused;
  CHECK_EQ(niso_last_error_reason(), NISO_REASON_NONE);
}

CASE(a_full_queue_has_a_reason_until_the_threads_next_failure) {
  CHECK_EQ(niso_last_error_reason(), NISO_REASON_NONE);
  niso_dom* dom = new_dom_with((niso_dom_options){.queue_limit = 10});
  niso_handle port = full_port(dom);
  FAILS(NISO_QUOTA_EXCEEDED_ERROR, NISO_QUEUE_FULL, niso_message_port_send(dom, port, BYTES("more"), NULL, 0));
  CHECK_EQ(niso_last_error_reason(), NISO_REASON_QUEUE_FULL);
  new_pair(dom);
  on_another_thread(have_no_reason, NULL);
  CHECK_EQ(niso_last_error_reason(), NISO_REASON_QUEUE_FULL);

  const uint8_t unread = 0;
  CHECK_EQ(niso_message_port_send(dom, port, &unread, NISO_MAX_MESSAGE_SIZE + 1, NULL, 0), NISO_QUOTA_EXCEEDED_ERROR);
  CHECK_EQ(niso_last_error_reason(), NISO_REASON_NONE);
}

CASE(a_failure_in_a_drop_does_not_hide_that_the_queue_was_full) {
  niso_dom* dom = new_dom_with((niso_dom_options){.queue_limit = 10});
  niso_handle port = full_port(dom);
  niso_attachment attachment = {"a", fail_in_drop};
  FAILS(NISO_QUOTA_EXCEEDED_ERROR, NISO_QUEUE_FULL, niso_message_port_send_with_attachments(dom, port, BYTES("more"), NULL, 0, &attachment, 1));
  CHECK_EQ(niso_last_error_reason(), NISO_REASON_QUEUE_FULL);
  CHECK_TRACE("~a");
}
