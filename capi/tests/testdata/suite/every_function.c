// The failures that all functions share. The driver writes functions.inc from niso.h, so that a new
// function is covered at once: FUNCTION(name, arguments) for each one that takes a dom. An argument
// is dom, self, event or out where the parameter has that role, and else 0.
#include <unistd.h>

#include "fixture.h"

#define FUNCTION(name, arguments)                                                             \
  static int32_t call_##name(niso_dom* dom, niso_handle self, niso_handle event, void* out) { \
    (void)self, (void)event, (void)out;                                                       \
    return name arguments;                                                                    \
  }
#include "functions.inc"
#undef FUNCTION

typedef struct {
  const char *name, *arguments;
  int32_t (*call)(niso_dom*, niso_handle, niso_handle, void*);
} function;

static const function functions[] = {
#define FUNCTION(name, arguments) {#name, #arguments, call_##name},
#include "functions.inc"
};

#define EACH_FUNCTION(f) for (const function* f = functions; f < functions + COUNT(functions); f++)

static bool takes(const function* f, const char* argument) { return strstr(f->arguments, argument) != NULL; }

static bool is(const function* f, const char* name) { return strcmp(f->name, name) == 0; }

static void check_refused(const function* f, int32_t status, const char* words, niso_dom* dom, niso_handle self) {
  uint64_t out[] = {UNTOUCHED, UNTOUCHED};
  niso_dom_wake(NULL);  // as in FAILS
  check_status(HERE, f->name, f->call(dom, self, 0, out), status, words);
  check(HERE, out[0] == UNTOUCHED && out[1] == UNTOUCHED, "%s wrote to its out parameter", f->name);
}

CASE(every_function_refuses_a_null_dom) {
  EACH_FUNCTION(f) check_refused(f, NISO_TYPE_ERROR, "dom is NULL", NULL, 1);
}

CASE(every_function_refuses_a_freed_dom) {
  niso_dom* dom = new_dom();
  niso_handle port = new_pair(dom).near;
  OK(niso_dom_free(dom));
  new_dom();
  EACH_FUNCTION(f) check_refused(f, NISO_INVALID_STATE_ERROR, "freed", dom, port);
}

CASE(every_function_refuses_a_freed_frame) {
  niso_dom* frame = new_frame(new_dom(), "");
  niso_handle port = new_pair(frame).near;
  OK(niso_dom_free(frame));
  EACH_FUNCTION(f) check_refused(f, NISO_INVALID_STATE_ERROR, "freed", frame, port);
}

CASE(every_function_refuses_a_pointer_that_was_never_a_dom) {
  niso_handle port = new_pair(new_dom()).near;
  EACH_FUNCTION(f) check_refused(f, NISO_INVALID_STATE_ERROR, "dom", (niso_dom*)&port, port);
}

CASE(every_function_but_wake_and_release_is_busy_during_a_waiting_run) {
  niso_dom* dom = new_dom();
  niso_handle port = new_pair(dom).near;
  pthread_t runner = start_waiting_run(dom, NULL);
  EACH_FUNCTION(f) {
    if (!is(f, "niso_dom_wake") && !is(f, "niso_release")) check_refused(f, NISO_BUSY_ERROR, "another thread", dom, port);
  }
  OK(niso_dom_wake(dom));
  join_thread(runner);
  OK(niso_release(dom, port));
  CHECK(!is_valid(dom, port));
}

#ifndef _WIN32
CASE(every_function_gives_a_status_in_the_child_of_a_fork) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  trace_port(dom, ports.far);
  send_text(dom, ports.near, "parent");
  CHECK(is_readable(dom));
  pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    alarm(60);
    EACH_FUNCTION(f) check_refused(f, NISO_NOT_SUPPORTED_ERROR, "fork", dom, ports.near);
    FAILS(NISO_NOT_SUPPORTED_ERROR, "fork", niso_dom_new(NULL, &dom));
    FAILS(NISO_NOT_SUPPORTED_ERROR, "fork", niso_message_port_set_onclose(dom, ports.near, trace_word, "a", trace_drop));
    CHECK_TRACE("~a");
    _exit(0);
  }
  await_success(child);
  CHECK(is_readable(dom));
  drain(dom);
  CHECK_TRACE("parent");
}
#endif

CASE(every_function_refuses_a_null_stale_foreign_or_invented_self) {
  niso_dom *dom = new_dom(), *other = new_dom();
  pair own = new_pair(dom), foreign = new_pair(other);
  OK(niso_release(dom, own.far));
  EACH_FUNCTION(f) {
    if (!takes(f, "self")) continue;
    check_refused(f, NISO_TYPE_ERROR, "is null", dom, 0);
    check_refused(f, NISO_TYPE_ERROR, "stale", dom, own.far);
    check_refused(f, NISO_TYPE_ERROR, "another dom", dom, foreign.near);
    check_refused(f, NISO_TYPE_ERROR, "stale", dom, UINT64_MAX);
    check_refused(f, NISO_TYPE_ERROR, "stale", dom, own.near | (uint64_t)1 << 60);
  }
  CHECK(is_valid(dom, own.near) && is_valid(other, foreign.near));
}

CASE(every_member_refuses_a_self_of_another_interface) {
  niso_dom* dom = new_dom();
  niso_handle channel, target = new_target(dom);
  OK(niso_message_channel_new(dom, &channel));
  EACH_FUNCTION(f) {
    if (!takes(f, "self") || is(f, "niso_retain") || is(f, "niso_release") || is(f, "niso_interface_name")) continue;
    check_refused(f, NISO_TYPE_ERROR, "has the type", dom, strstr(f->name, "niso_message_channel_") ? target : channel);
  }
}

CASE(every_function_refuses_a_null_out) {
  niso_dom* dom = new_dom();
  niso_handle channel, event, custom, controller, signal, window = new_window(dom), worker = new_worker(dom);
  OK(niso_message_channel_new(dom, &channel));
  OK(niso_message_event_new(dom, TEXT("x"), NULL, &event));
  OK(niso_custom_event_new(dom, TEXT("x"), NULL, &custom));
  OK(niso_abort_controller_new(dom, &controller));
  OK(niso_abort_controller_get_signal(dom, controller, &signal));
  const niso_handle selves[] = {  // one of them suits any interface
      channel, event, custom, controller, signal, new_error(dom, "x"), new_pair(dom).near, new_broadcast(dom, "x"),
      window, find_window(dom, dom, window), worker, attach(new_frame(dom, ""), dom, worker), new_server(dom)};
  EACH_FUNCTION(f) {
    if (!takes(f, "out") || is(f, "niso_dom_run") || is(f, "niso_dom_run_one")) continue;
    if (strstr(f->name, "niso_port_server_") && !selves[COUNT(selves) - 1]) continue;  // Windows has none
    const char* sentence = is(f, "niso_dom_spin") ? "ready is NULL" : "out is NULL";
    bool named = false;
    for (size_t i = 0; i < COUNT(selves); i++) {
      check_status(HERE, f->name, f->call(dom, selves[i], event, NULL), NISO_TYPE_ERROR, NULL);
      named = named || strcmp(niso_last_error(), sentence) == 0;
    }
    check(HERE, named, "%s never said that %s", f->name, sentence);
  }
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_dom_new(NULL, NULL));
}
