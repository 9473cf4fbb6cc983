// Many of a port's messages in one call.
#include "native.h"

PyObject* endpoint_send_batch(Endpoint* self, PyObject* messages) {
  Py_ssize_t count = PyTuple_Size(messages);
  PyObject* pins = count < 0 ? NULL : PyList_New(0);
  if (!pins) return NULL;
  niso_bytes* batch = PyMem_Calloc((size_t)count, sizeof *batch);
  bool ok = batch || PyErr_NoMemory();
  for (Py_ssize_t i = 0; ok && i < count; i++) {
    PyObject *message = PyTuple_GetItem(messages, i), *pinned = pin(message, &batch[i]);
    ok = pinned && (pinned == message || PyList_Append(pins, pinned) == 0);
    Py_XDECREF(pinned);
  }
  ok = ok && (self->closed || succeeded(niso_message_port_send_batch(claim(self->dom), self->handle, batch, (size_t)count)));
  PyMem_Free(batch);
  Py_DECREF(pins);
  return none_if(ok);
}

// Holding a message and appending cannot run the collector, and so no code that ends the loan.
bool take_batch(Endpoint* self, Py_ssize_t limit, PyObject* messages) {
  static niso_bytes batch[NISO_MAX_RECEIVE_BATCH];  // under the GIL
  if (limit <= 0 || self->closed) return true;
  size_t count = 0;
  bool ok = succeeded(niso_message_port_receive_batch(claim(self->dom), self->handle, 0, batch, (size_t)Py_MIN(limit, NISO_MAX_RECEIVE_BATCH), &count));
  for (size_t i = 0; ok && i < count; i++) {
    PyObject* message = hold_message(self, 0, batch[i]);
    ok = message && PyList_Append(messages, message) == 0;
    Py_XDECREF(message);
  }
  return ok;
}

bool take_plain(Endpoint* self, PyObject** data) {
  enum { WORTH_ENDING_LOAN = 1 << 16 };
  niso_bytes bytes;
  size_t count = 0;
  if (self->kind != PORT || self->closed) return true;
  if (!succeeded(niso_message_port_receive_batch(claim(self->dom), self->handle, 0, &bytes, 1, &count))) return false;
  if (!count) return true;
  *data = hold_message(self, 0, bytes);
  if (bytes.len >= WORTH_ENDING_LOAN) niso_message_port_receive_batch(self->dom, self->handle, 0, &bytes, 0, &count);
  return *data;
}
