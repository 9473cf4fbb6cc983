// Two threads exchange messages, hand a port with unread messages to each other, and see it close.
#include <niso.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(int32_t status) {
  if (status == NISO_OK) return;
  fprintf(stderr, "%s: %s\n", niso_status_name(status), niso_last_error());
  exit(1);
}

// A thread has a dom of its own, and one port of the channel between the threads.
typedef struct {
  const char* name;
  niso_dom* dom;
  niso_handle line;
  bool done;
} side;

static void send_text(side* from, niso_handle port, const char* text, niso_handle transfer) {
  check(niso_message_port_send(from->dom, port, (const uint8_t*)text, strlen(text), &transfer, transfer ? 1 : 0));
}

// Prints a message, and returns the port that came with it, or 0. The caller releases that.
static niso_handle read_message(side* self, niso_handle event) {
  niso_bytes data;
  niso_handles ports;
  check(niso_message_event_get_data(self->dom, event, &data));
  check(niso_message_event_get_ports(self->dom, event, &ports));
  printf("%-6s got \"%.*s\"%s\n", self->name, (int)data.len, (const char*)data.ptr, ports.len ? " with a port" : "");
  niso_handle port = ports.len ? ports.ptr[0] : 0;
  niso_handles_free(&ports);
  return port;
}

static void run_until_done(side* self) {
  while (!self->done) check(niso_dom_run(self->dom, -1, NULL));
}

// ---- The worker sends the port straight back, unread.

static void worker_on_message(void* self, niso_dom* dom, niso_handle event) {
  side* worker = self;
  niso_handle mailbox = read_message(worker, event);
  send_text(worker, worker->line, mailbox ? "back to you, unread" : "hello, main", mailbox);
  if (mailbox) check(niso_release(dom, mailbox));
}

static void worker_on_close(void* self, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  puts("worker saw the line close");
  ((side*)self)->done = true;
}

static void* worker_main(void* ticket) {
  side worker = {.name = "worker"};
  check(niso_dom_new(NULL, &worker.dom));
  check(niso_message_port_import(worker.dom, *(uint64_t*)ticket, &worker.line));
  check(niso_message_port_set_onmessage(worker.dom, worker.line, worker_on_message, &worker, NULL));
  check(niso_message_port_set_onclose(worker.dom, worker.line, worker_on_close, &worker, NULL));
  run_until_done(&worker);
  check(niso_dom_free(worker.dom));
  return NULL;
}

// ---- The main thread fills the port's queue, and reads it when the port comes home.

static void open_channel(niso_dom* dom, niso_handle* port1, niso_handle* port2) {
  niso_handle channel;
  check(niso_message_channel_new(dom, &channel));
  check(niso_message_channel_get_port1(dom, channel, port1));
  check(niso_message_channel_get_port2(dom, channel, port2));
  check(niso_release(dom, channel));
}

static void mailbox_on_message(void* self, niso_dom* dom, niso_handle event) {
  (void)dom;
  read_message(self, event);
}

static void mailbox_on_close(void* self, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  puts("main   saw the port close");
  ((side*)self)->done = true;
}

static void hand_over_a_mailbox(side* self) {
  niso_handle sender, mailbox;
  open_channel(self->dom, &sender, &mailbox);
  send_text(self, sender, "sent before the port left", 0);
  send_text(self, self->line, "hold this", mailbox);
  send_text(self, sender, "sent while it was away", 0);
  check(niso_message_port_close(self->dom, sender));
  check(niso_release(self->dom, sender));
  check(niso_release(self->dom, mailbox));
}

static void main_on_message(void* self, niso_dom* dom, niso_handle event) {
  niso_handle mailbox = read_message(self, event);
  if (!mailbox) {
    hand_over_a_mailbox(self);
    return;
  }
  check(niso_message_port_set_onmessage(dom, mailbox, mailbox_on_message, self, NULL));
  check(niso_message_port_set_onclose(dom, mailbox, mailbox_on_close, self, NULL));
  check(niso_release(dom, mailbox));  // a listening port stays alive without a handle
}

int main(void) {
  side self = {.name = "main"};
  niso_handle far_end;
  uint64_t ticket;
  check(niso_dom_new(NULL, &self.dom));
  open_channel(self.dom, &self.line, &far_end);
  check(niso_message_port_export(self.dom, far_end, &ticket));
  check(niso_release(self.dom, far_end));

  pthread_t worker;
  if (pthread_create(&worker, NULL, worker_main, &ticket) != 0) return 1;
  check(niso_message_port_set_onmessage(self.dom, self.line, main_on_message, &self, NULL));
  send_text(&self, self.line, "hello, worker", 0);
  run_until_done(&self);

  check(niso_dom_free(self.dom));  // closes the line
  return pthread_join(worker, NULL);
}
