// QuickJS's side of glue.h, and what the files of this host share.
#pragma once
#include <niso_quickjs.h>
#include <stdatomic.h>

#include "engines.h"

typedef JSValue host_value;
typedef struct attachment attachment;
typedef niso_quickjs_worker worker;

// The ids of niso's classes in one runtime.
typedef struct {
  JSClassID agent, hold, event;
} class_ids;

// What the binding's JS hands over when it connects, in the order of index.js, and then the agent's other values.
enum {
  KEPT_CALLBACKS,
  KEPT_SHARED,
  KEPT_CONTROL,
  KEPT_DELIVERY,
  KEPT_FOR_CODEC,
  KEPT_FROM_JS,
  KEPT_ACCESSORS = KEPT_FROM_JS,  // those of globals.c by name
  KEPT_POSTPONED,                 // an error that could not be reported yet, if has_postponed
  KEPT_OS_MODULE,                 // its exports, while js_std_loop runs this context; see std_loop.c
  KEPT_EVENT,                     // the one that delivery.c has made for the present task
  KEPT_LISTENER,                  // the first of what delivery.c knows about a listener
  KEPT_COUNT = KEPT_LISTENER + 9,
};

// One context's connection to niso. It lives in an object that the context holds.
typedef struct agent {
  JSContext* ctx;
  niso_dom* dom;  // NULL until the context first uses niso
  niso_quickjs_options options;
  class_ids classes;
  JSClassID object_class, array_class;
  JSAtom is_trusted, current_event;  // with which delivery.c names properties
  JSValue kept[KEPT_COUNT];          // undefined until it is set
  double listener_id;                // of KEPT_LISTENER, or 0
  void* shared;
  niso_handle scope;   // the global's, if that is a window or a worker
  worker* self;        // NULL unless this is a worker's context
  worker* workers;     // those that it has started, and that have not ended
  attachment* unsent;  // a script that is terminated while it posts leaves these
  size_t foreign_bytes;  // of niso's memory, that buffers have been made over since niso last ran the collector
  size_t heap_bytes;     // that the runtime had in use after that
  bool held, running, has_errors, has_postponed, loading, closed;
  bool is_watched, has_turn, is_leaving;  // see std_loop.c
  bool ended;                 // JS is not to be called again
} agent;

typedef struct owned owned;

struct host_call {
  agent* agent;
  JSValueConst* arguments;
  size_t argument_count;
  bool failed;
  JSValue lent;
  JSValue values[8];  // freed when the call ends, like those in `more`
  size_t value_count;
  owned* more;
};

// A call into niso, during which it may call back.
typedef struct frame {
  struct host_call call, callback;
  struct frame* outer;
} frame;

// calls.c
void call_begin(struct host_call* call, agent* self);
void call_end(struct host_call* call);
void frame_enter(frame* current, agent* self);
void frame_leave(frame* current);
JSValue new_native_object(JSContext* ctx, JSValueConst holder);

// values.c
host_value call_keep(struct host_call* call, JSValue value);  // notes a failure, and frees the value when the call ends
void call_free_values(struct host_call* call);
niso_bytes call_to_cesu8(struct host_call* call, host_value text);

// classes.c
bool find_classes(JSRuntime* runtime, class_ids* out);
bool define_classes(JSRuntime* runtime, class_ids* out);
extern const JSClassDef agent_class, hold_class, event_class;

// options.c
int read_options(JSContext* ctx, const niso_quickjs_options* given, niso_quickjs_options* out);  // out borrows the strings
bool copy_options(const niso_quickjs_options* from, niso_quickjs_options* to);
void free_options(niso_quickjs_options* options);

// agent.c
agent* find_agent(JSContext* ctx);  // NULL if niso is not installed
agent* agent_of(JSContext* ctx);    // the same, with an exception
JSValue agent_holder(agent* self);
void agent_keep(agent* self, size_t index, JSValue value);
agent* agent_install(JSContext* ctx, const niso_quickjs_options* options);
int32_t agent_open_dom(agent* self);  // as host_open_dom
void agent_report(agent* self);
void agent_report_postponed(agent* self);
int throw_last_error(JSContext* ctx);

// binding.c
int agent_load(agent* self);
JSValue agent_invoke(agent* self, const char* method, int count, JSValue* arguments);  // one of control.js
void agent_invoke_or_report(agent* self, const char* method, int count, JSValue* arguments);
void set_setting(struct host_call* call, JSValueConst settings, const char* name, JSValue value);

// globals.c
int check_globals(JSContext* ctx, const char* names);
int define_lazy_globals(agent* self);

// loop.c
void run_jobs(agent* self);
bool after_task(void* userdata, niso_dom* dom);

// std_loop.c
void ask_for_turn(agent* self);
void leave_std_loop(agent* self);
void notice_closing(agent* self);

// delivery.c
bool deliver_quickly(struct host_call* call, host_value* arguments);
void forget_listener(agent* self);

// workers.c
bool worker_is_terminated(const worker* w);  // false for NULL
bool worker_is_closing(const worker* w);
void join_ended_workers(agent* self);
void end_workers(agent* self);

// worker_context.c
void describe_worker(struct host_call* call, JSValueConst settings);
void fail_unless_started(agent* self);
void detach_worker(worker* w);

// loader.c
JSValue load_source(agent* self, const char* url);

// memory.c
void drop_unsent_attachments(agent* self);

// blocks.c
void share_memory_in(JSRuntime* runtime);
void retain_block(void* opaque, void* bytes);
void release_block(void* opaque, void* bytes);
host_value buffer_over(struct host_call* call, uint8_t* bytes, size_t length);  // a SharedArrayBuffer over a block
host_value adopt_shared_buffer(struct host_call* call, niso_attachment hold, const niso_attachment_info* info);  // as host_adopt
