// Receiving: waiting for a message, and handing it over with no step between that could lose it.
#include "native.h"

#include <math.h>
#include <time.h>

// ---- Waits. While an endpoint has one, its listeners get nothing.

static void end_wait(Endpoint* self) {
  self->waiters--;
  PyObject* current = catch_exception();
  if (!resume(self)) PyErr_Clear();  // that has closed the port, as its next use will say
  if (!update_listening(self)) PyErr_Clear();
  raise_exception(current);
}

// Returns the endpoint's mailbox, readied for a sleep. Tasks that deliver nothing would keep its descriptor readable.
static Mailbox* ready_mailbox(Endpoint* self, bool run_tasks) {
  bool may_have_message;
  if (run_tasks && !check_readable(self, &may_have_message)) return NULL;
  if (!self->mailbox && !enter_mailbox(self)) return NULL;
  if (self->kind == PORT && !(unpause(self) && (!run_tasks || run_other_tasks(self)))) return NULL;
  return (Mailbox*)Py_NewRef((PyObject*)self->mailbox);
}

typedef struct {
  PyObject_HEAD
  Endpoint* endpoint;
} Waits;

PyObject* endpoint_waits(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  Waits* waits = (Waits*)PyType_GenericAlloc(state()->types.waits, 0);
  if (!waits) return NULL;
  waits->endpoint = (Endpoint*)Py_NewRef((PyObject*)self);
  self->waiters++;
  return (PyObject*)waits;
}

static PyObject* waits_next(Waits* self) { return (PyObject*)ready_mailbox(self->endpoint, true); }

static void waits_dealloc(Waits* self) {
  end_wait(self->endpoint);
  Py_DECREF((PyObject*)self->endpoint);
  free_object(self);
}

static PyType_Slot waits_slots[] = {{Py_tp_dealloc, waits_dealloc}, {Py_tp_iter, PyObject_SelfIter}, {Py_tp_iternext, waits_next}, {0, NULL}};
PyType_Spec waits_spec = {"niso._native.Waits", sizeof(Waits), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, waits_slots};

// ---- Blocking

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// The sleep is Python's, so that gevent can make it a switch to another greenlet.
static bool await_news(Mailbox* mailbox, double seconds) {
  PyObject* result = spin(mailbox->dom);
  if (result == Py_False) {
    Py_DECREF(result);
    result = open_mailbox_fd(mailbox) ? PyObject_CallFunction(state()->sleep_on, "id", mailbox->fd, seconds) : NULL;
  }
  Py_XDECREF(result);
  return result;
}

// Follows a take that found nothing. So the first sleep needs no look at the port, which would be one more call of the core.
static bool wait_and_take(Endpoint* self, double seconds, Message* out) {
  bool ok = true;
  double end = now() + seconds;
  self->waiters++;
  for (bool is_first = true; ok && !out->data && seconds > 0; is_first = false) {
    Mailbox* mailbox = is_first || PyErr_CheckSignals() == 0 ? ready_mailbox(self, !is_first) : NULL;
    ok = mailbox && await_news(mailbox, seconds);
    Py_XDECREF((PyObject*)mailbox);
    ok = ok && take(self, out);
    seconds = end - now();
  }
  end_wait(self);
  return ok;
}

static bool take_within(Endpoint* self, PyObject* timeout, Message* out) {
  // Converting can run Python code, so it does not come between a take and its wait.
  double seconds = timeout == Py_None ? INFINITY : PyFloat_AsDouble(timeout);
  if (seconds == -1 && PyErr_Occurred()) return false;
  if (!take(self, out)) return false;
  if (out->data) return true;
  if (isnan(seconds)) return PyErr_SetString(PyExc_ValueError, "the timeout is not a number"), false;
  if (seconds > 0 && !wait_and_take(self, seconds, out)) return false;
  if (!out->data) PyErr_Format(PyExc_TimeoutError, "no %s came in %S seconds", self->kind == SERVER ? "connection" : "message", timeout);
  return out->data;
}

// Takes all the bytes before it decodes any, since decoding may let another thread receive.
static PyObject* to_batch(Endpoint* self, Reading* reading, Message* first, Py_ssize_t limit) {
  PyObject* batch = Py_BuildValue("[O]", Py_None);
  bool ok = batch && take_batch(self, limit - 1, batch);
  PyObject *failure = catch_exception(), *event = to_event(reading, first);
  raise_exception(failure);
  if (!ok) Py_CLEAR(event);
  for (Py_ssize_t i = 0; event;) {
    PyList_SetItem(batch, i++, event);
    if (i == PyList_Size(batch)) return batch;
    Message next = plain_message(Py_NewRef(PyList_GetItem(batch, i)));
    event = to_event(reading, &next);
  }
  Py_XDECREF(batch);
  return NULL;
}

PyObject* endpoint_receive(Endpoint* self, PyObject* request) {
  if (!PyTuple_Check(request) || PyTuple_Size(request) != 4) return PyErr_Format(PyExc_TypeError, "expected an owner, raw, a limit and a timeout");
  int raw = PyObject_IsTrue(PyTuple_GetItem(request, 1));
  Py_ssize_t limit = raw < 0 ? -1 : PyNumber_AsSsize_t(PyTuple_GetItem(request, 2), NULL);
  Message message;
  if ((limit < 0 && PyErr_Occurred()) || !take_within(self, PyTuple_GetItem(request, 3), &message)) return NULL;
  Reading reading = {.owner = PyTuple_GetItem(request, 0), .raw = raw, .raises = !limit};
  PyObject* result = self->kind == SERVER ? to_connection(&message) : limit ? to_batch(self, &reading, &message, limit) : to_event(&reading, &message);
  postpone_past_return(reading.interrupt);
  return result;
}
