// The module niso._exporter, which gives a Python class the buffer protocol. _exporter.pyi describes it.
//
// It is apart from niso._native because `import niso` needs it, and must not load the library.
#include "../limited_api.h"

typedef struct {
  PyObject_HEAD
  Py_buffer source;  // whose owner can neither free nor resize it meanwhile
  char format[2];
  int rank;
  Py_ssize_t item_size;
  Py_ssize_t* shape;  // and then the strides
} Exporter;

static bool lay_out(Exporter* self, PyObject* shape) {
  enum { MAX_RANK = 64 };
  if (PyTuple_Size(shape) > MAX_RANK) return PyErr_Format(PyExc_ValueError, "a shape has at most %d dimensions", MAX_RANK), false;
  self->rank = (int)PyTuple_Size(shape);
  if (!(self->shape = PyMem_Calloc(2 * (size_t)self->rank, sizeof *self->shape))) return PyErr_NoMemory(), false;
  Py_ssize_t stride = self->item_size;
  bool fits = true, is_empty = false;
  for (int i = self->rank - 1; fits && i >= 0; i--) {
    Py_ssize_t extent = self->shape[i] = PyNumber_AsSsize_t(PyTuple_GetItem(shape, i), PyExc_ValueError);
    if (PyErr_Occurred()) return false;
    self->shape[self->rank + i] = stride;
    is_empty |= extent == 0;
    fits = extent >= 0 && !__builtin_mul_overflow(stride, Py_MAX(extent, 1), &stride);
  }
  if (fits && self->source.len == (is_empty ? 0 : stride)) return true;
  return PyErr_Format(PyExc_ValueError, "the shape %R does not match %zd elements", shape, self->source.len / self->item_size), false;
}

static PyObject* exporter_new(PyTypeObject* type, PyObject* args, PyObject* Py_UNUSED(keywords)) {
  PyObject *source, *shape;
  int format;
  Py_ssize_t item_size;
  if (!PyArg_ParseTuple(args, "OCnO!", &source, &format, &item_size, &PyTuple_Type, &shape)) return NULL;
  if (item_size < 1) return PyErr_Format(PyExc_ValueError, "an element has at least one byte");
  Exporter* self = (Exporter*)PyType_GenericAlloc(type, 0);
  if (!self) return NULL;
  self->format[0] = (char)format;
  self->item_size = item_size;
  if (PyObject_GetBuffer(source, &self->source, PyBUF_C_CONTIGUOUS) < 0 || !lay_out(self, shape)) Py_CLEAR(self);
  return (PyObject*)self;
}

static void exporter_dealloc(Exporter* self) {
  PyTypeObject* type = Py_TYPE((PyObject*)self);
  PyBuffer_Release(&self->source);
  PyMem_Free(self->shape);
  ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
  Py_DECREF((PyObject*)type);
}

static bool asks_for(int flags, int request) { return (flags & request) == request; }

static int exporter_get_buffer(Exporter* self, Py_buffer* view, int flags) {
  if (PyBuffer_FillInfo(view, (PyObject*)self, self->source.buf, self->source.len, self->source.readonly, flags) < 0) return -1;
  if (!asks_for(flags, PyBUF_ND)) return 0;  // the caller wants plain bytes
  view->itemsize = self->item_size;
  view->ndim = self->rank;
  view->format = asks_for(flags, PyBUF_FORMAT) ? self->format : NULL;
  view->shape = self->rank ? self->shape : NULL;
  view->strides = self->rank && asks_for(flags, PyBUF_STRIDES) ? self->shape + self->rank : NULL;
  if (!asks_for(flags, PyBUF_F_CONTIGUOUS) || PyBuffer_IsContiguous(view, 'F')) return 0;
  PyBuffer_Release(view);
  PyErr_SetString(PyExc_BufferError, "the array is in row-major order, and not in Fortran's");
  return -1;
}

static PyType_Slot type_slots[] = {{Py_tp_new, exporter_new}, {Py_tp_dealloc, exporter_dealloc}, {Py_bf_getbuffer, exporter_get_buffer}, {0, NULL}};
static PyType_Spec spec = {"niso._exporter.Exporter", sizeof(Exporter), 0, Py_TPFLAGS_BASETYPE, type_slots};

static int add_type(PyObject* module) {
  PyObject* type = PyType_FromSpec(&spec);
  int result = PyModule_AddObjectRef(module, "Exporter", type);
  Py_XDECREF(type);
  return result;
}

static PyModuleDef_Slot slots[] = {{Py_mod_exec, add_type}, {0, NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "niso._exporter", .m_slots = slots};

PyMODINIT_FUNC PyInit__exporter(void) { return PyModuleDef_Init(&definition); }
