// Waiting in line, so that news wakes one thread, greenlet or task and not all of them. The locks are built on it.
#include "native.h"

// A line is a ring of places. It exists only while it has some.
typedef struct Place {
  PyObject_HEAD
  struct Place *previous, *next;  // NULL once it has left
  PyObject* key;
  PyObject* wake;
  uintptr_t holder;  // in the line for a lock
} Place;

static Place* first_of(PyObject* key) {
  PyObject* address = PyDict_GetItem(state()->lines, key);
  return address ? PyLong_AsVoidPtr(address) : NULL;
}

static bool make_first(Place* place) {
  PyObject* address = PyLong_FromVoidPtr(place);
  bool ok = address && PyDict_SetItem(state()->lines, place->key, address) == 0;
  Py_XDECREF(address);
  return ok;
}

// An ordinary failure means that it has been woken already, or that its loop has closed. An interrupt must not leave it asleep.
static void wake(Place* place) {
  PyObject *function = Py_NewRef(place->wake), *current = catch_exception(), *interrupt = NULL;
  PyObject* result = PyObject_CallNoArgs(function);
  if (!result && !PyErr_ExceptionMatches(PyExc_RuntimeError)) {
    interrupt = catch_exception();
    result = PyObject_CallNoArgs(function);
  }
  PyErr_Clear();
  Py_XDECREF(result);
  Py_DECREF(function);
  postpone(interrupt);
  raise_exception(current);
}

static Place* join(PyObject* key, PyObject* wake) {
  Place* self = (Place*)PyType_GenericAlloc(state()->types.place, 0);
  if (!self) return NULL;
  self->key = Py_NewRef(key);
  self->wake = Py_NewRef(wake);
  Place* first = first_of(key);
  if (!first && !make_first(self)) return Py_DECREF((PyObject*)self), NULL;
  self->next = first ? first : self;
  self->previous = first ? first->previous : self;
  self->previous->next = self->next->previous = self;
  return self;
}

static void leave(Place* self) {
  Place* next = self->next;
  if (!next) return;
  self->previous->next = next;
  next->previous = self->previous;
  self->previous = self->next = NULL;
  PyObject* current = catch_exception();
  if (next == self) {
    PyDict_DelItem(state()->lines, self->key);
  } else if (first_of(self->key) == self) {
    if (make_first(next)) wake(next);
    else PyDict_DelItem(state()->lines, self->key);
  }
  PyErr_Clear();
  raise_exception(current);
}

PyObject* join_line(PyObject* Py_UNUSED(module), PyObject* args) {
  PyObject *key, *wake;
  return PyArg_ParseTuple(args, "OO", &key, &wake) ? (PyObject*)join(key, wake) : NULL;
}

PyObject* first_in_line(PyObject* Py_UNUSED(module), PyObject* key) {
  Place* first = first_of(key);
  return Py_NewRef(first ? first->wake : Py_None);
}

static PyObject* place_enter(Place* self, PyObject* Py_UNUSED(unused)) { return PyBool_FromLong(first_of(self->key) == self); }

static PyObject* place_exit(Place* self, PyObject* Py_UNUSED(args)) {
  leave(self);
  Py_RETURN_NONE;
}

static void place_dealloc(Place* self) {
  leave(self);
  Py_DECREF(self->key);
  Py_DECREF(self->wake);
  free_object(self);
}

static PyMethodDef place_methods[] = {
    {"__enter__", (PyCFunction)place_enter, METH_NOARGS, NULL},
    {"__exit__", (PyCFunction)place_exit, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyType_Slot place_slots[] = {{Py_tp_dealloc, place_dealloc}, {Py_tp_methods, place_methods}, {0, NULL}};
PyType_Spec place_spec = {"niso._native.Place", sizeof(Place), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, place_slots};

// ---- Locks

// Nothing wakes a signal handler that waits behind its own thread, nor a wait whose signal came just before it.
#define LOCK_CHECK_SECONDS 0.5

// A thread's main greenlet counts as the thread, so that importing greenlet changes no answer.
uintptr_t current_fiber(void) {
  State* s = state();
  PyObject* module = s->get_greenlet ? NULL : PyDict_GetItem(s->modules, s->words.greenlet);
  if (module) s->get_greenlet = PyObject_GetAttrString(module, "getcurrent");
  PyObject* greenlet = s->get_greenlet ? PyObject_CallNoArgs(s->get_greenlet) : NULL;
  PyObject* parent = greenlet ? PyObject_GetAttr(greenlet, s->words.parent) : NULL;
  uintptr_t fiber = parent && parent != Py_None ? (uintptr_t)greenlet : (uintptr_t)pthread_self();
  if (!parent) PyErr_Clear();  // greenlet is half imported, or has shut down
  Py_XDECREF(greenlet);
  Py_XDECREF(parent);
  return fiber;
}

static Place* first_for(Lock* lock) {
  if (PyDict_Size(state()->lines) == 0) return NULL;
  PyObject* key = PyLong_FromVoidPtr(lock);
  Place* first = key ? first_of(key) : NULL;
  Py_XDECREF(key);
  return first;
}

// It goes by the holder and not the place, since a signal handler may want the lock that its thread is waiting for.
static bool is_turn_of(Lock* lock, uintptr_t holder) {
  if (lock->depth) return lock->holder == holder;
  Place* first = first_for(lock);
  return !first || first->holder == holder;
}

static void hold(Lock* lock, uintptr_t holder) {
  lock->holder = holder;
  lock->depth++;
}

static bool wait_and_hold(Lock* lock, uintptr_t holder) {
  // In the child of a fork the holder may be gone, and this says that niso cannot be used there.
  if (!succeeded(niso_dom_wake(state()->dispatcher))) return false;
  PyObject *wake, *sleep, *alarm = PyObject_CallNoArgs(state()->new_alarm);
  PyObject* key = alarm && PyArg_ParseTuple(alarm, "OO", &wake, &sleep) ? PyLong_FromVoidPtr(lock) : NULL;
  Place* place = key ? join(key, wake) : NULL;
  if (place) place->holder = holder;
  bool ok = place;
  while (ok && !is_turn_of(lock, holder)) {
    PyObject* woken = PyObject_CallFunction(sleep, "Od", Py_True, LOCK_CHECK_SECONDS);
    ok = woken && PyErr_CheckSignals() == 0;
    Py_XDECREF(woken);
  }
  if (ok) hold(lock, holder);  // before leaving the line, which may let another thread run
  Py_XDECREF((PyObject*)place);
  Py_XDECREF(key);
  Py_XDECREF(alarm);
  return ok;
}

bool acquire(Lock* lock, uintptr_t holder) {
  if (!is_turn_of(lock, holder)) return wait_and_hold(lock, holder);
  hold(lock, holder);
  return true;
}

void release(Lock* lock) {
  Place* first = --lock->depth ? NULL : first_for(lock);
  if (first) wake(first);
}
