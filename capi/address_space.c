//go:build unix

// Asking the system, ahead of need, whether it would give the runtime memory. Go aborts if that is refused.
#include <sys/mman.h>

#include "system.h"

bool nisort_can_map(size_t size, bool writable) {
  void* memory = mmap(NULL, size, writable ? PROT_READ | PROT_WRITE : PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  return memory != MAP_FAILED && munmap(memory, size) == 0;
}
