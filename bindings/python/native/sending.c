// Sending one message, with the ports and attachments that go with it.
#include "native.h"

static Endpoint* listed(PyObject* transfer, Py_ssize_t index) { return (Endpoint*)PyTuple_GetItem(transfer, index); }

static bool check_transfer(Endpoint* self, PyObject* transfer) {
  for (Py_ssize_t i = 0; i < PyTuple_Size(transfer); i++) {
    Endpoint* port = listed(transfer, i);
    const char* fault = Py_TYPE((PyObject*)port) != state()->types.endpoint || port->kind != PORT ? "not a MessagePort"
                        : port == self                                                  ? "the sending port"
                        : port->closed                                                  ? "closed or already transferred"
                                                                                        : NULL;
    if (fault) return PyErr_Format(state()->data_clone_error, "transfer[%zd] is %s", i, fault), false;
  }
  return true;
}

static void take_back(PyObject* transfer) {
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  for (Py_ssize_t i = 0; i < PyTuple_Size(transfer); i++) {
    Endpoint* port = listed(transfer, i);
    if (port->handle && !port->mailbox && carry(port, state()->home)) resume(port);
  }
  PyErr_Restore(type, value, traceback);
}

static int32_t call_core(Endpoint* self, niso_segments segments, niso_handles ports, niso_attachments attachments) {
  niso_dom* dom = claim(self->dom);
  if (self->kind != PORT) return niso_broadcast_channel_send_segments(dom, self->handle, segments.ptr, segments.len, attachments.ptr, attachments.len);
  // Only the plain call can take a small message without entering Go.
  if (segments.len == 1 && !attachments.len) return niso_message_port_send(dom, self->handle, segments.ptr->ptr, segments.ptr->len, ports.ptr, ports.len);
  return niso_message_port_send_segments(dom, self->handle, segments.ptr, segments.len, ports.ptr, ports.len, attachments.ptr, attachments.len);
}

// Returns false, with an exception, only if it did not get as far as a status.
static bool attach_and_send(Endpoint* self, const Outgoing* message, niso_handles ports, int32_t* status) {
  niso_attachments attachments = {NULL, message->holds ? (size_t)PyList_Size(message->holds) : 0};
  if (!attachments.len) return *status = call_core(self, message->segments, ports, attachments), true;
  if (!(attachments.ptr = PyMem_Calloc(attachments.len, sizeof *attachments.ptr))) return PyErr_NoMemory(), false;
  *status = retain_holds(message->holds, attachments.ptr);
  if (*status == NISO_OK) *status = call_core(self, message->segments, ports, attachments);
  PyMem_Free(attachments.ptr);
  return true;
}

static bool send_with_ports(Endpoint* self, const Outgoing* message, PyObject* transfer) {
  Py_ssize_t count = PyTuple_Size(transfer);
  niso_handle* handles = PyMem_Calloc((size_t)count, sizeof *handles);
  if (!handles) return PyErr_NoMemory(), false;
  bool ok = true;
  for (Py_ssize_t i = 0; ok && i < count; i++) {
    ok = carry(listed(transfer, i), self->dom);
    handles[i] = listed(transfer, i)->handle;
  }
  int32_t status = NISO_OK;
  ok = ok && attach_and_send(self, message, (niso_handles){handles, (size_t)count}, &status);
  PyMem_Free(handles);
  if (ok && status == NISO_OK) return true;
  take_back(transfer);
  return ok && succeeded(status);
}

static bool send_alone(Endpoint* self, const Outgoing* message) {
  if (self->closed && self->kind != PORT) return PyErr_SetString(state()->invalid_state_error, "the broadcast channel is closed"), false;
  int32_t status;
  return self->closed || (attach_and_send(self, message, (niso_handles){NULL, 0}, &status) && succeeded(status));
}

typedef struct {
  Endpoint* from;
  PyObject* transfer;  // a tuple of endpoints, or NULL
} Sending;

static PyObject* send_message(const Outgoing* message, void* sending) {
  Endpoint* self = ((Sending*)sending)->from;
  PyObject* transfer = ((Sending*)sending)->transfer;
  if (!transfer || PyTuple_Size(transfer) == 0) return none_if(send_alone(self, message));
  if (!check_transfer(self, transfer) || (!self->closed && !send_with_ports(self, message, transfer))) return NULL;
  for (Py_ssize_t i = 0; i < PyTuple_Size(transfer); i++) retire(listed(transfer, i));
  for (Py_ssize_t i = 0; i < PyTuple_Size(transfer); i++) update_listening(listed(transfer, i));
  Py_RETURN_NONE;
}

PyObject* endpoint_post(Endpoint* self, PyObject* value) { return with_encoded((Unencoded){.value = value}, send_message, &(Sending){self, NULL}); }

// The list is read only now, since the fallback may have added to it.
static PyObject* send_with_list(const Outgoing* message, void* context) {
  Sending sending = *(Sending*)context;
  if (!(sending.transfer = PyList_AsTuple(sending.transfer))) return NULL;
  PyObject* result = send_message(message, &sending);
  Py_DECREF(sending.transfer);
  return result;
}

PyObject* endpoint_post_with(Endpoint* self, PyObject* const* args, Py_ssize_t count) {
  if (count != 4 || !PyTuple_Check(args[1]) || !PyList_Check(args[2])) {
    return PyErr_Format(PyExc_TypeError, "expected a value, a tuple of ports, a list of their endpoints and a fallback");
  }
  return with_encoded((Unencoded){args[0], args[1], NULL, args[3]}, send_with_list, &(Sending){self, args[2]});
}

PyObject* endpoint_send(Endpoint* self, PyObject* const* args, Py_ssize_t count) {
  bool is_alone = count == 1;
  if (!is_alone && (count != 3 || !PyTuple_Check(args[1]))) return PyErr_Format(PyExc_TypeError, "expected a buffer, a tuple of endpoints and holds");
  niso_bytes bytes;
  PyObject* pinned = is_alone || check_holds(args[2]) ? pin(args[0], &bytes) : NULL;
  if (!pinned) return NULL;
  PyObject* result = send_message(&(Outgoing){{&bytes, 1}, is_alone ? NULL : args[2]}, &(Sending){self, is_alone ? NULL : args[1]});
  Py_DECREF(pinned);
  return result;
}
