// What it takes to be a guest in someone else's process: threads, fork and signals.
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "runtime.h"

bool nisort_forked;
_Thread_local nisort_thread nisort_this_thread;

// A number, unlike an address or a pthread_t, is not handed on to a later thread.
uint64_t nisort_number_thread(void) {
  static atomic_uint_fast64_t threads;
  return nisort_this_thread.id = ++threads;
}

static const uint64_t* _Atomic owned_descriptors;  // laid out as core.OwnedDescriptors says

void nisort_own_descriptors(uintptr_t set) { owned_descriptors = (const uint64_t*)set; }

// A child that kept niso's sockets would hide its parent's end from their peers.
static void note_fork(void) {
  const uint64_t* set = nisort_forked ? NULL : owned_descriptors;  // by a second fork the numbers may be the host's
  nisort_forked = true;
  for (uint64_t word = 0; set && word < set[0]; word++)
    for (uint64_t bits = set[1 + word]; bits; bits &= bits - 1) close((int)(64 * word) + __builtin_ctzll(bits));
}

__attribute__((constructor)) static void watch_forks(void) { pthread_atfork(NULL, NULL, note_fork); }

int32_t nisort_fail_forked(void) {
  return nisort_fail(NISO_NOT_SUPPORTED_ERROR, "niso cannot be used in the child of a fork; call exec first");
}

enum { SIGNAL_STACK_SIZE = 1 << 16 };
static pthread_key_t signal_stack_key;

static void free_signal_stack(void* memory) {
  stack_t current;
  if (sigaltstack(NULL, &current) == 0 && current.ss_sp == memory) sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
  free(memory);
}

static void make_signal_stack_key(void) { pthread_key_create(&signal_stack_key, free_signal_stack); }

// Rust takes a thread's signal stack away before its destructors and exit handlers run, which is where these calls
// are made. They may wait long, and a handler of the host's must not run on a goroutine's small stack meanwhile.
void nisort_ensure_signal_stack(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  stack_t current;
  if (!nisort_this_thread.id || sigaltstack(NULL, &current) != 0 || !(current.ss_flags & SS_DISABLE)) return;
  pthread_once(&once, make_signal_stack_key);
  void* memory = pthread_getspecific(signal_stack_key);
  if (!memory) pthread_setspecific(signal_stack_key, memory = malloc(SIGNAL_STACK_SIZE));
  if (memory) sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = SIGNAL_STACK_SIZE}, NULL);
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
