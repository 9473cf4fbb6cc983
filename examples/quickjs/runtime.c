// A whole JS runtime: QuickJS, niso, timers and console.log. It runs one module.
//   make build/bin/tiny && build/bin/tiny examples/quickjs/comlink.js
#include <niso_quickjs.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// The rest of the runtime is easier to say in JS. It returns two functions. The first runs the earliest timer if that is
// due, and then tells how many milliseconds the next is away, or -1. The second keeps the list of unhandled rejections.
static const char prelude[] =
    "(niso, now, print, warn, parent) => {"
    "  const timers = new Map(), rejections = new Map();"
    "  let latest = 0;"
    "  const add = (repeats) => (call, delay = 0, ...values) => {"
    "    timers.set(++latest, { id: latest, due: now() + (+delay || 0), every: repeats && (+delay || 0), run: () => call(...values) });"
    "    return latest;"
    "  };"
    "  const clear = (id) => void timers.delete(id);"
    "  const show = (value) => {"
    "    try { return value?.constructor === Object || Array.isArray(value) ? JSON.stringify(value, showBigInt) : String(value); }"
    "    catch (error) { return `(unprintable: ${error?.message})`; }"
    "  };"
    "  const showBigInt = (key, value) => (typeof value === 'bigint' ? `${value}n` : value);"
    "  Object.assign(globalThis, {"
    "    setTimeout: add(false), setInterval: add(true), clearTimeout: clear, clearInterval: clear, niso,"
    "    console: { log: (...values) => print(values.map(show).join(' ')) },"
    "    performance: { now },"
    "    parentPort: niso.portToParent(parent),"
    "  });"
    "  const earliest = () => timers.values().reduce((a, b) => (a && a.due <= b.due ? a : b), null);"
    "  const runTimer = (hasClosed) => {"
    "    for (const [promise, reason] of rejections) {"
    "      rejections.delete(promise);"
    "      if (!globalThis.DedicatedWorkerGlobalScope) throw reason;"
    "      warn(`Unhandled rejection in a worker: ${show(reason)}`);"
    "    }"
    "    const timer = !hasClosed && earliest();"
    "    if (!timer || timer.due > now()) return timer ? Math.min(Math.ceil(timer.due - now()), 1e9) : -1;"
    "    if (timer.every === false) clear(timer.id);"
    "    else timer.due = now() + timer.every;"
    "    timer.run();"
    "    return 0;"
    "  };"
    "  return [runTimer, (promise, reason, handled) => (handled ? rejections.delete(promise) : rejections.set(promise, reason))];"
    "}";

static _Thread_local JSValue run_timer, note_rejection;

