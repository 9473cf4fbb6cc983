// Many of a port's messages in one call.
#include "native.h"

// The library hands out no more in one call.
enum { LONGEST_BATCH = 4096 };

PyObject* endpoint_send_batch(Endpoint* self, PyObject* messages) {
  Py_ssize_t count = PyList_Size(messages);
  if (count < 0) return NULL;
  niso_bytes* batch = PyMem_Calloc((size_t)count, sizeof *batch);
  if (!batch) return PyErr_NoMemory();
  bool ok = true;
  for (Py_ssize_t i = 0; ok && i < count; i++) {
    char* data = NULL;
    Py_ssize_t size = 0;
    ok = PyBytes_AsStringAndSize(PyList_GetItem(messages, i), &data, &size) == 0;
    batch[i] = (niso_bytes){(const uint8_t*)data, (size_t)size};
  }
  ok = ok && (self->closed || succeeded(niso_message_port_send_batch(claim(self->dom), self->handle, batch, (size_t)count)));
  PyMem_Free(batch);
  return ok ? Py_NewRef(Py_None) : NULL;
}

PyObject* endpoint_take_batch(Endpoint* self, PyObject* limit) {
  static niso_bytes batch[LONGEST_BATCH];  // under the GIL
  Py_ssize_t room = PyNumber_AsSsize_t(limit, NULL);
  // Making a list may run the collector, and so code that ends the loan. Making bytes and appending cannot.
  PyObject* messages = PyErr_Occurred() ? NULL : PyList_New(0);
  if (!messages || room <= 0 || self->closed) return messages;
  size_t count = 0;
  bool ok = succeeded(niso_message_port_receive_batch(claim(self->dom), self->handle, 0, batch, (size_t)Py_MIN(room, LONGEST_BATCH), &count));
  for (size_t i = 0; ok && i < count; i++) {
    PyObject* message = PyBytes_FromStringAndSize((const char*)batch[i].ptr, (Py_ssize_t)batch[i].len);
    ok = message && PyList_Append(messages, message) == 0;
    Py_XDECREF(message);
  }
  if (!ok) Py_CLEAR(messages);
  return messages;
}
