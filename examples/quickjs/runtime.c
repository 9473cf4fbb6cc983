// A whole JS runtime: QuickJS, niso, timers and console.log. It runs one module.
//   make build/bin/tiny && build/bin/tiny examples/quickjs/comlink.js
#include <niso_quickjs.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// The rest of the runtime is easier to say in JS. It returns a function, which runs the earliest timer if that is due,
// and then tells how many milliseconds the next is away, or -1.
static const char prelude[] =
    "(niso, now, print, parent) => {"
    "  const timers = new Map();"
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
    "  return (hasClosed) => {"
    "    const timer = !hasClosed && earliest();"
    "    if (!timer || timer.due > now()) return timer ? Math.min(Math.ceil(timer.due - now()), 1e9) : -1;"
    "    if (timer.every === false) clear(timer.id);"
    "    else timer.due = now() + timer.every;"
    "    timer.run();"
    "    return 0;"
    "  };"
    "}";

static _Thread_local JSValue run_timer;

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

static JSValue print(JSContext* ctx, JSValueConst self, int count, JSValueConst* arguments) {
  (void)self, (void)count;
  print_to(stdout, ctx, arguments[0]);
  return JS_UNDEFINED;
}

static bool add_globals(JSContext* ctx, const char* parent) {
  JSValue set_up = JS_Eval(ctx, prelude, sizeof prelude - 1, "prelude", 0);
  JSValue arguments[] = {
      niso_quickjs_module(ctx), JS_NewCFunction(ctx, now, "now", 0), JS_NewCFunction(ctx, print, "print", 1), JS_NewString(ctx, parent ? parent : ""),
  };
  run_timer = JS_IsException(*arguments) ? JS_EXCEPTION : JS_Call(ctx, set_up, JS_UNDEFINED, 4, arguments);
  for (int i = 0; i < 4; i++) JS_FreeValue(ctx, arguments[i]);
  JS_FreeValue(ctx, set_up);
  return !JS_IsException(run_timer);
}

// Returns the file's text, for JS_FreeCString, or NULL with an exception.
static const char* read_file(JSContext* ctx, const char* path, size_t* length) {
  JSValue text = niso_quickjs_load_file(NULL, ctx, path);
  const char* source = JS_IsException(text) ? NULL : JS_ToCStringLen(ctx, length, text);
  JS_FreeValue(ctx, text);
  return source;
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
  const char* source = add_globals(ctx, NULL) ? read_file(ctx, path, &length) : NULL;
  if (niso_quickjs_start_worker(ctx, source, length, path) < 0) print_exception(ctx);
  else
    while (!run_loop(ctx, true)) print_exception(ctx);  // an unhandled rejection does not end a worker
  JS_FreeCString(ctx, source);
  JS_FreeValue(ctx, run_timer);
}

static bool run_main(JSContext* ctx, const char* path) {
  size_t length;
  const char* source = read_file(ctx, path, &length);
  niso_quickjs_use_module_loader(ctx);
  JSValue evaluation = source ? JS_Eval(ctx, source, length, path, JS_EVAL_TYPE_MODULE) : JS_EXCEPTION;
  JS_FreeCString(ctx, source);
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
  options.load_script = niso_quickjs_load_file;
  options.track_rejections = true;

  bool succeeded = niso_quickjs_install(ctx, &options) == 0 && add_globals(ctx, getenv("NISO_PARENT_FD")) && run_main(ctx, argv[1]);
  if (!succeeded) print_exception(ctx);
  JS_FreeValue(ctx, run_timer);
  JS_FreeContext(ctx);
  JS_FreeRuntime(runtime);
  return !succeeded;
}
