// What a worker's parent and its own thread share.
#pragma once
#include <pthread.h>

#include "glue.h"

struct niso_quickjs_worker {
  worker* next;  // in its parent's list
  niso_quickjs_options options;
  uint64_t ticket;
  char *url, *name;
  bool is_module;
  bool has_thread;  // niso has started that, and joins it
  pthread_t thread;

  // These belong to the worker's thread.
  JSRuntime* runtime;
  agent* agent;  // until its context is freed
  bool attached, started, closed;

  atomic_bool terminated;
  niso_dom* _Atomic dom;  // safe to wake even once it has been freed
  atomic_int users;       // whoever runs it, and its context. It has ended when there is none
  atomic_int references;  // the parent's, and one for the users
};

// Ends a use.
void leave_worker(worker* w);
// What niso's own thread for a worker runs.
void* run_worker_thread(void* w);
