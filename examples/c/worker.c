// A worker on a pthread shouts back what it is sent. It is handed a port, fails once, and closes itself.
#include <ctype.h>
#include <niso.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEXT(text) (text), NISO_AUTO_LENGTH

static void check(int32_t status) {
  if (status == NISO_OK) return;
  fprintf(stderr, "%s: %s\n", niso_status_name(status), niso_last_error());
  exit(1);
}

// ---- The worker's thread

typedef struct {
  niso_handle scope;
  niso_string name;
} shouter;

// An engine does this for an exception that its script did not catch.
static void throw_error(niso_dom* dom, niso_handle scope, const char* message) {
  niso_error_event_init init = NISO_ERROR_EVENT_INIT_DEFAULTS;
  init.message = (niso_string){TEXT(message)};
  niso_handle error;
  check(niso_error_event_new(dom, TEXT("error"), &init, &error));
  check(niso_worker_global_scope_report_exception(dom, scope, error));
  check(niso_release(dom, error));
}

static void shout(void* userdata, niso_dom* dom, niso_handle event) {
  shouter* self = userdata;
  niso_bytes data;
  niso_handles ports;
  check(niso_message_event_get_data(dom, event, &data));
  check(niso_message_event_get_ports(dom, event, &ports));
  printf("%s got \"%.*s\"%s\n", self->name.ptr, (int)data.len, (const char*)data.ptr, ports.len ? " with a port" : "");

  uint8_t loud[64];
  size_t length = data.len < sizeof loud ? data.len : sizeof loud;
  for (size_t i = 0; i < length; i++) loud[i] = (uint8_t)toupper(data.ptr[i]);

  if (length == 0) {
    throw_error(dom, self->scope, "nothing to shout");
  } else if (ports.len > 0) {
    check(niso_message_port_send(dom, ports.ptr[0], loud, length, NULL, 0));  // the port is kept until the worker ends
  } else {
    check(niso_dedicated_worker_global_scope_send(dom, self->scope, loud, length, NULL, 0));
  }
  if (length == 3 && memcmp(loud, "BYE", 3) == 0) check(niso_dedicated_worker_global_scope_close(dom, self->scope));
  niso_handles_free(&ports);
}

static void* worker_main(void* ticket) {
  niso_dom* dom;
  shouter self;
  check(niso_dom_new(NULL, &dom));
  check(niso_dedicated_worker_global_scope_attach(dom, *(uint64_t*)ticket, &self.scope));

  // This is the worker's script. Messages wait until it has run.
  check(niso_dedicated_worker_global_scope_get_name(dom, self.scope, &self.name));
  check(niso_dedicated_worker_global_scope_set_onmessage(dom, self.scope, shout, &self, NULL));
  check(niso_dedicated_worker_global_scope_start(dom, self.scope));

  for (bool closing = false; !closing;) {
    check(niso_dom_run(dom, -1, NULL));
    check(niso_dedicated_worker_global_scope_get_closing(dom, self.scope, &closing));
  }
  check(niso_dom_free(dom));  // closes every port that the worker owns
  niso_string_free(&self.name);
  return NULL;
}

// ---- The main thread

static void on_answer(void* where, niso_dom* dom, niso_handle event) {
  niso_bytes data;
  check(niso_message_event_get_data(dom, event, &data));
  printf("main    got \"%.*s\"%s\n", (int)data.len, (const char*)data.ptr, (const char*)where);
}

static void on_error(void* unused, niso_dom* dom, niso_handle event) {
  (void)unused;
  niso_string message;
  check(niso_error_event_get_message(dom, event, &message));
  printf("main    saw an error: %s\n", message.ptr);
  niso_string_free(&message);
  check(niso_event_prevent_default(dom, event));  // or it would go on to the dom's report_error
}

static void on_close(void* unused, niso_dom* dom, niso_handle event) {
  (void)unused, (void)dom, (void)event;
  puts("main    saw its port close");
}

static void send_text(niso_dom* dom, niso_handle worker, const char* text, niso_handle transfer) {
  check(niso_worker_send(dom, worker, (const uint8_t*)text, strlen(text), &transfer, transfer ? 1 : 0));
}

int main(void) {
  niso_dom* dom;
  niso_handle worker, channel, kept, given;
  check(niso_dom_new(NULL, &dom));
  check(niso_worker_create_worker(dom, TEXT("shouter"), &worker));
  check(niso_worker_set_onmessage(dom, worker, on_answer, "", NULL));
  check(niso_worker_set_onerror(dom, worker, on_error, NULL, NULL));

  check(niso_message_channel_new(dom, &channel));
  check(niso_message_channel_get_port1(dom, channel, &kept));
  check(niso_message_channel_get_port2(dom, channel, &given));
  check(niso_message_port_set_onmessage(dom, kept, on_answer, " on its own port", NULL));
  check(niso_message_port_set_onclose(dom, kept, on_close, NULL, NULL));

  // The worker has no thread yet.
  send_text(dom, worker, "hello", 0);
  send_text(dom, worker, "answer on this", given);
  send_text(dom, worker, "", 0);
  send_text(dom, worker, "bye", 0);

  uint64_t ticket;
  pthread_t thread;
  check(niso_worker_get_ticket(dom, worker, &ticket));
  if (pthread_create(&thread, NULL, worker_main, &ticket) != 0 || pthread_join(thread, NULL) != 0) return 1;

  check(niso_dom_run(dom, 0, NULL));  // what the worker sent has outlived it, in order
  check(niso_dom_free(dom));
  return 0;
}
