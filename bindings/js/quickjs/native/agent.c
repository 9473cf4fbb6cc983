// Installing niso in a context, loading the binding when it is first used, and freeing both with the context.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "glue.h"

enum { FLUSH_TIMEOUT_MS = 5000 };  // as long as niso_dom_free waits

// The holder of an agent is kept as its class's prototype, which is a slot of the context that the collector knows.
JSClassID agent_class;

static void mark_agent(JSRuntime* runtime, JSValueConst holder, JS_MarkFunc* mark) {
  agent* self = JS_GetOpaque(holder, agent_class);
  for (int i = 0; self && i < KEPT_COUNT; i++) JS_MarkValue(runtime, self->kept[i], mark);
  if (self) JS_MarkValue(runtime, self->accessors, mark);
}

static void free_agent(JSRuntime* runtime, JSValue holder) {
  agent* self = JS_GetOpaque(holder, agent_class);
  if (!self) return;
  self->ended = true;
  frame current;  // so that the last drops do not reach another context, whose call set off the collector
  frame_enter(&current, self);
  end_workers(self);
  niso_dom_free(self->dom);
  frame_leave(&current);
  drop_unsent_attachments(self);
  for (int i = 0; i < KEPT_COUNT; i++) JS_FreeValueRT(runtime, self->kept[i]);
  JS_FreeValueRT(runtime, self->accessors);
  free((char*)self->options.origin);
  free(self);
}

static void number_class(void) { JS_NewClassID(&agent_class); }

agent* find_agent(JSContext* ctx) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, number_class);
  if (!ctx || !JS_IsRegisteredClass(JS_GetRuntime(ctx), agent_class)) return NULL;
  JSValue holder = JS_GetClassProto(ctx, agent_class);
  agent* self = JS_GetOpaque(holder, agent_class);
  JS_FreeValue(ctx, holder);
  return self;
}

agent* agent_of(JSContext* ctx) {
  agent* self = find_agent(ctx);
  if (!self && ctx) JS_ThrowTypeError(ctx, "niso is not installed in this context");
  return self;
}

int throw_last_error(JSContext* ctx) {
  JS_ThrowInternalError(ctx, "%s", niso_last_error());
  return -1;
}

// Parsing is most of a first use, so the process keeps the bytecode for its other contexts and its workers.
static JSValue compile_binding(JSContext* ctx) {
  typedef struct {
    size_t length;
    uint8_t bytes[];
  } bytecode;
  static bytecode* _Atomic kept;
  if (kept) return JS_ReadObject(ctx, kept->bytes, kept->length, JS_READ_OBJ_BYTECODE);

  JSValue script = JS_Eval(ctx, binding_source, binding_source_length, "niso:binding", JS_EVAL_FLAG_COMPILE_ONLY);
  if (JS_IsException(script)) return script;
  size_t length;
  uint8_t* bytes = JS_WriteObject(ctx, &length, script, JS_WRITE_OBJ_BYTECODE);
  if (!bytes) return JS_FreeValue(ctx, script), JS_EXCEPTION;
  bytecode* copy = malloc(sizeof *copy + length);
  if (copy) memcpy(copy->bytes, bytes, copy->length = length);
  if (!atomic_compare_exchange_strong(&kept, &(bytecode*){NULL}, copy)) free(copy);
  js_free(ctx, bytes);
  return script;
}

static JSValue connect_binding(agent* self) {
  JSContext* ctx = self->ctx;
  host_call call;
  call_begin(&call, self);
  const char* origin = self->options.origin ? self->options.origin : "";
  JSValue holder = call_keep(&call, JS_GetClassProto(ctx, agent_class));
  JSValue arguments[] = {call_keep(&call, new_native_object(ctx, holder)), call_keep(&call, JS_NewString(ctx, origin))};
  JSValue script = call.failed ? JS_EXCEPTION : compile_binding(ctx);
  JSValue connect = call_keep(&call, JS_IsException(script) ? script : JS_EvalFunction(ctx, script));
  JSValue parts = call.failed ? JS_UNDEFINED : call_keep(&call, JS_Call(ctx, connect, JS_UNDEFINED, 2, arguments));
  self->shared = (void*)host_to_bytes(&call, host_element(&call, parts, KEPT_SHARED)).ptr;
  for (size_t i = 0; i < KEPT_COUNT; i++) self->kept[i] = JS_DupValue(ctx, host_element(&call, parts, i));
  call_end(&call);
  if (call.failed) return JS_EXCEPTION;
  JSValue settings[] = {self->accessors, worker_ticket(ctx, self->self)};
  return agent_invoke(self, "begin", 2, settings);
}

int agent_load(agent* self) {
  if (JS_IsObject(self->kept[KEPT_CONTROL])) return 0;
  if (self->loading) {
    JS_ThrowInternalError(self->ctx, "niso was used by a script that ran while it was loading");
    return -1;
  }
  self->loading = true;
  JSValue outcome = connect_binding(self);
  self->loading = false;
  if (!JS_IsException(outcome)) return 0;
  self->shared = NULL;  // the next use starts afresh
  for (int i = 0; i < KEPT_COUNT; i++) JS_FreeValue(self->ctx, self->kept[i]), self->kept[i] = JS_UNDEFINED;
  return -1;
}

