// Firing the events that are ready. No Python code of niso's comes between taking a message and calling its listeners.
#include "native.h"

// A flood must not keep a run from returning, or from seeing its timeout.
enum { ROUNDS_PER_TURN = 64 };

// Takes over the event, which is NULL after a failure.
static bool fire_new(PyObject* owner, PyObject* event) {
  bool ok = event && fire(owner, event);
  Py_XDECREF(event);
  return ok;
}

static int is_raw(PyObject* owner) {
  PyObject* flag = PyObject_GetAttr(owner, state()->words.raw);
  int raw = flag ? PyObject_IsTrue(flag) : -1;
  Py_XDECREF(flag);
  return raw;
}

static bool fire_message(Endpoint* endpoint, PyObject* owner, Message* message) {
  if (endpoint->kind == SERVER) return fire_new(owner, to_connect_event(message));
  int raw = is_raw(owner);
  if (raw < 0) return clear_message(message), false;
  Reading reading = {.owner = owner, .raw = raw};
  if (!fire_new(owner, to_event(&reading, message))) return postpone(reading.interrupt), false;
  raise_exception(reading.interrupt);
  return !reading.interrupt;
}

static bool fire_at_home(size_t* fired) {
  Record record = {0};
  if (!run_until_recorded(state()->home, &record)) return false;
  if (!record.endpoint) return true;
  ++*fired;
  Endpoint* port = (Endpoint*)Py_NewRef((PyObject*)record.endpoint);
  Message message = {0};
  PyObject* owner = !record.is_message || unpack(&record, &message) ? owner_of(port) : NULL;
  bool ok = owner;
  if (!ok || owner == Py_None) clear_message(&message);
  else if (record.is_message) ok = fire_message(port, owner, &message);
  else if (record.is_close) ok = fire_new(owner, new_event(state()->words.close));
  ok &= update_listening(port);
  Py_XDECREF(owner);
  Py_DECREF((PyObject*)port);
  return ok;
}

// The origin is a broadcast channel, a server, or a request for a drain event.
static bool fire_origin(PyObject* origin, size_t* fired) {
  PyObject* owner;
  bool ok;
  if (Py_TYPE(origin) == state()->types.watch) {
    ok = take_drain((Watch*)origin, &owner);
    *fired += owner != NULL;
    if (owner) ok = fire_new(owner, new_event(state()->words.drain));
  } else {
    Endpoint* endpoint = (Endpoint*)origin;
    Message message = {0};
    owner = Py_XNewRef(endpoint->kept);
    ok = !owner || take(endpoint, &message);
    *fired += message.data != NULL;
    if (message.data) ok = fire_message(endpoint, owner, &message);
  }
  Py_XDECREF(owner);
  return ok;
}

// Its cost goes by the origins that are ready, not by those that listen.
static bool fire_origins(size_t* fired) {
  State* s = state();
  void *first = NULL, *origin;  // it is only compared, since its listener may have freed it
  for (size_t turns = s->polled; turns > 0; turns--) {
    if (!succeeded(niso_dom_fd_next_ready(claim(s->home), &origin))) return false;
    if (!origin || origin == first) break;
    if (!first) first = origin;
    Py_INCREF((PyObject*)origin);
    bool ok = fire_origin(origin, fired);
    Py_DECREF((PyObject*)origin);
    if (!ok) return false;
  }
  return true;
}

// Taking and firing share the locks, so that several threads or greenlets that run keep the order.
static bool fire_round(uintptr_t fiber, size_t* fired) {
  State* s = state();
  if (!enter_dispatcher()) return false;
  bool ok = acquire(&s->run_lock, fiber);
  if (ok) {
    ok = fire_at_home(fired) && fire_origins(fired);
    release(&s->run_lock);
  }
  release(&s->dispatch_lock);
  return ok;
}

PyObject* fire_ready(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) {
  State* s = state();
  uintptr_t fiber = current_fiber();
  if (is_in_listener(fiber) || (s->run_lock.depth && s->run_lock.holder == fiber)) {
    return PyErr_Format(s->invalid_state_error, "niso cannot be run from inside a listener");
  }
  size_t fired = 0;
  for (int round = 0; round < ROUNDS_PER_TURN; round++) {
    size_t before = fired;
    if (!fire_round(fiber, &fired) || PyErr_CheckSignals() < 0) return NULL;
    if (fired == before) break;
  }
  return PyLong_FromSize_t(fired);
}
