// How other threads get a turn from this one's event loop, and what keeps that loop running.
#include <stdlib.h>

#include "glue.h"

static pthread_mutex_t agents_lock = PTHREAD_MUTEX_INITIALIZER;  // taken before any agent's own
static agent* agents;
static atomic_bool silenced;

static bool open_threadsafe_function(agent* self, napi_value turn) {
  napi_value name;
  return napi_create_string_utf8(self->env, "niso", NAPI_AUTO_LENGTH, &name) == napi_ok &&
         napi_create_threadsafe_function(self->env, turn, NULL, name, 0, 1, NULL, NULL, NULL, NULL, &self->waker) == napi_ok &&
         napi_unref_threadsafe_function(self->env, self->waker) == napi_ok;
}

bool waker_open(agent* self, napi_value turn, napi_value after_batch) {
  self->uv = uv_driver_open(self, after_batch);
  if (!self->uv && !open_threadsafe_function(self, turn)) return false;
  pthread_mutex_lock(&agents_lock);
  static uint64_t latest_serial;
  self->serial = ++latest_serial;
  self->next = agents;
  agents = self;
  pthread_mutex_unlock(&agents_lock);
  return true;
}

void waker_close(agent* self) {
  pthread_mutex_lock(&agents_lock);
  agent** link = &agents;
  while (*link && *link != self) link = &(*link)->next;
  if (*link) *link = self->next;
  pthread_mutex_unlock(&agents_lock);

  pthread_mutex_lock(&self->lock);
  self->waker = NULL;
  self->uv = NULL;
  free(self->dropped);
  self->dropped = NULL;
  self->dropped_count = self->dropped_capacity = 0;
  pthread_mutex_unlock(&self->lock);
}

void waker_silence_all(void) { atomic_store(&silenced, true); }

static void ask_for_turn(agent* self) {
  if (atomic_load(&silenced)) return;
  pthread_mutex_lock(&self->lock);
  if (self->uv) uv_driver_signal(self->uv);
  if (self->waker) napi_call_threadsafe_function(self->waker, NULL, napi_tsfn_nonblocking);
  pthread_mutex_unlock(&self->lock);
}

void waker_wake(void* data) {
  agent* self = data;
  bool was_scheduled = atomic_exchange(&self->scheduled, true);
  if (!was_scheduled && !atomic_load(&self->is_in_turn)) ask_for_turn(self);
}

void waker_update_reference(agent* self) {
  bool wanted = !self->retired && (self->held || (atomic_load_explicit(&self->scheduled, memory_order_relaxed) && !self->is_flooded));
  if (wanted == self->referenced || self->ended) return;
  self->referenced = wanted;
  if (self->uv) uv_driver_set_referenced(self->uv, wanted);
  else (wanted ? napi_ref_threadsafe_function : napi_unref_threadsafe_function)(self->env, self->waker);
}

static void note_drop(agent* self, uintptr_t id) {
  pthread_mutex_lock(&self->lock);
  if (self->dropped_count == self->dropped_capacity) {
    size_t capacity = 2 * self->dropped_capacity + 16;
    uintptr_t* grown = realloc(self->dropped, capacity * sizeof *grown);
    if (grown) self->dropped = grown, self->dropped_capacity = capacity;
  }
  if (self->dropped_count < self->dropped_capacity) self->dropped[self->dropped_count++] = id;
  pthread_mutex_unlock(&self->lock);
  self->has_dropped = true;
  waker_wake(self);
}

void waker_tell_of_drop(uint64_t agent_serial, uintptr_t id) {
  pthread_mutex_lock(&agents_lock);
  for (agent* each = agents; each; each = each->next) {
    if (each->serial == agent_serial) note_drop(each, id);
  }
  pthread_mutex_unlock(&agents_lock);
}

int32_t run_tasks(agent* self) {
  atomic_store(&self->scheduled, false);
  if (!self->dom) return NISO_OK;  // it was woken to hear of a dropped attachment
  self->shared[GLUE_IS_BETWEEN_SCRIPTS] = true;
  int32_t status = niso_dom_run(self->dom, 0, &self->last_ran);
  self->shared[GLUE_IS_BETWEEN_SCRIPTS] = false;
  return status;
}

