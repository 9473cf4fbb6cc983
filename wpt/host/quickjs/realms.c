// The contexts of windows and workers, and their scripts and modules. JS knows a context by its index.
#include <stdlib.h>
#include <string.h>

#include "host.h"

static JSValue index_of(JSContext* realm) { return JS_NewInt32(realm, (int32_t)(intptr_t)JS_GetContextOpaque(realm)); }

static JSValue compile_text(JSContext* realm, JSValueConst text, const char* url, bool is_module) {
  size_t length;
  const char* source = JS_ToCStringLen(realm, &length, text);
  if (!source) return JS_EXCEPTION;
  JSValue code = JS_Eval(realm, source, length, url, JS_EVAL_FLAG_COMPILE_ONLY | (is_module ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL));
  JS_FreeCString(realm, source);
  if (is_module && !JS_IsException(code)) {
    JSValue meta = JS_GetImportMeta(realm, JS_VALUE_GET_PTR(code));
    JS_SetPropertyStr(realm, meta, "url", JS_NewString(realm, url));
    JS_FreeValue(realm, meta);
  }
  return code;
}

static char* resolve_module(JSContext* realm, const char* referrer, const char* specifier, void* t) {
  JSValue arguments[] = {index_of(realm), JS_NewString(realm, specifier), JS_NewString(realm, referrer)};
  JSValue resolved = call_hook(t, "resolveModule", 3, arguments);
  const char* url = JS_IsException(resolved) ? NULL : JS_ToCString(realm, resolved);
  char* copy = url ? js_strdup(realm, url) : NULL;
  JS_FreeCString(realm, url);
  JS_FreeValue(realm, resolved);
  for (int i = 0; i < 3; i++) JS_FreeValue(realm, arguments[i]);
  return copy;
}

static JSModuleDef* load_module(JSContext* realm, const char* url, void* t) {
  JSValue name = JS_NewString(realm, url), text = call_hook(t, "moduleText", 1, &name);
  JSValue module = JS_IsException(text) ? JS_EXCEPTION : compile_text(realm, text, url, true);
  JS_FreeValue(realm, name);
  JS_FreeValue(realm, text);
  JS_FreeValue(realm, module);  // the context keeps it
  return JS_IsException(module) ? NULL : JS_VALUE_GET_PTR(module);
}

static JSValue run_code(JSContext* ctx, JSValueConst self UNUSED, int count UNUSED, JSValueConst* arguments UNUSED, int index, JSValue* code) {
  return JS_EvalFunction(thread_of(ctx)->realms[index], JS_DupValue(ctx, *code));
}

NATIVE(compile) {
  int32_t index;
  const char* url = JS_ToInt32(ctx, &index, arguments[0]) < 0 ? NULL : JS_ToCString(ctx, arguments[2]);
  if (!url) return JS_EXCEPTION;
  JSValue code = compile_text(thread_of(ctx)->realms[index], arguments[1], url, JS_ToBool(ctx, arguments[3]));
  JSValue run = JS_IsException(code) ? JS_EXCEPTION : JS_NewCFunctionData(ctx, run_code, 0, index, 1, &code);
  JS_FreeValue(ctx, code);
  JS_FreeCString(ctx, url);
  return run;
}

NATIVE(new_realm) {
  thread* t = thread_of(ctx);
  JSContext* realm = JS_NewContext(JS_GetRuntime(ctx));
  if (!realm || !(t->realms = realloc(t->realms, ((size_t)t->realm_count + 1) * sizeof *t->realms))) die("a new context");
  JS_SetContextOpaque(realm, (void*)(intptr_t)t->realm_count);
  t->realms[t->realm_count++] = realm;
  return JS_GetGlobalObject(realm);
}

// QuickJS looks at weak references before it frees cycles, so only the next pass tells a FinalizationRegistry of those.
NATIVE(collect_garbage) {
  JS_RunGC(JS_GetRuntime(ctx));
  JS_RunGC(JS_GetRuntime(ctx));
  return JS_UNDEFINED;
}

void free_realms(thread* t) {
  for (int i = 0; i < t->realm_count; i++) JS_FreeContext(t->realms[i]);
  free(t->realms);
}

void define_realm_functions(JSContext* ctx, JSValueConst native) {
  JS_SetModuleLoaderFunc(JS_GetRuntime(ctx), resolve_module, load_module, thread_of(ctx));
  define_function(ctx, native, "newRealm", new_realm, 0);
  define_function(ctx, native, "compile", compile, 4);
  define_function(ctx, native, "collectGarbage", collect_garbage, 0);
}
