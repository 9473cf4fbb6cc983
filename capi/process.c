// What it takes to be a guest in someone else's process: threads, fork and signals.
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

#include "runtime.h"

bool nisort_forked;
_Thread_local nisort_thread nisort_this_thread;

// A number, unlike an address or a pthread_t, is not handed on to a later thread.
uint64_t nisort_number_thread(void) {
  static atomic_uint_fast64_t threads;
  return nisort_this_thread.id = ++threads;
}

static void note_fork(void) { nisort_forked = true; }

__attribute__((constructor)) static void watch_forks(void) { pthread_atfork(NULL, NULL, note_fork); }

int32_t nisort_fail_forked(void) {
  return nisort_fail(NISO_NOT_SUPPORTED_ERROR, "niso cannot be used in the child of a fork; call exec first");
}

void niso_adopt_signal_handlers(void) {
  for (int number = 1; number < NSIG; number++) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_flags & SA_ONSTACK) continue;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) continue;
    action.sa_flags |= SA_ONSTACK;
    sigaction(number, &action, NULL);
  }
}
