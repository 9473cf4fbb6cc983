//go:build unix

// The host's signals. niso installs no handler. One of the host's that interrupts Go code runs on that code's stack,
// which capi/goruntime makes large enough. This file has the cases for which that does not do.
#include <pthread.h>
#include <signal.h>

#include "runtime.h"

uint64_t nisort_deferred_signals;

static uint64_t bit_of(int number) { return (uint64_t)1 << (number - 1); }

int32_t niso_defer_signal(int32_t number) {
  sigset_t set;
  sigemptyset(&set);
  if (number < 1 || number > 64 || number >= NSIG || number == SIGKILL || number == SIGSTOP || sigaddset(&set, number) != 0)
    return nisort_fail(NISO_TYPE_ERROR, "number is not that of a signal that can be blocked");
  __atomic_fetch_or(&nisort_deferred_signals, bit_of(number), __ATOMIC_SEQ_CST);
  return NISO_OK;
}

// Boehm's collector stops a thread by a signal, and scans from the handler's frame to the end of the thread's own stack.
#ifdef __ELF__
extern int GC_get_suspend_signal(void) __attribute__((weak));

void nisort_find_collector(void) {
  int number = GC_get_suspend_signal ? GC_get_suspend_signal() : 0;
  if (number > 0) niso_defer_signal(number);
}
#else  // macOS, where it has the kernel suspend the thread instead
void nisort_find_collector(void) {}
#endif

static void change_mask(int how, uint64_t signals, sigset_t* before) {
  sigset_t set;
  sigemptyset(&set);
  for (; signals; signals &= signals - 1) sigaddset(&set, __builtin_ctzll(signals) + 1);
  pthread_sigmask(how, &set, before);
}

void nisort_hold_signals(void) {
  uint64_t wanted = __atomic_load_n(&nisort_deferred_signals, __ATOMIC_RELAXED), held = 0;
  if (!wanted) return;
  sigset_t before;
  change_mask(SIG_BLOCK, wanted, &before);
  for (; wanted; wanted &= wanted - 1) {
    int number = __builtin_ctzll(wanted) + 1;
    if (!sigismember(&before, number)) held |= bit_of(number);
  }
  nisort_this_thread.held_signals |= held;
}

void nisort_release_signals(void) {
  uint64_t held = nisort_this_thread.held_signals;
  nisort_this_thread.held_signals = 0;
  if (held) change_mask(SIG_UNBLOCK, held, NULL);
}

void niso_adopt_signal_handlers(void) {
  uint64_t deferred = __atomic_load_n(&nisort_deferred_signals, __ATOMIC_RELAXED);
  for (int number = 1; number <= 64; number++) {
    struct sigaction action;
    if (deferred & bit_of(number) || sigaction(number, NULL, &action) != 0 || action.sa_flags & SA_ONSTACK) continue;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) continue;
    action.sa_flags |= SA_ONSTACK;
    sigaction(number, &action, NULL);
  }
}
