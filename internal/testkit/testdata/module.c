// A module for Node or Python to load under SanitizerEnv. It has thread-local storage, as niso's own modules
// have, and steers that storage to the address at which the sanitizer misreads it.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { PAGE = 4096, MISREAD_OFFSET = 16, LEAKED_BYTES = 12345 };

static _Thread_local void* kept;

// The loader allocates the storage at its first use, which must not be moved ahead of the steering.
__attribute__((noinline)) static uintptr_t keep(void* memory) {
  kept = memory;
  return (uintptr_t)&kept;
}

// The sanitizer hands out blocks of one size at even steps. This takes them until the next one is the misread one.
static void steer_next_block(void) {
  static void* volatile taken[PAGE];
  taken[0] = malloc(sizeof kept);
  for (int i = 1; i < PAGE; i++) {
    taken[i] = malloc(sizeof kept);
    uintptr_t last = (uintptr_t)taken[i], step = last - (uintptr_t)taken[i - 1];
    // Blocks that were freed earlier come first and in no order, so the start of the run is passed over.
    if (i > PAGE / 2 && (last + step) % PAGE == MISREAD_OFFSET) return;
  }
}

__attribute__((constructor)) static void load(void) {
  // Only the thread-local variable points to this, and it must not be reported.
  void* memory = malloc(100);
  steer_next_block();
  uintptr_t storage = keep(memory);
  printf("storage at offset %d\n", (int)(storage % PAGE));
  fflush(stdout);

  // A stale copy of a pointer may hide one leak, but not several.
  for (int i = 0; i < 10 && getenv("LEAK"); i++) {
    void* volatile lost = malloc(LEAKED_BYTES);
    (void)lost;
  }
}

// Node refuses a module that lacks this.
void* napi_register_module_v1(void* env, void* exports) {
  (void)env;
  return exports;
}
