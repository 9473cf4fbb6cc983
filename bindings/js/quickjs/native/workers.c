// A worker as its parent sees it: starting it, terminating it, and waiting for its end.
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "worker.h"

enum { STACK_SIZE = 8 << 20, SECONDS_TO_END = 2 };

static pthread_mutex_t ending_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t ending = PTHREAD_COND_INITIALIZER;

bool worker_is_terminated(const worker* w) { return w && w->terminated; }
bool worker_is_closing(const worker* w) { return w && (w->closed || worker_is_terminated(w)); }

const char* niso_quickjs_worker_url(const niso_quickjs_worker* w) { return w ? w->url : ""; }
const char* niso_quickjs_worker_name(const niso_quickjs_worker* w) { return w ? w->name : ""; }
bool niso_quickjs_worker_is_module(const niso_quickjs_worker* w) { return w && w->is_module; }

static void free_worker(worker* w) {
  free_options(&w->options);
  free(w->url);
  free(w->name);
  free(w);
}

static void release(worker* w) {
  if (--w->references == 0) free_worker(w);
}

void leave_worker(worker* w) {
  if (--w->users > 0) return;
  pthread_mutex_lock(&ending_lock);
  pthread_cond_broadcast(&ending);
  pthread_mutex_unlock(&ending_lock);
  release(w);
}

static void terminate(worker* w) {
  w->terminated = true;
  if (w->dom) niso_dom_wake(w->dom);
}

static worker* new_worker(const agent* parent, const char* url, const char* name) {
  worker* w = malloc(sizeof *w);
  if (!w) return NULL;
  *w = (worker){.url = strdup(url), .name = strdup(name), .users = 1, .references = 2};
  if (!copy_options(&parent->options, &w->options) || !w->url || !w->name) return free_worker(w), NULL;
  w->options.wake = NULL;
  return w;
}

static bool start_thread(worker* w) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  w->has_thread = true;
  int error = pthread_create(&w->thread, &attributes, run_worker_thread, w);
  pthread_attr_destroy(&attributes);
  return error == 0;
}

static bool spawn(host_call* call, worker* w) {
  const niso_quickjs_options* options = &call->agent->options;
  if (options->spawn_worker ? options->spawn_worker(options->userdata, call->agent->ctx, w) == 0 : start_thread(w)) return true;
  if (JS_HasException(call->agent->ctx)) call->failed = true;
  else host_throw(call, "QuotaExceededError", "new Worker: no thread could be started for it");
  return false;
}

// start_worker(url, isModule, ticket, name)
static host_value start_worker(host_call* call) {
  agent* parent = call->agent;
  niso_string url = host_to_string(call, host_argument(call, 0)), name = host_to_string(call, host_argument(call, 3));
  if (!host_failed(call) && strlen(url.ptr) != url.len) host_throw(call, "SyntaxError", "new Worker: the URL has a NUL in it");
  if (host_failed(call)) return host_nothing(call);
  worker* w = new_worker(parent, url.ptr, name.ptr);
  if (!w) return call_keep(call, JS_ThrowOutOfMemory(parent->ctx));
  w->is_module = host_to_bool(call, host_argument(call, 1));
  w->ticket = (uint64_t)host_to_number(call, host_argument(call, 2));
  if (spawn(call, w)) w->next = parent->workers, parent->workers = w;
  else free_worker(w);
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
    if (w->users > 0) {
      link = &w->next;
      continue;
    }
    *link = w->next;
    if (w->has_thread) pthread_join(w->thread, NULL);
    agent_invoke_or_report(self, "workerEnded", 1, (JSValue[]){new_number(self->ctx, (double)w->ticket)});
    release(w);
  }
}

static bool ends_by(worker* w, const struct timespec* deadline) {
  pthread_mutex_lock(&ending_lock);
  for (int status = 0; w->users > 0 && status == 0;) status = pthread_cond_timedwait(&ending, &ending_lock, deadline);
  pthread_mutex_unlock(&ending_lock);
  return w->users == 0;
}

// Nothing interrupts a worker that is in Atomics.wait or in the embedder's own call, so that one is left behind.
void end_workers(agent* self) {
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += SECONDS_TO_END;
  for (worker* w = self->workers; w; w = w->next) terminate(w);
  self->closed = true;
  if (self->dom) niso_dom_close(self->dom);
  for (worker* w; (w = self->workers); release(w)) {
    self->workers = w->next;
    bool has_ended = ends_by(w, &deadline);
    if (w->has_thread && has_ended) pthread_join(w->thread, NULL);
    else if (w->has_thread) pthread_detach(w->thread);
  }
}

static host_value close_worker(host_call* call) {
  if (call->agent->self) call->agent->self->closed = true;
  return host_nothing(call);
}

const glue_function worker_functions[] = {
    {"start_worker", start_worker}, {"terminate_worker", terminate_worker}, {"close_worker", close_worker}, {NULL, NULL},
};
