// The page host on QuickJS: a thread's runtime and its event loop.
//   wpt-quickjs BUNDLE JOB
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host.h"

static char* bundle;

void die(const char* what) {
  perror(what);
  _Exit(1);
}

void define_function(JSContext* ctx, JSValueConst holder, const char* name, JSCFunction* function, int length) {
  JS_SetPropertyStr(ctx, holder, name, JS_NewCFunction(ctx, function, name, length));
}

JSValue call_hook(thread* t, const char* name, int count, JSValue* arguments) {
  JSValue hook = JS_GetPropertyStr(t->ctx, t->hooks, name);
  JSValue result = JS_Call(t->ctx, hook, JS_UNDEFINED, count, arguments);
  JS_FreeValue(t->ctx, hook);
  return result;
}

// The host catches what pages throw. Any other exception is an interrupt, or else a crash.
static void fail(thread* t) {
  JSValue error = JS_GetException(t->ctx);
  if (t->stopping) {
    JS_FreeValue(t->ctx, error);
    return;
  }
  const char *text = JS_ToCString(t->ctx, error), *stack = JS_ToCString(t->ctx, JS_GetPropertyStr(t->ctx, error, "stack"));
  fprintf(stderr, "%s\n%s\n", text ? text : "(unprintable)", stack ? stack : "");
  _Exit(1);
}

static int32_t to_int(thread* t, JSValue result) {
  int32_t number = 0;
  if (JS_IsException(result) || JS_ToInt32(t->ctx, &number, result) < 0) fail(t);
  JS_FreeValue(t->ctx, result);
  return number;
}

static void run_microtasks(thread* t) {
  JSContext* failed;
  do {
    for (int status; !t->stopping && (status = JS_ExecutePendingJob(JS_GetRuntime(t->ctx), &failed)) != 0;)
      if (status < 0) fail(t);
  } while (!t->stopping && to_int(t, call_hook(t, "afterMicrotasks", 0, NULL)));
}

static void sleep_for(thread* t, int32_t milliseconds) {
  struct pollfd fds[] = {{.fd = t->alarm[0], .events = POLLIN}, {.fd = niso_quickjs_fd(t->ctx), .events = POLLIN}};
  if (fds[1].fd < 0) fail(t);
  if (milliseconds == 0 || niso_quickjs_spin(t->ctx)) return;
  if (poll(fds, 2, milliseconds) < 0 && errno != EINTR) die("poll");
  if (fds[0].revents && read(t->alarm[0], (char[64]){0}, 64) < 0) die("read");
}

// niso's tasks take turns with the host's.
static void run_loop(thread* t) {
  for (run_microtasks(t); !t->stopping; run_microtasks(t)) {
    if (niso_quickjs_run(t->ctx, 0) < 0) fail(t);
    run_microtasks(t);
    for (thread* child; !t->stopping && (child = next_ended_child(t));) to_int(t, call_hook(t, "threadEnded", 1, (JSValue[]){JS_NewInt32(t->ctx, child->id)}));
    if (!t->stopping) sleep_for(t, to_int(t, call_hook(t, "runTask", 0, NULL)));
  }
}

static int is_interrupted(interrupted unused UNUSED, void* t) { return ((thread*)t)->stopping; }

static void track_rejection(JSContext* ctx, JSValueConst promise, JSValueConst reason, engine_bool is_handled, void* t) {
  to_int(t, call_hook(t, "trackRejection", 3, (JSValue[]){promise, reason, JS_NewBool(ctx, is_handled)}));
}

static void load_bundle(thread* t) {
  JSContext* ctx = t->ctx;
  JSValue global = JS_GetGlobalObject(ctx), native = JS_NewObject(ctx), niso = niso_quickjs_module(ctx);
  if (JS_IsException(niso)) fail(t);
  t->hooks = JS_NewObject(ctx);
  JS_SetPropertyStr(ctx, native, "niso", niso);
  JS_SetPropertyStr(ctx, native, "hooks", JS_DupValue(ctx, t->hooks));
  JS_SetPropertyStr(ctx, native, "job", JS_NewString(ctx, t->job));
  JS_SetPropertyStr(ctx, native, "isWorker", JS_NewBool(ctx, t->parent != NULL));
  define_realm_functions(ctx, native);
  define_system_functions(ctx, native);
  define_thread_functions(ctx, native);
  JS_SetPropertyStr(ctx, global, "native", native);
  JS_FreeValue(ctx, global);
  to_int(t, JS_Eval(ctx, bundle, strlen(bundle), "page-host.js", JS_EVAL_FLAG_STRICT));
}

void run_thread(thread* t) {
  JSRuntime* runtime = JS_NewRuntime();
  if (!runtime || !(t->ctx = JS_NewContext(runtime))) die("a new runtime");
  JS_SetRuntimeOpaque(runtime, t);
  JS_SetCanBlock(runtime, t->parent != NULL);
  JS_SetHostPromiseRejectionTracker(runtime, track_rejection, t);
  niso_quickjs_options options = NISO_QUICKJS_OPTIONS_DEFAULTS;
  options.no_globals = true;
  if (niso_quickjs_install(t->ctx, &options) < 0) fail(t);
  load_bundle(t);
  JS_SetInterruptHandler(runtime, is_interrupted, t);
  run_loop(t);

  stop_children(t);
  free_realms(t);
  JS_FreeValue(t->ctx, t->hooks);
  JS_FreeContext(t->ctx);
  JS_FreeRuntime(runtime);
  if (t->calls) fclose(t->calls), fclose(t->answers);
}

int main(int argc, char** argv) {
  if (argc != 3) return fputs("usage: wpt-quickjs BUNDLE JOB\n", stderr), 2;
  FILE* file = fopen(argv[1], "re");
  if (!file || getdelim(&bundle, &(size_t){0}, '\0', file) < 0) die(argv[1]);
  fclose(file);
  run_thread(new_thread(NULL, argv[2]));
}
