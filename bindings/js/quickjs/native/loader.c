// Getting the source of a worker's script, of its imports, and of what it passes to importScripts.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "glue.h"

JSValue niso_quickjs_load_file(void* unused, JSContext* ctx, const char* path) {
  (void)unused;
  char *text = NULL, buffer[4096];
  size_t length = 0;
  FILE *file = fopen(path, "rbe"), *copy = file ? open_memstream(&text, &length) : NULL;
  for (size_t count; copy && (count = fread(buffer, 1, sizeof buffer, file)) > 0;) fwrite(buffer, 1, count, copy);
  int error = !copy || ferror(file) ? errno : 0;
  if (copy && fclose(copy) != 0) error = errno;
  if (file) fclose(file);
  JSValue source = error ? JS_ThrowReferenceError(ctx, "cannot read %s: %s", path, strerror(error)) : JS_NewStringLen(ctx, text, length);
  free(text);
  return source;
}

// An embedder that runs workers itself may keep its scripts from files, so those are not the default then.
JSValue load_source(agent* self, const char* url) {
  const niso_quickjs_options* options = &self->options;
  if (!options->load_script && (options->run_worker || options->spawn_worker)) return JS_ThrowReferenceError(self->ctx, "niso has not been given a load_script");
  JSValue source = (options->load_script ? options->load_script : niso_quickjs_load_file)(options->userdata, self->ctx, url);
  if (JS_IsException(source) || JS_IsString(source)) return source;
  JS_FreeValue(self->ctx, source);
  return JS_ThrowReferenceError(self->ctx, "load_script has no source for %s", url);
}

static JSValue compile(agent* self, const char* url, int type) {
  size_t length;
  JSValue text = load_source(self, url);
  const char* source = JS_IsException(text) ? NULL : JS_ToCStringLen(self->ctx, &length, text);
  JSValue code = source ? JS_Eval(self->ctx, source, length, url, type | JS_EVAL_FLAG_COMPILE_ONLY) : JS_EXCEPTION;
  JS_FreeCString(self->ctx, source);
  JS_FreeValue(self->ctx, text);
  return code;
}

static JSModuleDef* load_module(JSContext* ctx, const char* url, void* unused) {
  (void)unused;
  agent* self = agent_of(ctx);
  JSValue module = self ? compile(self, url, JS_EVAL_TYPE_MODULE) : JS_EXCEPTION;
  JS_FreeValue(ctx, module);  // the context keeps it
  return JS_IsException(module) ? NULL : JS_VALUE_GET_PTR(module);
}

void niso_quickjs_use_module_loader(JSContext* ctx) {
  if (find_agent(ctx)) JS_SetModuleLoaderFunc(JS_GetRuntime(ctx), NULL, load_module, NULL);
}

static JSValue run_script(JSContext* ctx, JSValueConst this_value, int count, JSValueConst* arguments, int magic, JSValue* code) {
  (void)this_value, (void)count, (void)arguments, (void)magic;
  return JS_EvalFunction(ctx, JS_DupValue(ctx, *code));
}

// load_script(url) returns a function that runs it.
static host_value load_script(host_call* call) {
  niso_string url = host_to_string(call, host_argument(call, 0));
  if (!host_failed(call) && strlen(url.ptr) != url.len) host_throw(call, "NetworkError", "the URL has a NUL in it");
  JSValue code = host_failed(call) ? JS_UNDEFINED : call_keep(call, compile(call->agent, url.ptr, JS_EVAL_TYPE_GLOBAL));
  return host_failed(call) ? JS_UNDEFINED : call_keep(call, JS_NewCFunctionData(call->agent->ctx, run_script, 0, 0, 1, &code));
}

const glue_function loader_functions[] = {{"load_script", load_script}, {NULL, NULL}};
