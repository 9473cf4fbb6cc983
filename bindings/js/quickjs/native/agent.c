// Installing niso in a context, and freeing what that has made with the context.
#include <stdlib.h>

#include "glue.h"

static void mark_agent(JSRuntime* runtime, JSValueConst holder, JS_MarkFunc* mark) {
  agent* self = opaque_of(holder);
  for (int i = 0; self && i < KEPT_COUNT; i++) JS_MarkValue(runtime, self->kept[i], mark);
}

static void free_agent(JSRuntime* runtime, JSValueConst holder) {
  agent* self = opaque_of(holder);
  if (!self) return;
  self->ended = true;
  frame current;  // so that the last drops do not reach another context, whose call set off the collector
  frame_enter(&current, self);
  if (self->self) fail_unless_started(self);
  end_workers(self);
  if (self->dom) niso_dom_free(self->dom);
  frame_leave(&current);
  drop_unsent_attachments(self);
  for (int i = 0; i < KEPT_COUNT; i++) JS_FreeValueRT(runtime, self->kept[i]);
  JS_FreeAtomRT(runtime, self->is_trusted);
  JS_FreeAtomRT(runtime, self->current_event);
  if (self->self) detach_worker(self->self);
  free_options(&self->options);
  free(self);
}

// The holder of an agent is kept as this class's prototype, which is a slot of the context that the collector knows.
const JSClassDef agent_class = {.class_name = "niso", .finalizer = free_agent, .gc_mark = mark_agent};

JSValue agent_holder(agent* self) { return JS_GetClassProto(self->ctx, self->classes.agent); }

agent* find_agent(JSContext* ctx) {
  class_ids classes;
  if (!ctx || !find_classes(JS_GetRuntime(ctx), &classes)) return NULL;
  JSValue holder = JS_GetClassProto(ctx, classes.agent);
  agent* self = JS_GetOpaque(holder, classes.agent);
  JS_FreeValue(ctx, holder);
  return self;
}

agent* agent_of(JSContext* ctx) {
  agent* self = find_agent(ctx);
  if (!self && ctx) JS_ThrowTypeError(ctx, "niso is not installed in this context");
  return self;
}

void agent_keep(agent* self, size_t index, JSValue value) {
  JSValue replaced = self->kept[index];
  self->kept[index] = value;
  JS_FreeValue(self->ctx, replaced);
}

int throw_last_error(JSContext* ctx) {
  JS_ThrowInternalError(ctx, "%s", niso_last_error());
  return -1;
}

// It fails if the engine is still out of memory or stack, or is being interrupted.
static bool try_to_report(agent* self, JSValue error) {
  if (worker_is_terminated(self->self) || !JS_IsException(agent_invoke(self, "report", 1, &error))) return true;
  drop_exception(self->ctx);
  return false;
}

// Where a stack overflows there may be no room to report that, so the first such error waits for a run.
void agent_report(agent* self) {
  JSValue error = JS_GetException(self->ctx);
  bool is_reported = try_to_report(self, error);
  if (!is_reported && !self->has_postponed) self->has_postponed = true, agent_keep(self, KEPT_POSTPONED, error);
  else JS_FreeValue(self->ctx, error);
}

void agent_report_postponed(agent* self) {
  if (!self->has_postponed) return;
  JSValue error = self->kept[KEPT_POSTPONED];
  self->has_postponed = false;
  self->kept[KEPT_POSTPONED] = JS_UNDEFINED;
  try_to_report(self, error);
  JS_FreeValue(self->ctx, error);
}

static void wake(void* userdata) {
  const niso_quickjs_options* options = &((agent*)userdata)->options;
  options->wake(options->userdata);
}

int32_t agent_open_dom(agent* self) {
  if (self->dom || self->ended) return NISO_OK;
  niso_dom_options options = glue_dom_options();
  options.userdata = self;
  options.wake = self->options.wake ? wake : NULL;
  options.after_task = after_task;
  options.no_spin = self->options.no_spin;
  int32_t status = niso_dom_new(&options, &self->dom);
  return status == NISO_OK && self->closed ? niso_dom_close(self->dom) : status;
}

int32_t host_open_dom(host_call* call) { return agent_open_dom(call->agent); }

// QuickJS does not publish the numbers of its own classes.
static JSClassID class_of_sample(JSContext* ctx, JSValue sample) {
  JSClassID id = JS_GetClassID(sample);
  JS_FreeValue(ctx, sample);
  return id;
}

