// Waiting for a port's buffered amount to fall.
//
// A watch is one of the core's drain waiters. No Python code may run inside a dom, so when the core calls or drops it,
// it only rings a bell: that notes the watch, and makes a descriptor readable. Any number of watches can share a bell.
#include "native.h"

typedef struct {
  PyObject_HEAD
  Endpoint* port;
  PyObject* rung;  // the ids of the watches that have rung since the last reset
  niso_dom* dom;   // has no objects. Its descriptor is forced while the bell rings
  bool leads;        // the port's mailbox is added to its descriptor, which only one of several bells needs to
  Mailbox* mailbox;  // the one that the port was last seen in
} Bell;

struct Watch {
  PyObject_HEAD
  Bell* bell;
  uint64_t mark;
  // The port that it was last added to, with a reference of its own. A port gets a new handle whenever it moves.
  niso_dom* dom;
  niso_handle handle;
  bool waiting;    // the core has it
  PyObject* kept;  // the port's Python object, while this is its request for a drain event
};

static bool read_amount(Endpoint* port, uint64_t* amount) {
  *amount = 0;
  return port->closed || succeeded(niso_message_port_get_buffered_amount(claim(port->dom), port->handle, amount));
}

PyObject* endpoint_buffered_amount(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  uint64_t amount;
  return read_amount(self, &amount) ? PyLong_FromUnsignedLongLong(amount) : NULL;
}

static PyObject* mailbox_or_none(Endpoint* port) { return port->mailbox ? (PyObject*)port->mailbox : Py_None; }

static bool follow_mailbox(Bell* bell) {
  Mailbox *former = bell->mailbox, *current = bell->port->mailbox;
  if (former == current || !bell->leads) return true;
  if (current && !succeeded(niso_dom_fd_add(bell->dom, claim(current->dom), current))) return false;
  if (former) niso_dom_fd_remove(bell->dom, claim(former->dom));
  bell->mailbox = (Mailbox*)Py_XNewRef((PyObject*)current);
  Py_XDECREF((PyObject*)former);
  return true;
}

// ---- Watches

static void on_drain(void* watch, niso_dom* dom, niso_handle Py_UNUSED(event)) {
  if (dom == state()->home) record_drain(((Watch*)watch)->bell->port);
}

// Follows the call, and also comes when the port's former mailbox is freed. Nothing here can start the collector.
static void on_drop(void* watch) {
  Watch* self = watch;
  if (!self->waiting) return;
  self->waiting = false;
  PyObject* id = PyLong_FromVoidPtr(self);
  if (!id || PyList_Append(self->bell->rung, id) < 0) PyErr_WriteUnraisable(NULL);
  Py_XDECREF(id);
  niso_dom_fd_force(self->bell->dom, true);
}

// The calls fail only if the dom has been freed, which has ended the wait and the handle.
static void leave_port(Watch* self) {
  if (!self->handle) return;
  self->waiting = false;
  niso_message_port_remove_drain_waiter(claim(self->dom), self->handle, on_drain, self);
  niso_release(self->dom, self->handle);
  self->handle = 0;
}

static bool follow_port(Watch* self) {
  Endpoint* port = self->bell->port;
  if (self->waiting && self->dom == port->dom && self->handle == port->handle) return true;
  leave_port(self);
  if (!succeeded(niso_retain(claim(port->dom), port->handle))) return false;
  self->dom = port->dom;
  self->handle = port->handle;
  self->waiting = true;
  return succeeded(niso_message_port_add_drain_waiter(self->dom, self->handle, self->mark, on_drain, self, on_drop));
}

static PyObject* watch_look(Watch* self, PyObject* Py_UNUSED(unused)) {
  Endpoint* port = self->bell->port;
  uint64_t amount;
  if (!read_amount(port, &amount)) return NULL;
  if (amount <= self->mark) Py_RETURN_TRUE;
  // A started port stays at home, where its listeners go on hearing it.
  if (!port->started && !port->mailbox && !enter_mailbox(port)) return NULL;
  return follow_port(self) && follow_mailbox(self->bell) ? Py_NewRef(mailbox_or_none(port)) : NULL;
}

static PyObject* watch_cancel(Watch* self, PyObject* Py_UNUSED(unused)) {
  leave_port(self);
  return none_if(update_listening(self->bell->port));  // the wait may have been all that a run had left to do for the port
}

static void watch_dealloc(Watch* self) {
  leave_port(self);
  update_listening(self->bell->port);
  Py_DECREF((PyObject*)self->bell);
  free_object(self);
}

