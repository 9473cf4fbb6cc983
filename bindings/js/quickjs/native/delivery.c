// The common delivery, in C: a plain value with no ports, to a listener that is a function. It does what `invoke` in
// ../../src/events.js does for those, which takes an interpreter ten times as long.
//
// The event that it makes has only what `data` needs. The binding gets a record for it when a script asks for anything else.
#include "plain.h"

// The functions of quickDelivery in ../quick.js, and what the first of them says about a listener.
enum { DESCRIBE_LISTENER, RECORD_DELIVERY, RESUME_DELIVERY, REPORT_EXCEPTION, NOTE_TASK };
enum { FUNCTION, TARGET, OWNER, REALM, EVENT_PROTOTYPE, IS_TRUSTED, OBJECT_PROTOTYPE, ARRAY_PROTOTYPE, PAIR, LISTENER_PARTS };
_Static_assert(KEPT_LISTENER + LISTENER_PARTS == KEPT_COUNT, "the agent keeps each part");

typedef struct {
  const agent* agent;  // another context of the runtime has a binding of its own
  JSValue data, owner;
  JSValue record;  // undefined until it is needed
  double handle, time_stamp, task;
} quick_event;

static void mark_event(JSRuntime* runtime, JSValueConst object, JS_MarkFunc* mark) {
  const quick_event* event = opaque_of(object);
  if (event) JS_MarkValue(runtime, event->data, mark), JS_MarkValue(runtime, event->owner, mark), JS_MarkValue(runtime, event->record, mark);
}

static void free_event(JSRuntime* runtime, JSValueConst object) {
  quick_event* event = opaque_of(object);
  if (event) JS_FreeValueRT(runtime, event->data), JS_FreeValueRT(runtime, event->owner), JS_FreeValueRT(runtime, event->record);
  js_free_rt(runtime, event);
}

const JSClassDef event_class = {.class_name = "MessageEvent", .finalizer = free_event, .gc_mark = mark_event};

static host_value call_js(host_call* call, size_t function, int count, JSValue* arguments) {
  host_value callee = host_element(call, call->agent->kept[KEPT_DELIVERY], function);
  return call->failed ? JS_UNDEFINED : call_keep(call, JS_Call(call->agent->ctx, callee, JS_UNDEFINED, count, arguments));
}

// Follows each run, so that the target can be collected.
void forget_listener(agent* self) {
  self->listener_id = 0;
  for (size_t i = 0; i < LISTENER_PARTS; i++) agent_keep(self, KEPT_LISTENER + i, JS_UNDEFINED);
}

// Returns NULL if only JS can call it. The answer is kept until a script does something that may change it.
static const JSValue* describe_listener(host_call* call, JSValue id) {
  agent* self = call->agent;
  double number = host_to_number(call, id);
  if (self->listener_id != number) {
    host_value parts = call_js(call, DESCRIBE_LISTENER, 1, &id);
    for (size_t i = 0; i < LISTENER_PARTS; i++)
      agent_keep(self, KEPT_LISTENER + i, JS_IsObject(parts) ? JS_DupValue(self->ctx, host_element(call, parts, i)) : JS_UNDEFINED);
    self->listener_id = call->failed ? 0 : number;
  }
  return !call->failed && JS_IsObject(self->kept[KEPT_LISTENER]) ? &self->kept[KEPT_LISTENER] : NULL;
}

// Makes KEPT_EVENT for the message in the inbox, unless that is not plain.
static bool make_event(host_call* call, const JSValue* listener) {
  agent* self = call->agent;
  JSContext* ctx = self->ctx;
  glue_shared* shared = self->shared;
  double* numbers = shared->numbers;
  JSValue data;
  niso_bytes bytes = {shared->inbox, (size_t)numbers[GLUE_LENGTH]};
  if (!plain_read(self, bytes, listener[OBJECT_PROTOTYPE], listener[ARRAY_PROTOTYPE], &data)) return false;
  call_keep(call, data);
  JSValue object = call_keep(call, JS_NewObjectProtoClass(ctx, listener[EVENT_PROTOTYPE], self->classes.event));
  quick_event* event = call->failed ? NULL : js_malloc(ctx, sizeof *event);
  if ((call->failed = !event)) return false;
  *event = (quick_event){self, JS_DupValue(ctx, data), JS_DupValue(ctx, listener[OWNER]), JS_UNDEFINED, numbers[GLUE_EVENT], numbers[GLUE_TIME_STAMP], numbers[GLUE_TASKS_DONE]};
  JS_SetOpaque(object, event);
  call->failed = JS_DefinePropertyGetSet(ctx, object, self->is_trusted, JS_DupValue(ctx, listener[IS_TRUSTED]), JS_UNDEFINED, JS_PROP_ENUMERABLE) < 0;
  numbers[GLUE_IS_POSTPONED] = 0;
  agent_keep(self, KEPT_EVENT, JS_DupValue(ctx, object));
  if (JS_IsObject(listener[PAIR])) call_js(call, NOTE_TASK, 1, (JSValue[]){listener[PAIR]});
  return !call->failed;
}

