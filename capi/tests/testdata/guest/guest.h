// What the cases on niso's effect on its process share. They use the suite's checks and fixture.
#pragma once
#include <signal.h>
#include <sys/resource.h>

#include "../suite/fixture.h"

size_t count_entries(const char* folder);
#define THREADS() count_entries("/proc/self/task")
#define DESCRIPTORS() (count_entries("/proc/self/fd") - 1)  // less the one that reads the folder

void set_soft_limit(int resource, rlim_t limit);

// Runs a function in a child, which must print nothing, and returns the child's status.
int status_of_child(void (*run)(void));

// Sends a message within a new dom, and runs that with the listener.
void deliver_to(niso_event_listener_fn listener, void* userdata);

// Uses what is most likely to make the runtime want something more: the collector, timers and a socket.
void work_hard(void);