static PyMethodDef watch_methods[] = {
    {"look", (PyCFunction)watch_look, METH_NOARGS, NULL},
    {"cancel", (PyCFunction)watch_cancel, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyType_Slot watch_slots[] = {{Py_tp_dealloc, watch_dealloc}, {Py_tp_methods, watch_methods}, {0, NULL}};
PyType_Spec watch_spec = {"niso._native.Watch", sizeof(Watch), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, watch_slots};

// ---- Bells

PyObject* endpoint_bell(Endpoint* self, PyObject* leads) {
  Bell* bell = (Bell*)PyType_GenericAlloc(state()->types.bell, 0);
  if (!bell) return NULL;
  bell->port = (Endpoint*)Py_NewRef((PyObject*)self);
  bell->leads = leads == Py_True;
  if (succeeded(niso_dom_new(NULL, &bell->dom)) && succeeded(niso_dom_fd_force(bell->dom, true))) bell->rung = PyList_New(0);
  if (!bell->rung) Py_CLEAR(bell);
  return (PyObject*)bell;
}

static PyObject* bell_watch(Bell* self, PyObject* number) {
  uint64_t mark = PyLong_AsUnsignedLongLong(number);
  Watch* watch = PyErr_Occurred() ? NULL : (Watch*)PyType_GenericAlloc(state()->types.watch, 0);
  if (!watch) return NULL;
  watch->bell = (Bell*)Py_NewRef((PyObject*)self);
  watch->mark = mark;
  return (PyObject*)watch;
}

// Has the core call the waiters that are due. The port's messages stay queued, and make the mailbox's descriptor
// readable only if a receive waits.
static bool run_waiters(Endpoint* port) {
  port->paused = true;
  return succeeded(niso_message_port_pause(claim(port->dom), port->handle)) && run_other_tasks(port) && (!port->waiters || unpause(port));
}

static PyObject* bell_reset(Bell* self, PyObject* Py_UNUSED(unused)) {
  PyObject* fresh = PyList_New(0);  // first, since it may run the collector
  if (!fresh) return NULL;
  if ((self->port->mailbox && !run_waiters(self->port)) || !follow_mailbox(self)) return Py_DECREF(fresh), NULL;
  niso_dom_fd_force(self->dom, false);
  PyObject* rung = self->rung;
  self->rung = fresh;
  return Py_BuildValue("NN", rung, Py_NewRef(mailbox_or_none(self->port)));
}

static PyObject* bell_lead(Bell* self, PyObject* Py_UNUSED(unused)) {
  self->leads = true;
  niso_dom_fd_force(self->dom, true);
  Py_RETURN_NONE;
}

static PyObject* bell_fileno(Bell* self, PyObject* Py_UNUSED(unused)) {
  int32_t fd;
  return succeeded(niso_dom_fd(self->dom, &fd)) ? PyLong_FromLong(fd) : NULL;
}

static void bell_dealloc(Bell* self) {
  if (self->dom) niso_dom_free_without_flush(self->dom);
  Py_XDECREF((PyObject*)self->mailbox);
  Py_XDECREF(self->rung);
  Py_DECREF((PyObject*)self->port);
  free_object(self);
}

static PyMethodDef bell_methods[] = {
    {"watch", (PyCFunction)bell_watch, METH_O, NULL},
    {"lead", (PyCFunction)bell_lead, METH_NOARGS, NULL},
    {"reset", (PyCFunction)bell_reset, METH_NOARGS, NULL},
    {"fileno", (PyCFunction)bell_fileno, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyType_Slot bell_slots[] = {{Py_tp_dealloc, bell_dealloc}, {Py_tp_methods, bell_methods}, {0, NULL}};
PyType_Spec bell_spec = {"niso._native.Bell", sizeof(Bell), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, bell_slots};

// ---- A port's request for a drain event, which keeps a run going and the port alive

static void end_request(Watch* request) {
  PyObject* owner = request->kept;
  request->kept = NULL;
  leave_port(request);
  end_listening((PyObject*)request, request->bell->dom);
  Py_DECREF(owner);
}

PyObject* endpoint_watch_drain(Endpoint* self, PyObject* args) {
  PyObject *owner, *mark;
  if (!PyArg_ParseTuple(args, "OO", &owner, &mark)) return NULL;
  Bell* bell = (Bell*)endpoint_bell(self, Py_True);
  Watch* request = bell ? (Watch*)bell_watch(bell, mark) : NULL;
  bool ok = request && begin_listening((PyObject*)request, bell->dom);
  if (ok) {
    Watch* replaced = self->drain_request;
    request->kept = Py_NewRef(owner);
    self->drain_request = request;
    if (replaced) end_request(replaced);
  }
  Py_XDECREF((PyObject*)request);
  Py_XDECREF((PyObject*)bell);
  return none_if(ok);
}

bool take_drain(Watch* request, PyObject** owner) {
  *owner = NULL;
  PyObject* news = bell_reset(request->bell, NULL);
  if (!news) return false;
  Py_DECREF(news);
  if (!request->kept) return true;  // it has been replaced
  PyObject* found = watch_look(request, NULL);
  if (!found) return false;
  if (found == Py_True) {
    *owner = Py_NewRef(request->kept);
    request->bell->port->drain_request = NULL;
    end_request(request);
  }
  Py_DECREF(found);
  return true;
}
