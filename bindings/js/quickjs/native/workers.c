// A worker's thread and runtime. https://html.spec.whatwg.org/multipage/workers.html#run-a-worker
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "glue.h"

enum { STACK_SIZE = 8 << 20, SECONDS_TO_END = 2 };

struct worker {
  worker* next;
  pthread_t thread;
  niso_quickjs_options options;
  uint64_t ticket;
  bool is_module, started, closed;
  atomic_bool terminated, ended;
  atomic_int references;    // the parent's and the thread's
  niso_dom* _Atomic dom;    // safe to wake even once it has been freed
  char url[];
};

bool worker_is_terminated(const worker* w) { return w && w->terminated; }
bool worker_is_closing(const worker* w) { return w && (w->closed || worker_is_terminated(w)); }
JSValue worker_ticket(JSContext* ctx, const worker* w) { return w ? JS_NewFloat64(ctx, (double)w->ticket) : JS_UNDEFINED; }

static void release(worker* w) {
  if (--w->references > 0) return;
  free((char*)w->options.origin);
  free(w);
}

static void terminate(worker* w) {
  w->terminated = true;
  if (w->dom) niso_dom_wake(w->dom);
}

// ---- On the worker's thread

static void finish_step(agent* self, const char* method, int count, JSValue* arguments) {
  if (JS_IsException(agent_invoke(self, method, count, arguments))) agent_report(self);
}

// Gives the parent its error event, and leaves the cause pending.
static int fail_to_load(agent* self) {
  JSValue cause = JS_GetException(self->ctx);
  self->self->closed = true;
  finish_step(self, "scriptFailed", 0, NULL);
  JS_Throw(self->ctx, cause);
  return -1;
}

int niso_quickjs_start_worker(JSContext* ctx, const char* source, size_t length, const char* filename) {
  agent* self = find_agent(ctx);
  if (!self || !self->self) {
    if (ctx) JS_ThrowTypeError(ctx, "niso_quickjs_start_worker was given a context that is not a worker's");
    return -1;
  }
  if (self->self->started) return 0;
  self->self->started = true;
  if (!filename) filename = self->self->url;
  if (!source) {
    if (!JS_HasException(ctx)) JS_ThrowReferenceError(ctx, "cannot read %s", filename);
    return fail_to_load(self);
  }
  int flags = JS_EVAL_FLAG_COMPILE_ONLY | (self->self->is_module ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL);
  JSValue script = JS_Eval(ctx, source, length, filename, flags);
  if (JS_IsException(script)) return fail_to_load(self);
  JSValue result = JS_EvalFunction(ctx, script), evaluation = self->self->is_module && !JS_IsException(result) ? result : JS_UNDEFINED;
  if (JS_IsException(result)) agent_report(self);
  finish_step(self, "scriptDone", 1, &evaluation);
  JS_FreeValue(ctx, result);
  return 0;
}

static char* read_file(const char* path, size_t* length) {
  char* text = NULL;
  FILE *file = fopen(path, "rbe"), *copy = file ? open_memstream(&text, length) : NULL;
  char buffer[4096];
  for (size_t count; copy && (count = fread(buffer, 1, sizeof buffer, file)) > 0;) fwrite(buffer, 1, count, copy);
  if (copy && (fclose(copy) != 0 || ferror(file))) free(text), text = NULL;
  if (file) fclose(file);
  return text;
}

static JSModuleDef* load_module(JSContext* ctx, const char* path, void* unused) {
  (void)unused;
  size_t length = 0;
  char* source = read_file(path, &length);
  JSValue module = source ? JS_Eval(ctx, source, length, path, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY)
                          : JS_ThrowReferenceError(ctx, "cannot read the module %s", path);
  free(source);
  JS_FreeValue(ctx, module);  // the context keeps it
  return JS_IsException(module) ? NULL : JS_VALUE_GET_PTR(module);
}

static void run_file(void* userdata, JSContext* ctx, const char* path) {
  (void)userdata;
  JS_SetModuleLoaderFunc(JS_GetRuntime(ctx), NULL, load_module, NULL);
  size_t length = 0;
  char* source = read_file(path, &length);
  if (niso_quickjs_start_worker(ctx, source, length, path) < 0) JS_FreeValue(ctx, JS_GetException(ctx));
  free(source);
  while (niso_quickjs_is_alive(ctx))
    if (niso_quickjs_run(ctx, -1) < 0) niso_quickjs_report_exception(ctx);
}

