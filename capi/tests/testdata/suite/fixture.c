#include "fixture.h"

#include <errno.h>
#include <sched.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

niso_dom* new_dom(void) {
  niso_dom* dom;
  OK(niso_dom_new(NULL, &dom));
  return dom;
}

niso_dom* new_dom_with(niso_dom_options options) {
  niso_dom* dom;
  options.struct_size = sizeof options;
  OK(niso_dom_new(&options, &dom));
  return dom;
}

niso_dom* new_dom_at(const char* origin) { return new_dom_with((niso_dom_options){.origin = {TEXT(origin)}}); }

niso_dom* new_frame(niso_dom* dom, const char* origin) {
  niso_dom* frame;
  OK(niso_dom_new_frame(dom, &(niso_dom_options){.struct_size = sizeof(niso_dom_options), .origin = {TEXT(origin)}}, &frame));
  return frame;
}

niso_handle new_target(niso_dom* dom) {
  niso_handle target;
  OK(niso_event_target_new(dom, &target));
  return target;
}

niso_handle new_event(niso_dom* dom, const char* type) {
  niso_handle event;
  OK(niso_event_new(dom, TEXT(type), NULL, &event));
  return event;
}

niso_handle new_error(niso_dom* dom, const char* message) {
  niso_error_event_init init = NISO_ERROR_EVENT_INIT_DEFAULTS;
  init.message = (niso_string){TEXT(message)};
  niso_handle event;
  OK(niso_error_event_new(dom, TEXT("error"), &init, &event));
  return event;
}

niso_handle new_broadcast(niso_dom* dom, const char* name) {
  niso_handle channel;
  OK(niso_broadcast_channel_new(dom, TEXT(name), &channel));
  return channel;
}

niso_handle new_window(niso_dom* dom) {
  niso_handle window;
  OK(niso_window_create_window(dom, &window));
  return window;
}

niso_handle new_worker(niso_dom* dom) {
  niso_handle worker;
  OK(niso_worker_create_worker(dom, TEXT("name"), &worker));
  return worker;
}

niso_handle find_window(niso_dom* dom, niso_dom* owner, niso_handle window) {
  uint64_t id;
  niso_handle proxy;
  OK(niso_window_get_id(owner, window, &id));
  OK(niso_window_proxy_find_window(dom, id, &proxy));
  return proxy;
}

niso_handle attach(niso_dom* dom, niso_dom* parent, niso_handle worker) {
  uint64_t ticket;
  niso_handle scope;
  OK(niso_worker_get_ticket(parent, worker, &ticket));
  OK(niso_dedicated_worker_global_scope_attach(dom, ticket, &scope));
  return scope;
}

pair new_pair(niso_dom* dom) {
  niso_handle channel;
  pair ports;
  OK(niso_message_channel_new(dom, &channel));
  OK(niso_message_channel_get_port1(dom, channel, &ports.near));
  OK(niso_message_channel_get_port2(dom, channel, &ports.far));
  OK(niso_release(dom, channel));
  return ports;
}

pair new_pair_across(niso_dom* near, niso_dom* far) {
  pair ports = new_pair(near);
  uint64_t ticket;
  OK(niso_message_port_export(near, ports.far, &ticket));
  OK(niso_release(near, ports.far));
  OK(niso_message_port_import(far, ticket, &ports.far));
  return ports;
}

void send_text(niso_dom* dom, niso_handle port, const char* text) {
  OK(niso_message_port_send(dom, port, BYTES(text), NULL, 0));
}

void send_port(niso_dom* dom, niso_handle port, const char* text, niso_handle transferred) {
  OK(niso_message_port_send(dom, port, BYTES(text), &transferred, 1));
}

static void keep_event(void* kept, niso_dom* dom, niso_handle event) {
  OK(niso_retain(dom, event));
  *(niso_handle*)kept = event;
}

niso_handle receive(niso_dom* dom, niso_handle port) {
  niso_handle event = 0;
  OK(niso_message_port_set_onmessage(dom, port, keep_event, &event, NULL));
  OK(niso_dom_run_one(dom, NULL));
  OK(niso_message_port_set_onmessage(dom, port, NULL, NULL, NULL));
  CHECK(event != 0);
  return event;
}

niso_handle await_message(niso_dom* dom, niso_handle port) {
  uint16_t found;
  niso_handle event;
  OK(niso_message_port_wait(dom, port, -1, &found));
  CHECK_EQ(found, NISO_MESSAGE_PORT_WAIT_MESSAGE);
  OK(niso_message_port_receive(dom, port, &event));
  CHECK(event != 0);
  return event;
}

void await_close(niso_dom* dom, niso_handle port) {
  uint16_t found;
  OK(niso_message_port_wait(dom, port, -1, &found));
  CHECK_EQ(found, NISO_MESSAGE_PORT_WAIT_CLOSED);
}

niso_handle only_port_of(niso_dom* dom, niso_handle event) {
  niso_handles ports;
  OK(niso_message_event_get_ports(dom, event, &ports));
  CHECK_EQ(ports.len, 1);
  niso_handle port = ports.ptr[0];
  niso_handles_free(&ports);
  return port;
}

bool dispatch_new(niso_dom* dom, niso_handle target, const char* type) {
  niso_event_init init = NISO_EVENT_INIT_DEFAULTS;
  init.cancelable = true;
  niso_handle event;
  bool not_cancelled;
  OK(niso_event_new(dom, TEXT(type), &init, &event));
  OK(niso_event_target_dispatch_event(dom, target, event, &not_cancelled));
  OK(niso_release(dom, event));
  return not_cancelled;
}

