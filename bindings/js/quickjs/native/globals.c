// Loading the binding takes far longer than making a context, so until then each of its globals is an accessor.
#include <string.h>

#include "glue.h"

static const struct {
  const char* name;
  int flags;
} globals[] = {
    {"BroadcastChannel", 0}, {"CustomEvent", 0},    {"DOMException", 0},
    {"ErrorEvent", 0},       {"Event", 0},          {"EventTarget", 0},
    {"MessageChannel", 0},   {"MessageEvent", 0},   {"MessagePort", 0},
    {"Worker", 0},           {"reportError", JS_PROP_ENUMERABLE}, {"structuredClone", JS_PROP_ENUMERABLE},
};

// Does what assigning to a plain property would.
static JSValue assign(JSContext* ctx, JSValueConst receiver, int index, JSValueConst value) {
  JSValue global = JS_GetGlobalObject(ctx);
  bool is_heir = JS_IsObject(receiver) && !JS_StrictEq(ctx, receiver, global);
  int flags = is_heir ? JS_PROP_C_W_E : JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE | globals[index].flags;
  int status = JS_DefinePropertyValueStr(ctx, is_heir ? receiver : global, globals[index].name, JS_DupValue(ctx, value), flags);
  JS_FreeValue(ctx, global);
  return status < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static JSValue access_global(JSContext* caller, JSValueConst receiver, int count, JSValueConst* arguments, int index, JSValue* holder) {
  agent* self = JS_GetOpaque(*holder, agent_class);
  if (count > 0) return assign(self->ctx, receiver, index, arguments[0]);
  JSValue name = JS_NewString(caller, globals[index].name);
  JSValue result = JS_IsException(name) ? JS_EXCEPTION : agent_invoke(self, "getGlobal", 1, &name);
  JS_FreeValue(caller, name);
  return result;
}

static int define_accessor(agent* self, JSValueConst global, JSAtom name, int index, JSValue holder) {
  JSContext* ctx = self->ctx;
  int is_embedders = strcmp(globals[index].name, "DOMException") ? 0 : JS_HasProperty(ctx, global, name);
  if (is_embedders) return is_embedders;
  JSValue accessor = JS_NewCFunctionData(ctx, access_global, 0, index, 1, &holder);
  if (JS_IsException(accessor) || JS_DefinePropertyValue(ctx, self->accessors, name, accessor, JS_PROP_C_W_E) < 0) return -1;
  int flags = JS_PROP_CONFIGURABLE | JS_PROP_THROW | globals[index].flags;
  return JS_DefinePropertyGetSet(ctx, global, name, JS_DupValue(ctx, accessor), JS_DupValue(ctx, accessor), flags);
}

int define_lazy_globals(agent* self, JSValueConst holder) {
  JSContext* ctx = self->ctx;
  JSValue global = JS_GetGlobalObject(ctx);
  self->accessors = JS_NewObjectProto(ctx, JS_NULL);
  int status = JS_IsException(self->accessors) ? -1 : 0;
  for (int i = 0; status >= 0 && i < (int)(sizeof globals / sizeof *globals); i++) {
    JSAtom name = JS_NewAtom(ctx, globals[i].name);
    status = name == JS_ATOM_NULL ? -1 : define_accessor(self, global, name, i, holder);
    JS_FreeAtom(ctx, name);
  }
  JS_FreeValue(ctx, global);
  return status < 0 ? -1 : 0;
}
