// Measures what spinning costs when it cannot pay off: one thread sends to another 1,000 times a second.
//   paced spin|no_spin
// Prints one JSON object: the whole process's microseconds of CPU per message, the sender's sleeps included.
#include <pthread.h>

#include "pair.h"

enum { WARM_UP = 100, COUNT = 700, PERIOD_NS = 1000000 };

static void* send_all(void* sender) {
  end* from = sender;
  for (int64_t due = (int64_t)now(); from->sent < WARM_UP + COUNT;) {
    due += PERIOD_NS;
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &(struct timespec){due / 1000000000, due % 1000000000}, NULL);
    send_numbered(from->dom, from->port, &from->sent);
  }
  return NULL;
}

int main(int argc, char** argv) {
  MUST(argc == 2 && (!strcmp(argv[1], "spin") || !strcmp(argv[1], "no_spin")));
  niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
  options.no_spin = !strcmp(argv[1], "no_spin");
  end from = {0}, to = {0};
  pthread_t thread;
  open_ends_with(&options, &from, &to);
  count_messages(to.dom, to.port, &to.received);
  MUST(!pthread_create(&thread, NULL, send_all, &from));
  run_until(to.dom, &to.received, WARM_UP);
  uint64_t before = to.received;
  double start = cpu_microseconds();
  run_until(to.dom, &to.received, WARM_UP + COUNT);
  report("CPU per message at 1,000 a second, µs", (cpu_microseconds() - start) / (to.received - before));
  end_report();
  pthread_join(thread, NULL);
}