static agent* new_agent(JSContext* ctx, const niso_quickjs_options* options) {
  class_ids classes;
  JSValue holder = define_classes(JS_GetRuntime(ctx), &classes) ? JS_NewObjectProtoClass(ctx, JS_NULL, classes.agent) : JS_EXCEPTION;
  agent* self = JS_IsException(holder) ? NULL : malloc(sizeof *self);
  if (!self) return JS_FreeValue(ctx, holder), NULL;
  *self = (agent){.ctx = ctx, .classes = classes, .is_trusted = JS_NewAtom(ctx, "isTrusted"), .current_event = JS_NewAtom(ctx, "currentEvent")};
  self->object_class = class_of_sample(ctx, JS_NewObject(ctx));
  self->array_class = class_of_sample(ctx, JS_NewArray(ctx));
  for (int i = 0; i < KEPT_COUNT; i++) self->kept[i] = JS_UNDEFINED;
  JS_SetOpaque(holder, self);
  bool is_whole = copy_options(options, &self->options) && self->is_trusted && self->current_event && self->object_class && self->array_class;
  if (!is_whole) return JS_FreeValue(ctx, holder), NULL;
  JS_SetClassProto(ctx, classes.agent, holder);
  return self;
}

static int delete_global(JSContext* ctx, const char* name) {
  JSValue global = JS_GetGlobalObject(ctx);
  JSAtom atom = JS_NewAtom(ctx, name);
  int status = atom == JS_ATOM_NULL ? -1 : JS_DeleteProperty(ctx, global, atom, JS_PROP_THROW);
  JS_FreeAtom(ctx, atom);
  JS_FreeValue(ctx, global);
  return status;
}

static void track_rejection(JSContext* ctx, JSValueConst promise, JSValueConst reason, engine_bool is_handled, void* unused) {
  (void)unused;
  niso_quickjs_track_rejection(ctx, promise, reason, is_handled);
}

agent* agent_install(JSContext* ctx, const niso_quickjs_options* options) {
  if (find_agent(ctx)) return JS_ThrowTypeError(ctx, "niso is installed in this context already"), NULL;
  if (options->no_shared_memory && delete_global(ctx, "SharedArrayBuffer") < 0) return NULL;
  agent* self = new_agent(ctx, options);
  if (!self) return JS_ThrowOutOfMemory(ctx), NULL;
  if (!options->no_shared_memory) share_memory_in(JS_GetRuntime(ctx));
  if (options->track_rejections) JS_SetHostPromiseRejectionTracker(JS_GetRuntime(ctx), track_rejection, NULL);
  return self;
}

int niso_quickjs_install(JSContext* ctx, const niso_quickjs_options* given) {
  niso_quickjs_options options;
  agent* self = ctx && read_options(ctx, given, &options) == 0 ? agent_install(ctx, &options) : NULL;
  if (!self) return -1;
  if (options.is_window) return agent_load(self);
  return options.no_globals ? 0 : define_lazy_globals(self);
}

JSValue niso_quickjs_module(JSContext* ctx) {
  agent* self = agent_of(ctx);
  return self ? agent_invoke(self, "module", 0, NULL) : JS_EXCEPTION;
}

int niso_quickjs_mark_uncloneable(JSContext* ctx, JSValueConst constructor) {
  agent* self = JS_IsException(constructor) ? NULL : agent_of(ctx);
  return self && !JS_IsException(agent_invoke(self, "markClassUncloneable", 1, &constructor)) ? 0 : -1;
}

JSValue niso_quickjs_import_port(JSContext* ctx, uint64_t ticket) {
  agent* self = agent_of(ctx);
  return self ? agent_invoke(self, "importPort", 1, (JSValue[]){new_number(ctx, (double)ticket)}) : JS_EXCEPTION;
}

int niso_quickjs_export_port(JSContext* ctx, JSValueConst port, uint64_t* ticket) {
  agent* self = JS_IsException(port) ? NULL : agent_of(ctx);
  if (self && !ticket) return JS_ThrowTypeError(ctx, "ticket is NULL"), -1;
  JSValue number = self ? agent_invoke(self, "exportPort", 1, &port) : JS_EXCEPTION;
  return JS_IsException(number) ? -1 : JS_ToIndex(ctx, ticket, number);
}

void niso_quickjs_close(JSContext* ctx) {
  agent* self = find_agent(ctx);
  if (!self) return;
  if (JS_IsObject(self->kept[KEPT_CONTROL]) && JS_IsException(agent_invoke(self, "close", 0, NULL))) drop_exception(ctx);
  frame current;
  frame_enter(&current, self);
  end_workers(self);
  frame_leave(&current);
  if (self->dom) niso_message_port_flush(self->dom, NISO_DEFAULT_FLUSH_TIMEOUT_MS);
}
