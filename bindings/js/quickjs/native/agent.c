// Installing niso in a context, loading the binding when it is first used, and freeing both with the context.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "glue.h"

// The holder of an agent is kept as its class's prototype, which is a slot of the context that the collector knows.
JSClassID agent_class;

static void mark_agent(JSRuntime* runtime, JSValueConst holder, JS_MarkFunc* mark) {
  agent* self = JS_GetOpaque(holder, agent_class);
  for (int i = 0; self && i < KEPT_COUNT; i++) JS_MarkValue(runtime, self->kept[i], mark);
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
  for (int i = 0; i < KEPT_COUNT; i++) JS_FreeValueRT(runtime, self->kept[i]);
  free((char*)self->options.origin);
  free(self);
}

static void number_class(void) { JS_NewClassID(&agent_class); }

static agent* find_agent(JSContext* ctx) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, number_class);
  if (!JS_IsRegisteredClass(JS_GetRuntime(ctx), agent_class)) return NULL;
  JSValue holder = JS_GetClassProto(ctx, agent_class);
  agent* self = JS_GetOpaque(holder, agent_class);
  JS_FreeValue(ctx, holder);
  return self;
}

agent* agent_of(JSContext* ctx) {
  agent* self = find_agent(ctx);
  if (!self) JS_ThrowTypeError(ctx, "niso is not installed in this context");
  return self;
}

int throw_last_error(JSContext* ctx) {
  JS_ThrowInternalError(ctx, "%s", niso_last_error());
  return -1;
}

static JSValue connect_binding(agent* self) {
  JSContext* ctx = self->ctx;
  host_call call;
  call_begin(&call, self);
  const char* origin = self->options.origin ? self->options.origin : "";
  JSValue holder = call_keep(&call, JS_GetClassProto(ctx, agent_class));
  JSValue arguments[] = {call_keep(&call, new_native_object(ctx, holder)), call_keep(&call, JS_NewString(ctx, origin))};
  JSValue connect = call.failed ? JS_UNDEFINED : call_keep(&call, JS_Eval(ctx, binding_source, binding_source_length, "niso:binding", 0));
  JSValue parts = call.failed ? JS_UNDEFINED : call_keep(&call, JS_Call(ctx, connect, JS_UNDEFINED, 2, arguments));
  self->shared = (void*)host_to_bytes(&call, host_element(&call, parts, KEPT_SHARED)).ptr;
  for (size_t i = 0; i < KEPT_COUNT; i++) self->kept[i] = JS_DupValue(ctx, host_element(&call, parts, i));
  call_end(&call);
  if (call.failed) return JS_EXCEPTION;
  JSValue settings[] = {JS_NewBool(ctx, !self->options.no_globals), worker_ticket(ctx, self->self)};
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
  return JS_IsException(outcome) ? -1 : 0;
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

// Loading the binding takes far longer than making a context, so until then each of its globals is an accessor.
static const char* const global_names[] = {
    "BroadcastChannel", "CustomEvent", "DOMException", "ErrorEvent", "Event", "EventTarget", "MessageChannel", "MessageEvent",
    "MessagePort", "Worker", "reportError", "structuredClone",
};

static JSValue use_global(JSContext* ctx, JSValueConst this_value, int count, JSValueConst* arguments, int index, JSValue* holder) {
  (void)this_value, (void)ctx;
  agent* self = JS_GetOpaque(*holder, agent_class);
  JSValue parameters[] = {JS_NewString(self->ctx, global_names[index]), count > 0 ? arguments[0] : JS_UNDEFINED};
  JSValue result = JS_IsException(*parameters) ? JS_EXCEPTION : agent_invoke(self, count > 0 ? "setGlobal" : "getGlobal", 2, parameters);
  JS_FreeValue(self->ctx, *parameters);
  return result;
}

static int define_lazy_globals(JSContext* ctx, JSValue holder) {
  JSValue global = JS_GetGlobalObject(ctx);
  int status = 0;
  for (int i = 0; status >= 0 && i < (int)(sizeof global_names / sizeof *global_names); i++) {
    JSAtom name = JS_NewAtom(ctx, global_names[i]);
    bool is_embedders = !strcmp(global_names[i], "DOMException") && JS_HasProperty(ctx, global, name) > 0;
    JSValue accessor = is_embedders ? JS_UNDEFINED : JS_NewCFunctionData(ctx, use_global, 0, i, 1, &holder);
    if (JS_IsException(accessor)) status = -1;
    else if (!is_embedders) status = JS_DefinePropertyGetSet(ctx, global, name, JS_DupValue(ctx, accessor), accessor, JS_PROP_CONFIGURABLE | JS_PROP_THROW);
    JS_FreeAtom(ctx, name);
  }
  JS_FreeValue(ctx, global);
  return status < 0 ? -1 : 0;
}

static host_value lazy_globals(host_call* call) {
  host_value names = host_new_array(call);
  for (size_t i = 0; i < sizeof global_names / sizeof *global_names; i++)
    host_set_element(call, names, i, host_from_string(call, (niso_string){global_names[i], strlen(global_names[i])}));
  return names;
}

const glue_function agent_functions[] = {{"lazy_globals", lazy_globals}, {NULL, NULL}};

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

  *self = (agent){.ctx = ctx, .options = *options, .self = as_worker};
  self->options.origin = options->origin ? strdup(options->origin) : NULL;
  for (int i = 0; i < KEPT_COUNT; i++) self->kept[i] = JS_UNDEFINED;
  JS_SetOpaque(holder, self);
  if (open_dom(self) < 0) return JS_FreeValue(ctx, holder), -1;
  JS_SetClassProto(ctx, agent_class, holder);
  share_memory_in(runtime);
  if (as_worker) return agent_load(self);
  return options->no_globals ? 0 : define_lazy_globals(ctx, holder);
}

int niso_quickjs_install(JSContext* ctx, const niso_quickjs_options* given) {
  niso_quickjs_options options = NISO_QUICKJS_OPTIONS_DEFAULTS;
  if (given && given->struct_size < sizeof given->struct_size)
    return JS_ThrowTypeError(ctx, "the options have no struct_size; start from NISO_QUICKJS_OPTIONS_DEFAULTS"), -1;
  if (given) memcpy(&options, given, given->struct_size < sizeof options ? given->struct_size : sizeof options);
  return agent_install(ctx, &options, NULL);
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
  agent* self = agent_of(ctx);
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
  niso_message_port_flush(self->dom, -1);
}