JSValue agent_invoke(agent* self, const char* method, int count, JSValue* arguments) {
  if (agent_load(self) < 0) return JS_EXCEPTION;
  JSValue function = JS_GetPropertyStr(self->ctx, self->kept[KEPT_CONTROL], method);
  JSValue result = JS_IsException(function) ? JS_EXCEPTION : JS_Call(self->ctx, function, JS_UNDEFINED, count, arguments);
  JS_FreeValue(self->ctx, function);
  return result;
}

void agent_report(agent* self) {
  JSValue error = JS_GetException(self->ctx);
  if (!worker_is_terminated(self->self) && JS_IsException(agent_invoke(self, "report", 1, &error)))
    JS_FreeValue(self->ctx, JS_GetException(self->ctx));  // the engine is still out of memory or stack, or is being interrupted
  JS_FreeValue(self->ctx, error);
}

static void wake(void* userdata) {
  const niso_quickjs_options* options = &((agent*)userdata)->options;
  options->wake(options->userdata);
}

static int open_dom(agent* self) {
  niso_dom_options options = glue_dom_options();
  options.userdata = self;
  options.wake = self->options.wake ? wake : NULL;
  options.after_task = after_task;
  options.no_spin = self->options.no_spin;
  return niso_dom_new(&options, &self->dom) == NISO_OK ? 0 : throw_last_error(self->ctx);
}

int agent_install(JSContext* ctx, const niso_quickjs_options* options, worker* as_worker) {
  static const JSClassDef definition = {.class_name = "niso", .finalizer = free_agent, .gc_mark = mark_agent};
  JSRuntime* runtime = JS_GetRuntime(ctx);
  if (find_agent(ctx)) return JS_ThrowTypeError(ctx, "niso is installed in this context already"), -1;
  if (!JS_IsRegisteredClass(runtime, agent_class) && JS_NewClass(runtime, agent_class, &definition) < 0) return JS_ThrowOutOfMemory(ctx), -1;
  JSValue holder = JS_NewObjectProtoClass(ctx, JS_NULL, agent_class);
  agent* self = JS_IsException(holder) ? NULL : malloc(sizeof *self);
  if (!self) return JS_FreeValue(ctx, holder), JS_ThrowOutOfMemory(ctx), -1;

  *self = (agent){.ctx = ctx, .options = *options, .self = as_worker, .accessors = JS_UNDEFINED};
  self->options.origin = options->origin ? strdup(options->origin) : NULL;
  for (int i = 0; i < KEPT_COUNT; i++) self->kept[i] = JS_UNDEFINED;
  JS_SetOpaque(holder, self);
  if (options->origin && !self->options.origin) return JS_FreeValue(ctx, holder), JS_ThrowOutOfMemory(ctx), -1;
  if (open_dom(self) < 0) return JS_FreeValue(ctx, holder), -1;
  JS_SetClassProto(ctx, agent_class, holder);
  share_memory_in(runtime);
  if (as_worker) return agent_load(self);
  return options->no_globals ? 0 : define_lazy_globals(self, holder);
}

int niso_quickjs_install(JSContext* ctx, const niso_quickjs_options* given) {
  if (!ctx) return -1;
  if (given && given->struct_size < sizeof *given)
    return JS_ThrowTypeError(ctx, "the options' struct_size is too small; start from NISO_QUICKJS_OPTIONS_DEFAULTS"), -1;
  return agent_install(ctx, given ? given : &(niso_quickjs_options)NISO_QUICKJS_OPTIONS_DEFAULTS, NULL);
}

JSValue niso_quickjs_module(JSContext* ctx) {
  agent* self = agent_of(ctx);
  return self && agent_load(self) == 0 ? JS_DupValue(ctx, self->kept[KEPT_MODULE]) : JS_EXCEPTION;
}

JSValue niso_quickjs_import_port(JSContext* ctx, uint64_t ticket) {
  agent* self = agent_of(ctx);
  return self ? agent_invoke(self, "importPort", 1, (JSValue[]){JS_NewFloat64(ctx, (double)ticket)}) : JS_EXCEPTION;
}

int niso_quickjs_export_port(JSContext* ctx, JSValueConst port, uint64_t* ticket) {
  agent* self = JS_IsException(port) ? NULL : agent_of(ctx);
  if (self && !ticket) return JS_ThrowTypeError(ctx, "ticket is NULL"), -1;
  JSValue number = self ? agent_invoke(self, "exportPort", 1, &port) : JS_EXCEPTION;
  return JS_IsException(number) ? -1 : JS_ToIndex(ctx, ticket, number);
}

void niso_quickjs_close(JSContext* ctx) {
  agent* self = find_agent(ctx);
  if (!self) return;
  if (JS_IsObject(self->kept[KEPT_CONTROL]) && JS_IsException(agent_invoke(self, "close", 0, NULL))) JS_FreeValue(ctx, JS_GetException(ctx));
  frame current;
  frame_enter(&current, self);
  end_workers(self);
  frame_leave(&current);
  niso_message_port_flush(self->dom, FLUSH_TIMEOUT_MS);
}
