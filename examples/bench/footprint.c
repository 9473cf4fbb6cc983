// Measures what idleness costs, on niso or (with -DZEROMQ) on ZeroMQ's in-process PAIR sockets.
// Prints one JSON object: the resident bytes of an idle channel, and the microseconds of CPU that
// the process uses while it waits a second for a message.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define MUST(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

#ifdef ZEROMQ
#include <zmq.h>

enum { CHANNELS = 400 };  // each takes two descriptors
static void *context, *latest;

static void set_up(void) { context = zmq_ctx_new(); }

static void open_channel(int number) {
  char name[32];
  snprintf(name, sizeof name, "inproc://%d", number);
  latest = zmq_socket(context, ZMQ_PAIR);
  MUST(!zmq_bind(latest, name) && !zmq_connect(zmq_socket(context, ZMQ_PAIR), name));
}

static void wait_a_second(void) { MUST(!zmq_poll(&(zmq_pollitem_t){latest, 0, ZMQ_POLLIN, 0}, 1, 1000)); }
#else
#include <niso.h>

enum { CHANNELS = 200000 };
static niso_dom* dom;

static void set_up(void) { MUST(!niso_dom_new(NULL, &dom)); }

static void ignore(void* userdata, niso_dom* from, niso_handle event) { (void)userdata, (void)from, (void)event; }

// The channel and both ports keep their handles, and both ports listen.
static void open_channel(int number) {
  (void)number;
  niso_handle channel, ports[2];
  MUST(!niso_message_channel_new(dom, &channel));
  MUST(!niso_message_channel_get_port1(dom, channel, &ports[0]) && !niso_message_channel_get_port2(dom, channel, &ports[1]));
  for (int i = 0; i < 2; i++) MUST(!niso_message_port_set_onmessage(dom, ports[i], ignore, NULL, NULL));
}

static void wait_a_second(void) { MUST(!niso_dom_run(dom, 1000, NULL)); }
#endif

static double resident_bytes(void) {
  long pages;
  FILE* statm = fopen("/proc/self/statm", "r");
  MUST(statm && fscanf(statm, "%*d %ld", &pages) == 1);
  fclose(statm);
  return (double)pages * (double)sysconf(_SC_PAGESIZE);
}

static double cpu_microseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
}

int main(void) {
  set_up();
  open_channel(0);
  wait_a_second();  // start-up work is over after this
  double cpu = cpu_microseconds();
  wait_a_second();
  cpu = cpu_microseconds() - cpu;

  double bytes = resident_bytes();
  for (int number = 1; number <= CHANNELS; number++) open_channel(number);
  bytes = (resident_bytes() - bytes) / CHANNELS;
  printf("{\"idle channel, bytes\":%.0f,\"idle second, CPU microseconds\":%.0f}\n", bytes, cpu);
}