size_t run_ready(niso_dom* dom) {
  size_t ran = UNTOUCHED;
  OK(niso_dom_run(dom, 0, &ran));
  return ran;
}

size_t drain(niso_dom* dom) {
  size_t total = 0;
  for (size_t ran; (ran = run_ready(dom)) > 0;) total += ran;
  return total;
}

bool is_valid(niso_dom* dom, niso_handle handle) {
  const char* name;
  int32_t status = niso_interface_name(dom, handle, &name);
  CHECK(status == NISO_OK || status == NISO_TYPE_ERROR);
  return status == NISO_OK;
}

bool is_readable(niso_dom* dom) {
  int32_t fd;
  OK(niso_dom_fd(dom, &fd));
  return await_readable(fd, 0);
}

bool has_text(niso_bytes bytes, const char* text) {
  return bytes.len == strlen(text) && memcmp(bytes.ptr, text, bytes.len) == 0;
}

void churn(void) {
  static const uint8_t filler[1 << 20];
  niso_dom* dom = new_dom();
  // Go collects each time its heap has doubled, from 4 MB on. A backlog is never recycled, so it counts.
  for (int round = 0; round < 8; round++) {
    pair ports = new_pair(dom);
    for (int i = 0; i < 4; i++) OK(niso_message_port_send(dom, ports.near, filler, sizeof filler, NULL, 0));
    OK(niso_message_port_close(dom, ports.far));
  }
  OK(niso_dom_free(dom));
}

// The cases order their threads, so the trace needs no lock.
static char words[4096];

void trace(const char* format, ...) {
  if (words[0]) strcat(words, " ");
  size_t used = strlen(words), room = sizeof words - used - 1;
  va_list arguments;
  va_start(arguments, format);
  CHECK((size_t)vsnprintf(words + used, room, format, arguments) < room);
  va_end(arguments);
}

const char* take_trace(void) {
  static char taken[sizeof words];
  strcpy(taken, words);
  words[0] = '\0';
  return taken;
}

void trace_event(void* unused, niso_dom* dom, niso_handle event) {
  (void)unused;
  niso_string type;
  OK(niso_event_get_type(dom, event, &type));
  if (strcmp(type.ptr, "message") == 0) {
    niso_bytes data;
    OK(niso_message_event_get_data(dom, event, &data));
    trace("%.*s", (int)data.len, (const char*)data.ptr);
  } else {
    trace("<%s>", type.ptr);
  }
  niso_string_free(&type);
}

void trace_origin(void* unused, niso_dom* dom, niso_handle event) {
  (void)unused;
  niso_string origin;
  OK(niso_message_event_get_origin(dom, event, &origin));
  trace("[%s]", origin.ptr);
  niso_string_free(&origin);
}

void trace_error(void* place, niso_dom* dom, niso_handle event) {
  niso_string message;
  OK(niso_error_event_get_message(dom, event, &message));
  trace("%s:%s", (const char*)place, message.ptr);
  niso_string_free(&message);
}

void trace_word(void* word, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  trace("%s", (const char*)word);
}

void trace_drop(void* word) { trace("~%s", (const char*)word); }

void trace_port(niso_dom* dom, niso_handle port) {
  OK(niso_message_port_set_onclose(dom, port, trace_event, NULL, NULL));
  OK(niso_message_port_set_onmessageerror(dom, port, trace_event, NULL, NULL));
  OK(niso_message_port_set_onmessage(dom, port, trace_event, NULL, NULL));
}

typedef struct {
  void (*run)(void*);
  void* argument;
} job;

static void* run_job(void* pointer) {
  job work = *(job*)pointer;
  free(pointer);
  work.run(work.argument);
  return NULL;
}

pthread_t start_thread(void (*run)(void*), void* argument) {
  job* work = malloc(sizeof *work);
  *work = (job){run, argument};
  pthread_t thread;
  CHECK_EQ(pthread_create(&thread, NULL, run_job, work), 0);
  return thread;
}

void join_thread(pthread_t thread) { CHECK_EQ(pthread_join(thread, NULL), 0); }

void on_another_thread(void (*run)(void*), void* argument) { join_thread(start_thread(run, argument)); }

sem_t* new_gate(void) {
  static sem_t gates[64];
  static atomic_size_t used;
  sem_t* gate = &gates[used++];
  CHECK(gate < gates + COUNT(gates));
  CHECK_EQ(sem_init(gate, 0, 0), 0);
  return gate;
}

void open_gate(sem_t* gate) { sem_post(gate); }

void pass_gate(sem_t* gate) {
  while (sem_wait(gate) != 0) CHECK_EQ(errno, EINTR);
}

typedef struct {
  niso_dom* dom;
  size_t* ran;
} waiting_run;

static void wait_in_run(void* pointer) {
  waiting_run run = *(waiting_run*)pointer;
  int32_t status;
  while ((status = niso_dom_run(run.dom, -1, run.ran)) == NISO_BUSY_ERROR) sched_yield();  // it met the probe below
  OK(status);
}

pthread_t start_waiting_run(niso_dom* dom, size_t* ran) {
  waiting_run run = {dom, ran};
  pthread_t thread = start_thread(wait_in_run, &run);
  while (niso_retain(dom, 0) != NISO_BUSY_ERROR) sched_yield();
  return thread;
}
