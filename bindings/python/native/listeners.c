// The callbacks behind Python's listeners. One made by ctypes would swallow an exception that is
// raised on entering it, as a KeyboardInterrupt can be.
#include "native.h"

static PyObject *call, *raised, *dropped;

static void note_exception(void) {
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_NormalizeException(&type, &value, &traceback);
  if (traceback) PyException_SetTraceback(value, traceback);
  if (PyList_Append(raised, value) < 0) PyErr_WriteUnraisable(value);
  Py_XDECREF(type);
  Py_XDECREF(value);
  Py_XDECREF(traceback);
}

static void on_event(void* token, niso_dom* Py_UNUSED(dom), niso_handle Py_UNUSED(event)) {
  PyObject* result = PyObject_CallFunction(call, "N", PyLong_FromVoidPtr(token));
  if (!result) note_exception();
  Py_XDECREF(result);
}

static void on_drop(void* token) {
  PyObject* number = PyLong_FromVoidPtr(token);
  if (!number || PyList_Append(dropped, number) < 0) PyErr_WriteUnraisable(NULL);
  Py_XDECREF(number);
}

PyObject* connect_listeners(PyObject* Py_UNUSED(module), PyObject* args) {
  if (!PyArg_ParseTuple(args, "OO!O!", &call, &PyList_Type, &raised, &PyList_Type, &dropped)) return NULL;
  Py_INCREF(args);  // holds the three for good
  return Py_BuildValue("KK", (unsigned long long)(uintptr_t)on_event, (unsigned long long)(uintptr_t)on_drop);
}
