// Holds on shared buffers and descriptors. A hold ends when its object is freed, and a view of its memory refers to that object.
#include "native.h"

#include <search.h>

// Ranges that overlap are equal, so that a search finds the shared buffer that an address lies in.
static int compare_ranges(const void* first, const void* second) {
  const niso_attachment_info *a = first, *b = second;
  if ((uintptr_t)a->ptr + a->len <= (uintptr_t)b->ptr) return -1;
  return (uintptr_t)b->ptr + b->len <= (uintptr_t)a->ptr;
}

static Hold* shared_buffer_at(const uint8_t* address) {
  char** found = tfind(&(niso_attachment_info){.ptr = (uint8_t*)address, .len = 1}, &state()->shared_buffers, compare_ranges);
  return found ? (Hold*)(*found - offsetof(Hold, info)) : NULL;
}

static void hold_dealloc(Hold* self) {
  if (self->tree) tdelete(&self->info, self->tree, compare_ranges);
  niso_attachment_drop(&self->attachment);
  free_object(self);
}

// Takes over the hold. A shared buffer has one object, however often it arrives.
static PyObject* new_hold(niso_attachment attachment, niso_attachment_info info) {
  Hold* known = info.len ? shared_buffer_at(info.ptr) : NULL;
  Hold* self = known ? NULL : (Hold*)PyType_GenericAlloc(state()->types.hold, 0);
  if (!self) return niso_attachment_drop(&attachment), Py_XNewRef((PyObject*)known);
  self->attachment = attachment;
  self->info = info;
  if (!info.len) return (PyObject*)self;
  if (!tsearch(&self->info, &state()->shared_buffers, compare_ranges)) return Py_DECREF((PyObject*)self), PyErr_NoMemory();
  self->tree = &state()->shared_buffers;
  return (PyObject*)self;
}

// Takes over the hold. Returns None for what is neither a shared buffer nor a descriptor.
static PyObject* adopt(niso_attachment attachment) {
  niso_attachment_info info;
  bool ok = succeeded(niso_attachment_describe(&attachment, &info));
  if (ok && (info.kind == NISO_ATTACHMENT_SHARED_BUFFER || info.kind == NISO_ATTACHMENT_DESCRIPTOR)) return new_hold(attachment, info);
  niso_attachment_drop(&attachment);
  return none_if(ok);
}

PyObject* new_shared_buffer(PyObject* Py_UNUSED(module), PyObject* number) {
  size_t size = PyLong_AsSize_t(number);
  niso_attachment attachment;
  return !PyErr_Occurred() && succeeded(niso_shared_buffer_new(size, &attachment)) ? adopt(attachment) : NULL;
}

PyObject* new_descriptor(PyObject* Py_UNUSED(module), PyObject* file) {
  int fd = PyObject_AsFileDescriptor(file);
  niso_attachment attachment;
  return fd >= 0 && succeeded(niso_descriptor_new(fd, &attachment)) ? adopt(attachment) : NULL;
}

PyObject* find_shared(PyObject* Py_UNUSED(module), PyObject* object) {
  if (!state()->shared_buffers) Py_RETURN_NONE;
  Py_buffer view;
  if (PyObject_GetBuffer(object, &view, PyBUF_STRIDES) < 0) return NULL;
  Hold* hold = view.len && !view.readonly && PyBuffer_IsContiguous(&view, 'C') ? shared_buffer_at(view.buf) : NULL;
  size_t offset = hold ? (size_t)((uint8_t*)view.buf - hold->info.ptr) : 0;
  bool is_inside = hold && (size_t)view.len <= hold->info.len - offset;
  PyObject* result = is_inside ? Py_BuildValue("Nn", Py_NewRef((PyObject*)hold), (Py_ssize_t)offset) : Py_NewRef(Py_None);
  PyBuffer_Release(&view);
  return result;
}

// ---- Receiving and sending

void retain_attachments(niso_dom* dom, niso_handle event, niso_attachments* out) {
  niso_message_event_get_attachments(dom, event, out);
  for (size_t i = 0; i < out->len; i++) {
    if (niso_attachment_retain(&out->ptr[i]) != NISO_OK) out->ptr[i] = (niso_attachment){NULL, NULL};  // it is a host's own
  }
}

PyObject* adopt_attachments(niso_attachments* list) {
  PyObject* holds = PyTuple_New((Py_ssize_t)list->len);
  for (size_t i = 0; i < list->len; i++) {
    PyObject* hold = holds ? adopt(list->ptr[i]) : (niso_attachment_drop(&list->ptr[i]), NULL);
    if (hold) PyTuple_SetItem(holds, (Py_ssize_t)i, hold);
    else Py_CLEAR(holds);
  }
  niso_attachments_free(list);
  return holds;
}

bool check_holds(PyObject* holds) {
  bool ok = PyList_Check(holds);
  for (Py_ssize_t i = 0; ok && i < PyList_Size(holds); i++) ok = Py_TYPE(PyList_GetItem(holds, i)) == state()->types.hold;
  if (!ok) PyErr_SetString(PyExc_TypeError, "expected a list of holds");
  return ok;
}

int32_t retain_holds(PyObject* holds, niso_attachment* out) {
  for (Py_ssize_t i = 0; i < PyList_Size(holds); i++) {
    out[i] = ((Hold*)PyList_GetItem(holds, i))->attachment;
    int32_t status = niso_attachment_retain(&out[i]);
    if (status == NISO_OK) continue;
    while (i > 0) niso_attachment_drop(&out[--i]);
    return status;
  }
  return NISO_OK;
}

// ---- The type

// It asks the core, since in the child of a fork the number has been closed.
static PyObject* hold_fileno(Hold* self, PyObject* Py_UNUSED(unused)) {
  niso_attachment_info info;
  return succeeded(niso_attachment_describe(&self->attachment, &info)) ? PyLong_FromLong(info.fd) : NULL;
}

static PyObject* hold_is_descriptor(Hold* self, PyObject* Py_UNUSED(unused)) { return PyBool_FromLong(self->info.kind == NISO_ATTACHMENT_DESCRIPTOR); }

static int hold_get_buffer(Hold* self, Py_buffer* view, int flags) {
  return PyBuffer_FillInfo(view, (PyObject*)self, self->info.ptr, (Py_ssize_t)self->info.len, false, flags);
}

static PyMethodDef methods[] = {
    {"fileno", (PyCFunction)hold_fileno, METH_NOARGS, NULL},
    {"is_descriptor", (PyCFunction)hold_is_descriptor, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyType_Slot slots[] = {{Py_tp_dealloc, hold_dealloc}, {Py_tp_methods, methods}, {Py_bf_getbuffer, hold_get_buffer}, {0, NULL}};
PyType_Spec hold_spec = {"niso._native.Hold", sizeof(Hold), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
