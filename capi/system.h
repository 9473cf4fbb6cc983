// What the C side of the library needs of the operating system. There is one file for each family: system_linux.c,
// system_posix.c and system_windows.c. The first two share address_space.c, fork.c, signals.c and threads.c, which are plain POSIX.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How many goroutines can run at once at first. The runtime learns it from the only variable that it is shown.
#define NISO_FIRST_PROCESSORS 2
#define NISO_PROCESSORS_VARIABLE "GOMAXPROCS=2"

// The function that would run when the library is loaded, under the name that goruntime/overlay.sh gives it. It reads a block
// like the one that the kernel gives to a new program: the arguments, the environment and the auxiliary vector. With one
// of our own, none of the host's variables reaches it.
#ifdef NISO_HEADER_SUM
void nisort_go_entry(int argc, uintptr_t* argv);
#else  // a plain `go build`, whose runtime starts by itself
#define nisort_go_entry(argc, argv) ((void)(argv))
#endif

// Says why this thread could not wait for the runtime's own to start, or returns NULL.
const char* nisort_find_obstacle(void);

// Calls nisort_go_entry.
void nisort_enter_runtime(void);

// Names the calling thread, for debuggers.
void nisort_name_thread(void);

// Blocks while the word holds the value, until it is roused or the time is up. A negative time has no end. It may return early.
void nisort_wait_on(uint32_t* word, uint32_t value, int64_t timeout_ns);
void nisort_rouse(uintptr_t word);
// Is futex_waitv, which only Linux has and needs.
void nisort_wait_on_words(uintptr_t list, uint32_t count, int64_t deadline_ns);

// Says whether the process could map so much now: as memory to write, or only as address space.
bool nisort_can_map(size_t size, bool writable);

// Is pthread_atfork.
void nisort_watch_forks(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));
