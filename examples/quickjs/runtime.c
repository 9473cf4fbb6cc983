// A whole JS runtime: QuickJS, niso, timers and console.log. It runs one module.
//   make build/bin/tiny && build/bin/tiny examples/quickjs/comlink.js
#include <niso_quickjs.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// The rest of the runtime is easier to say in JS. It returns a function that runs the earliest timer if that is due,
// and then tells how many milliseconds the next is away, or -1.
static const char prelude[] =
    "(niso, now, print, parent) => {"
    "  const timers = new Map();"
    "  let latest = 0;"
    "  const add = (repeats) => (call, delay = 0, ...values) => {"
    "    timers.set(++latest, { id: latest, due: now() + +delay, every: repeats && +delay, run: () => call(...values) });"
    "    return latest;"
    "  };"
    "  const clear = (id) => void timers.delete(id);"
    "  const show = (value) => (value?.constructor === Object || Array.isArray(value) ? JSON.stringify(value) : String(value));"
    "  Object.assign(globalThis, {"
    "    setTimeout: add(false), setInterval: add(true), clearTimeout: clear, clearInterval: clear, niso,"
    "    console: { log: (...values) => print(values.map(show).join(' ')) },"
    "    performance: { now },"
    "    parentPort: niso.portToParent(parent),"
    "  });"
    "  const earliest = () => timers.values().reduce((a, b) => (a && a.due <= b.due ? a : b), null);"
    "  return () => {"
    "    const timer = earliest();"
    "    if (!timer || timer.due > now()) return timer ? Math.min(Math.ceil(timer.due - now()), 1e9) : -1;"
    "    if (timer.every === false) clear(timer.id);"
    "    else timer.due = now() + timer.every;"
    "    timer.run();"
    "    return 0;"
    "  };"
    "}";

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

static JSValue print(JSContext* ctx, JSValueConst self, int count, JSValueConst* arguments) {
  (void)self, (void)count;
  print_to(stdout, ctx, arguments[0]);
  return JS_UNDEFINED;
}

static char* read_file(const char* path, size_t* length) {
  FILE* file = fopen(path, "rb");
  char* text = NULL;
  ssize_t read = file ? getdelim(&text, &(size_t){0}, '\0', file) : -1;
  if (file) fclose(file);
  if (read < 0) return free(text), NULL;
  *length = (size_t)read;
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

// Returns the function that runs timers.
static JSValue add_globals(JSContext* ctx, const char* parent) {
  JS_SetModuleLoaderFunc(JS_GetRuntime(ctx), NULL, load_module, NULL);
  JSValue set_up = JS_Eval(ctx, prelude, sizeof prelude - 1, "prelude", 0);
  JSValue arguments[] = {
      niso_quickjs_module(ctx), JS_NewCFunction(ctx, now, "now", 0), JS_NewCFunction(ctx, print, "print", 1), JS_NewString(ctx, parent),
  };
  JSValue run_timer = JS_IsException(*arguments) ? JS_EXCEPTION : JS_Call(ctx, set_up, JS_UNDEFINED, 4, arguments);
  for (int i = 0; i < 4; i++) JS_FreeValue(ctx, arguments[i]);
  JS_FreeValue(ctx, set_up);
  return run_timer;
}

// Returns false if an error went unhandled, or the main module failed. Its exception is pending then.
static bool run_loop(JSContext* ctx, JSValueConst run_timer, JSValueConst main_module) {
  bool is_worker = JS_IsUndefined(main_module);
  for (int32_t wait = 0; niso_quickjs_is_alive(ctx) || (wait >= 0 && !is_worker);) {
    if (niso_quickjs_run(ctx, wait) < 0) return false;
    if (!is_worker && JS_PromiseState(ctx, main_module) == JS_PROMISE_REJECTED) return JS_Throw(ctx, JS_PromiseResult(ctx, main_module)), false;
    if (is_worker && !niso_quickjs_is_alive(ctx)) break;
    JSValue next = JS_Call(ctx, run_timer, JS_UNDEFINED, 0, NULL);
    if (JS_IsException(next)) niso_quickjs_report_exception(ctx), wait = 0;
    else JS_ToInt32(ctx, &wait, next);
  }
  return true;
}

static void run_worker(void* unused, JSContext* ctx, const char* path) {
  (void)unused;
  size_t length = 0;
  JSValue run_timer = add_globals(ctx, "");
  char* source = JS_IsException(run_timer) ? NULL : read_file(path, &length);
  niso_quickjs_start_worker(ctx, source, length, path);
  run_loop(ctx, run_timer, JS_UNDEFINED);
  free(source);
  JS_FreeValue(ctx, run_timer);
}

int main(int argc, char** argv) {
  if (argc != 2) return fputs("usage: tiny MODULE\n", stderr), 2;
  JSRuntime* runtime = JS_NewRuntime();
  JSContext* ctx = JS_NewContext(runtime);
  niso_quickjs_options options = NISO_QUICKJS_OPTIONS_DEFAULTS;
  options.run_worker = run_worker;

  const char* parent = getenv("NISO_PARENT_FD");
  JSValue run_timer = niso_quickjs_install(ctx, &options) < 0 ? JS_EXCEPTION : add_globals(ctx, parent ? parent : "");
  JSValue module = JS_IsException(run_timer) ? JS_EXCEPTION : compile_module(ctx, argv[1]);
  JSValue evaluation = JS_IsException(module) ? JS_EXCEPTION : JS_EvalFunction(ctx, module);
  bool succeeded = !JS_IsException(evaluation) && run_loop(ctx, run_timer, evaluation);
  if (!succeeded) {
    JSValue error = JS_GetException(ctx);
    print_to(stderr, ctx, error);
    JS_FreeValue(ctx, error);
  }
  JS_FreeValue(ctx, evaluation);
  JS_FreeValue(ctx, run_timer);
  JS_FreeContext(ctx);
  JS_FreeRuntime(runtime);
  return !succeeded;
}
