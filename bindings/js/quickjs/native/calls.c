// Calls from JS into the glue, and callbacks from niso into JS.
#include "glue.h"

static _Thread_local frame* innermost;

void call_begin(host_call* call, agent* self) {
  call->agent = self;
  call->argument_count = call->value_count = 0;
  call->failed = false;
  call->lent = JS_UNDEFINED;
  call->more = NULL;
}

void call_end(host_call* call) {
  if (JS_IsObject(call->lent)) JS_DetachArrayBuffer(call->agent->ctx, call->lent);
  call_free_values(call);
}

void frame_enter(frame* current, agent* self) {
  call_begin(&current->call, self);
  current->outer = innermost;
  innermost = current;
}

void frame_leave(frame* current) {
  innermost = current->outer;
  call_end(&current->call);
}

static agent* callable_agent(void) {
  agent* self = innermost ? innermost->call.agent : NULL;
  return self && !self->ended && !worker_is_terminated(self->self) ? self : NULL;
}

glue_shared* host_shared(void) { return callable_agent() ? innermost->call.agent->shared : NULL; }

host_call* host_begin_callback(void) {
  if (!callable_agent()) return NULL;
  call_begin(&innermost->callback, innermost->call.agent);
  return &innermost->callback;
}

host_value host_invoke(host_call* call, size_t callback, size_t count, host_value* arguments) {
  if (callback >= GLUE_FIRST_IDL_CALLBACK && deliver_quickly(call, arguments)) return JS_UNDEFINED;
  host_value function = host_element(call, call->agent->kept[KEPT_CALLBACKS], callback);
  return call->failed ? JS_UNDEFINED : call_keep(call, JS_Call(call->agent->ctx, function, JS_UNDEFINED, (int)count, arguments));
}

// The binding's callbacks throw only if the engine does: when memory or the stack runs out, or it is interrupted.
void host_end_callback(host_call* call) {
  if (call->failed) agent_report(call->agent);
  call_end(call);
}

extern const glue_function binding_functions[], delivery_functions[], engine_functions[], hold_functions[], loader_functions[], loop_functions[],
    memory_functions[], plain_functions[], worker_functions[];
// The functions of the first two change no listener.
static const glue_function* const tables[] = {
    plain_functions,  delivery_functions, glue_functions, glue_idl_functions, engine_functions,
    hold_functions,   loader_functions,   loop_functions, memory_functions,   worker_functions,   binding_functions,
};
enum { TABLE_COUNT = sizeof tables / sizeof *tables };

static JSValue dispatch(JSContext* ctx, JSValueConst this_value, int count, JSValueConst* arguments, int number, JSValue* holder) {
  (void)this_value;
  agent* self = opaque_of(*holder);
  if (number % TABLE_COUNT >= 2) self->listener_id = 0;
  ask_for_turn(self);
  frame current;
  frame_enter(&current, self);
  current.call.arguments = arguments;
  current.call.argument_count = (size_t)count;
  host_value result = tables[number % TABLE_COUNT][number / TABLE_COUNT].function(&current.call);
  result = current.call.failed ? JS_EXCEPTION : JS_DupValue(ctx, result);
  frame_leave(&current);
  if (!worker_is_terminated(self->self)) return result;
  // A listener below may have been interrupted, and the script that dispatched to it must not go on.
  JS_FreeValue(ctx, result);
  JS_ThrowInternalError(ctx, "the worker has been terminated");
  make_exception_uncatchable(ctx);
  return JS_EXCEPTION;
}

JSValue new_native_object(JSContext* ctx, JSValueConst holder) {
  JSValue native = JS_NewObjectProto(ctx, JS_NULL);
  for (int table = 0; table < TABLE_COUNT; table++) {
    for (int index = 0; tables[table][index].name && !JS_IsException(native); index++) {
      JSValue function = JS_NewCFunctionData(ctx, dispatch, 0, index * TABLE_COUNT + table, 1, &holder);
      if (!JS_IsException(function) && JS_DefinePropertyValueStr(ctx, native, tables[table][index].name, function, JS_PROP_C_W_E) >= 0) continue;
      JS_FreeValue(ctx, native);
      native = JS_EXCEPTION;
    }
  }
  return native;
}
