// A worker on its own thread: attaching a context, and running the script. https://html.spec.whatwg.org/multipage/workers.html#run-a-worker
#include <string.h>

#include "worker.h"

void describe_worker(host_call* call, JSValueConst settings) {
  JSContext* ctx = call->agent->ctx;
  const worker* w = call->agent->self;
  set_setting(call, settings, "ticket", new_number(ctx, (double)w->ticket));
  set_setting(call, settings, "url", JS_NewString(ctx, w->url));
  set_setting(call, settings, "isModule", JS_NewBool(ctx, w->is_module));
}

// A promise's executor swallows even an interruption, so a loop around one would go on. With no stack, it can call nothing.
static bool interrupt_if_terminated(worker* w) {
  if (!worker_is_terminated(w) || (w->agent && w->agent->is_leaving)) return false;
  if (w->agent) leave_std_loop(w->agent);
  JS_SetMaxStackSize(w->runtime, 1);
  return true;
}

static int is_interrupted(interrupted unused, void* w) { return (void)unused, interrupt_if_terminated(w); }

bool niso_quickjs_should_interrupt(JSContext* ctx) {
  agent* self = find_agent(ctx);
  return self && interrupt_if_terminated(self->self);
}

int niso_quickjs_attach_worker(JSContext* ctx, niso_quickjs_worker* w, const niso_quickjs_options* given) {
  niso_quickjs_options options;
  if (!ctx) return -1;
  if (!w || w->runtime) return JS_ThrowTypeError(ctx, "the worker is NULL, or has been given a context already"), -1;
  if (read_options(ctx, given ? given : &w->options, &options) < 0) return -1;
  options.no_globals = options.is_window = false;
  if (!options.origin) options.origin = w->options.origin;
  agent* self = agent_install(ctx, &options);
  if (!self) return -1;
  self->self = w, w->agent = self, w->runtime = JS_GetRuntime(ctx), w->users++;
  if (agent_load(self) < 0) return w->closed = true, -1;
  w->attached = true;
  w->dom = self->dom;
  JS_SetCanBlock(w->runtime, true);
  JS_SetInterruptHandler(w->runtime, is_interrupted, w);
  return 0;
}

static void fail_scope(niso_dom* dom, niso_handle scope, const char* cause) {
  niso_dedicated_worker_global_scope_fail_with(dom, scope, cause, strlen(cause));
}

void fail_unless_started(agent* self) {
  const worker* w = self->self;
  if (w->attached && !w->started && !worker_is_terminated(w)) fail_scope(self->dom, self->scope, "The embedder did not run the worker's script");
}

// A parent tells the core first, and this host afterwards. If a run in between has closed the dom, nothing can wake the worker again.
void notice_closing(agent* self) {
  bool is_closing;
  if (niso_dedicated_worker_global_scope_get_closing(self->dom, self->scope, &is_closing) == NISO_OK && is_closing) self->self->closed = true;
}

void detach_worker(worker* w) {
  if (w->attached) JS_SetInterruptHandler(w->runtime, NULL, NULL);
  w->agent = NULL;
  leave_worker(w);
}

void niso_quickjs_release_worker(niso_quickjs_worker* w) {
  if (!w) return;
  niso_dom* spare;
  niso_handle scope;
  if (!w->attached && niso_dom_new(NULL, &spare) == NISO_OK) {  // or the parent would wait for this worker for ever
    if (niso_dedicated_worker_global_scope_attach(spare, w->ticket, &scope) == NISO_OK) fail_scope(spare, scope, "The worker was given no context");
    niso_dom_free(spare);
  }
  leave_worker(w);
}

// Gives the parent its error event, and leaves the cause pending.
static int fail_to_load(agent* self) {
  JSValue cause = JS_GetException(self->ctx);
  self->self->closed = true;
  agent_invoke_or_report(self, "scriptFailed", 1, &cause);
  JS_Throw(self->ctx, cause);
  return -1;
}

static agent* worker_agent_of(JSContext* ctx, const char* function) {
  agent* self = find_agent(ctx);
  if (self && self->self && self->self->attached) return self;
  if (ctx) JS_ThrowTypeError(ctx, "%s was given a context that is not a worker's", function);
  return NULL;
}

int niso_quickjs_start_worker(JSContext* ctx, const char* source, size_t length, const char* filename) {
  agent* self = worker_agent_of(ctx, __func__);
  if (!self) return -1;
  if (self->self->started) return 0;
  self->self->started = true;
  if (!filename) filename = self->self->url;
  if (!source) {
    if (!JS_HasException(ctx)) JS_ThrowReferenceError(ctx, "cannot read %s", filename);
    return fail_to_load(self);
  }
  int flags = JS_EVAL_FLAG_COMPILE_ONLY | (self->self->is_module ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL);
  JSValue url = JS_NewString(ctx, filename);
  JSValue script = JS_IsException(url) || JS_IsException(agent_invoke(self, "scriptBegins", 1, &url)) ? JS_EXCEPTION : JS_Eval(ctx, source, length, filename, flags);
  JS_FreeValue(ctx, url);
  if (JS_IsException(script)) return fail_to_load(self);
  JSValue result = JS_EvalFunction(ctx, script), evaluation = self->self->is_module && !JS_IsException(result) ? result : JS_UNDEFINED;
  if (JS_IsException(result)) agent_report(self);
  agent_invoke_or_report(self, "scriptDone", 1, &evaluation);
  JS_FreeValue(ctx, result);
  return 0;
}

int niso_quickjs_run_worker(JSContext* ctx) {
  agent* self = worker_agent_of(ctx, __func__);
  if (!self) return -1;
  if (!self->self->started) {
    size_t length = 0;
    JSValue text = load_source(self, self->self->url);
    const char* source = JS_IsException(text) ? NULL : JS_ToCStringLen(ctx, &length, text);
    int status = niso_quickjs_start_worker(ctx, source, length, NULL);
    JS_FreeCString(ctx, source);
    JS_FreeValue(ctx, text);
    if (status < 0) return -1;
  }
  while (niso_quickjs_is_alive(ctx))
    if (niso_quickjs_run(ctx, -1) < 0) niso_quickjs_report_exception(ctx);
  return 0;
}

void* run_worker_thread(void* argument) {
  worker* w = argument;
  JSRuntime* runtime = JS_NewRuntime();
  JSContext* ctx = runtime ? JS_NewContext(runtime) : NULL;
  if (ctx && niso_quickjs_attach_worker(ctx, w, NULL) == 0 && !worker_is_terminated(w)) {
    if (w->options.load_script || !w->options.run_worker) niso_quickjs_use_module_loader(ctx);
    if (w->options.run_worker) w->options.run_worker(w->options.userdata, ctx, w->url);
    else niso_quickjs_run_worker(ctx);
  }
  if (ctx) JS_FreeContext(ctx);
  if (runtime) JS_FreeRuntime(runtime);
  niso_quickjs_release_worker(w);
  return NULL;
}
