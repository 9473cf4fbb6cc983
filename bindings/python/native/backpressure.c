// Telling whoever waits on a port to look at its buffered amount again.
//
// The core keeps one mark for a port, and forgets it when the port moves to another dom. So each waiter has a
// watch with a descriptor of its own, and a drain event or a move rings them all.
#include "native.h"

#include <sys/eventfd.h>

struct Watch {
  PyObject_HEAD
  Endpoint* port;
  Watch* next;
  uint64_t mark;
  int bell;
  bool rung;
};

PyTypeObject* watch_type;

void ring_watches(Endpoint* port) {
  for (Watch* watch = port->watches; watch; watch = watch->next) {
    if (!watch->rung) eventfd_write(watch->bell, 1);
    watch->rung = true;
  }
}

void stop_watching(Endpoint* port) {
  if (port->watching) niso_message_port_set_ondrain(claim(port->dom), port->handle, NULL, NULL, NULL);
  port->watching = port->paused = false;
  ring_watches(port);
}

static bool read_amount(Endpoint* port, uint64_t* amount) {
  *amount = 0;
  return port->closed || succeeded(niso_message_port_get_buffered_amount(claim(port->dom), port->handle, amount));
}

PyObject* endpoint_buffered_amount(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  uint64_t amount;
  return read_amount(self, &amount) ? PyLong_FromUnsignedLongLong(amount) : NULL;
}

bool unpause(Endpoint* port) {
  if (!port->paused) return true;
  port->paused = false;
  return succeeded(niso_message_port_start(claim(port->dom), port->handle));
}

// Runs a mailbox's drain events. Its messages stay queued, and make its descriptor readable only if a receive waits.
static bool run_drain_events(Endpoint* port) {
  Record record = {.endpoint = port};
  port->paused = true;
  return succeeded(niso_message_port_pause(claim(port->dom), port->handle)) && run_until_recorded(port->dom, &record) &&
         (!port->waiters || unpause(port));
}

static bool arm(Endpoint* port) {
  uint64_t highest = 0;
  for (Watch* watch = port->watches; watch; watch = watch->next) {
    if (!watch->rung) highest = Py_MAX(highest, watch->mark);
  }
  if (!port->watching && !record_drains(port)) return false;
  port->watching = true;
  return succeeded(niso_message_port_watch_drain(claim(port->dom), port->handle, highest));
}

static PyObject* watch_look(Watch* self, PyObject* Py_UNUSED(unused)) {
  Endpoint* port = self->port;
  uint64_t amount;
  if (port->mailbox && !run_drain_events(port)) return NULL;
  if (!read_amount(port, &amount)) return NULL;
  if (amount <= self->mark) Py_RETURN_TRUE;
  // A started port stays at home, where its listeners go on hearing it.
  if (!port->owner && !port->mailbox && !(enter_mailbox(port) && run_drain_events(port))) return NULL;
  eventfd_t rings;
  if (self->rung) eventfd_read(self->bell, &rings);
  self->rung = false;
  return arm(port) ? Py_NewRef(port->mailbox ? (PyObject*)port->mailbox : Py_None) : NULL;
}

static PyObject* watch_fileno(Watch* self, PyObject* Py_UNUSED(unused)) { return PyLong_FromLong(self->bell); }

PyObject* endpoint_watch(Endpoint* self, PyObject* number) {
  uint64_t mark = PyLong_AsUnsignedLongLong(number);
  Watch* watch = PyErr_Occurred() ? NULL : (Watch*)PyType_GenericAlloc(watch_type, 0);
  if (!watch) return NULL;
  watch->port = (Endpoint*)Py_NewRef((PyObject*)self);
  watch->mark = mark;
  watch->rung = true;
  watch->next = self->watches;
  self->watches = watch;
  if ((watch->bell = eventfd(1, EFD_CLOEXEC | EFD_NONBLOCK)) >= 0) return (PyObject*)watch;
  PyErr_SetFromErrno(PyExc_OSError);
  Py_DECREF((PyObject*)watch);
  return NULL;
}

static void watch_dealloc(Watch* self) {
  Watch** link = &self->port->watches;
  while (*link != self) link = &(*link)->next;
  *link = self->next;
  if (self->bell >= 0) close(self->bell);
  Py_DECREF((PyObject*)self->port);
  PyObject_Free(self);
  Py_DECREF((PyObject*)watch_type);
}

static PyMethodDef methods[] = {
    {"look", (PyCFunction)watch_look, METH_NOARGS, NULL},
    {"fileno", (PyCFunction)watch_fileno, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyType_Slot slots[] = {{Py_tp_dealloc, watch_dealloc}, {Py_tp_methods, methods}, {0, NULL}};
PyType_Spec watch_spec = {"niso._native.Watch", sizeof(Watch), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
