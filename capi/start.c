// Starting the Go runtime, on first use, and admitting each thread's first call. Until then niso is only mapped code.
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#include "_cgo_export.h"
#include "runtime.h"
#include "system.h"

_Thread_local nisort_thread nisort_this_thread __attribute__((tls_model("initial-exec")));

#define MIB ((size_t)1 << 20)
#define NISO_CALLER_STACK (9 * MIB)

// What the runtime and its threads map at the start, with room for a first heap: address space, and of that, writable memory.
static const size_t START_SPACE = 1750 * MIB, START_MEMORY = 100 * MIB;

enum {
  // Beside one thread for each goroutine that can run at first: the runtime's monitor, its maker of threads, one that waits for timers, two for the pump,
  // and one for a slow callback.
  OTHER_THREADS = 6,
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int cores;  // 0 until the runtime has started
static pthread_key_t exit_key;
static atomic_int callers;  // threads that have called and have not ended

static bool has_memory(size_t size) { return nisort_can_map(size, true); }
static bool has_space(size_t size) { return nisort_can_map(size, false); }

// Go takes address space for its heap in aligned pieces of 64 MiB.
bool nisort_can_grow(size_t size) { return has_memory(size) && has_space(size + 128 * MIB); }

static int32_t refuse(const char* format, int amount) {
  char sentence[200];
  snprintf(sentence, sizeof sentence, format, amount);
  return nisort_fail(NISO_QUOTA_EXCEEDED_ERROR, sentence);
}

static void forget_caller(void* unused) {
  (void)unused;
  callers--;
}

static int32_t start(void) {
  enum { THREADS = NISO_FIRST_PROCESSORS + OTHER_THREADS };
  const char* obstacle = nisort_find_obstacle();
  if (obstacle) return nisort_fail(NISO_INVALID_STATE_ERROR, obstacle);
  int32_t status = NISO_OK;
  if (nisort_reserve_threads(THREADS) != 0)
    status = refuse("niso cannot start: the system refused it %d threads, for a limit on threads or on memory", THREADS);
  else if (!has_space(START_SPACE))
    status = refuse("niso cannot start: it needs %d MiB of address space, and the limit on that (ulimit -v) leaves less", START_SPACE / MIB);
  else if (!has_memory(START_MEMORY))
    status = refuse("niso cannot start: it needs to map %d MiB of memory, and the limit on that (ulimit -d) leaves less", START_MEMORY / MIB);
  else if (pthread_key_create(&exit_key, forget_caller) != 0)
    status = refuse("niso cannot start: the process has used all its %d thread-specific keys", PTHREAD_KEYS_MAX);
  if (status != NISO_OK) {
    nisort_dismiss_threads();
    return status;
  }
  nisort_claim_thread(&(nisort_thread_request){0});  // for the runtime's first
  nisort_enter_runtime();
  cores = nisogo_count_cores();  // which also waits for the runtime to be ready
  return NISO_OK;
}

// Lets as many goroutines run at once as the host has threads that call, and one more. Each needs a thread in reserve.
static void match_processors(void) {
  static int processors = NISO_FIRST_PROCESSORS;
  if (callers < processors || processors > (cores > 1 ? cores : 2) || nisort_reserve_threads(1) != 0) return;
  nisogo_set_processors(++processors);
}

// A number, unlike an address or a pthread_t, is not handed on to a later thread.
static int32_t admit_thread(void) {
  static uint64_t numbered;
  int32_t status = cores ? NISO_OK : start();
  if (status != NISO_OK) return status;
  // Go keeps one stack ahead, for the next new thread.
  if (!has_memory(2 * NISO_CALLER_STACK))
    return refuse("niso needs %d MiB of address space for a thread's first call, and the process's limit leaves less", 2 * NISO_CALLER_STACK / MIB);
  callers++;
  pthread_setspecific(exit_key, &exit_key);
  match_processors();
  nisort_this_thread.id = ++numbered;
  return NISO_OK;
}

// A fork during the start would leave the child with half a runtime, so it waits.
static void before_fork(void) {
  pthread_mutex_lock(&mutex);
  nisort_before_fork();
}

static void in_parent(void) {
  nisort_after_fork_in_parent();
  pthread_mutex_unlock(&mutex);
}

static void in_child(void) {
  nisort_after_fork_in_child();
  pthread_mutex_unlock(&mutex);
}

static void watch_forks(void) { nisort_watch_forks(before_fork, in_parent, in_child); }

int32_t nisort_admit(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (nisort_forked) return nisort_fail(NISO_NOT_SUPPORTED_ERROR, "niso cannot be used in the child of a fork; call exec first, or spawn the process instead of forking it");
  if (nisort_this_thread.id) return NISO_OK;
  pthread_once(&once, watch_forks);
  nisort_find_collector();
  pthread_mutex_lock(&mutex);
  nisort_hold_signals();
  int32_t status = admit_thread();
  nisort_release_signals();
  pthread_mutex_unlock(&mutex);
  return status;
}