static JSValue now(JSContext* ctx, JSValueConst self, int count, JSValueConst* arguments) {
  (void)self, (void)count, (void)arguments;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return JS_NewFloat64(ctx, (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6);
}

static void print_to(FILE* stream, JSContext* ctx, JSValueConst value) {
  const char* text = JS_ToCString(ctx, value);
  fprintf(stream, "%s\n", text ? text : "(unprintable)");
  fflush(stream);
  JS_FreeCString(ctx, text);
}

static void print_exception(JSContext* ctx) {
  JSValue error = JS_GetException(ctx);
  print_to(stderr, ctx, error);
  JS_FreeValue(ctx, error);
}

static JSValue print(JSContext* ctx, JSValueConst self, int count, JSValueConst* arguments, int is_warning) {
  (void)self, (void)count;
  print_to(is_warning ? stderr : stdout, ctx, arguments[0]);
  return JS_UNDEFINED;
}

static void track_rejection(JSContext* ctx, JSValueConst promise, JSValueConst reason, JS_BOOL handled, void* unused) {
  (void)unused;
  JS_FreeValue(ctx, JS_Call(ctx, note_rejection, JS_UNDEFINED, 3, (JSValue[]){promise, reason, JS_NewBool(ctx, handled)}));
}

static char* read_file(const char* path, size_t* length) {
  FILE* file = fopen(path, "rb");
  if (!file) return NULL;
  char* text = NULL;
  FILE* copy = open_memstream(&text, length);
  for (int byte; copy && (byte = getc(file)) != EOF;) putc(byte, copy);
  if (copy && (fclose(copy) != 0 || ferror(file))) free(text), text = NULL;
  fclose(file);
  return text;
}

static JSValue compile_module(JSContext* ctx, const char* path) {
  size_t length;
  char* source = read_file(path, &length);
  if (!source) return JS_ThrowReferenceError(ctx, "cannot read %s", path);
  JSValue module = JS_Eval(ctx, source, length, path, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
  free(source);
  return module;
}

static JSModuleDef* load_module(JSContext* ctx, const char* path, void* unused) {
  (void)unused;
  JSValue module = compile_module(ctx, path);
  JS_FreeValue(ctx, module);  // the context keeps it
  return JS_IsException(module) ? NULL : JS_VALUE_GET_PTR(module);
}

static bool add_globals(JSContext* ctx, const char* parent) {
  JSValue set_up = JS_Eval(ctx, prelude, sizeof prelude - 1, "prelude", 0);
  JSValue arguments[] = {
      niso_quickjs_module(ctx), JS_NewCFunction(ctx, now, "now", 0),
      JS_NewCFunctionMagic(ctx, print, "print", 1, JS_CFUNC_generic_magic, false),
      JS_NewCFunctionMagic(ctx, print, "warn", 1, JS_CFUNC_generic_magic, true), JS_NewString(ctx, parent ? parent : ""),
  };
  JSValue pair = JS_IsException(*arguments) ? JS_EXCEPTION : JS_Call(ctx, set_up, JS_UNDEFINED, 5, arguments);
  for (int i = 0; i < 5; i++) JS_FreeValue(ctx, arguments[i]);
  JS_FreeValue(ctx, set_up);
  if (JS_IsException(pair)) return false;
  run_timer = JS_GetPropertyUint32(ctx, pair, 0);
  note_rejection = JS_GetPropertyUint32(ctx, pair, 1);
  JS_FreeValue(ctx, pair);
  JS_SetHostPromiseRejectionTracker(JS_GetRuntime(ctx), track_rejection, NULL);
  JS_SetModuleLoaderFunc(JS_GetRuntime(ctx), NULL, load_module, NULL);
  return true;
}

// Returns false if an error went unhandled. Its exception is pending then.
static bool run_loop(JSContext* ctx, bool is_worker) {
  int32_t wait = 0;
  do {
    if (niso_quickjs_run(ctx, wait) < 0) return false;
    JSValue has_closed = JS_NewBool(ctx, is_worker && !niso_quickjs_is_alive(ctx));
    JSValue next = JS_Call(ctx, run_timer, JS_UNDEFINED, 1, &has_closed);
    if (JS_IsException(next)) niso_quickjs_report_exception(ctx), wait = 0;
    else JS_ToInt32(ctx, &wait, next);
  } while (niso_quickjs_is_alive(ctx) || (wait >= 0 && !is_worker));
  return true;
}

static void run_worker(void* unused, JSContext* ctx, const char* path) {
  (void)unused;
  size_t length = 0;
  char* source = add_globals(ctx, NULL) ? read_file(path, &length) : NULL;
  if (niso_quickjs_start_worker(ctx, source, length, path) < 0) print_exception(ctx);
  else run_loop(ctx, true);
  free(source);
  JS_FreeValue(ctx, run_timer), JS_FreeValue(ctx, note_rejection);
}

static bool run_main(JSContext* ctx, const char* path) {
  JSValue module = compile_module(ctx, path);
  JSValue evaluation = JS_IsException(module) ? JS_EXCEPTION : JS_EvalFunction(ctx, module);
  bool succeeded = !JS_IsException(evaluation) && run_loop(ctx, false);
  bool is_stuck = succeeded && JS_PromiseState(ctx, evaluation) == JS_PROMISE_PENDING;
  if (is_stuck) JS_ThrowInternalError(ctx, "%s awaits what can no longer happen", path);
  JS_FreeValue(ctx, evaluation);
  return succeeded && !is_stuck;
}

int main(int argc, char** argv) {
  if (argc != 2) return fputs("usage: tiny MODULE\n", stderr), 2;
  JSRuntime* runtime = JS_NewRuntime();
  JSContext* ctx = JS_NewContext(runtime);
  niso_quickjs_options options = NISO_QUICKJS_OPTIONS_DEFAULTS;
  options.run_worker = run_worker;

  bool succeeded = niso_quickjs_install(ctx, &options) == 0 && add_globals(ctx, getenv("NISO_PARENT_FD")) && run_main(ctx, argv[1]);
  if (!succeeded) print_exception(ctx);
  JS_FreeValue(ctx, run_timer), JS_FreeValue(ctx, note_rejection);
  JS_FreeContext(ctx);
  JS_FreeRuntime(runtime);
  return !succeeded;
}
