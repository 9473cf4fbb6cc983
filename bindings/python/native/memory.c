// Using bytes where they lie: those of a Python object that is being sent, and those of a message that has arrived.
#include "native.h"

PyObject* pin(PyObject* object, niso_bytes* out) {
  if (PyBytes_Check(object)) {
    *out = (niso_bytes){(const uint8_t*)PyBytes_AsString(object), (size_t)PyBytes_Size(object)};
    return Py_NewRef(object);
  }
  // Nobody else has this memoryview, so nobody can release it.
  PyObject* pinned = PyMemoryView_GetContiguous(object, PyBUF_READ, 'C');
  Py_buffer view;
  if (!pinned || PyObject_GetBuffer(pinned, &view, PyBUF_STRIDES) < 0) return Py_XDECREF(pinned), NULL;
  *out = (niso_bytes){view.buf, (size_t)view.len};
  PyBuffer_Release(&view);
  return pinned;
}

PyObject* copy_to_bytes(niso_bytes bytes) { return PyBytes_FromStringAndSize((const char*)bytes.ptr, (Py_ssize_t)bytes.len); }

// ---- Memory: bytes with the buffer protocol, and what keeps them valid

typedef struct {
  PyObject_HEAD
  niso_bytes bytes;
  niso_attachment kept;  // a hold on them, if they are the core's and nobody else reads them
  PyObject* base;        // otherwise the object that they lie in, or the mailbox of the event
  niso_handle event;     // of a broadcast, whose other receivers read the same bytes
} Memory;

static void memory_dealloc(Memory* self) {
  niso_attachment_drop(&self->kept);
  if (self->event) niso_release(claim(((Mailbox*)self->base)->dom), self->event);
  Py_XDECREF(self->base);
  free_object(self);
}

static int memory_get_buffer(Memory* self, Py_buffer* view, int flags) {
  return PyBuffer_FillInfo(view, (PyObject*)self, (void*)self->bytes.ptr, (Py_ssize_t)self->bytes.len, false, flags);
}

static PyType_Slot slots[] = {{Py_tp_dealloc, memory_dealloc}, {Py_bf_getbuffer, memory_get_buffer}, {0, NULL}};
PyType_Spec memory_spec = {"niso._native.Memory", sizeof(Memory), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};

static Memory* new_memory(PyObject* base, niso_bytes bytes) {
  Memory* self = (Memory*)PyType_GenericAlloc(state()->types.memory, 0);
  if (!self) return NULL;
  self->bytes = bytes;
  self->base = Py_XNewRef(base);
  return self;
}

static Memory* as_memory(PyObject* object) { return Py_TYPE(object) == state()->types.memory ? (Memory*)object : NULL; }

// The core refuses only if it has to copy and is near its limit on memory. Python may still have room, and then nothing is lost.
static PyObject* keep_or_copy(niso_dom* dom, niso_handle event, niso_bytes bytes, PyObject* (*copy)(niso_bytes)) {
  Memory* self = new_memory(NULL, bytes);
  if (!self) return NULL;
  niso_attachment_info info;
  if (niso_dom_keep(dom, event, bytes.ptr, bytes.len, &self->kept) != NISO_OK || niso_attachment_describe(&self->kept, &info) != NISO_OK) {
    Py_DECREF((PyObject*)self);
    return copy(bytes);
  }
  self->bytes.ptr = info.ptr;
  return (PyObject*)self;
}

PyObject* hold_message(Endpoint* endpoint, niso_handle event, niso_bytes bytes) {
  if (bytes.len < NISO_MIN_SEGMENT) return copy_to_bytes(bytes);
  if (endpoint->kind != BROADCAST) return keep_or_copy(endpoint->dom, event, bytes, copy_to_bytes);
  // Keeping a broadcast would copy all of it. Holding its event copies nothing.
  Memory* self = new_memory((PyObject*)endpoint->mailbox, bytes);
  if (self && niso_retain(endpoint->dom, event) == NISO_OK) self->event = event;
  if (!self || self->event) return (PyObject*)self;
  Py_DECREF((PyObject*)self);
  return copy_to_bytes(bytes);
}

niso_bytes message_bytes(PyObject* message) {
  if (!PyBytes_Check(message)) return ((Memory*)message)->bytes;
  return (niso_bytes){(const uint8_t*)PyBytes_AsString(message), (size_t)PyBytes_Size(message)};
}

PyObject* borrow_part(PyObject* message, niso_bytes part) {
  return part.len < NISO_MIN_SEGMENT ? copy_to_bytes(part) : (PyObject*)new_memory(message, part);
}

// A bare bytearray could be resized, and would make a read-only view of it unhashable.
static PyObject* copy_to_memory(niso_bytes bytes) {
  PyObject* copy = PyByteArray_FromStringAndSize((const char*)bytes.ptr, (Py_ssize_t)bytes.len);
  Memory* self = copy ? new_memory(copy, (niso_bytes){(const uint8_t*)PyByteArray_AsString(copy), bytes.len}) : NULL;
  Py_XDECREF(copy);
  return (PyObject*)self;
}

PyObject* adopt_part(PyObject* message, niso_bytes part) {
  enum { LARGEST_ELEMENT = 8 };
  Memory* whole = part.len < NISO_MIN_SEGMENT ? NULL : as_memory(message);
  if (whole && whole->event) return keep_or_copy(claim(((Mailbox*)whole->base)->dom), whole->event, part, copy_to_memory);
  return whole && (uintptr_t)part.ptr % LARGEST_ELEMENT == 0 ? (PyObject*)new_memory(message, part) : copy_to_memory(part);
}
