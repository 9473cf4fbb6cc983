// Running tasks and jobs for the embedder's loop.
#include <time.h>

#include "glue.h"

void run_jobs(agent* self) {
  JSContext* failed;
  for (int status; !worker_is_terminated(self->self) && (status = JS_ExecutePendingJob(JS_GetRuntime(self->ctx), &failed)) != 0;) {
    agent* owner = status < 0 ? find_agent(failed) : NULL;  // the runtime's contexts share one queue
    if (status < 0) agent_report(owner ? owner : self);
    if (owner && owner != self && owner->dom) niso_dom_wake(owner->dom);
  }
}

static void set_between_scripts(agent* self, bool is_between) {
  if (self->shared) ((glue_shared*)self->shared)->numbers[GLUE_IS_BETWEEN_SCRIPTS] = is_between;
}

bool after_task(void* userdata, niso_dom* dom) {
  (void)dom;
  agent* self = userdata;
  if (self->shared) ((glue_shared*)self->shared)->numbers[GLUE_TASKS_DONE]++;
  set_between_scripts(self, false);
  agent_keep(self, KEPT_EVENT, JS_UNDEFINED);
  agent_report_postponed(self);
  run_jobs(self);
  set_between_scripts(self, true);
  return !self->has_errors && !worker_is_closing(self->self);
}

static int run_tasks(agent* self, int32_t timeout_ms) {
  if (!self->dom && timeout_ms == 0) return 0;  // no task can be ready
  if (agent_open_dom(self) != NISO_OK) return throw_last_error(self->ctx);
  frame current;
  frame_enter(&current, self);
  set_between_scripts(self, true);
  int status = niso_dom_run(self->dom, timeout_ms, NULL) == NISO_OK ? 0 : throw_last_error(self->ctx);
  set_between_scripts(self, false);
  frame_leave(&current);
  forget_listener(self);
  return status;
}

int niso_quickjs_run(JSContext* ctx, int32_t timeout_ms) {
  agent* self = agent_of(ctx);
  if (!self) return -1;
  if (self->running) return JS_ThrowTypeError(ctx, "niso_quickjs_run cannot be called from a script that it is running"), -1;
  self->running = true;
  // A job may have done what the caller was going to wait for.
  bool had_jobs = JS_IsJobPending(JS_GetRuntime(ctx));
  run_jobs(self);
  agent_report_postponed(self);
  int status = self->has_errors || worker_is_closing(self->self) ? 0 : run_tasks(self, had_jobs ? 0 : timeout_ms);
  if (self->self) notice_closing(self);
  join_ended_workers(self);
  bool can_call = status == 0 && JS_IsObject(self->kept[KEPT_CONTROL]) && !worker_is_terminated(self->self);
  if (can_call && JS_IsException(agent_invoke(self, "afterRun", 0, NULL))) status = -1;
  self->running = false;
  return status;
}

bool niso_quickjs_spin(JSContext* ctx) {
  agent* self = find_agent(ctx);
  bool ready = false;
  if (!self) return false;
  if (self->has_errors || self->has_postponed) return true;
  return JS_IsJobPending(JS_GetRuntime(ctx)) || (self->dom && niso_dom_spin(self->dom, &ready) == NISO_OK && ready);
}

bool niso_quickjs_is_alive(JSContext* ctx) {
  agent* self = find_agent(ctx);
  if (!self) return false;
  if (self->self)  // close() discards tasks, but not the jobs of the script that called it
    return !worker_is_closing(self->self) || (!worker_is_terminated(self->self) && JS_IsJobPending(JS_GetRuntime(ctx)));
  return self->held || niso_quickjs_spin(ctx);
}

int niso_quickjs_fd(JSContext* ctx) {
  agent* self = agent_of(ctx);
  int32_t fd;
  if (!self) return -1;
  return agent_open_dom(self) == NISO_OK && niso_dom_fd(self->dom, &fd) == NISO_OK ? fd : throw_last_error(ctx);
}

void niso_quickjs_report_exception(JSContext* ctx) {
  agent* self = find_agent(ctx);
  if (self && JS_HasException(ctx)) agent_report(self);
}

void niso_quickjs_track_rejection(JSContext* ctx, JSValueConst promise, JSValueConst reason, bool is_handled) {
  agent* self = find_agent(ctx);
  if (self && !worker_is_terminated(self->self)) agent_invoke_or_report(self, "trackRejection", 3, (JSValue[]){promise, reason, JS_NewBool(ctx, is_handled)});
}

static host_value run_microtasks(host_call* call) {
  run_jobs(call->agent);
  return host_nothing(call);
}

static host_value hold_loop(host_call* call) {
  call->agent->held = host_to_bool(call, host_argument(call, 0));
  return host_nothing(call);
}

static host_value note_errors(host_call* call) {
  call->agent->has_errors = host_to_bool(call, host_argument(call, 0));
  return host_nothing(call);
}

static host_value now(host_call* call) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return host_from_number(call, (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6);
}

const glue_function loop_functions[] = {
    {"run_microtasks", run_microtasks}, {"hold_loop", hold_loop}, {"note_errors", note_errors}, {"now", now}, {NULL, NULL},
};
