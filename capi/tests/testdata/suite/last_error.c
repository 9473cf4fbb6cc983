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
