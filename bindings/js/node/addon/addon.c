// The module: connecting a thread to niso, calls from JS, and callbacks into it.
#include <stdlib.h>

#include "glue.h"

typedef struct bound_function {
  agent* agent;
  host_value (*function)(host_call* call);
  struct bound_function* next;
} bound_function;

static _Thread_local frame* innermost;

static void begin(host_call* call, agent* self) {
  call->env = self->env;
  call->agent = self;
  call->failed = false;
  call->error = NULL;
  call->lent = NULL;
  call->allocations = NULL;
  call->scratch_used = 0;
}

void frame_enter(frame* current, agent* self) {
  begin(&current->call, self);
  current->outer = innermost;
  innermost = current;
}

void frame_leave(frame* current) {
  innermost = current->outer;
  call_free_allocations(&current->call);
  waker_update_reference(current->call.agent);
}

static napi_value dispatch(napi_env env, napi_callback_info info) {
  frame current;
  void* data;
  size_t count = MAX_ARGUMENTS;
  if (napi_get_cb_info(env, info, &count, current.call.arguments, NULL, &data) != napi_ok) return NULL;
  const bound_function* bound = data;
  frame_enter(&current, bound->agent);
  napi_value result = bound->function(&current.call);
  frame_leave(&current);
  if (current.call.error) engine_throw(env, current.call.error);
  return result;
}

glue_shared* host_shared(void) { return innermost && !innermost->call.agent->ended ? (glue_shared*)innermost->call.agent->shared : NULL; }

host_call* host_begin_callback(void) {
  frame* current = innermost;
  if (!current || current->call.agent->ended) return NULL;
  begin(&current->callback, current->call.agent);
  return napi_open_handle_scope(current->call.env, &current->callback.scope) == napi_ok ? &current->callback : NULL;
}

host_value host_invoke(host_call* call, size_t callback, size_t count, host_value* arguments) {
  napi_value function, result = NULL;
  // It fails while the thread is being terminated, and that exception is left pending.
  call->failed = call->failed || napi_get_reference_value(call->env, call->agent->callbacks[callback], &function) != napi_ok ||
                 napi_call_function(call->env, function, function, count, arguments, &result) != napi_ok;
  return result;
}

void host_end_callback(host_call* call) {
  if (call->lent) napi_detach_arraybuffer(call->env, call->lent);
  napi_close_handle_scope(call->env, call->scope);
  call_free_allocations(call);
}

int32_t host_open_dom(host_call* call) {
  agent* self = call->agent;
  if (self->dom || self->ended) return NISO_OK;  // an ended thread gets no new dom, so its calls fail
  niso_dom_options options = glue_dom_options();
  options.userdata = self;
  options.wake = waker_wake;
  options.takes_moved = engine_takes_foreign_stores();
  options.after_task = waker_after_task;
  int32_t status = niso_dom_new(&options, &self->dom);
  if (status == NISO_OK) exit_watch();
  return status;
}

// Freeing the dom closes the thread's ports, however the thread ends.
static void disconnect(void* data) {
  agent* self = data;
  self->ended = true;
  waker_close(self);
  if (self->dom) niso_dom_free(self->dom);
  end_holds(self);
  // The agent and its functions stay, for a cleanup hook that still calls one: it gets an error.
}

static void forget(napi_env env, void* data, void* hint) {
  (void)env, (void)hint;
  agent* self = data;
  if (!self->ended) return;  // this runtime finalizes before it cleans up
  for (bound_function* next; self->functions; self->functions = next) {
    next = self->functions->next;
    free(self->functions);
  }
  free(self);
}

static bool define_all(agent* self, napi_value native, const glue_function* functions) {
  for (; functions->name; functions++) {
    bound_function* bound = malloc(sizeof *bound);
    if (!bound) return false;
    *bound = (bound_function){self, functions->function, self->functions};
    self->functions = bound;
    napi_value function;
    if (napi_create_function(self->env, functions->name, NAPI_AUTO_LENGTH, dispatch, bound, &function) != napi_ok ||
        napi_set_named_property(self->env, native, functions->name, function) != napi_ok)
      return false;
  }
  return true;
}

static bool keep_callbacks(agent* self, napi_value array) {
  uint32_t count;
  if (napi_get_array_length(self->env, array, &count) != napi_ok || count > MAX_CALLBACKS) return false;
  for (uint32_t i = 0; i < count; i++) {
    napi_value callback;
    if (napi_get_element(self->env, array, i, &callback) != napi_ok ||
        napi_create_reference(self->env, callback, 1, &self->callbacks[i]) != napi_ok)
      return false;
  }
  return true;
}

static bool share_numbers(agent* self, napi_value array) {
  return napi_get_typedarray_info(self->env, array, NULL, NULL, (void**)&self->shared, NULL, NULL) == napi_ok &&
         napi_create_reference(self->env, array, 1, &self->shared_array) == napi_ok;
}

// connect(callbacks, shared, turn, afterBatch) returns the object of native functions. ../lib/host.js explains the last two.
static napi_value connect_thread(napi_env env, napi_callback_info info) {
  napi_value arguments[4], native;
  size_t count = 4;
  agent* self = calloc(1, sizeof *self);
  if (!self) {
    napi_throw_error(env, NULL, "niso is out of memory");
    return NULL;
  }
  self->env = env;
  napi_ref forever;
  // Hooks run in reverse, so ours comes before the one that destroys the waker.
  if (napi_get_cb_info(env, info, &count, arguments, NULL, NULL) != napi_ok || !keep_callbacks(self, arguments[0]) ||
      !share_numbers(self, arguments[1]) || napi_create_object(env, &native) != napi_ok || !define_all(self, native, glue_functions) ||
      !define_all(self, native, glue_idl_functions) || !define_all(self, native, waker_functions()) ||
      !define_all(self, native, memory_functions()) || !define_all(self, native, parking_functions()) ||
      napi_add_finalizer(env, native, self, forget, NULL, NULL) != napi_ok ||
      napi_create_reference(env, native, 1, &forever) != napi_ok || !waker_open(self, arguments[2], arguments[3]) ||
      napi_add_env_cleanup_hook(env, disconnect, self) != napi_ok) {
    disconnect(self);
    napi_throw_error(env, NULL, "niso could not connect to this thread");
    return NULL;
  }
  return native;
}

NAPI_MODULE_INIT() {
  napi_value function;
  bool defined = napi_create_function(env, "connect", NAPI_AUTO_LENGTH, connect_thread, NULL, &function) == napi_ok &&
                 napi_set_named_property(env, exports, "connect", function) == napi_ok && engine_define(env, exports) == napi_ok &&
                 script_define(env, exports) == napi_ok;
  return defined ? exports : NULL;
}
