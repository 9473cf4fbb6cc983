//go:build unix

// What a fork does to niso: the child gives up niso's descriptors, and can make no call. Before the runtime has
// started, it does nothing.
#include <pthread.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

#include "runtime.h"
#include "system.h"

bool nisort_forked;

static nisort_descriptor_set* owned;  // NULL until the runtime has started

void nisort_own_descriptors(uintptr_t set) { owned = (nisort_descriptor_set*)set; }

void nisort_watch_forks(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) { pthread_atfork(before, in_parent, in_child); }

static time_t seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec;
}

// Waits until the set has every descriptor of niso's, and keeps it so. The wait has an end, because a signal handler
// may fork on the very thread that is changing the set.
void nisort_before_fork(void) {
  if (!owned) return;
  __atomic_fetch_add(&owned->forks, 1, __ATOMIC_SEQ_CST);
  for (time_t end = seconds() + 2; __atomic_load_n(&owned->changes, __ATOMIC_SEQ_CST) && seconds() < end;) sched_yield();
}

void nisort_after_fork_in_parent(void) {
  if (owned) __atomic_fetch_sub(&owned->forks, 1, __ATOMIC_SEQ_CST);
}

// A child that kept niso's sockets would hide its parent's end from their peers.
void nisort_after_fork_in_child(void) {
  if (!owned) return;
  nisort_forked = true;
  nisort_this_thread.id = 0;
  for (uint64_t word = 0; word < owned->used_words; word++)
    for (uint64_t bits = owned->words[word]; bits; bits &= bits - 1) close((int)(64 * word) + __builtin_ctzll(bits));
  owned = NULL;  // by a second fork the numbers may be the host's
}
