// Workers, their scopes, and the errors that pass between them.
#include "fixture.h"

static bool is_closing(niso_dom* dom, niso_handle scope) {
  bool closing;
  OK(niso_dedicated_worker_global_scope_get_closing(dom, scope, &closing));
  return closing;
}

static void trace_report(void* place, niso_dom* dom, niso_handle target, niso_handle event) {
  const char* name;
  OK(niso_interface_name(dom, target, &name));
  FAILS(NISO_INVALID_STATE_ERROR, "callback", niso_dom_free(dom));
  FAILS(NISO_TYPE_ERROR, "borrowed", niso_release(dom, event));
  trace_error(place, dom, event);
  trace("at %s", name);
}

typedef struct {
  niso_dom *parent, *inner;
  niso_handle worker, scope;
} family;

static family new_family(void) {
  family f = {.parent = new_dom_with((niso_dom_options){.report_error = trace_report, .userdata = "host"}),
              .inner = new_dom_with((niso_dom_options){.report_error = trace_report, .userdata = "inner host"})};
  f.worker = new_worker(f.parent);
  f.scope = attach(f.inner, f.parent, f.worker);
  OK(niso_worker_set_onmessage(f.parent, f.worker, trace_event, NULL, NULL));
  OK(niso_dedicated_worker_global_scope_set_onmessage(f.inner, f.scope, trace_event, NULL, NULL));
  return f;
}

static void throw_in(family f, const char* message) {
  OK(niso_worker_global_scope_report_exception(f.inner, f.scope, new_error(f.inner, message)));
}

static void cancel(void* place, niso_dom* dom, niso_handle event) {
  trace_error(place, dom, event);
  OK(niso_event_prevent_default(dom, event));
}

CASE(a_worker_gets_its_messages_once_its_script_has_run) {
  family f = new_family();
  niso_string name;
  OK(niso_dedicated_worker_global_scope_get_name(f.inner, f.scope, &name));
  CHECK_STR(name.ptr, "name");
  niso_string_free(&name);
  OK(niso_worker_send(f.parent, f.worker, BYTES("down"), NULL, 0));
  OK(niso_dedicated_worker_global_scope_send(f.inner, f.scope, BYTES("up"), NULL, 0));
  CHECK(!is_readable(f.inner));
  drain(f.parent);
  OK(niso_dedicated_worker_global_scope_start(f.inner, f.scope));
  drain(f.inner);
  CHECK_TRACE("up down");
}

CASE(a_workers_ticket_is_good_once_and_is_no_ports) {
  niso_dom* dom = new_dom();
  niso_handle worker = new_worker(dom), out;
  uint64_t ticket;
  OK(niso_worker_get_ticket(dom, worker, &ticket));
  FAILS(NISO_TYPE_ERROR, "not for a port", niso_message_port_import(dom, ticket, &out));
  new_window(dom);
  FAILS(NISO_INVALID_STATE_ERROR, "global scope", niso_dedicated_worker_global_scope_attach(dom, ticket, &out));
  OK(niso_message_port_discard_ticket(dom, ticket));
  FAILS(NISO_INVALID_STATE_ERROR, "used already", niso_dedicated_worker_global_scope_attach(new_dom(), ticket, &out));
}

CASE(an_unhandled_error_goes_from_scope_to_worker_to_report_error) {
  family f = new_family();
  throw_in(f, "a");
  drain(f.parent);
  CHECK_TRACE("host:a at Worker");

  OK(niso_worker_global_scope_set_onerror(f.inner, f.scope, trace_error, "scope", NULL));
  OK(niso_worker_set_onerror(f.parent, f.worker, trace_error, "worker", NULL));
  OK(niso_window_set_onerror(f.parent, new_window(f.parent), trace_error, "window", NULL));
  throw_in(f, "b");
  drain(f.parent);
  CHECK_TRACE("scope:b worker:b window:b host:b at Window");
}

CASE(a_cancelled_error_goes_no_further) {
  family f = new_family();
  OK(niso_worker_set_onerror(f.parent, f.worker, cancel, "worker", NULL));
  throw_in(f, "a");
  OK(niso_worker_global_scope_set_onerror(f.inner, f.scope, cancel, "scope", NULL));
  throw_in(f, "b");
  drain(f.parent);
  CHECK_TRACE("scope:b worker:a");
}