// Unless the agent is held, no other thread or process has anything to send that is worth the wait.
static bool is_waiting(agent* self) { return self->held && self->dom && !self->ended && !atomic_load(&self->scheduled); }

bool spin_for_tasks(agent* self) {
  if (!is_waiting(self)) return false;
  if (self->no_spin) return self->last_ran > 0;  // an empty run still writes out what those tasks sent
  bool ready = false;
  return niso_dom_spin(self->dom, &ready) == NISO_OK && ready;
}

// A thread-safe function gets one task for each call, since microtasks are drained only between calls.
bool waker_after_task(void* data, niso_dom* dom) {
  (void)dom;
  agent* self = data;
  bool is_clean = self->shared[GLUE_IS_CLEAN];
  self->shared[GLUE_TASKS_DONE]++;
  self->shared[GLUE_IS_BETWEEN_SCRIPTS] = self->shared[GLUE_IS_CLEAN] = false;
  bool goes_on = !self->retired && self->uv && uv_driver_after_task(self->uv, is_clean);
  self->shared[GLUE_IS_BETWEEN_SCRIPTS] = goes_on;
  return goes_on;
}

// Returns whether a spin is called for.
static host_value take_turn(host_call* call) {
  agent* self = call->agent;
  self->is_in_turn = true;
  int32_t status = run_tasks(self);
  self->is_in_turn = false;
  if (atomic_load(&self->scheduled) && !self->retired) ask_for_turn(self);
  GLUE_TRY(call, status);
  return host_from_bool(call, is_waiting(self));
}

static host_value spin(host_call* call) { return host_from_bool(call, spin_for_tasks(call->agent)); }

static host_value end_batch(host_call* call) {
  if (call->agent->uv) uv_driver_end_batch(call->agent->uv);
  return host_nothing(call);
}

// raise_uncaught(error) does at once what the runtime does with an exception that nothing has caught.
static host_value raise_uncaught(host_call* call) {
  napi_fatal_exception(call->env, host_argument(call, 0));
  return host_nothing(call);
}

static host_value stop_spinning(host_call* call) {
  call->agent->no_spin = true;
  return host_nothing(call);
}

// Returns once every wake that has begun is over.
static host_value await_wakes(host_call* call) {
  pthread_mutex_lock(&call->agent->lock);
  pthread_mutex_unlock(&call->agent->lock);
  return host_nothing(call);
}

// Returns the ids of the attachments dropped since the last call, if there are any.
static host_value take_dropped(host_call* call) {
  agent* self = call->agent;
  if (!atomic_load(&self->has_dropped) || !atomic_exchange(&self->has_dropped, false)) return host_nothing(call);

  pthread_mutex_lock(&self->lock);
  uintptr_t* dropped = self->dropped;
  size_t count = self->dropped_count;
  self->dropped = NULL;
  self->dropped_count = self->dropped_capacity = 0;
  pthread_mutex_unlock(&self->lock);
  host_value ids = host_new_array(call);
  for (size_t i = 0; i < count; i++) host_set_element(call, ids, i, host_from_number(call, (double)dropped[i]));
  free(dropped);
  return ids;
}

static host_value hold_loop(host_call* call) {
  call->agent->held = host_to_bool(call, host_argument(call, 0));
  return host_nothing(call);
}

static host_value take_no_more_turns(host_call* call) {
  call->agent->retired = true;
  atomic_store(&call->agent->scheduled, true);  // so that no wake asks for a turn
  return host_nothing(call);
}

const glue_function* waker_functions(void) {
  static const glue_function functions[] = {
      {"take_turn", take_turn},
      {"spin", spin},
      {"end_batch", end_batch},
      {"raise_uncaught", raise_uncaught},
      {"stop_spinning", stop_spinning},
      {"await_wakes", await_wakes},
      {"take_dropped", take_dropped},
      {"take_no_more_turns", take_no_more_turns},
      {"hold_loop", hold_loop},
      {NULL, NULL},
  };
  return functions;
}
