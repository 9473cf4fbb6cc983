// Starting the Go runtime, on first use, and admitting each thread's first call. Until then niso is only mapped code.
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include "_cgo_export.h"
#include "runtime.h"

_Thread_local nisort_thread nisort_this_thread __attribute__((tls_model("initial-exec")));

// build.sh gives this name to the function that would otherwise run when the library is loaded. It is missing in a plain `go build`.
extern void nisort_go_entry(int argc, uintptr_t* argv) __attribute__((weak));

#define MIB ((size_t)1 << 20)
#define NISO_CALLER_STACK (9 * MIB)

// What the runtime and its threads map at the start, with room for a first heap: address space, and of that, writable memory.
static const size_t START_SPACE = 1750 * MIB, START_MEMORY = 100 * MIB;

enum {
  // How many goroutines can run at once at first. That grows with the host's threads, up to the number of cores.
  FIRST_PROCESSORS = 2,
  // Beside one thread for each of those: the runtime's monitor, its maker of threads, one that waits for timers, two for the pump,
  // and one for a slow callback.
  OTHER_THREADS = 6,
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int cores;  // 0 until the runtime has started
static pthread_key_t exit_key;
static atomic_int callers;  // threads that have called and have not ended

static bool can_map(size_t size, int protection) {
  void* memory = mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return memory != MAP_FAILED && munmap(memory, size) == 0;
}

static bool has_memory(size_t size) { return can_map(size, PROT_READ | PROT_WRITE); }

// Go takes address space for its heap in aligned pieces of 64 MiB.
bool nisort_can_grow(size_t size) { return has_memory(size) && can_map(size + 128 * MIB, PROT_NONE); }

static int32_t refuse(const char* format, size_t amount) {
  char sentence[200];
  snprintf(sentence, sizeof sentence, format, amount);
  return nisort_fail(NISO_QUOTA_EXCEEDED_ERROR, sentence);
}

// The runtime reads a block like the one that the kernel gives to a new program: the arguments, the environment and the
// auxiliary vector. With one of our own, none of the host's variables reaches it.
static void enter_runtime(void) {
  static uint8_t seed[16];  // a copy, since Go overwrites it
  memcpy(seed, (const void*)getauxval(AT_RANDOM), sizeof seed);
  static uintptr_t block[16];
  const uintptr_t words[sizeof block / sizeof *block] = {
      (uintptr_t) "niso", 0,
      (uintptr_t) "GOMAXPROCS=2", 0,
      AT_PAGESZ, getauxval(AT_PAGESZ), AT_RANDOM, (uintptr_t)seed, AT_SYSINFO_EHDR, getauxval(AT_SYSINFO_EHDR),
      AT_HWCAP, getauxval(AT_HWCAP), AT_HWCAP2, getauxval(AT_HWCAP2), AT_NULL, 0};
  memcpy(block, words, sizeof block);
  nisort_claim_thread(&(nisort_thread_request){0});  // for the runtime's first
  if (nisort_go_entry) nisort_go_entry(1, block);
}

static void forget_caller(void* unused) {
  (void)unused;
  callers--;
}

static int32_t start(void) {
  enum { THREADS = FIRST_PROCESSORS + OTHER_THREADS };
  int32_t status = NISO_OK;
  if (nisort_reserve_threads(THREADS) != 0)
    status = refuse("niso cannot start: the system refused it %zu threads, for a limit on threads or on memory", THREADS);
  else if (!can_map(START_SPACE, PROT_NONE))
    status = refuse("niso cannot start: it needs %zu MiB of address space, and the limit on that (ulimit -v) leaves less", START_SPACE / MIB);
  else if (!has_memory(START_MEMORY))
    status = refuse("niso cannot start: it needs to map %zu MiB of memory, and the limit on that (ulimit -d) leaves less", START_MEMORY / MIB);
  else if (pthread_key_create(&exit_key, forget_caller) != 0)
    status = refuse("niso cannot start: the process has used all its %zu thread-specific keys", PTHREAD_KEYS_MAX);
  if (status != NISO_OK) {
    nisort_dismiss_threads();
    return status;
  }
  enter_runtime();
  cores = nisogo_count_cores();  // which also waits for the runtime to be ready
  return NISO_OK;
}

// Lets as many goroutines run at once as the host has threads that call, and one more. Each needs a thread in reserve.
static void match_processors(void) {
  static int processors = FIRST_PROCESSORS;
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
    return refuse("niso needs %zu MiB of address space for a thread's first call, and the process's limit leaves less", 2 * NISO_CALLER_STACK / MIB);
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

static void watch_forks(void) { pthread_atfork(before_fork, in_parent, in_child); }

int32_t nisort_admit(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (nisort_forked) return nisort_fail(NISO_NOT_SUPPORTED_ERROR, "niso cannot be used in the child of a fork; call exec first");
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
