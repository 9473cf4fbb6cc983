// Running under js_std_loop, which polls the descriptors that os.setReadHandler has been given, and ends when there are none.
//
// So niso's descriptor has a handler exactly while there is something to wait for. Any call into niso may change that. Each
// therefore queues a job, unless one is queued, and the loop runs its jobs before it decides.
#include <stdio.h>

#include "glue.h"

static JSValue take_turn(JSContext* ctx, JSValueConst holder);

static JSValue on_readable(JSContext* ctx, JSValueConst this_value, int count, JSValueConst* arguments, int magic, JSValue* holder) {
  (void)this_value, (void)count, (void)arguments, (void)magic;
  return take_turn(ctx, *holder);
}

static JSValue on_job(JSContext* ctx, int count, JSValueConst* holder) {
  (void)count;
  ((agent*)opaque_of(*holder))->has_turn = false;
  return take_turn(ctx, *holder);
}

void ask_for_turn(agent* self) {
  if (self->has_turn || self->running || !JS_IsObject(self->kept[KEPT_OS_MODULE])) return;
  JSValue holder = agent_holder(self);
  self->has_turn = JS_EnqueueJob(self->ctx, on_job, 1, &holder) == 0;
  if (!self->has_turn) drop_exception(self->ctx);  // the next call tries again
  JS_FreeValue(self->ctx, holder);
}

// Each of these functions of the os module takes two arguments at most, and returns a primitive.
static JSValue call_os(agent* self, const char* name, JSValueConst first, JSValueConst second) {
  JSValue function = JS_GetPropertyStr(self->ctx, self->kept[KEPT_OS_MODULE], name);
  JSValue result = JS_IsException(function) ? JS_EXCEPTION : JS_Call(self->ctx, function, JS_UNDEFINED, 2, (JSValue[]){first, second});
  JS_FreeValue(self->ctx, function);
  return result;
}

static int watch(agent* self, bool watches) {
  JSContext* ctx = self->ctx;
  if (!watches && !self->is_watched) return 0;
  int fd = niso_quickjs_fd(ctx);  // which also makes it readable for the tasks that a spin has found
  if (fd < 0 || watches == self->is_watched) return fd < 0 ? -1 : 0;
  JSValue holder = agent_holder(self);
  JSValue handler = watches ? JS_NewCFunctionData(ctx, on_readable, 0, 0, 1, &holder) : JS_NULL;
  self->is_watched = watches;
  bool failed = JS_IsException(handler) || JS_IsException(call_os(self, "setReadHandler", JS_NewInt32(ctx, fd), handler));
  if (failed) self->is_watched = !watches;
  JS_FreeValue(ctx, handler);
  JS_FreeValue(ctx, holder);
  return failed ? -1 : 0;
}

// Timers are numbered from 1, so a new one tells how many there have been. It is cleared with them, and its function is never called.
static int clear_timers(agent* self) {
  JSValue function = JS_NewCFunctionData(self->ctx, on_readable, 0, 0, 0, NULL);
  JSValue latest = JS_IsException(function) ? JS_EXCEPTION : call_os(self, "setTimeout", function, JS_NewInt32(self->ctx, 0));
  JS_FreeValue(self->ctx, function);
  int64_t id;
  if (JS_ToInt64(self->ctx, &id, latest) < 0) return -1;
  for (; id > 0; id--)
    if (JS_IsException(call_os(self, "clearTimeout", JS_NewInt64(self->ctx, id), JS_UNDEFINED))) return -1;
  return 0;
}

// Takes away what would keep the loop of a worker that has ended from returning.
void leave_std_loop(agent* self) {
  if (!JS_IsObject(self->kept[KEPT_OS_MODULE])) return;
  self->is_leaving = true;  // so that these calls are not interrupted
  if (watch(self, false) < 0 || clear_timers(self) < 0) drop_exception(self->ctx);
  self->is_leaving = false;
}

static JSValue take_turn(JSContext* ctx, JSValueConst holder) {
  agent* self = opaque_of(holder);
  if (self->running) return JS_UNDEFINED;
  bool failed = niso_quickjs_run(ctx, 0) < 0;
  JSValue error = failed ? JS_GetException(ctx) : JS_UNDEFINED;
  bool has_tasks = niso_quickjs_spin(ctx);
  bool may_get_tasks = self->self ? !worker_is_closing(self->self) : self->held || has_tasks;
  if (watch(self, self->dom && may_get_tasks) < 0) return JS_FreeValue(ctx, error), JS_EXCEPTION;
  if (worker_is_closing(self->self)) leave_std_loop(self);
  if (self->has_errors && !worker_is_terminated(self->self)) ask_for_turn(self);
  if (!failed) return JS_UNDEFINED;
  JS_Throw(ctx, error);
  if (!self->self) return JS_EXCEPTION;
  agent_report(self);
  return JS_UNDEFINED;
}

int niso_quickjs_use_std_loop(JSContext* ctx, const char* os_module) {
  agent* self = agent_of(ctx);
  if (!self) return -1;
  char source[256];
  int length = os_module ? snprintf(source, sizeof source, "export { setReadHandler, setTimeout, clearTimeout } from \"%s\"", os_module) : -1;
  if (length < 0 || (size_t)length >= sizeof source) return JS_ThrowTypeError(ctx, "the name of the os module is NULL, or too long"), -1;
  JSValue module = JS_Eval(ctx, source, (size_t)length, "niso:std-loop", JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
  if (JS_IsException(module)) return -1;
  host_call call;
  call_begin(&call, self);
  JSModuleDef* definition = JS_VALUE_GET_PTR(module);
  call_keep(&call, JS_EvalFunction(ctx, module));
  JSValue exports = call.failed ? JS_UNDEFINED : call_keep(&call, JS_GetModuleNamespace(ctx, definition));
  agent_keep(self, KEPT_OS_MODULE, call.failed ? JS_UNDEFINED : JS_DupValue(ctx, exports));
  call_end(&call);
  if (self->dom || self->has_errors) ask_for_turn(self);
  return call.failed ? -1 : 0;
}
