// Loading the binding takes longer than making a context. So each global is an accessor until a script first touches it.
#include <string.h>

#include "glue.h"

// Those that ../../src/globals.js defines, and how. One that yields leaves the embedder's own in place, unless it is chosen.
static const struct {
  const char* name;
  bool is_function, yields, is_of_scope;
} globals[] = {
    {"AbortController", .yields = true},
    {"AbortSignal", .yields = true},
    {.name = "BroadcastChannel"},
    {.name = "CustomEvent"},
    {"DOMException", .yields = true},
    {.name = "ErrorEvent"},
    {.name = "Event"},
    {.name = "EventTarget"},
    {.name = "MessageChannel"},
    {.name = "MessageEvent"},
    {.name = "MessagePort"},
    {"PromiseRejectionEvent", .yields = true},
    {.name = "Worker"},
    {"reportError", .is_function = true},
    {"structuredClone", .is_function = true},
    {"DedicatedWorkerGlobalScope", .is_of_scope = true},
    {"Window", .is_of_scope = true},
    {"WorkerGlobalScope", .is_of_scope = true},
    {"WorkerLocation", .is_of_scope = true},
};
enum { GLOBAL_COUNT = sizeof globals / sizeof *globals };

static int flags_of(int index) { return JS_PROP_CONFIGURABLE | (globals[index].is_function ? JS_PROP_ENUMERABLE : 0); }

// Sets a bit for each global that the list names. It returns the first word that is none, or NULL.
static const char* parse_names(const char* names, uint32_t* chosen) {
  for (size_t length; (length = strcspn(names += strspn(names, " "), " ")) > 0; names += length) {
    int index = 0;
    while (index < GLOBAL_COUNT && (strlen(globals[index].name) != length || strncmp(globals[index].name, names, length))) index++;
    if (index == GLOBAL_COUNT) return names;
    *chosen |= 1u << index;
  }
  return NULL;
}

int check_globals(JSContext* ctx, const char* names) {
  const char* unknown = parse_names(names, &(uint32_t){0});
  if (unknown) JS_ThrowTypeError(ctx, "niso has no global named \"%.*s\"", (int)strcspn(unknown, " "), unknown);
  return unknown ? -1 : 0;
}

// Does what assigning to a plain property would.
static JSValue assign(JSContext* ctx, JSValueConst receiver, int index, JSValueConst value) {
  JSValue global = JS_GetGlobalObject(ctx);
  bool is_heir = JS_IsObject(receiver) && !IS_SAME(ctx, receiver, global);
  int flags = is_heir ? JS_PROP_C_W_E : JS_PROP_WRITABLE | flags_of(index);
  int status = JS_DefinePropertyValueStr(ctx, is_heir ? receiver : global, globals[index].name, JS_DupValue(ctx, value), flags);
  JS_FreeValue(ctx, global);
  return status < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

// Leaves alone what a script has done to the accessor: replaced, deleted or frozen it.
static int settle(host_call* call, JSAtom name, JSValueConst value) {
  JSContext* ctx = call->agent->ctx;
  JSValue global = call_keep(call, JS_GetGlobalObject(ctx)), accessor = call_keep(call, JS_GetProperty(ctx, call->agent->kept[KEPT_ACCESSORS], name));
  JSPropertyDescriptor now;
  int found = JS_GetOwnProperty(ctx, &now, global, name);
  if (found <= 0) return found;
  call_keep(call, now.value), call_keep(call, now.getter), call_keep(call, now.setter);
  if (!IS_SAME(ctx, now.getter, accessor)) return 0;
  return JS_DefineProperty(ctx, global, name, value, JS_UNDEFINED, JS_UNDEFINED, JS_PROP_HAS_VALUE | JS_PROP_HAS_WRITABLE | JS_PROP_WRITABLE);
}

static JSValue access_global(JSContext* caller, JSValueConst receiver, int count, JSValueConst* arguments, int index, JSValue* holder) {
  agent* self = opaque_of(*holder);
  if (count > 0) return assign(self->ctx, receiver, index, arguments[0]);
  host_call call;
  call_begin(&call, self);
  JSAtom name = JS_NewAtom(caller, globals[index].name);
  JSValue text = call_keep(&call, name == JS_ATOM_NULL ? JS_EXCEPTION : JS_AtomToString(caller, name));
  JSValue value = call.failed ? JS_UNDEFINED : call_keep(&call, agent_invoke(self, "getGlobal", 1, &text));
  bool failed = call.failed || (JS_IsObject(value) && settle(&call, name, value) < 0);
  JSValue result = failed ? JS_EXCEPTION : JS_DupValue(caller, value);
  JS_FreeAtom(caller, name);
  call_end(&call);
  return result;
}

static int define_accessor(agent* self, JSValueConst global, JSAtom name, int index, JSValue holder) {
  JSContext* ctx = self->ctx;
  int is_embedders = globals[index].yields && !self->options.globals ? JS_HasProperty(ctx, global, name) : 0;
  if (is_embedders) return is_embedders;
  JSValue accessor = JS_NewCFunctionData(ctx, access_global, 0, index, 1, &holder);
  if (JS_IsException(accessor) || JS_DefinePropertyValue(ctx, self->kept[KEPT_ACCESSORS], name, accessor, JS_PROP_C_W_E) < 0) return -1;
  return JS_DefinePropertyGetSet(ctx, global, name, JS_DupValue(ctx, accessor), JS_DupValue(ctx, accessor), JS_PROP_THROW | flags_of(index));
}

int define_lazy_globals(agent* self) {
  JSContext* ctx = self->ctx;
  uint32_t chosen = self->options.globals ? 0 : UINT32_MAX;
  if (self->options.globals) parse_names(self->options.globals, &chosen);
  JSValue accessors = JS_NewObjectProto(ctx, JS_NULL);
  if (JS_IsException(accessors)) return -1;
  agent_keep(self, KEPT_ACCESSORS, accessors);
  JSValue global = JS_GetGlobalObject(ctx), holder = agent_holder(self);
  int status = 0;
  for (int i = 0; status >= 0 && i < GLOBAL_COUNT; i++) {
    if (!(chosen >> i & 1) || globals[i].is_of_scope) continue;
    JSAtom name = JS_NewAtom(ctx, globals[i].name);
    status = name == JS_ATOM_NULL ? -1 : define_accessor(self, global, name, i, holder);
    JS_FreeAtom(ctx, name);
  }
  JS_FreeValue(ctx, holder);
  JS_FreeValue(ctx, global);
  return status < 0 ? -1 : 0;
}
