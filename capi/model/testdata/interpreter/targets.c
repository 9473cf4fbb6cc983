// Commands that make, move and end ports, workers, windows and broadcast channels.
#include <sched.h>

#include "interpreter.h"

// Reads the id of an object that a dom is about to make.
static thing* new_object(const thing* dom, interface type) {
  thing* it = named();
  *it = (thing){.dom = dom->first, .type = type};
  return it;
}

static void do_release(thing* it) { OK(niso_release(it->dom, it->handle)); }

static void do_start(thing* it) {
  OK((it->type == SCOPE ? niso_dedicated_worker_global_scope_start : niso_message_port_start)(it->dom, it->handle));
}

static void do_close(thing* it) {
  if (it->type == SCOPE) OK(niso_dedicated_worker_global_scope_close(it->dom, it->handle));
  else if (it->type == BROADCAST) OK(niso_broadcast_channel_close(it->dom, it->handle));
  else OK(niso_message_port_close(it->dom, it->handle));
}

// ---- Ports

static void do_channel(thing* dom) {
  thing* ports = named();
  ports[0] = ports[1] = (thing){.dom = dom->first};
  new_channel(dom->dom, &ports[0].handle, &ports[1].handle);
}

static void do_transfer(thing* dom) {
  thing* first = named();
  niso_handle ports[MAX_LIST];
  size_t count = port_list(ports);
  niso_handles moved = {0};
  see_error(niso_message_port_transfer_here(dom->dom, ports, count, &moved));
  name_ports(first, dom->first, &moved);
}

static void do_import(thing* dom) {
  thing* ticket = named();
  OK(niso_message_port_import(dom->dom, ticket->handle, &new_object(dom, PORT)->handle));
}

// Returns once the port has been reunited with its peer. That may happen on niso's own thread, which lets go of the
// links first, and of their locks last. Asking for the failure waits for those locks.
static void do_round_trip(thing* it) {
  const thing* dom = named();
  thing* back = new_object(dom, PORT);
  int32_t fd, status;
  do {
    status = niso_message_port_to_fd(it->dom, it->handle, &fd);
  } while (status == NISO_INVALID_STATE_ERROR);  // the peer's own reunion has yet to take its last step
  OK(status);
  OK(niso_message_port_from_fd(dom->dom, fd, &back->handle));
  while (take_census().links) sched_yield();

  niso_string failure;
  OK(niso_message_port_get_failure(back->dom, back->handle, &failure));
  if (failure.len) FAIL("the round trip failed: %s", failure.ptr);
  niso_string_free(&failure);
}

static void do_export(thing* it) { see_error(niso_message_port_export(it->dom, it->handle, &named()->handle)); }
static void do_discard(thing* dom) { OK(niso_message_port_discard_ticket(dom->dom, named()->handle)); }
static void do_pause(thing* it) { OK(niso_message_port_pause(it->dom, it->handle)); }
static void do_watch_drain(thing* it) { OK(niso_message_port_watch_drain(it->dom, it->handle, number())); }

static void do_amount(thing* it) {
  uint64_t amount;
  OK(niso_message_port_get_buffered_amount(it->dom, it->handle, &amount));
  see("buffered %zu\n", (size_t)amount);
}

// ---- Workers

// The ticket gets the id after the worker's.
static void do_worker(thing* dom) {
  thing* worker = new_object(dom, WORKER);
  OK(niso_worker_create_worker(dom->dom, "", 0, &worker->handle));
  OK(niso_worker_get_ticket(dom->dom, worker->handle, &worker[1].handle));
}

static void do_attach(thing* dom) {
  thing* ticket = named();
  see_error(niso_dedicated_worker_global_scope_attach(dom->dom, ticket->handle, &new_object(dom, SCOPE)->handle));
}

static void do_terminate(thing* it) { OK(niso_worker_terminate(it->dom, it->handle)); }
static void do_fail(thing* it) { OK(niso_dedicated_worker_global_scope_fail(it->dom, it->handle)); }

static void do_closing(thing* it) {
  bool closing;
  OK(niso_dedicated_worker_global_scope_get_closing(it->dom, it->handle, &closing));
  see("closing %d\n", closing);
}

// Every detail of the error follows from its id.
static void do_throw(thing* it) {
  uint32_t id = (uint32_t)number();
  char message[32];
  snprintf(message, sizeof message, "oops-%u", id);
  niso_error_event_init init = NISO_ERROR_EVENT_INIT_DEFAULTS;
  init.message = (niso_string){message, NISO_AUTO_LENGTH};
  init.filename = (niso_string){"script.js", NISO_AUTO_LENGTH};
  init.lineno = id, init.colno = id + 1;
  init.error = (niso_bytes){(const uint8_t*)"!", 1};
  niso_handle event;
  OK(niso_error_event_new(it->dom, "error", NISO_AUTO_LENGTH, &init, &event));
  OK((it->type == SCOPE ? niso_worker_global_scope_report_exception : niso_window_report_exception)(it->dom, it->handle, event));
  OK(niso_release(it->dom, event));
}

// ---- Windows

static void do_window(thing* dom) {
  thing* window = new_object(dom, WINDOW);
  see_error(niso_window_create_window(dom->dom, &window->handle));
  if (window->handle) OK(niso_window_get_id(dom->dom, window->handle, &window->window_id));
}

static void do_find_window(thing* dom) {
  thing* window = named();
  OK(niso_window_proxy_find_window(dom->dom, window->window_id, &new_object(dom, PROXY)->handle));
}

static void do_same(thing* it) { see("same %d\n", it->handle == named()->handle); }

// ---- Broadcast channels

static void do_broadcast_channel(thing* dom) {
  thing* channel = new_object(dom, BROADCAST);
  OK(niso_broadcast_channel_new(dom->dom, text(), NISO_AUTO_LENGTH, &channel->handle));
}

static void do_closed(thing* it) {
  bool closed;
  OK(niso_broadcast_channel_get_closed(it->dom, it->handle, &closed));
  see("closed %d\n", closed);
}

const command target_commands[] = {
    COMMAND(release),   COMMAND(start),       COMMAND(close),       COMMAND(channel), COMMAND(transfer),
    COMMAND(import),    COMMAND(round_trip),  COMMAND(export),      COMMAND(discard), COMMAND(pause),
    COMMAND(amount),    COMMAND(watch_drain), COMMAND(worker),      COMMAND(attach),  COMMAND(fail),
    COMMAND(terminate), COMMAND(closing),     COMMAND(throw),       COMMAND(window),  COMMAND(same),
    COMMAND(closed),    COMMAND(find_window), COMMAND(broadcast_channel), {0},
};
