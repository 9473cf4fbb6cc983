// Times 64-byte messages between two processes, on niso or on ZeroMQ's PAIR sockets over ipc://.
//   cc -O2 processes.c -lniso        or        cc -O2 -DZEROMQ processes.c -lzmq
// Prints one JSON object: workload -> nanoseconds per message, the median of five rounds.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

extern char** environ;

#ifdef ZEROMQ
#include <zmq.h>

static void *context, *pair;

static void open_side(const char* name, int listens) {
  char address[64];
  snprintf(address, sizeof address, "ipc://%s", name);
  pair = zmq_socket(context = zmq_ctx_new(), ZMQ_PAIR);
  MUST(!(listens ? zmq_bind : zmq_connect)(pair, address));
}

static void await_peer(void) {}

static void post(const void* message, size_t size) { MUST(zmq_send(pair, message, size, 0) == (int)size); }

static void receive_until(uint64_t* received, uint64_t total) {
  uint8_t message[64];
  while (*received < total) {
    MUST(zmq_recv(pair, message, sizeof message, 0) >= 8);
    check_order(received, message);
  }
}

static void close_side(void) {
  zmq_close(pair);
  zmq_ctx_term(context);
}
#else
#include <niso.h>

static niso_dom* dom;
static niso_handle server, port;
static uint64_t* counter;

static void on_message(void* userdata, niso_dom* from, niso_handle event) {
  niso_bytes data;
  (void)userdata;
  MUST(!niso_message_event_get_data(from, event, &data) && data.len >= 8);
  check_order(counter, data.ptr);
}

static void open_side(const char* name, int listens) {
  port = 0;
  MUST(!niso_dom_new(NULL, &dom));
  MUST(listens ? !niso_message_port_listen(dom, name, NISO_AUTO_LENGTH, NULL, &server)
               : !niso_message_port_connect(dom, name, NISO_AUTO_LENGTH, &port));
}

static void await_peer(void) {
  while (!port) MUST(!niso_dom_run(dom, 1, NULL) && !niso_port_server_accept(dom, server, &port));
  MUST(!niso_message_port_set_onmessage(dom, port, on_message, NULL, NULL));
}

static void post(const void* message, size_t size) { MUST(!niso_message_port_send(dom, port, message, size, NULL, 0)); }

static void receive_until(uint64_t* received, uint64_t total) {
  for (counter = received; *received < total;) MUST(!niso_dom_run(dom, -1, NULL));
}

static void close_side(void) { MUST(!niso_dom_free(dom)); }
#endif

// One side sends `window` messages, the other answers once, and so on for `count` messages.
typedef struct { const char* name; size_t window, count; } workload;
static const workload loads[] = {{"stream-process", 500, 250000}, {"roundtrip-process", 1, 2000}};

static void post_numbered(uint64_t* sent, size_t size) {
  uint64_t message[8] = {(*sent)++};
  post(message, size);
}

static void answer(const workload* load) {
  for (uint64_t sent = 0, received = 0; sent < ROUNDS * load->count / load->window;) {
    receive_until(&received, (sent + 1) * load->window);
    post_numbered(&sent, 8);
  }
}

static double measure(const workload* load) {
  double rounds[ROUNDS];
  uint64_t sent = 0, received = 0;
  for (int round = 0; round < ROUNDS; round++) {
    double start = now();
    for (size_t done = 0; done < load->count; done += load->window) {
      for (size_t i = 0; i < load->window; i++) post_numbered(&sent, 64);
      receive_until(&received, sent / load->window);
    }
    rounds[round] = (now() - start) / load->count;
  }
  return median_after_warm_up(rounds);
}

int main(int argc, char** argv) {
  if (argc == 3) {
    open_side(argv[1], 0);
    await_peer();
    answer(&loads[atoi(argv[2])]);
    close_side();
    return 0;
  }
  for (size_t i = 0; i < sizeof loads / sizeof *loads; i++) {
    char name[48], index[] = {(char)('0' + i), 0};
    pid_t child;
    snprintf(name, sizeof name, "@niso-bench-%d-%s", getpid(), index);
    open_side(name, 1);
    MUST(!posix_spawn(&child, argv[0], NULL, NULL, (char*[]){argv[0], name, index, NULL}, environ));
    await_peer();
    report(loads[i].name, measure(&loads[i]));
    close_side();
    waitpid(child, NULL, 0);
  }
  end_report();
}
