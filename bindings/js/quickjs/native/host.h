// QuickJS's side of glue.h, and what the files of this host share.
#pragma once
#include <niso_quickjs.h>
#include <stdatomic.h>

typedef JSValue host_value;
typedef struct attachment attachment;
typedef struct worker worker;

// What the binding's JS hands over when it connects, in the order of index.js.
enum { KEPT_CALLBACKS, KEPT_SHARED, KEPT_MODULE, KEPT_CONTROL, KEPT_COUNT };

// One context's connection to niso. It lives in an object that the context holds.
typedef struct agent {
  JSContext* ctx;
  niso_dom* dom;
  niso_quickjs_options options;
  JSValue kept[KEPT_COUNT];  // undefined until the binding is loaded
  JSValue accessors;         // those of globals.c by name, or undefined if there are none
  void* shared;
  worker* self;     // NULL unless this is a worker's context
  worker* workers;  // those that it has started, and not yet joined
  attachment* unsent;  // a script that is terminated while it posts leaves these
  bool held, running, has_errors, loading;
  bool ended;  // JS is not to be called again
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

// agent.c
extern JSClassID agent_class;
agent* find_agent(JSContext* ctx);  // NULL if niso is not installed
agent* agent_of(JSContext* ctx);    // the same, with an exception
int agent_install(JSContext* ctx, const niso_quickjs_options* options, worker* self);
int agent_load(agent* self);
JSValue agent_invoke(agent* self, const char* method, int count, JSValue* arguments);  // one of index.js's control
void agent_report(agent* self);
int throw_last_error(JSContext* ctx);

// globals.c
int define_lazy_globals(agent* self, JSValueConst holder);

// loop.c
bool after_task(void* userdata, niso_dom* dom);

// workers.c
bool worker_is_terminated(const worker* w);  // false for NULL
bool worker_is_closing(const worker* w);
JSValue worker_ticket(JSContext* ctx, const worker* w);
void join_ended_workers(agent* self);
void end_workers(agent* self);

// memory.c
void drop_unsent_attachments(agent* self);
void share_memory_in(JSRuntime* runtime);

// The bundle of the binding's JS, which is one expression.
extern const char binding_source[];
extern const size_t binding_source_length;
