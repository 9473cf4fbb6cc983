// Runs tasks straight from Node's event loop.
//
// Node drains its ticks and microtasks when the outermost callback scope closes. A thread-safe function
// is called inside such a scope, and so can run only one task a call. A libuv callback is outside any,
// and can run a whole batch. It closes its scope after each task, unless the binding has drained them itself.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "glue.h"

enum { BATCH_NANOSECONDS = 2000000, SPINNING_NANOSECONDS = 200000, TASKS_PER_CLOCK_READING = 8 };
enum { UV_ASYNC_TYPE = 1, UV_PREPARE_TYPE = 9 };

typedef struct uv_driver {
  agent* agent;
  struct uv_loop_s* loop;
  void *async, *prepare;  // libuv's handles, whose first field is their user's data
  napi_async_context context;
  napi_ref resource, after_batch;
  napi_async_cleanup_hook_handle cleanup;

  napi_value scope_resource;
  napi_callback_scope scope;
  int64_t deadline;
  unsigned tasks;
  bool overdue;
  bool was_unreferenced;  // the latest batch has left tasks, and its last one was for a port that does not hold the thread
} uv_driver;

// Looked up by name, so that one build also loads where there is no libuv.
static struct {
  size_t (*handle_size)(int type);
  int (*async_init)(struct uv_loop_s* loop, void* async, void (*callback)(void* async));
  int (*async_send)(void* async);
  int (*prepare_init)(struct uv_loop_s* loop, void* prepare);
  int (*prepare_start)(void* prepare, void (*callback)(void* prepare));
  int (*backend_timeout)(const struct uv_loop_s* loop);
  void (*ref)(void* handle);
  void (*unref)(void* handle);
  void (*close)(void* handle, void (*callback)(void* handle));
} uv;

static void find_uv(void) {
  static const char* const names[] = {
      "uv_handle_size", "uv_async_init", "uv_async_send", "uv_prepare_init", "uv_prepare_start", "uv_backend_timeout",
      "uv_ref", "uv_unref", "uv_close",
  };
  void* symbols[sizeof names / sizeof *names];
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    if (!engine_is_node() || !(symbols[i] = dlsym(RTLD_DEFAULT, names[i]))) return;
  }
  memcpy(&uv, symbols, sizeof uv);
}

static int64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static void open_scope(uv_driver* self) {
  if (napi_open_callback_scope(self->agent->env, self->scope_resource, self->context, &self->scope) != napi_ok) self->scope = NULL;
}

static void close_scope(uv_driver* self) {
  if (self->scope) napi_close_callback_scope(self->agent->env, self->scope);
}

// The binding's callbacks throw only if the engine does, as when memory or the stack runs out.
static void report_exception(napi_env env) {
  bool is_pending = false;
  napi_value thrown;
  if (napi_is_exception_pending(env, &is_pending) == napi_ok && is_pending && napi_get_and_clear_last_exception(env, &thrown) == napi_ok)
    napi_fatal_exception(env, thrown);
}

bool uv_driver_after_task(uv_driver* self, bool is_clean) {
  if (!is_clean) {
    report_exception(self->agent->env);
    close_scope(self);
    open_scope(self);
  }
  if (++self->tasks % TASKS_PER_CLOCK_READING == 0) self->overdue = now() > self->deadline;
  return !self->overdue;
}

void uv_driver_end_batch(uv_driver* self) { self->overdue = true, self->deadline = 0; }

static void run_batch(void* async) {
  uv_driver* self = *(uv_driver**)async;
  agent* owner = self->agent;
  napi_handle_scope handles;
  napi_value after_batch, answer;
  if (owner->ended || napi_open_handle_scope(owner->env, &handles) != napi_ok) return;
  napi_get_reference_value(owner->env, self->resource, &self->scope_resource);
  self->deadline = now() + BATCH_NANOSECONDS;
  self->overdue = false;

  frame current;
  frame_enter(&current, owner);
  atomic_store(&owner->is_in_turn, true);
  open_scope(self);
  while (run_tasks(owner) == NISO_OK && atomic_load(&owner->scheduled) && !self->overdue) {}
  report_exception(owner->env);
  napi_get_reference_value(owner->env, self->after_batch, &after_batch);
  bool is_unreferenced = false;
  if (napi_call_function(owner->env, after_batch, after_batch, 0, NULL, &answer) == napi_ok && atomic_load(&owner->scheduled))
    napi_get_value_bool(owner->env, answer, &is_unreferenced);
  // Pending tasks hold the thread, but a port that a script has unreferenced must not do that for ever.
  owner->is_flooded = is_unreferenced && self->was_unreferenced;
  self->was_unreferenced = is_unreferenced;
  close_scope(self);
  atomic_store(&owner->is_in_turn, false);
  if (atomic_load(&owner->scheduled)) uv.async_send(async);
  frame_leave(&current);
  napi_close_handle_scope(owner->env, handles);
}

