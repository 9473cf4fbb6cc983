// What encoding and decoding share: the limit on depth, and naming the place of a refusal.
#include "native.h"

enum { LEVELS_PER_CHECK = 64, STACK_RESERVE = 96 * 1024, MAX_STEPS_SHOWN = 32 };

// A thread's stack can be too small for the deepest value that the format allows.
static bool stack_has_room(void) {
  static _Thread_local void* lowest;
  if (!lowest) lowest = lowest_stack_address();
  return (uintptr_t)__builtin_frame_address(0) - (uintptr_t)lowest > STACK_RESERVE;
}

bool descend(Walk* walk) {
  if (++walk->depth > NISO_MAX_VALUE_DEPTH) return refuse(walk, "nests more than 10,000 levels deep");
  return walk->depth % LEVELS_PER_CHECK || stack_has_room() || refuse(walk, "nests too deep for this thread's stack");
}

bool refuse(Walk* walk, const char* reason) {
  PyErr_Clear();
  walk->reason = PyUnicode_FromString(reason);
  return false;
}

bool adopt_refusal(Walk* walk) {
  if (!PyErr_ExceptionMatches(state()->refusal)) return false;
  PyObject* refusal = catch_exception();
  walk->reason = PyObject_Str(refusal);
  Py_DECREF(refusal);
  return false;
}

bool add_step(Walk* walk, const char* format, ...) {
  if (!walk->reason || PyErr_Occurred() || (!walk->steps && !(walk->steps = PyList_New(0)))) return false;
  va_list arguments;
  va_start(arguments, format);
  PyObject* step = PyUnicode_FromFormatV(format, arguments);
  va_end(arguments);
  if (step) PyList_Append(walk->steps, step);
  Py_XDECREF(step);
  return false;
}

bool add_child_step(Walk* walk, int type, size_t index, PyObject* key) {
  static const char* const error_fields[] = {"name", "message", "stack", "cause"};
  switch (type) {
    case NISO_VALUE_ARRAY: return add_step(walk, "[%zu]", index);
    case NISO_VALUE_SET: return add_step(walk, "<member %zu>", index);
    case NISO_VALUE_OBJECT:
    case NISO_VALUE_MAP: return index % 2 ? add_step(walk, "[%.80R]", key) : add_step(walk, "<key %zu>", index / 2);
    case NISO_VALUE_ERROR:
    case NISO_VALUE_DOM_EXCEPTION: return add_step(walk, ".%s", error_fields[index % 4]);
    case NISO_VALUE_HOST_OBJECT: return add_step(walk, "<data>");
    default: return add_step(walk, ".buffer");
  }
}

void finish_walk(Walk* walk, PyObject* error_type) {
  if (walk->reason && !PyErr_Occurred()) {
    Py_ssize_t count = walk->steps ? PyList_Size(walk->steps) : 0;
    PyObject* place = PyUnicode_FromString("value");
    for (Py_ssize_t i = 1; place && i <= count && i <= MAX_STEPS_SHOWN; i++) {
      PyUnicode_Append(&place, PyList_GetItem(walk->steps, count - i));
    }
    if (place) PyErr_Format(error_type, "%U%s %U", place, count > MAX_STEPS_SHOWN ? "..." : "", walk->reason);
    Py_XDECREF(place);
  }
  Py_XDECREF(walk->reason);
  Py_XDECREF(walk->steps);
}
