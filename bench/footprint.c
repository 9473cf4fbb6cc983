// Measures what idleness costs, on niso or (with -DZEROMQ) on ZeroMQ's in-process PAIR sockets.
//   footprint silent|listening|waiting
// Prints one JSON object: the resident bytes of an idle channel without or with listeners, or the microseconds
// of CPU that the process uses while it waits a second for a message.
#include <stdbool.h>

#include "bench.h"

#ifdef ZEROMQ
#include <zmq.h>

enum { CHANNELS = 400 };  // each takes two descriptors
static void *context, *latest;

static void set_up(void) { context = zmq_ctx_new(); }

static void open_channel(int number, bool listening) {
  (void)listening;  // a socket has no such state
  char name[32];
  snprintf(name, sizeof name, "inproc://%d", number);
  latest = zmq_socket(context, ZMQ_PAIR);
  MUST(!zmq_bind(latest, name) && !zmq_connect(zmq_socket(context, ZMQ_PAIR), name));
}

static void wait_idly(int ms) { MUST(!zmq_poll(&(zmq_pollitem_t){latest, 0, ZMQ_POLLIN, 0}, 1, ms)); }
#else
#include <niso.h>

enum { CHANNELS = 200000 };
static niso_dom* dom;

static void set_up(void) { MUST(!niso_dom_new(NULL, &dom)); }

static void ignore(void* userdata, niso_dom* from, niso_handle event) { (void)userdata, (void)from, (void)event; }

// The channel and both ports keep their handles.
static void open_channel(int number, bool listening) {
  (void)number;
  niso_handle channel, ports[2];
  MUST(!niso_message_channel_new(dom, &channel));
  MUST(!niso_message_channel_get_port1(dom, channel, &ports[0]) && !niso_message_channel_get_port2(dom, channel, &ports[1]));
  for (int i = 0; listening && i < 2; i++) MUST(!niso_message_port_set_onmessage(dom, ports[i], ignore, NULL, NULL));
}

static void wait_idly(int ms) { MUST(!niso_dom_run(dom, ms, NULL)); }
#endif

int main(int argc, char** argv) {
  MUST(argc == 2);
  bool silent = !strcmp(argv[1], "silent"), waiting = !strcmp(argv[1], "waiting");
  MUST(silent || waiting || !strcmp(argv[1], "listening"));
  set_up();
  open_channel(0, !silent);
  wait_idly(200);  // start-up work is over after this
  if (waiting) {
    double before = cpu_microseconds();
    wait_idly(1000);
    report("CPU in an idle second, µs", cpu_microseconds() - before);
  } else {
    double before = resident_bytes();
    for (int number = 1; number <= CHANNELS; number++) open_channel(number, !silent);
    report(silent ? "idle channel, bytes" : "idle channel with listeners, bytes", (resident_bytes() - before) / CHANNELS);
  }
  end_report();
}
