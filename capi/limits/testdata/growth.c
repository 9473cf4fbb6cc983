/* `growth CASE SIZE` prints the processor's microseconds and the peak KiB that the case adds. */
#include <time.h>

#include "support.h"

static niso_dom* dom;
static channel ports;

static void deliver(size_t expected) {
  size_t received = 0;
  OK(niso_message_port_set_onmessage(dom, ports.far, count_event, &received, NULL));
  while (received < expected) OK(niso_dom_run(dom, -1, NULL));
}

static void message_size(size_t size) {
  OK(niso_message_port_send(dom, ports.near, memset(malloc(size), 1, size), size, NULL, 0));
  deliver(1);
}

static void transfer_list(size_t size) {
  OK(niso_message_port_send(dom, ports.near, NULL, 0, new_ports(dom, size), size));
  deliver(1);
}

static void nesting(size_t size) {
  niso_value *source = nested_arrays(size), *tree;
  for (int round = 0; round < 100; round++) {
    niso_bytes bytes;
    OK(niso_value_encode(source, &bytes));
    OK(niso_value_decode(bytes.ptr, bytes.len, &tree));
    niso_value_free(tree);
    niso_bytes_free(&bytes);
  }
}

static void ports_within_ports(size_t size) {
  niso_handle inner = ports.far;
  for (size_t i = 0; i < size; i++) {
    channel outer = new_channel(dom);
    OK(niso_message_port_send(dom, outer.near, NULL, 0, &inner, 1));
    OK(niso_release(dom, inner));
    OK(niso_release(dom, outer.near));
    inner = outer.far;
  }
}

static void handles(size_t size) {
  niso_handle* made = new_ports(dom, size);
  for (size_t i = 0; i < size; i++) OK(niso_release(dom, made[i]));
}

static void queue(size_t size) {
  static const uint8_t message[64];
  for (size_t i = 0; i < size; i++) OK(niso_message_port_send(dom, ports.near, message, sizeof message, NULL, 0));
  deliver(size);
}

static void doms(size_t size) {
  niso_dom** made = calloc(size, sizeof *made);
  for (size_t i = 0; i < size; i++) made[i] = new_dom();
  for (size_t i = 0; i < size; i++) OK(niso_dom_free(made[i]));
}

static void listeners(size_t size) {
  size_t* counts = calloc(size, sizeof *counts);
  for (size_t i = 0; i < size; i++) OK(niso_event_target_add_event_listener(dom, ports.far, "message", 7, count_event, &counts[i], NULL, NULL));
  while (size-- > 0) OK(niso_event_target_remove_event_listener(dom, ports.far, "message", 7, count_event, &counts[size], NULL));
}

/* Each message that is taken ends one wait. */
static void drain_waiters(size_t size) {
  size_t* counts = calloc(size, sizeof *counts);
  for (size_t i = 0; i < size; i++) {
    OK(niso_message_port_send(dom, ports.near, NULL, 0, NULL, 0));
    OK(niso_message_port_add_drain_waiter(dom, ports.near, i * NISO_MESSAGE_OVERHEAD, count_event, &counts[i], NULL));
  }
  while (size-- > 0) {
    OK(niso_message_port_receive_batch(dom, ports.far, 0, &(niso_bytes){0}, 1, &(size_t){0}));
    OK(niso_dom_run(dom, 0, NULL));
    CHECK(counts[size] == 1);
  }
}

int main(int argc, char** argv) {
#define CASE(name) {#name, name}
  static const struct { const char* name; void (*run)(size_t); } cases[] = {
      CASE(message_size), CASE(transfer_list), CASE(nesting), CASE(ports_within_ports), CASE(handles), CASE(queue), CASE(doms),
      CASE(listeners), CASE(drain_waiters)};
  CHECK(argc == 3);
  ports = new_channel(dom = new_dom());
  for (size_t i = 0; i < COUNT(cases); i++) {
    if (strcmp(argv[1], cases[i].name) != 0) continue;
    long memory = status_kib("VmHWM:");
    clock_t start = clock();
    cases[i].run(strtoul(argv[2], NULL, 10));
    OK(niso_dom_free(dom));
    printf("%ld %ld\n", (long)(clock() - start), status_kib("VmHWM:") - memory);
  }
}
