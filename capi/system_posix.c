//go:build unix && (!linux || niso_portable)

// The system, on macOS and the BSDs. The build tag niso_portable selects it on Linux too.
#define _GNU_SOURCE  // for the name of a thread
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "system.h"

const char* nisort_find_obstacle(void) { return NULL; }

// The auxiliary vector is empty, so the runtime asks the system for what that would have said.
void nisort_enter_runtime(void) {
  static char folder[4096 + sizeof "TMPDIR="];  // in which the core makes the files of shared buffers
  const char* wanted = getenv("TMPDIR");
  snprintf(folder, sizeof folder, "TMPDIR=%s", wanted ? wanted : "");
  static uintptr_t block[8];
  const uintptr_t words[sizeof block / sizeof *block] = {(uintptr_t) "niso", 0, (uintptr_t)NISO_PROCESSORS_VARIABLE, (uintptr_t)folder, 0};
  memcpy(block, words, sizeof block);
  nisort_go_entry(1, block);
}

void nisort_name_thread(void) {
#ifdef __APPLE__
  pthread_setname_np("niso");
#else
  pthread_setname_np(pthread_self(), "niso");
#endif
}

// A bucket stands in for the futexes of all the words that hash to it.
typedef struct {
  pthread_mutex_t mutex;
  pthread_cond_t roused;
} bucket;

enum { BUCKETS = 61 };
static bucket buckets[BUCKETS];

#ifdef __APPLE__  // which cannot choose a condition's clock, but can wait for a length of time

static void use_steady_clock(pthread_condattr_t* attributes) { (void)attributes; }

static void wait_for(bucket* place, int64_t nanoseconds) {
  pthread_cond_timedwait_relative_np(&place->roused, &place->mutex, &(struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000});
}

#else

static void use_steady_clock(pthread_condattr_t* attributes) { pthread_condattr_setclock(attributes, CLOCK_MONOTONIC); }

static void wait_for(bucket* place, int64_t nanoseconds) {
  struct timespec end;
  clock_gettime(CLOCK_MONOTONIC, &end);
  int64_t fraction = end.tv_nsec + nanoseconds % 1000000000;
  end.tv_sec += nanoseconds / 1000000000 + fraction / 1000000000;
  end.tv_nsec = fraction % 1000000000;
  pthread_cond_timedwait(&place->roused, &place->mutex, &end);
}

#endif

static void make_buckets(void) {
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  use_steady_clock(&attributes);
  for (int i = 0; i < BUCKETS; i++) {
    pthread_mutex_init(&buckets[i].mutex, NULL);
    pthread_cond_init(&buckets[i].roused, &attributes);
  }
  pthread_condattr_destroy(&attributes);
}

static bucket* lock_bucket(uintptr_t word) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_buckets);
  bucket* place = &buckets[word % BUCKETS];
  pthread_mutex_lock(&place->mutex);
  return place;
}

// A thread that was cancelled in the wait would unwind through Go's frames, with the mutex held.
void nisort_wait_on(uint32_t* word, uint32_t value, int64_t timeout_ns) {
  int cancelling;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
  bucket* place = lock_bucket((uintptr_t)word);
  if (__atomic_load_n(word, __ATOMIC_SEQ_CST) == value) {
    if (timeout_ns < 0) pthread_cond_wait(&place->roused, &place->mutex);
    else wait_for(place, timeout_ns);
  }
  pthread_mutex_unlock(&place->mutex);
  pthread_setcancelstate(cancelling, &cancelling);
}

void nisort_rouse(uintptr_t word) {
  bucket* place = lock_bucket(word);
  pthread_cond_broadcast(&place->roused);
  pthread_mutex_unlock(&place->mutex);
}

void nisort_wait_on_words(uintptr_t list, uint32_t count, int64_t deadline_ns) { (void)list, (void)count, (void)deadline_ns; }