static void check_details(void* thrown, niso_dom* dom, niso_handle event) {
  niso_string filename;
  niso_bytes error;
  uint32_t lineno, colno;
  OK(niso_error_event_get_filename(dom, event, &filename));
  OK(niso_error_event_get_lineno(dom, event, &lineno));
  OK(niso_error_event_get_colno(dom, event, &colno));
  OK(niso_error_event_get_error(dom, event, &error));
  CHECK(has_text(error, thrown));
  trace("%s:%u:%u", filename.ptr, lineno, colno);
  niso_string_free(&filename);
}

CASE(an_error_leaves_its_worker_with_its_place_but_not_its_value) {
  family f = new_family();
  OK(niso_worker_global_scope_set_onerror(f.inner, f.scope, check_details, "value", NULL));
  OK(niso_worker_set_onerror(f.parent, f.worker, check_details, "", NULL));
  niso_error_event_init init = {.struct_size = sizeof init, .filename = {TEXT("a.js")}, .lineno = 3, .colno = 4, .error = {BYTES("value")}};
  niso_handle error;
  OK(niso_error_event_new(f.inner, TEXT("error"), &init, &error));
  OK(niso_worker_global_scope_report_exception(f.inner, f.scope, error));
  drain(f.parent);
  CHECK_TRACE("a.js:3:4 a.js:3:4 host: at Worker");
}

CASE(a_script_that_fails_to_load_is_a_plain_error_and_ends_the_worker) {
  family f = new_family();
  OK(niso_worker_set_onerror(f.parent, f.worker, trace_event, "handler", trace_drop));
  OK(niso_release(f.parent, f.worker));
  OK(niso_dedicated_worker_global_scope_fail(f.inner, f.scope));
  CHECK(is_closing(f.inner, f.scope));
  drain(f.inner);
  drain(f.parent);
  CHECK_TRACE("<error> ~handler");
}

CASE(a_worker_that_closes_itself_is_still_heard_and_its_ports_close) {
  family f = new_family();
  trace_port(f.parent, new_pair_across(f.parent, f.inner).near);
  OK(niso_worker_send_with_attachments(f.parent, f.worker, NULL, 0, NULL, 0, &(niso_attachment){"unread", trace_drop}, 1));
  OK(niso_dedicated_worker_global_scope_close(f.inner, f.scope));
  OK(niso_dedicated_worker_global_scope_send_with_attachments(f.inner, f.scope, BYTES("last"), NULL, 0,
                                                              &(niso_attachment){"read", trace_drop}, 1));
  drain(f.inner);
  drain(f.parent);
  CHECK_TRACE("~unread last ~read <close>");
}

static void terminate(void* pointer) {
  family* f = pointer;
  OK(niso_worker_terminate(f->parent, f->worker));
}

// It makes no call on its own dom, which would end a series of messages.
static void have_itself_terminated(void* f, niso_dom* dom, niso_handle event) {
  trace_word("task", dom, event);
  on_another_thread(terminate, f);
}

CASE(terminate_ends_a_burst_after_the_current_task) {
  family f = new_family();
  OK(niso_dedicated_worker_global_scope_set_onmessage(f.inner, f.scope, have_itself_terminated, &f, NULL));
  OK(niso_dedicated_worker_global_scope_start(f.inner, f.scope));
  for (int i = 0; i < 10; i++) OK(niso_worker_send(f.parent, f.worker, NULL, 0, NULL, 0));
  drain(f.inner);
  CHECK_TRACE("task");
}

CASE(terminate_ends_a_workers_waiting_run) {
  family f = new_family();
  pthread_t runner = start_waiting_run(f.inner, NULL);
  terminate(&f);
  join_thread(runner);
  CHECK(is_closing(f.inner, f.scope));
}

CASE(freeing_the_parent_terminates_its_workers_attached_or_not) {
  family f = new_family();
  uint64_t ticket;
  niso_handle late;
  OK(niso_worker_get_ticket(f.parent, new_worker(f.parent), &ticket));
  OK(niso_dom_free(f.parent));
  niso_dom* dom = new_dom();
  OK(niso_dedicated_worker_global_scope_attach(dom, ticket, &late));
  CHECK(is_closing(f.inner, f.scope) && is_closing(dom, late));
}
