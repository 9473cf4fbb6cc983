// Times the small streams of ports.c through the batch calls of niso. ZeroMQ has none, so with -DZEROMQ this is the
// same as there. Prints one JSON object: workload -> nanoseconds per message.
#include <pthread.h>

#include "bench.h"

enum { WINDOW = 500, COUNT = 500000, SIZE = 64 };

#ifdef ZEROMQ
#include <zmq.h>

typedef struct { void* context; void* socket; uint64_t sent, received; } end;

static void open_pair(end* a, end* b) {
  a->context = zmq_ctx_new();
  a->socket = zmq_socket(a->context, ZMQ_PAIR);
  b->socket = zmq_socket(a->context, ZMQ_PAIR);
  MUST(!zmq_bind(a->socket, "inproc://pair") && !zmq_connect(b->socket, "inproc://pair"));
}

static void post(end* e, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint64_t message[SIZE / 8] = {e->sent++};
    MUST(zmq_send(e->socket, message, SIZE, 0) == SIZE);
  }
}

static void receive_until(end* e, uint64_t total) {
  zmq_msg_t message;
  zmq_msg_init(&message);
  while (e->received < total) {
    MUST(zmq_msg_recv(&message, e->socket, 0) == SIZE);
    check_order(&e->received, zmq_msg_data(&message));
  }
  zmq_msg_close(&message);
}

static void close_pair(end* a, end* b) {
  zmq_close(a->socket);
  zmq_close(b->socket);
  zmq_ctx_term(a->context);
}
#else
#include "pair.h"

static void open_pair(end* a, end* b) {
  open_ends(a, b);
  MUST(!niso_message_port_start(a->dom, a->port) && !niso_message_port_start(b->dom, b->port));
}

static void post(end* e, size_t count) {
  static _Thread_local uint64_t messages[WINDOW][SIZE / 8];
  niso_bytes batch[WINDOW];
  for (size_t i = 0; i < count; i++) {
    messages[i][0] = e->sent++;
    batch[i] = (niso_bytes){(const uint8_t*)messages[i], SIZE};
  }
  MUST(!niso_message_port_send_batch(e->dom, e->port, batch, count));
}

static void receive_until(end* e, uint64_t total) {
  niso_bytes batch[WINDOW];
  for (size_t count; e->received < total;) {
    MUST(!niso_message_port_receive_batch(e->dom, e->port, -1, batch, WINDOW, &count));
    for (size_t i = 0; i < count; i++) {
      MUST(batch[i].len == SIZE);
      check_order(&e->received, batch[i].ptr);
    }
  }
}

static void close_pair(end* a, end* b) { close_ends(a, b); }
#endif

static void answer_window(end* far) {
  receive_until(far, (far->sent + 1) * WINDOW);
  post(far, 1);
}

static void* answer_all(void* far) {
  while (((end*)far)->sent < ROUNDS * COUNT / WINDOW) answer_window(far);
  return NULL;
}

static double measure(int threaded) {
  _Alignas(128) end near = {0};
  _Alignas(128) end far = {0};
  double rounds[ROUNDS];
  pthread_t thread;
  open_pair(&near, &far);
  if (threaded) MUST(!pthread_create(&thread, NULL, answer_all, &far));
  for (int round = 0; round < ROUNDS; round++) {
    double start = now();
    for (size_t sent = 0; sent < COUNT; sent += WINDOW) {
      post(&near, WINDOW);
      if (!threaded) answer_window(&far);
      receive_until(&near, near.sent / WINDOW);
    }
    rounds[round] = (now() - start) / COUNT;
  }
  if (threaded) pthread_join(thread, NULL);
  close_pair(&near, &far);
  return median_after_warm_up(rounds);
}

int main(void) {
  report("stream-batch", measure(0));
  report("stream-thread-batch", measure(1));
  end_report();
}
