// AbortController and AbortSignal.
#include "fixture.h"

typedef struct { niso_handle controller, signal; } abortable;

static abortable new_abortable(niso_dom* dom) {
  abortable made;
  OK(niso_abort_controller_new(dom, &made.controller));
  OK(niso_abort_controller_get_signal(dom, made.controller, &made.signal));
  return made;
}

static bool has_reason(niso_dom* dom, niso_handle signal, const char* text) {
  niso_bytes reason;
  OK(niso_abort_signal_get_reason(dom, signal, &reason));
  return has_text(reason, text);
}

CASE(abort_drops_a_signals_listeners_and_then_fires_once) {
  niso_dom* dom = new_dom();
  abortable a = new_abortable(dom);
  niso_handle target = new_target(dom);
  OK(niso_event_target_add_event_listener_until(dom, target, TEXT("x"), trace_word, "heard", trace_drop, a.signal, NULL));
  OK(niso_abort_signal_set_onabort(dom, a.signal, trace_word, "aborted", NULL));
  dispatch_new(dom, target, "x");
  OK(niso_abort_controller_abort(dom, a.controller, BYTES("first")));
  OK(niso_abort_controller_abort(dom, a.controller, BYTES("second")));
  dispatch_new(dom, target, "x");
  OK(niso_event_target_add_event_listener_until(dom, target, TEXT("x"), trace_word, "late", trace_drop, a.signal, NULL));
  CHECK_TRACE("heard ~heard aborted ~late");
  CHECK(has_reason(dom, a.signal, "first"));
}

CASE(a_released_signal_from_any_lives_for_its_listener) {
  niso_dom* dom = new_dom();
  abortable a = new_abortable(dom), b = new_abortable(dom);
  niso_handle either;
  OK(niso_abort_signal_any(dom, (niso_handle[]){a.signal, b.signal}, 2, &either));
  OK(niso_abort_signal_set_onabort(dom, either, trace_word, "either", trace_drop));
  OK(niso_release(dom, either));
  CHECK_TRACE("");
  OK(niso_abort_controller_abort(dom, b.controller, BYTES("")));
  CHECK_TRACE("either ~either");
}

CASE(a_timeout_aborts_in_a_run) {
  niso_dom* dom = new_dom();
  niso_handle signal;
  OK(niso_abort_signal_timeout(dom, 0, &signal));
  OK(niso_abort_signal_set_onabort(dom, signal, trace_word, "aborted", NULL));
  CHECK_TRACE("");
  OK(niso_dom_run(dom, -1, NULL));
  CHECK_TRACE("aborted");
  CHECK(has_reason(dom, signal, "TimeoutError"));
}
