// Taking a message out of a dom, and making its event. The core cannot take a message back, so an interrupt here must not lose it.
#include "native.h"

void clear_message(Message* message) {
  Py_CLEAR(message->data);
  Py_CLEAR(message->ends);
  Py_CLEAR(message->origin);
  Py_CLEAR(message->holds);
}

Message plain_message(PyObject* data) { return (Message){data, PyTuple_New(0), Py_NewRef(state()->words.empty), NULL}; }

// The ports go home before anything can run the collector, and with it code that frees the dom they came to.
bool unpack(Record* record, Message* out) {
  niso_handles ports = record->ports;
  bool ok = record->data;
  for (size_t i = 0; i < ports.len; i++) ok &= carry_handle(record->endpoint->dom, state()->home, &ports.ptr[i]);
  PyObject* holds = NULL;
  if (record->attachments.len) ok &= (holds = adopt_attachments(&record->attachments)) != NULL;
  PyObject* ends = ok ? PyTuple_New((Py_ssize_t)ports.len) : NULL;
  for (size_t i = 0; i < ports.len; i++) {
    PyObject* port = ports.ptr[i] ? new_port(ports.ptr[i]) : NULL;
    if (ends && port) {
      PyTuple_SetItem(ends, (Py_ssize_t)i, port);
    } else {
      Py_XDECREF(port);
      Py_CLEAR(ends);
    }
  }
  PyObject* origin = ends ? PyUnicode_DecodeUTF8(record->origin.ptr, (Py_ssize_t)record->origin.len, "replace") : NULL;
  *out = (Message){record->data, ends, origin, holds};
  niso_handles_free(&ports);
  niso_string_free(&record->origin);
  if (!origin) clear_message(out);
  return origin;
}

bool take(Endpoint* self, Message* out) {
  *out = (Message){0};
  if (!take_plain(self, &out->data)) return false;
  if (out->data) return *out = plain_message(out->data), true;
  bool may_have_message;
  if (!check_readable(self, &may_have_message)) return false;
  if (!may_have_message) return true;
  Record record = {.endpoint = self};
  if (self->mailbox) {
    if (!unpause(self) || !run_until_recorded(self->dom, &record)) return false;
  } else {
    niso_handle event;
    if (!succeeded(niso_message_port_receive(claim(self->dom), self->handle, &event))) return false;
    if (event) {
      record_message(&record, self, event);
      niso_release(self->dom, event);
    }
  }
  return !record.is_message || unpack(&record, out);
}

// Leaves out __init__, which is Python code.
static PyObject* new_instance(PyObject* class, PyObject* name, PyObject* value) {
  PyObject* no_arguments = PyTuple_New(0);
  newfunc allocate = (newfunc)PyType_GetSlot(&PyBaseObject_Type, Py_tp_new);
  PyObject* instance = no_arguments ? allocate((PyTypeObject*)class, no_arguments, NULL) : NULL;
  Py_XDECREF(no_arguments);
  if (instance && PyObject_SetAttr(instance, name, value) < 0) Py_CLEAR(instance);
  return instance;
}

PyObject* new_event(PyObject* type) { return new_instance(state()->event_class, state()->words.type, type); }

static PyObject* new_message_event(PyObject* type, PyObject* data, PyObject* ports, PyObject* origin, PyObject* target) {
  State* s = state();
  PyObject* event = new_instance(s->message_event_class, s->words.type, type);
  bool ok = event && PyObject_SetAttr(event, s->words.data, data) == 0 && PyObject_SetAttr(event, s->words.ports, ports) == 0 &&
            PyObject_SetAttr(event, s->words.origin, origin) == 0 && PyObject_SetAttr(event, s->words.target, target) == 0;
  if (!ok) Py_CLEAR(event);
  return event;
}

static PyObject* wrap_ports(PyObject* class, PyObject* ends) {
  PyObject* ports = PyTuple_New(PyTuple_Size(ends));
  for (Py_ssize_t i = 0; ports && i < PyTuple_Size(ends); i++) {
    PyObject* port = new_instance(class, state()->words.end, PyTuple_GetItem(ends, i));
    if (port) PyTuple_SetItem(ports, i, port);
    else Py_CLEAR(ports);
  }
  return ports;
}

static PyObject* call_wrap_holds(void* holds) { return PyObject_CallFunctionObjArgs(state()->wrap_holds, holds, NULL); }

static PyObject* wrap_holds(Reading* reading, PyObject* holds) {
  return holds ? despite_interrupts(call_wrap_holds, holds, &reading->interrupt) : PyTuple_New(0);
}

static PyObject* read_data(Reading* reading, PyObject* data, PyObject* ports, PyObject* attachments) {
  if (PyUnicode_CheckExact(data)) return PyErr_Format(state()->message_error, "%U", data);
  if (!reading->raw) return decode_message((Incoming){message_bytes(data), data, ports, attachments}, &reading->interrupt);
  return PyBytes_Check(data) ? Py_NewRef(data) : copy_to_bytes(message_bytes(data));
}

static PyObject* to_error_event(Reading* reading, Message* message) {
  PyObject *error = catch_exception(), *no_ports = PyTuple_New(0);
  PyException_SetTraceback(error, Py_None);
  PyObject* event = no_ports ? new_message_event(state()->words.messageerror, error, no_ports, message->origin, reading->owner) : NULL;
  Py_DECREF(error);
  Py_XDECREF(no_ports);
  return event;
}

PyObject* to_event(Reading* reading, Message* message) {
  State* s = state();
  PyObject* ports = wrap_ports((PyObject*)Py_TYPE(reading->owner), message->ends);
  PyObject* attachments = ports ? wrap_holds(reading, message->holds) : NULL;
  PyObject* data = attachments ? read_data(reading, message->data, ports, attachments) : NULL;
  PyObject* event = data ? new_message_event(s->words.message, data, ports, message->origin, reading->owner) : NULL;
  if (event && message->holds && PyObject_SetAttr(event, s->words.attachments, attachments) < 0) Py_CLEAR(event);
  if (!data && PyErr_ExceptionMatches(s->message_error)) {
    for (Py_ssize_t i = 0; i < PyTuple_Size(message->ends); i++) retire((Endpoint*)PyTuple_GetItem(message->ends, i));
    if (!reading->raises) event = to_error_event(reading, message);
  }
  Py_XDECREF(data);
  Py_XDECREF(attachments);
  Py_XDECREF(ports);
  clear_message(message);
  return event;
}

PyObject* to_connection(Message* message) {
  PyObject* port = new_instance(state()->port_class, state()->words.end, PyTuple_GetItem(message->ends, 0));
  clear_message(message);
  return port;
}

PyObject* to_connect_event(Message* message) {
  State* s = state();
  PyObject* ports = wrap_ports(s->port_class, message->ends);
  PyObject* event = ports ? new_message_event(s->words.connect, Py_None, ports, s->words.empty, Py_None) : NULL;
  Py_XDECREF(ports);
  clear_message(message);
  return event;
}
