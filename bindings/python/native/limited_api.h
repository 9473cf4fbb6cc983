// Python's stable ABI as of 3.10, with the buffer protocol.
#ifndef NISO_PYTHON_LIMITED_API_H
#define NISO_PYTHON_LIMITED_API_H

#define Py_LIMITED_API 0x030A0000
#include <Python.h>
#include <stdbool.h>

// The wheel has to run on a Python older than the one that built it, and newer headers forget that in two ways. Their
// Py_RETURN_ macros take no reference. And they call a function that, before 3.13, refuses a format with '#'. Without
// PY_SSIZE_T_CLEAN, such a format also fails in a build for 3.12 or older, and so cannot go unnoticed.
#undef Py_RETURN_NONE
#undef Py_RETURN_TRUE
#undef Py_RETURN_FALSE
#undef Py_RETURN_NOTIMPLEMENTED
#define Py_RETURN_NONE return Py_NewRef(Py_None)
#define Py_RETURN_TRUE return Py_NewRef(Py_True)
#define Py_RETURN_FALSE return Py_NewRef(Py_False)

// The buffer protocol joined the stable ABI in 3.11, so the headers hide it here. Declaring it is safe: no later Python may
// change it, and 3.10, which gets no more changes, has the same struct, functions and slot.
typedef struct {
  void* buf;
  PyObject* obj;
  Py_ssize_t len, itemsize;
  int readonly, ndim;
  char* format;
  Py_ssize_t *shape, *strides, *suboffsets;
  void* internal;
} Py_buffer;

PyAPI_FUNC(int) PyObject_CheckBuffer(PyObject* object);
PyAPI_FUNC(int) PyObject_GetBuffer(PyObject* object, Py_buffer* view, int flags);
PyAPI_FUNC(int) PyBuffer_FillInfo(Py_buffer* view, PyObject* object, void* buf, Py_ssize_t len, int readonly, int flags);
PyAPI_FUNC(int) PyBuffer_IsContiguous(const Py_buffer* view, char order);
PyAPI_FUNC(void) PyBuffer_Release(Py_buffer* view);

#define Py_bf_getbuffer 1
#define PyBUF_WRITABLE 0x1
#define PyBUF_FORMAT 0x4
#define PyBUF_ND 0x8
#define PyBUF_STRIDES (0x10 | PyBUF_ND)
#define PyBUF_C_CONTIGUOUS (0x20 | PyBUF_STRIDES)
#define PyBUF_F_CONTIGUOUS (0x40 | PyBUF_STRIDES)
#define PyBUF_READ 0x100

#endif
