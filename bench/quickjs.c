// Workers in QuickJS, and what niso adds to a context. Run it from the repository's root.
//   quickjs-bench niso | os | start
#include <niso_quickjs.h>
#include <quickjs-libc.h>

#include "bench.h"

static void check(JSContext* ctx, bool succeeded) {
  if (!succeeded) js_std_dump_error(ctx), exit(1);
}

static JSValue evaluate(JSContext* ctx, const char* source, int flags) {
  JSValue result = JS_Eval(ctx, source, strlen(source), "bench/main", flags);
  check(ctx, !JS_IsException(result));
  return result;
}

static JSContext* new_context_with_os(JSRuntime* runtime) {
  JSContext* ctx = JS_NewContext(runtime);
  js_init_module_os(ctx, "os");
  return ctx;
}

static void measure_messaging(bool uses_niso) {
  JSRuntime* runtime = JS_NewRuntime();
  js_std_set_worker_new_context_func(new_context_with_os);
  js_std_init_handlers(runtime);
  JS_SetModuleLoaderFunc2(runtime, NULL, js_module_loader, NULL, NULL);
  JS_SetHostPromiseRejectionTracker(runtime, js_std_promise_rejection_tracker, NULL);
  JSContext* ctx = new_context_with_os(runtime);
  js_std_add_helpers(ctx, 0, NULL);
  if (uses_niso) check(ctx, niso_quickjs_install(ctx, NULL) == 0);
  JSValue evaluation = evaluate(ctx, "import './quickjs.js'", JS_EVAL_TYPE_MODULE);
  while (uses_niso && JS_PromiseState(ctx, evaluation) == JS_PROMISE_PENDING) check(ctx, niso_quickjs_run(ctx, -1) == 0);
  check(ctx, !JS_IsException(js_std_await(ctx, evaluation)));
}

static void measure_start(void) {
  double installs[ROUNDS], first_uses[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    JSRuntime* runtime = JS_NewRuntime();
    JSContext* ctx = JS_NewContext(runtime);
    double start = now();
    check(ctx, niso_quickjs_install(ctx, NULL) == 0);
    double installed = now();
    JS_FreeValue(ctx, evaluate(ctx, "new MessageChannel()", 0));
    installs[round] = (installed - start) / 1e3;
    first_uses[round] = (now() - installed) / 1e6;
    JS_FreeContext(ctx);
    JS_FreeRuntime(runtime);
  }
  printf("{\"install, µs\":%.1f,\"first use in a process, ms\":%.2f,\"first use in a later context, ms\":%.2f}\n",
         median_after_warm_up(installs), first_uses[0], median_after_warm_up(first_uses));
}

int main(int argc, char** argv) {
  MUST(argc == 2 && (!strcmp(argv[1], "niso") || !strcmp(argv[1], "os") || !strcmp(argv[1], "start")));
  if (!strcmp(argv[1], "start")) measure_start();
  else measure_messaging(!strcmp(argv[1], "niso"));
}
