// The Node-API host, for Node, Bun and Deno. glue.h includes this.
#pragma once
#include <node_api.h>
#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>

typedef napi_value host_value;

enum { MAX_ARGUMENTS = 12, MAX_CALLBACKS = 32 };

// One thread's connection to niso.
typedef struct agent {
  napi_env env;
  uint64_t serial;  // which no other agent ever has, and which is never 0
  niso_dom* dom;  // NULL until the thread first uses niso
  napi_ref callbacks[MAX_CALLBACKS];
  struct bound_function* functions;
  struct held* holds;
  bool held;        // JS expects a message from another thread
  bool referenced;  // waker keeps the event loop running
  bool no_spin;     // the loop sleeps without looking for tasks first
  bool retired;     // the thread is exiting, and nothing may hold it
  bool ended;       // JS can no longer run
  bool is_flooded;  // with messages that are not to hold the thread
  size_t last_ran;  // tasks, in the latest run

  napi_ref shared_array;
  double* shared;         // the start of a glue_shared
  struct uv_driver* uv;   // NULL where waker is used instead

  atomic_bool scheduled;  // a turn is on its way
  atomic_bool is_in_turn;  // which will see new work without a wake
  atomic_bool has_dropped;
  pthread_mutex_t lock;   // guards the rest, which other threads use
  napi_threadsafe_function waker;
  uintptr_t* dropped;  // ids of attachments
  size_t dropped_count, dropped_capacity;

  struct agent* next;  // in the process's list
} agent;

struct host_call {
  napi_env env;
  agent* agent;
  bool failed;
  napi_value error;  // to throw when the call returns, or NULL
  napi_value arguments[MAX_ARGUMENTS];
  napi_handle_scope scope;  // of a callback
  napi_value lent;          // an ArrayBuffer to detach when the callback ends
  struct allocation* allocations;
  size_t scratch_used;
  alignas(8) char scratch[256];
};

// Every callback happens inside a frame, and borrows it to build its arguments.
typedef struct frame {
  host_call call, callback;
  struct frame* outer;
} frame;

void frame_enter(frame* current, agent* self);
void frame_leave(frame* current);
void call_free_allocations(host_call* call);

// waking.c
bool waker_open(agent* self, napi_value turn, napi_value after_batch);
void waker_close(agent* self);
void waker_wake(void* self);
void waker_tell_of_drop(uint64_t agent_serial, uintptr_t id);  // unless that agent has ended
bool waker_after_task(void* self, niso_dom* dom);
int32_t run_tasks(agent* self);
bool spin_for_tasks(agent* self);  // true if the dom should run, although no wake may come
void waker_silence_all(void);  // the process is exiting, and its event loops may be gone
void waker_update_reference(agent* self);
const struct glue_function* waker_functions(void);

// exiting.c
void exit_watch(void);

// uv_driver.c
struct uv_driver* uv_driver_open(agent* self, napi_value after_batch);  // NULL if the runtime is not Node
void uv_driver_end_batch(struct uv_driver* driver);
void uv_driver_signal(struct uv_driver* driver);
void uv_driver_set_referenced(struct uv_driver* driver, bool referenced);
bool uv_driver_after_task(struct uv_driver* driver, bool is_clean);

// memory.c
void end_holds(agent* self);
const struct glue_function* memory_functions(void);

// parking.c
const struct glue_function* parking_functions(void);

// script.c
napi_status script_define(napi_env env, napi_value exports);

// engine.c
bool engine_find(void* function, const char* name);  // among the runtime's symbols
bool engine_takes_foreign_stores(void);
bool engine_is_node(void);
void engine_throw(napi_env env, napi_value error);
napi_status engine_define(napi_env env, napi_value exports);
