// Raising the library's failures, and holding an exception back until a step is complete.
#include "native.h"

bool succeeded(int32_t status) {
  if (status == NISO_OK) return true;
  const char* text = niso_last_error();
  unsigned int reason = niso_last_error_reason();
  PyObject* message = PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
  PyObject* error = PyObject_CallFunction(state()->for_status, "iNI", status, message, reason);
  if (error) PyErr_SetObject((PyObject*)Py_TYPE(error), error);
  Py_XDECREF(error);
  return false;
}

PyObject* catch_exception(void) {
  if (!PyErr_Occurred()) return NULL;
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_NormalizeException(&type, &value, &traceback);
  if (traceback) PyException_SetTraceback(value, traceback);
  Py_XDECREF(type);
  Py_XDECREF(traceback);
  return value;
}

void raise_exception(PyObject* exception) {
  if (exception) PyErr_Restore(Py_NewRef((PyObject*)Py_TYPE(exception)), exception, PyException_GetTraceback(exception));
}

bool is_interruptible(void) { return state()->interpreter == 0 && is_main_thread(); }

// A failure of the step's own is told from an interrupt by coming again. KeyboardInterrupt and SystemExit are never its own.
PyObject* despite_interrupts(PyObject* (*step)(void* context), void* context, PyObject** interrupt) {
  for (PyObject* previous = NULL;; previous = catch_exception()) {
    PyObject* result = step(context);
    bool repeats = !result && previous && PyErr_ExceptionMatches(PyExc_Exception) && PyErr_ExceptionMatches((PyObject*)Py_TYPE(previous));
    if (repeats || *interrupt) Py_XDECREF(previous);
    else *interrupt = previous;
    if (result || repeats || !PyErr_Occurred() || !is_interruptible()) return result;
  }
}

static int raise_postponed(void* interrupt) {
  raise_exception(interrupt);
  return -1;
}

// Python 3.10 also looks for signals between a function's return and the use of its result. It makes this many pending
// calls at one look, so a call that renews itself as often is left for the next.
enum { PENDING_CALLS_PER_LOOK = 32 };

static int renewals;

static int raise_after_a_look(void* interrupt) {
  if (renewals-- > 0 && Py_AddPendingCall(raise_after_a_look, interrupt) == 0) return 0;
  return raise_postponed(interrupt);
}

static bool looks_after_return(void) {
  static int answer = -1;
  if (answer < 0) answer = strncmp(Py_GetVersion(), "3.10.", 5) == 0;
  return answer;
}

void postpone_past_return(PyObject* interrupt) {
  if (!looks_after_return() || PyErr_Occurred()) return postpone(interrupt);
  if (!interrupt && PyErr_CheckSignals() < 0) interrupt = catch_exception();
  if (!interrupt) return;
  renewals = PENDING_CALLS_PER_LOOK;
  if (Py_AddPendingCall(raise_after_a_look, interrupt) < 0) postpone(interrupt);
}

void postpone(PyObject* interrupt) {
  if (!interrupt || (is_interruptible() && Py_AddPendingCall(raise_postponed, interrupt) == 0)) return;
  PyObject* current = catch_exception();
  raise_exception(interrupt);
  PyErr_WriteUnraisable(NULL);
  raise_exception(current);
}
