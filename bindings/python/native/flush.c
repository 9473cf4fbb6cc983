// Seeing that what was sent to other processes leaves this one.
#include "native.h"

PyObject* flush_within(PyObject* Py_UNUSED(module), PyObject* args) {
  int timeout_ms;
  if (!PyArg_ParseTuple(args, "i", &timeout_ms)) return NULL;
  PyThreadState* thread = PyEval_SaveThread();
  int32_t status = niso_flush_all(timeout_ms);
  PyEval_RestoreThread(thread);
  return PyBool_FromLong(status != NISO_TIMEOUT_ERROR);  // the child of a fork is refused, and has nothing to flush
}

void flush_at_exit(void) { niso_flush_all(NISO_DEFAULT_FLUSH_TIMEOUT_MS); }
