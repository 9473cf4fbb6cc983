// Ports, broadcast channels and servers. Each method is one step under the GIL, so any thread may call it.
#include "native.h"

PyObject* new_port(niso_handle handle) {
  Endpoint* self = (Endpoint*)PyType_GenericAlloc(state()->types.endpoint, 0);
  if (!self) return niso_release(state()->home, handle), NULL;
  self->dom = state()->home;
  self->handle = handle;
  return (PyObject*)self;
}

Endpoint* new_in_mailbox(Kind kind, niso_string origin) {
  Endpoint* self = (Endpoint*)PyType_GenericAlloc(state()->types.endpoint, 0);
  if (!self) return NULL;
  self->kind = kind;
  if (!(self->mailbox = new_mailbox(origin))) return Py_DECREF((PyObject*)self), NULL;
  self->dom = self->mailbox->dom;
  return self;
}

PyObject* new_broadcast(PyObject* Py_UNUSED(module), PyObject* args) {
  PyObject *name_text, *origin_text;
  Py_ssize_t name_size, origin_size;
  if (!PyArg_ParseTuple(args, "UU", &name_text, &origin_text)) return NULL;
  const char* name = PyUnicode_AsUTF8AndSize(name_text, &name_size);
  const char* origin = name ? PyUnicode_AsUTF8AndSize(origin_text, &origin_size) : NULL;
  if (!origin) return NULL;
  Endpoint* self = new_in_mailbox(BROADCAST, (niso_string){origin, (size_t)origin_size});
  if (self && !(succeeded(niso_broadcast_channel_new(self->dom, name, (size_t)name_size, &self->handle)) && record_gaps(self))) Py_CLEAR(self);
  return (PyObject*)self;
}

PyObject* join_group(PyObject* Py_UNUSED(module), PyObject* name_text) {
  Py_ssize_t size;
  const char* name = PyUnicode_AsUTF8AndSize(name_text, &size);
  if (!name || !succeeded(niso_broadcast_channel_join_group(claim(state()->home), name, (size_t)size))) return NULL;
  return Py_NewRef(Py_None);
}

static const struct {
  int32_t (*close)(niso_dom*, niso_handle);
  const char* closed;
} kinds[] = {
    [PORT] = {niso_message_port_close, "the port is closed or transferred"},
    [BROADCAST] = {niso_broadcast_channel_close, "the broadcast channel is closed"},
    [SERVER] = {niso_port_server_close, "the server is closed"},
};

// Closing first makes this the thread that used the dom last, so the release takes effect at once.
void retire(Endpoint* self) {
  if (self->handle) {
    stop_recording(self);
    kinds[self->kind].close(claim(self->dom), self->handle);
    niso_release(self->dom, self->handle);
  }
  self->handle = 0;
  self->closed = true;
  leave_mailbox(self);
}

static void endpoint_dealloc(Endpoint* self) {
  retire(self);
  Py_XDECREF(self->owner);
  niso_string_free(&self->failure);
  free_object(self);
}

bool set_owner(Endpoint* self, PyObject* owner) {
  PyObject* reference = PyWeakref_NewRef(owner, NULL);
  if (!reference) return false;
  Py_XDECREF(self->owner);
  self->owner = reference;
  return true;
}

PyObject* owner_of(Endpoint* self) { return self->owner ? PyObject_CallNoArgs(self->owner) : Py_NewRef(Py_None); }

// A started port delivers in the home dom, except while a receive waits for it in a mailbox.
bool resume(Endpoint* self) {
  if (!self->started || (self->waiters && self->mailbox) || self->closed || self->kind != PORT) return true;
  return carry(self, state()->home) && start_recording(self);
}

// ---- Detaching

static PyObject* endpoint_export(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  uint64_t ticket;
  if (self->closed) return PyErr_Format(state()->data_clone_error, "the port is closed or already transferred");
  if (!succeeded(niso_message_port_export(claim(self->dom), self->handle, &ticket))) return NULL;
  retire(self);
  update_listening(self);
  return PyLong_FromUnsignedLongLong(ticket);
}

static PyObject* endpoint_to_fd(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  int32_t fd;
  if (self->closed) return PyErr_Format(state()->data_clone_error, "the port is closed or already transferred");
  if (!succeeded(niso_message_port_to_fd(claim(self->dom), self->handle, &fd))) return NULL;
  retire(self);
  update_listening(self);
  return PyLong_FromLong(fd);
}

// ---- The end of the channel

static PyObject* endpoint_failure(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  return PyUnicode_DecodeUTF8(self->failure.ptr, (Py_ssize_t)self->failure.len, "replace");
}

