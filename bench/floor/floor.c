// The C side, on a thread that Go did not start, as a host's is.
#include <pthread.h>

#include "../bench.h"
#include "_cgo_export.h"

enum { COUNT = 500000 };

void do_nothing(void) {}

static void* time_crossings(void* unused) {
  double calls[ROUNDS], callbacks[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    double start = now();
    for (int i = 0; i < COUNT; i++) enter();
    double middle = now();
    callBack(COUNT);
    calls[round] = (middle - start) / COUNT;
    callbacks[round] = (now() - middle) / COUNT;
  }
  report("bare cgo call into Go", median_after_warm_up(calls));
  report("bare cgo callback into C", median_after_warm_up(callbacks));
  end_report();
  fflush(stdout);  // Go exits without it
  return unused;
}

void measure(void) {
  pthread_t thread;
  MUST(!pthread_create(&thread, NULL, time_crossings, NULL) && !pthread_join(thread, NULL));
}
