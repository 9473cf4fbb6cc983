// Loading the binding's JS into a context when that first uses it, and calling it.
#include <stdlib.h>
#include <string.h>

#include "glue.h"

// The two scripts of the binding, as build.sh has made them: bytecode if the engine was at hand, and otherwise source.
extern const unsigned char binding_code[], codec_code[];
extern const size_t binding_code_length, codec_code_length;
extern const bool binding_is_bytecode;

typedef struct {
  size_t length;
  uint8_t bytes[];
} bytecode;

// Parsing takes ten times as long as the rest of a first use, so the process keeps the result for its other contexts.
static JSValue parse(JSContext* ctx, const unsigned char* source, size_t source_length, bytecode* _Atomic* kept) {
  if (*kept) return JS_ReadObject(ctx, (*kept)->bytes, (*kept)->length, JS_READ_OBJ_BYTECODE);
  JSValue script = JS_Eval(ctx, (const char*)source, source_length, "niso:binding", JS_EVAL_FLAG_COMPILE_ONLY);
  if (JS_IsException(script)) return script;
  size_t length;
  uint8_t* bytes = JS_WriteObject(ctx, &length, script, JS_WRITE_OBJ_BYTECODE);
  if (!bytes) return JS_FreeValue(ctx, script), JS_EXCEPTION;
  bytecode* copy = malloc(sizeof *copy + length);
  if (copy) memcpy(copy->bytes, bytes, copy->length = length);
  if (!atomic_compare_exchange_strong(kept, &(bytecode*){NULL}, copy)) free(copy);
  js_free(ctx, bytes);
  return script;
}

// Each script is a function of one argument.
static host_value call_script(host_call* call, const unsigned char* code, size_t length, bytecode* _Atomic* kept, JSValue argument) {
  JSContext* ctx = call->agent->ctx;
  if (call->failed) return JS_UNDEFINED;
  JSValue script = binding_is_bytecode ? JS_ReadObject(ctx, code, length, JS_READ_OBJ_BYTECODE) : parse(ctx, code, length, kept);
  JSValue function = call_keep(call, JS_IsException(script) ? script : JS_EvalFunction(ctx, script));
  return call->failed ? JS_UNDEFINED : call_keep(call, JS_Call(ctx, function, JS_UNDEFINED, 1, &argument));
}

static host_value load_codec(host_call* call) {
  static bytecode* _Atomic kept;
  return call_script(call, codec_code, codec_code_length, &kept, call->agent->kept[KEPT_FOR_CODEC]);
}

const glue_function binding_functions[] = {{"load_codec", load_codec}, {NULL, NULL}};

static void connect_binding(host_call* call) {
  agent* self = call->agent;
  JSContext* ctx = self->ctx;
  JSValue native = call_keep(call, new_native_object(ctx, call_keep(call, agent_holder(self))));
  static bytecode* _Atomic kept;
  JSValue parts = call_script(call, binding_code, binding_code_length, &kept, native);
  self->shared = (void*)host_to_bytes(call, host_element(call, parts, KEPT_SHARED)).ptr;
  for (size_t i = 0; i < KEPT_FROM_JS; i++) agent_keep(self, i, JS_DupValue(ctx, host_element(call, parts, i)));
}

void set_setting(host_call* call, JSValueConst settings, const char* name, JSValue value) {
  JSContext* ctx = call->agent->ctx;
  call_keep(call, value);
  call->failed = call->failed || JS_DefinePropertyValueStr(ctx, settings, name, JS_DupValue(ctx, value), JS_PROP_C_W_E) < 0;
}

// Passes the Settings of control.js.
static void begin_binding(host_call* call) {
  agent* self = call->agent;
  JSContext* ctx = self->ctx;
  const niso_quickjs_options* options = &self->options;
  JSValue settings = call_keep(call, JS_NewObjectProto(ctx, JS_NULL));
  set_setting(call, settings, "origin", JS_NewString(ctx, options->origin ? options->origin : ""));
  set_setting(call, settings, "globals", options->globals ? JS_NewString(ctx, options->globals) : JS_UNDEFINED);
  set_setting(call, settings, "sharesMemory", JS_NewBool(ctx, !options->no_shared_memory));
  set_setting(call, settings, "isWindow", JS_NewBool(ctx, options->is_window));
  set_setting(call, settings, "definesNothing", JS_NewBool(ctx, options->no_globals));
  set_setting(call, settings, "isLazy", JS_NewBool(ctx, JS_IsObject(self->kept[KEPT_ACCESSORS])));
  if (self->self) describe_worker(call, settings);
  if (!call->failed) self->scope = (niso_handle)host_to_number(call, call_keep(call, agent_invoke(self, "begin", 1, &settings)));
}

int agent_load(agent* self) {
  if (JS_IsObject(self->kept[KEPT_CONTROL])) return 0;
  if (self->loading) {
    JS_ThrowInternalError(self->ctx, "niso was used by a script that ran while it was loading");
    return -1;
  }
  host_call call;
  call_begin(&call, self);
  self->loading = true;
  connect_binding(&call);
  if (!call.failed) begin_binding(&call);
  self->loading = false;
  call_end(&call);
  if (!call.failed) return 0;
  self->shared = NULL;  // the next use starts afresh
  for (size_t i = 0; i < KEPT_FROM_JS; i++) agent_keep(self, i, JS_UNDEFINED);
  return -1;
}

JSValue agent_invoke(agent* self, const char* method, int count, JSValue* arguments) {
  if (agent_load(self) < 0) return JS_EXCEPTION;
  JSValue function = JS_GetPropertyStr(self->ctx, self->kept[KEPT_CONTROL], method);
  JSValue result = JS_IsException(function) ? JS_EXCEPTION : JS_Call(self->ctx, function, JS_UNDEFINED, count, arguments);
  JS_FreeValue(self->ctx, function);
  return result;
}

void agent_invoke_or_report(agent* self, const char* method, int count, JSValue* arguments) {
  JSValue result = agent_invoke(self, method, count, arguments);
  if (JS_IsException(result)) agent_report(self);
  JS_FreeValue(self->ctx, result);
}
