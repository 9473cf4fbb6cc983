// The system, on Windows. That has neither signals nor fork, so most of what the other families do is needless here.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "runtime.h"
#include "system.h"

// No new thread runs while the loader's lock is held. Windows has no call that tells, but the lock has always been at this place.
const char* nisort_find_obstacle(void) {
  enum { PROCESS_BLOCK_IN_THREAD = 0x60, LOADER_LOCK_IN_PROCESS = 0x110 };
  const char* process = *(const char**)((const char*)NtCurrentTeb() + PROCESS_BLOCK_IN_THREAD);
  const CRITICAL_SECTION* lock = *(const CRITICAL_SECTION* const*)(process + LOADER_LOCK_IN_PROCESS);
  if ((uintptr_t)lock->OwningThread != GetCurrentThreadId()) return NULL;
  return "niso cannot start in DllMain or in a DLL's static constructor, where Windows runs no new thread; make the first call later";
}

// The runtime's threads never end, so the module that has their code must never be unloaded. It reads no block here.
void nisort_enter_runtime(void) {
  static const char in_this_module;
  HMODULE module;
  GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, &in_this_module, &module);
  nisort_go_entry(0, NULL);
}

void nisort_wait_on(uint32_t* word, uint32_t value, int64_t timeout_ns) {
  int64_t milliseconds = timeout_ns / 1000000 + (timeout_ns % 1000000 != 0);
  WaitOnAddress(word, &value, sizeof value, timeout_ns < 0 ? INFINITE : (DWORD)min(milliseconds, INFINITE - 1));
}

void nisort_rouse(uintptr_t word) { WakeByAddressSingle((void*)word); }

void nisort_wait_on_words(uintptr_t list, uint32_t count, int64_t deadline_ns) { (void)list, (void)count, (void)deadline_ns; }

bool nisort_can_map(size_t size, bool writable) {
  void* memory = VirtualAlloc(NULL, size, writable ? MEM_RESERVE | MEM_COMMIT : MEM_RESERVE, PAGE_READWRITE);
  return memory && VirtualFree(memory, 0, MEM_RELEASE);
}

// ---- In place of threads.c. Windows has no limit on threads but memory, which the start has checked, so none is made ahead.

int nisort_own_threads_in_host;

int nisort_reserve_threads(int count) { return (void)count, 0; }
void nisort_dismiss_threads(void) {}
void nisort_claim_thread(nisort_thread_request* request) { request->granted = true; }

// ---- In place of fork.c

bool nisort_forked;

void nisort_own_descriptors(uintptr_t set) { (void)set; }
void nisort_watch_forks(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) { (void)before, (void)in_parent, (void)in_child; }
void nisort_before_fork(void) {}
void nisort_after_fork_in_parent(void) {}
void nisort_after_fork_in_child(void) {}

// ---- In place of signals.c

uint64_t nisort_deferred_signals;

int32_t niso_defer_signal(int32_t number) {
  (void)number;
  return nisort_fail(NISO_NOT_SUPPORTED_ERROR, "Windows has no signal that can be blocked");
}

void niso_adopt_signal_handlers(void) {}
void nisort_find_collector(void) {}
void nisort_hold_signals(void) {}
void nisort_release_signals(void) {}
