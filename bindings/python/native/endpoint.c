// Ports, broadcast channels and servers. Each method is one step under the GIL, so any thread may call it.
#include "native.h"

PyTypeObject* endpoint_type;

PyObject* new_port(niso_handle handle) {
  Endpoint* self = (Endpoint*)PyType_GenericAlloc(endpoint_type, 0);
  if (!self) return niso_release(home, handle), NULL;
  self->dom = home;
  self->handle = handle;
  return (PyObject*)self;
}

Endpoint* new_in_mailbox(Kind kind, niso_string origin) {
  Endpoint* self = (Endpoint*)PyType_GenericAlloc(endpoint_type, 0);
  if (!self) return NULL;
  self->kind = kind;
  if (!(self->mailbox = new_mailbox(origin))) return Py_DECREF((PyObject*)self), NULL;
  self->dom = self->mailbox->dom;
  return self;
}

PyObject* new_broadcast(PyObject* Py_UNUSED(module), PyObject* args) {
  const char *name, *origin;
  Py_ssize_t name_size, origin_size;
  if (!PyArg_ParseTuple(args, "s#s#", &name, &name_size, &origin, &origin_size)) return NULL;
  Endpoint* self = new_in_mailbox(BROADCAST, (niso_string){origin, (size_t)origin_size});
  if (self && !succeeded(niso_broadcast_channel_new(self->dom, name, (size_t)name_size, &self->handle))) Py_CLEAR(self);
  return (PyObject*)self;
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
static void retire(Endpoint* self) {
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
  PyObject_Free(self);
  Py_DECREF((PyObject*)endpoint_type);
}

static PyObject* none_if(bool ok) { return ok ? Py_NewRef(Py_None) : NULL; }

// A started port delivers in the home dom, except while a receive waits for it.
static bool resume(Endpoint* self) {
  if (!self->owner || self->waiters || self->closed || self->kind != PORT) return true;
  return carry(self, home) && start_recording(self);
}

// ---- Sending

static Endpoint* listed(PyObject* transfer, Py_ssize_t index) { return (Endpoint*)PyTuple_GetItem(transfer, index); }

static bool check_transfer(Endpoint* self, PyObject* transfer) {
  for (Py_ssize_t i = 0; i < PyTuple_Size(transfer); i++) {
    Endpoint* port = listed(transfer, i);
    const char* fault = Py_TYPE((PyObject*)port) != endpoint_type || port->kind != PORT ? "not a MessagePort"
                        : port == self                                                  ? "the sending port"
                        : port->closed                                                  ? "closed or already transferred"
                                                                                        : NULL;
    if (fault) return PyErr_Format(imports.data_clone_error, "transfer[%zd] is %s", i, fault), false;
  }
  return true;
}

static void take_back(PyObject* transfer) {
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  for (Py_ssize_t i = 0; i < PyTuple_Size(transfer); i++) {
    Endpoint* port = listed(transfer, i);
    if (port->handle && !port->mailbox && carry(port, home)) resume(port);
  }
  PyErr_Restore(type, value, traceback);
}

static bool send_with_ports(Endpoint* self, niso_bytes message, PyObject* transfer) {
  Py_ssize_t count = PyTuple_Size(transfer);
  niso_handle* handles = PyMem_Calloc((size_t)count, sizeof *handles);
  if (!handles) return PyErr_NoMemory(), false;
  bool ok = true;
  for (Py_ssize_t i = 0; ok && i < count; i++) {
    ok = carry(listed(transfer, i), self->dom);
    handles[i] = listed(transfer, i)->handle;
  }
  int32_t status = ok ? niso_message_port_send(claim(self->dom), self->handle, message.ptr, message.len, handles, (size_t)count) : NISO_OK;
  PyMem_Free(handles);
  if (ok && status == NISO_OK) return true;
  take_back(transfer);
  return ok && succeeded(status);
}

static bool send_alone(Endpoint* self, niso_bytes message) {
  if (self->kind == PORT) {
    return self->closed || succeeded(niso_message_port_send(claim(self->dom), self->handle, message.ptr, message.len, NULL, 0));
  }
  if (self->closed) return PyErr_SetString(imports.invalid_state_error, "the broadcast channel is closed"), false;
  return succeeded(niso_broadcast_channel_send(claim(self->dom), self->handle, message.ptr, message.len));
}

static PyObject* endpoint_post(Endpoint* self, PyObject* value) {
  niso_bytes message;
  if (!encode_to_bytes(value, NULL, &message)) return NULL;
  bool ok = send_alone(self, message);
  niso_bytes_free(&message);
  return none_if(ok);
}

static PyObject* endpoint_send(Endpoint* self, PyObject* const* args, Py_ssize_t count) {
  if (count != 2 || !PyBytes_Check(args[0]) || !PyTuple_Check(args[1])) {
    return PyErr_Format(PyExc_TypeError, "expected bytes and a tuple of endpoints");
  }
  niso_bytes message = {(const uint8_t*)PyBytes_AsString(args[0]), (size_t)PyBytes_Size(args[0])};
  PyObject* transfer = args[1];
  if (PyTuple_Size(transfer) == 0) return none_if(send_alone(self, message));
  if (!check_transfer(self, transfer) || (!self->closed && !send_with_ports(self, message, transfer))) return NULL;
  for (Py_ssize_t i = 0; i < PyTuple_Size(transfer); i++) retire(listed(transfer, i));
  Py_RETURN_NONE;
}

static PyObject* endpoint_export(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  uint64_t ticket;
  if (self->closed) return PyErr_Format(imports.data_clone_error, "the port is closed or already transferred");
  if (!succeeded(niso_message_port_export(claim(self->dom), self->handle, &ticket))) return NULL;
  retire(self);
  return PyLong_FromUnsignedLongLong(ticket);
}

static PyObject* endpoint_to_fd(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  int32_t fd;
  if (self->closed) return PyErr_Format(imports.data_clone_error, "the port is closed or already transferred");
  if (!succeeded(niso_message_port_to_fd(claim(self->dom), self->handle, &fd))) return NULL;
  retire(self);
  return PyLong_FromLong(fd);
}

// ---- Receiving

// Returns (data, ports, origin). The ports go home before anything can run the collector, and with
// it code that frees the dom they came to.
static PyObject* unpack(Record* record) {
  niso_handles ports = record->ports;
  bool ok = record->data;
  for (size_t i = 0; i < ports.len; i++) ok &= carry_handle(record->endpoint->dom, home, &ports.ptr[i]);
  PyObject* endpoints = ok ? PyTuple_New((Py_ssize_t)ports.len) : NULL;
  for (size_t i = 0; i < ports.len; i++) {
    PyObject* port = ports.ptr[i] ? new_port(ports.ptr[i]) : NULL;
    if (endpoints && port) {
      PyTuple_SetItem(endpoints, (Py_ssize_t)i, port);
    } else {
      Py_XDECREF(port);
      Py_CLEAR(endpoints);
    }
  }
  PyObject* origin = endpoints ? PyUnicode_DecodeUTF8(record->origin.ptr, (Py_ssize_t)record->origin.len, "replace") : NULL;
  PyObject* message = origin ? PyTuple_Pack(3, record->data, endpoints, origin) : NULL;
  Py_XDECREF(record->data);
  Py_XDECREF(endpoints);
  Py_XDECREF(origin);
  niso_handles_free(&ports);
  niso_string_free(&record->origin);
  return message;
}

static PyObject* endpoint_failure(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  return PyUnicode_DecodeUTF8(self->failure.ptr, (Py_ssize_t)self->failure.len, "replace");
}

static bool check_readable(Endpoint* self) {
  if (!self->closed && !self->peer_closed) return true;
  if (self->closed || !self->failure.len) {
    PyErr_SetString(imports.closed_error, self->closed ? kinds[self->kind].closed : "the port's peer has closed");
    return false;
  }
  PyObject* reason = endpoint_failure(self, NULL);
  if (reason) PyErr_SetObject(imports.broken_channel_error, reason);
  Py_XDECREF(reason);
  return false;
}

// A port hears only once that its peer has closed. When a wait has used that up, an equal port that has
// yet to hear takes its place, for the sake of its listeners or of whoever it is transferred to.
static bool restore_close_notice(Endpoint* self) {
  niso_handle port, peer;
  if (!open_channel(&port, &peer)) return false;
  niso_release(home, peer);
  retire(self);
  self->dom = home;
  self->handle = port;
  self->closed = false;
  return true;
}

static PyObject* endpoint_take(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  if (!check_readable(self)) return NULL;
  Record record = {.endpoint = self};
  if (self->mailbox) {
    if (!unpause(self) || !run_until_recorded(self->dom, &record)) return NULL;
    if (self->peer_closed) return none_if(restore_close_notice(self) && check_readable(self));
  } else {
    niso_handle event;
    if (!succeeded(niso_message_port_receive(claim(home), self->handle, &event))) return NULL;
    if (event) {
      record_message(&record, self, event);
      niso_release(home, event);
    }
  }
  return record.is_message ? unpack(&record) : Py_NewRef(Py_None);
}

PyObject* next_delivery(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) {
  Record record = {0};
  if (!run_until_recorded(home, &record)) return NULL;
  if (!record.endpoint) Py_RETURN_NONE;
  PyObject* owner = Py_NewRef(record.endpoint->owner);
  return Py_BuildValue("NN", owner, record.is_message ? unpack(&record) : PyBool_FromLong(record.is_close));
}

static PyObject* endpoint_mailbox(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  if (!check_readable(self)) return NULL;
  if (!self->mailbox && !enter_mailbox(self)) return NULL;
  return Py_NewRef((PyObject*)self->mailbox);
}

static PyObject* endpoint_enter(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  self->waiters++;
  Py_RETURN_NONE;
}

static PyObject* endpoint_exit(Endpoint* self, PyObject* Py_UNUSED(args)) {
  self->waiters--;
  return none_if(resume(self));
}

// ---- State

static PyObject* endpoint_start(Endpoint* self, PyObject* owner) {
  if (!self->owner) self->owner = Py_NewRef(owner);
  return none_if(resume(self));
}

static PyObject* endpoint_close(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  if (self->delivering) niso_message_port_close(claim(home), self->handle);
  self->closed = true;
  ring_watches(self);
  if (!self->delivering) retire(self);
  Py_RETURN_NONE;
}

static PyObject* endpoint_is_closed(Endpoint* self, PyObject* Py_UNUSED(unused)) { return PyBool_FromLong(self->closed); }

static PyObject* endpoint_may_deliver(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  return PyBool_FromLong(self->delivering || (self->owner && self->waiters && !self->closed));
}

static PyMethodDef methods[] = {
    {"post", (PyCFunction)endpoint_post, METH_O, NULL},
    {"send", (PyCFunction)(void (*)(void))endpoint_send, METH_FASTCALL, NULL},
    {"send_batch", (PyCFunction)endpoint_send_batch, METH_O, NULL},
    {"buffered_amount", (PyCFunction)endpoint_buffered_amount, METH_NOARGS, NULL},
    {"watch", (PyCFunction)endpoint_watch, METH_O, NULL},
    {"report", (PyCFunction)endpoint_report, METH_NOARGS, NULL},
    {"export", (PyCFunction)endpoint_export, METH_NOARGS, NULL},
    {"to_fd", (PyCFunction)endpoint_to_fd, METH_NOARGS, NULL},
    {"failure", (PyCFunction)endpoint_failure, METH_NOARGS, NULL},
    {"take", (PyCFunction)endpoint_take, METH_NOARGS, NULL},
    {"take_batch", (PyCFunction)endpoint_take_batch, METH_O, NULL},
    {"mailbox", (PyCFunction)endpoint_mailbox, METH_NOARGS, NULL},
    {"__enter__", (PyCFunction)endpoint_enter, METH_NOARGS, NULL},
    {"__exit__", (PyCFunction)endpoint_exit, METH_VARARGS, NULL},
    {"start", (PyCFunction)endpoint_start, METH_O, NULL},
    {"close", (PyCFunction)endpoint_close, METH_NOARGS, NULL},
    {"is_closed", (PyCFunction)endpoint_is_closed, METH_NOARGS, NULL},
    {"may_deliver", (PyCFunction)endpoint_may_deliver, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyType_Slot slots[] = {{Py_tp_dealloc, endpoint_dealloc}, {Py_tp_methods, methods}, {0, NULL}};
PyType_Spec endpoint_spec = {"niso._native.Endpoint", sizeof(Endpoint), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
