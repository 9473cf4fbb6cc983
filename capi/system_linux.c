//go:build !niso_portable

// The system, on Linux.
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "system.h"

// Older headers lack the last, and musl's lack all three.
enum { FUTEX_WAIT_PRIVATE = 128, FUTEX_WAKE_PRIVATE = 129, FUTEX_WAITV_CALL = 449 };

const char* nisort_find_obstacle(void) { return NULL; }

void nisort_enter_runtime(void) {
  // The seed is a copy, since Go overwrites it. The children of a fork all inherit the same, so each adds what is its own.
  static uint64_t seed[2];
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  memcpy(seed, (const void*)getauxval(AT_RANDOM), sizeof seed);
  seed[0] ^= (uint64_t)getpid();
  seed[1] ^= (uint64_t)now.tv_sec << 30 | (uint64_t)now.tv_nsec;
  static uintptr_t block[16];
  const uintptr_t words[sizeof block / sizeof *block] = {
      (uintptr_t) "niso", 0,
      (uintptr_t)NISO_PROCESSORS_VARIABLE, 0,
      AT_PAGESZ, getauxval(AT_PAGESZ), AT_RANDOM, (uintptr_t)seed, AT_SYSINFO_EHDR, getauxval(AT_SYSINFO_EHDR),
      AT_HWCAP, getauxval(AT_HWCAP), AT_HWCAP2, getauxval(AT_HWCAP2), AT_NULL, 0};
  memcpy(block, words, sizeof block);
  nisort_go_entry(1, block);
}

void nisort_name_thread(void) { prctl(PR_SET_NAME, "niso"); }

void nisort_wait_on(uint32_t* word, uint32_t value, int64_t timeout_ns) {
  struct timespec timeout = {timeout_ns / 1000000000, timeout_ns % 1000000000};
  syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, value, timeout_ns < 0 ? NULL : &timeout);
}

void nisort_rouse(uintptr_t word) { syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1); }

void nisort_wait_on_words(uintptr_t list, uint32_t count, int64_t deadline_ns) {
  struct timespec deadline = {deadline_ns / 1000000000, deadline_ns % 1000000000};
  syscall(FUTEX_WAITV_CALL, list, count, 0, deadline_ns < 0 ? NULL : &deadline, CLOCK_MONOTONIC);
}