static bool raise_peer_closed(Endpoint* self) {
  note_failure(self);
  // Nobody waits for it any more, so it gives its mailbox up. If it is started, its listeners now hear of the close.
  if (self->mailbox && !(carry(self, state()->home) && resume(self) && update_listening(self))) return false;
  if (!self->failure.len) return PyErr_SetString(state()->closed_error, "the port's peer has closed"), false;
  PyObject* reason = endpoint_failure(self, NULL);
  if (reason) PyErr_SetObject(state()->broken_channel_error, reason);
  Py_XDECREF(reason);
  return false;
}

bool check_readable(Endpoint* self, bool* may_have_message) {
  uint16_t found = NISO_MESSAGE_PORT_WAIT_MESSAGE;
  if (self->closed) return PyErr_SetString(state()->closed_error, kinds[self->kind].closed), false;
  if (self->kind == PORT && !look(self, &found)) return false;
  *may_have_message = found == NISO_MESSAGE_PORT_WAIT_MESSAGE;
  return found != NISO_MESSAGE_PORT_WAIT_CLOSED || raise_peer_closed(self);
}

// ---- State

static PyObject* endpoint_start(Endpoint* self, PyObject* owner) {
  if (!set_owner(self, owner)) return NULL;
  self->started = true;
  return none_if(resume(self) && update_listening(self));
}

static PyObject* endpoint_close(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  if (self->delivering) niso_message_port_close(claim(state()->home), self->handle);
  self->closed = true;
  if (self->kind != PORT) update_listening(self);  // while it still has its descriptor
  if (!self->delivering) retire(self);
  return none_if(update_listening(self));
}

static PyObject* endpoint_is_closed(Endpoint* self, PyObject* Py_UNUSED(unused)) { return PyBool_FromLong(self->closed); }

static PyObject* endpoint_is_ready(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  uint16_t found = NISO_MESSAGE_PORT_WAIT_CLOSED;
  return self->closed || look(self, &found) ? PyBool_FromLong(found != NISO_MESSAGE_PORT_WAIT_NOTHING) : NULL;
}

static PyObject* endpoint_is_disconnected(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  bool disconnected = true;
  bool ok = self->closed || succeeded(niso_message_port_get_disconnected(claim(self->dom), self->handle, &disconnected));
  return ok ? PyBool_FromLong(disconnected) : NULL;
}

static PyObject* endpoint_peer_place(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  niso_string place;
  if (self->closed) Py_RETURN_NONE;
  if (!succeeded(niso_message_port_get_peer_place(claim(self->dom), self->handle, &place))) return NULL;
  PyObject* text = PyUnicode_FromStringAndSize(place.ptr, (Py_ssize_t)place.len);
  niso_string_free(&place);
  return text;
}

static PyMethodDef methods[] = {
    {"post", (PyCFunction)endpoint_post, METH_O, NULL},
    {"post_with", (PyCFunction)(void (*)(void))endpoint_post_with, METH_FASTCALL, NULL},
    {"send", (PyCFunction)(void (*)(void))endpoint_send, METH_FASTCALL, NULL},
    {"send_batch", (PyCFunction)endpoint_send_batch, METH_O, NULL},
    {"buffered_amount", (PyCFunction)endpoint_buffered_amount, METH_NOARGS, NULL},
    {"bell", (PyCFunction)endpoint_bell, METH_O, NULL},
    {"peer", (PyCFunction)endpoint_peer, METH_NOARGS, NULL},
    {"report", (PyCFunction)endpoint_report, METH_NOARGS, NULL},
    {"export", (PyCFunction)endpoint_export, METH_NOARGS, NULL},
    {"to_fd", (PyCFunction)endpoint_to_fd, METH_NOARGS, NULL},
    {"failure", (PyCFunction)endpoint_failure, METH_NOARGS, NULL},
    {"to_child_socket", (PyCFunction)endpoint_to_child_socket, METH_NOARGS, NULL},
    {"waits", (PyCFunction)endpoint_waits, METH_NOARGS, NULL},
    {"watch_drain", (PyCFunction)endpoint_watch_drain, METH_VARARGS, NULL},
    {"start", (PyCFunction)endpoint_start, METH_O, NULL},
    {"close", (PyCFunction)endpoint_close, METH_NOARGS, NULL},
    {"is_closed", (PyCFunction)endpoint_is_closed, METH_NOARGS, NULL},
    {"is_ready", (PyCFunction)endpoint_is_ready, METH_NOARGS, NULL},
    {"is_disconnected", (PyCFunction)endpoint_is_disconnected, METH_NOARGS, NULL},
    {"peer_place", (PyCFunction)endpoint_peer_place, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyType_Slot slots[] = {{Py_tp_dealloc, endpoint_dealloc}, {Py_tp_methods, methods}, {Py_mp_subscript, endpoint_receive}, {0, NULL}};
PyType_Spec endpoint_spec = {"niso._native.Endpoint", sizeof(Endpoint), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