// A message's event cannot be cancelled, so what a handler returns has no effect.
static void call_listener(host_call* call, const JSValue* listener) {
  agent* self = call->agent;
  JSContext* ctx = self->ctx;
  double* is_between_scripts = &((glue_shared*)self->shared)->numbers[GLUE_IS_BETWEEN_SCRIPTS];
  JSValue parts[REALM + 1];  // the listener may have others described
  for (size_t i = 0; i <= REALM; i++) parts[i] = call_keep(call, JS_DupValue(ctx, listener[i]));
  JSValue event = self->kept[KEPT_EVENT];
  if (call->failed) return;
  JS_SetProperty(ctx, parts[REALM], self->current_event, JS_DupValue(ctx, event));
  *is_between_scripts = false;
  JSValue result = JS_Call(ctx, parts[FUNCTION], parts[TARGET], 1, &event);
  if (JS_IsException(result)) {
    JSValue error = call_keep(call, JS_GetException(ctx));
    if (!worker_is_terminated(self->self)) call_js(call, REPORT_EXCEPTION, 3, (JSValue[]){parts[OWNER], parts[FUNCTION], error});
  }
  JS_FreeValue(ctx, result);
  if (!call->failed) run_jobs(self);
  *is_between_scripts = true;
  JS_SetProperty(ctx, parts[REALM], self->current_event, JS_UNDEFINED);
}

// Returns false if the JS has to make the call. The arguments are the listener's id and the event's handle.
bool deliver_quickly(host_call* call, host_value* arguments) {
  agent* self = call->agent;
  const double* numbers = ((glue_shared*)self->shared)->numbers;
  double handle = host_to_number(call, arguments[1]);
  const quick_event* made = JS_GetOpaque(self->kept[KEPT_EVENT], self->classes.event);
  bool is_made = made && made->handle == handle;
  bool is_bare = numbers[GLUE_IS_POSTPONED] && numbers[GLUE_EVENT] == handle && numbers[GLUE_PORT_COUNT] + numbers[GLUE_ATTACHMENT_COUNT] == 0;
  const JSValue* listener = is_made || is_bare ? describe_listener(call, arguments[0]) : NULL;
  if (listener && (is_made || make_event(call, listener))) return call_listener(call, listener), true;
  if (is_made) call_js(call, RESUME_DELIVERY, 1, &self->kept[KEPT_EVENT]);
  return call->failed;
}

// record_of_event(object) returns undefined for any other object.
static host_value record_of_event(host_call* call) {
  JSContext* ctx = call->agent->ctx;
  quick_event* event = JS_GetOpaque(host_argument(call, 0), call->agent->classes.event);
  if (!event || event->agent != call->agent) return host_nothing(call);
  if (JS_IsUndefined(event->record)) {
    JSValue arguments[] = {
        event->owner, host_argument(call, 0), event->data, new_number(ctx, event->handle), new_number(ctx, event->time_stamp), new_number(ctx, event->task),
    };
    event->record = JS_DupValue(ctx, call_js(call, RECORD_DELIVERY, sizeof arguments / sizeof *arguments, arguments));
  }
  return event->record;
}

// The record has the data once there is one, since initMessageEvent may replace that.
static JSValue get_data(JSContext* ctx, JSValueConst object, int count, JSValueConst* arguments, int class_id, JSValue* general_getter) {
  const quick_event* event = JS_GetOpaque(object, (JSClassID)class_id);
  return event && JS_IsUndefined(event->record) ? JS_DupValue(ctx, event->data) : JS_Call(ctx, *general_getter, object, count, arguments);
}

// quick_getter(generalGetter)
static host_value quick_getter(host_call* call) {
  return call_keep(call, JS_NewCFunctionData(call->agent->ctx, get_data, 0, (int)call->agent->classes.event, 1, (JSValue[]){host_argument(call, 0)}));
}

const glue_function delivery_functions[] = {{"record_of_event", record_of_event}, {"quick_getter", quick_getter}, {NULL, NULL}};