// A promise's executor swallows even an interruption, so a loop around one would go on. With no stack, it can call nothing.
static int is_interrupted(JSRuntime* runtime, void* w) {
  if (!worker_is_terminated(w)) return false;
  JS_SetMaxStackSize(runtime, 1);
  return true;
}

static void* run_thread(void* argument) {
  worker* w = argument;
  JSRuntime* runtime = JS_NewRuntime();
  JSContext* ctx = runtime ? JS_NewContext(runtime) : NULL;
  bool installed = ctx && agent_install(ctx, &w->options, w) == 0;
  if (installed) {
    w->dom = agent_of(ctx)->dom;
    JS_SetCanBlock(runtime, true);
    JS_SetInterruptHandler(runtime, is_interrupted, w);
    if (!worker_is_terminated(w)) (w->options.run_worker ? w->options.run_worker : run_file)(w->options.userdata, ctx, w->url);
    if (!w->started && !worker_is_terminated(w)) fail_to_load(agent_of(ctx));
  }
  if (ctx) JS_FreeContext(ctx);
  if (runtime) JS_FreeRuntime(runtime);
  niso_dom* spare;
  if (!installed && niso_dom_new(NULL, &spare) == NISO_OK) {  // or the parent would wait for this worker for ever
    niso_message_port_discard_ticket(spare, w->ticket);
    niso_dom_free(spare);
  }
  w->ended = true;
  release(w);
  return NULL;
}

static host_value close_worker(host_call* call) {
  if (call->agent->self) call->agent->self->closed = true;
  return host_nothing(call);
}

// ---- On its parent's

// start_worker(url, isModule, ticket)
static host_value start_worker(host_call* call) {
  agent* parent = call->agent;
  niso_string url = host_to_string(call, host_argument(call, 0));
  bool is_module = host_to_bool(call, host_argument(call, 1));
  uint64_t ticket = (uint64_t)host_to_number(call, host_argument(call, 2));
  if (!host_failed(call) && strlen(url.ptr) != url.len) host_throw(call, "SyntaxError", "new Worker: the URL has a NUL in it");
  if (host_failed(call)) return host_nothing(call);

  worker* w = malloc(sizeof *w + url.len + 1);
  pthread_attr_t attributes;
  int error = !w || pthread_attr_init(&attributes);
  if (!error) {
    *w = (worker){.next = parent->workers, .options = parent->options, .ticket = ticket, .is_module = is_module, .references = 2};
    w->options.wake = NULL;
    w->options.no_globals = false;
    w->options.origin = parent->options.origin ? strdup(parent->options.origin) : NULL;
    memcpy(w->url, url.ptr, url.len + 1);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if ((error = pthread_create(&w->thread, &attributes, run_thread, w))) free((char*)w->options.origin);
    pthread_attr_destroy(&attributes);
  }
  if (error) free(w), host_throw(call, "QuotaExceededError", "new Worker: the system refused another thread");
  else parent->workers = w;
  return host_nothing(call);
}

// terminate_worker(ticket)
static host_value terminate_worker(host_call* call) {
  uint64_t ticket = (uint64_t)host_to_number(call, host_argument(call, 0));
  for (worker* w = call->agent->workers; w; w = w->next)
    if (w->ticket == ticket) terminate(w);
  return host_nothing(call);
}

void join_ended_workers(agent* self) {
  for (worker** link = &self->workers; *link;) {
    worker* w = *link;
    if (!w->ended) {
      link = &w->next;
      continue;
    }
    *link = w->next;
    pthread_join(w->thread, NULL);
    finish_step(self, "workerEnded", 1, (JSValue[]){worker_ticket(self->ctx, w)});
    release(w);
  }
}

// Nothing interrupts a worker that is in Atomics.wait or in the embedder's own call, so that one is left behind.
void end_workers(agent* self) {
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += SECONDS_TO_END;
  for (worker* w = self->workers; w; w = w->next) terminate(w);
  niso_dom_close(self->dom);
  for (worker* w; (w = self->workers); release(w)) {
    self->workers = w->next;
    if (pthread_timedjoin_np(w->thread, NULL, &deadline) != 0) pthread_detach(w->thread);
  }
}

const glue_function worker_functions[] = {
    {"start_worker", start_worker}, {"terminate_worker", terminate_worker}, {"close_worker", close_worker}, {NULL, NULL},
};