// The loop sleeps as soon as this returns, so it stays while spins find work: but only for so long, since the
// host's I/O waits meanwhile. A signal then makes the loop poll, and come back without sleeping.
static void spin_before_sleeping(void* prepare) {
  uv_driver* self = *(uv_driver**)prepare;
  int64_t deadline = 0;
  while (uv.backend_timeout(self->loop) != 0 && spin_for_tasks(self->agent)) {
    if (!deadline) deadline = now() + SPINNING_NANOSECONDS;
    run_batch(self->async);
    if (now() > deadline) {
      uv.async_send(self->async);
      return;
    }
  }
}

void uv_driver_signal(uv_driver* self) { uv.async_send(self->async); }

void uv_driver_set_referenced(uv_driver* self, bool referenced) { (referenced ? uv.ref : uv.unref)(self->async); }

static void finish_closing(void* async) {
  uv_driver* self = *(uv_driver**)async;
  napi_remove_async_cleanup_hook(self->cleanup);
  free(self->prepare);
  free(async);
  free(self);
}

static void close_async(void* prepare) { uv.close((*(uv_driver**)prepare)->async, finish_closing); }

// It runs after the agent's own hook, so no thread can signal any more.
static void begin_closing(napi_async_cleanup_hook_handle cleanup, void* data) {
  (void)cleanup;
  uv_driver* self = data;
  napi_async_destroy(self->agent->env, self->context);
  uv.close(self->prepare, close_async);
}

static napi_value has_no_ref(napi_env env, napi_callback_info info) {
  (void)info;
  napi_value answer = NULL;
  napi_get_boolean(env, false, &answer);
  return answer;
}

// What async_hooks shows for niso's tasks. Without this method, tools would blame it for keeping the process running.
static napi_status create_resource(napi_env env, napi_value* resource) {
  napi_status status = napi_create_object(env, resource);
  return status ? status : napi_define_properties(env, *resource, 1, &(napi_property_descriptor){.utf8name = "hasRef", .method = has_no_ref});
}

uv_driver* uv_driver_open(agent* owner, napi_value after_batch) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_uv);
  if (!uv.close) return NULL;

  napi_env env = owner->env;
  napi_value resource, name;
  struct uv_loop_s* loop;
  uv_driver* self = calloc(1, sizeof *self);
  void* async = calloc(1, uv.handle_size(UV_ASYNC_TYPE));
  void* prepare = calloc(1, uv.handle_size(UV_PREPARE_TYPE));
  if (!self || !async || !prepare || napi_get_uv_event_loop(env, &loop) != napi_ok || create_resource(env, &resource) != napi_ok ||
      napi_create_reference(env, resource, 1, &self->resource) != napi_ok ||
      napi_create_reference(env, after_batch, 1, &self->after_batch) != napi_ok ||
      napi_create_string_utf8(env, "niso", NAPI_AUTO_LENGTH, &name) != napi_ok ||
      napi_async_init(env, resource, name, &self->context) != napi_ok || uv.async_init(loop, async, run_batch) != 0) {
    free(self);
    free(async);
    free(prepare);
    return NULL;
  }
  self->agent = owner;
  self->loop = loop;
  self->async = async;
  self->prepare = prepare;
  uv.prepare_init(loop, prepare);
  uv.prepare_start(prepare, spin_before_sleeping);
  *(uv_driver**)async = *(uv_driver**)prepare = self;
  uv.unref(async);
  uv.unref(prepare);
  napi_add_async_cleanup_hook(env, begin_closing, self, &self->cleanup);
  return self;
}
