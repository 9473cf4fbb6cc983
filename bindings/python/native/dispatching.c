// The dom in which the core keeps Python's events, and dispatches them.
//
// It holds no ports, so a listener that is running keeps no thread from sending or receiving. A listener may switch to
// another greenlet, which moves its C stack away. So nothing that others can reach points into that stack.
#include "native.h"

bool enter_dispatcher(void) {
  State* s = state();
  uintptr_t thread = (uintptr_t)pthread_self();
  if (!s->dispatcher && !succeeded(niso_dom_new(NULL, &s->dispatcher))) return false;
  if (!acquire(&s->dispatch_lock, thread)) return false;
  if (s->dispatch_lock.depth == 1 && (s->has_releases || s->last_dispatcher != thread)) {
    s->has_releases = false;
    s->last_dispatcher = thread;
    niso_dom_run(s->dispatcher, 0, NULL);  // also claims the dom, so that this thread's releases act at once
  }
  return true;
}

void release_in_dispatcher(niso_handle handle) {
  State* s = state();
  niso_release(s->dispatcher, handle);
  s->has_releases |= s->last_dispatcher != (uintptr_t)pthread_self();
}

// ---- Events

typedef struct {
  PyObject_HEAD
  niso_handle value;
} Handle;

static void handle_dealloc(Handle* self) {
  if (self->value) release_in_dispatcher(self->value);
  free_object(self);
}

static PyType_Slot handle_slots[] = {{Py_tp_dealloc, handle_dealloc}, {0, NULL}};
PyType_Spec handle_spec = {"niso._native.Handle", sizeof(Handle), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, handle_slots};

static Handle* new_handle(PyObject* event) {
  State* s = state();
  PyObject* type = PyObject_GetAttr(event, s->words.type);
  PyObject* flag = type ? PyObject_GetAttr(event, s->words.cancelable) : NULL;
  int cancelable = flag ? PyObject_IsTrue(flag) : -1;
  Py_ssize_t size = 0;
  const char* name = cancelable < 0 ? NULL : PyUnicode_AsUTF8AndSize(type, &size);
  Handle* handle = name ? (Handle*)PyType_GenericAlloc(s->types.handle, 0) : NULL;
  niso_event_init options = NISO_EVENT_INIT_DEFAULTS;
  options.cancelable = cancelable > 0;
  if (handle && !succeeded(niso_event_new(s->dispatcher, name, (size_t)size, &options, &handle->value))) Py_CLEAR(handle);
  if (handle && PyObject_SetAttr(event, s->words.handle, (PyObject*)handle) < 0) Py_CLEAR(handle);
  Py_XDECREF(type);
  Py_XDECREF(flag);
  return handle;
}

// An event is made in the core only when something needs it there.
static Handle* handle_of(PyObject* event, bool* is_new) {
  PyObject* handle = PyObject_GetAttr(event, state()->words.handle);
  *is_new = handle && Py_TYPE(handle) != state()->types.handle;
  if (!*is_new) return (Handle*)handle;
  Py_DECREF(handle);
  return new_handle(event);
}

// Makes the change if there is one, and returns whether the event is cancelled.
static PyObject* use_event(PyObject* event, int32_t (*change)(niso_dom*, niso_handle)) {
  if (!enter_dispatcher()) return NULL;
  State* s = state();
  bool is_new, prevented = false;
  Handle* handle = handle_of(event, &is_new);
  bool ok = handle && (!change || succeeded(change(s->dispatcher, handle->value))) &&
            succeeded(niso_event_get_default_prevented(s->dispatcher, handle->value, &prevented));
  Py_XDECREF((PyObject*)handle);
  release(&s->dispatch_lock);
  return ok ? PyBool_FromLong(prevented) : NULL;
}

PyObject* is_prevented(PyObject* Py_UNUSED(module), PyObject* event) { return use_event(event, NULL); }
PyObject* prevent_default(PyObject* Py_UNUSED(module), PyObject* event) { return use_event(event, niso_event_prevent_default); }
PyObject* stop_propagation(PyObject* Py_UNUSED(module), PyObject* event) { return use_event(event, niso_event_stop_propagation); }
PyObject* stop_immediate_propagation(PyObject* Py_UNUSED(module), PyObject* event) {
  return use_event(event, niso_event_stop_immediate_propagation);
}

// ---- Dispatches. Each is a list of these two, and then of what its listeners have raised.

enum { ENTRIES, EVENT, FIRST_RAISED };

// Returns a borrowed reference, or NULL.
static PyObject* find(PyObject* dict, uintptr_t number) {
  PyObject* key = PyLong_FromVoidPtr((void*)number);
  PyObject* value = key ? PyDict_GetItem(dict, key) : NULL;
  Py_XDECREF(key);
  return value;
}

bool is_in_listener(uintptr_t fiber) { return find(state()->dispatches, fiber); }

static void note_exception(PyObject* dispatch) {
  PyObject* raised = catch_exception();
  if (raised && (!dispatch || PyList_Append(dispatch, raised) < 0)) PyErr_WriteUnraisable(raised);
  Py_XDECREF(raised);
}

void call_listener(void* token, niso_dom* Py_UNUSED(dom), niso_handle Py_UNUSED(event)) {
  PyObject* dispatch = find(state()->dispatches, current_fiber());
  PyObject* entry = dispatch ? Py_XNewRef(find(PyList_GetItem(dispatch, ENTRIES), (uintptr_t)token)) : NULL;
  if (entry) {
    // A Ctrl-C that is pending would otherwise end the listener before its first line.
    if (PyErr_CheckSignals() < 0) note_exception(dispatch);
    Py_XDECREF(PyObject_CallFunctionObjArgs(PyTuple_GetItem(entry, 0), PyList_GetItem(dispatch, EVENT), NULL));
  }
  note_exception(dispatch);
  Py_XDECREF(entry);
}

static void print_exception(PyObject* error) {
  PyObject *hook = Py_XNewRef(PySys_GetObject("excepthook")), *traceback = PyException_GetTraceback(error);
  PyObject* result = hook ? PyObject_CallFunctionObjArgs(hook, Py_TYPE(error), error, traceback ? traceback : Py_None, NULL) : NULL;
  if (hook && !result) PyErr_WriteUnraisable(hook);
  Py_XDECREF(result);
  Py_XDECREF(traceback);
  Py_XDECREF(hook);
}

// Ctrl-C and exit come ahead of ordinary exceptions.
static bool raise_noted(PyObject* dispatch) {
  Py_ssize_t count = PyList_Size(dispatch), chosen = FIRST_RAISED;
  if (count == FIRST_RAISED) return true;
  while (chosen < count && PyErr_GivenExceptionMatches(PyList_GetItem(dispatch, chosen), PyExc_Exception)) chosen++;
  if (chosen == count) chosen = FIRST_RAISED;
  for (Py_ssize_t i = FIRST_RAISED; i < count; i++) {
    if (i != chosen) print_exception(PyList_GetItem(dispatch, i));
  }
  raise_exception(Py_NewRef(PyList_GetItem(dispatch, chosen)));
  return false;
}

static bool call_listeners(niso_handle target, niso_handle event, PyObject* dispatch, bool* proceed) {
  State* s = state();
  PyObject* fiber = PyLong_FromVoidPtr((void*)current_fiber());
  PyObject* outer = fiber ? Py_XNewRef(PyDict_GetItem(s->dispatches, fiber)) : NULL;
  bool ok = fiber && PyDict_SetItem(s->dispatches, fiber, dispatch) == 0;
  if (ok) {
    int32_t status = niso_event_target_dispatch_event(s->dispatcher, target, event, proceed);
    ok = (outer ? PyDict_SetItem(s->dispatches, fiber, outer) : PyDict_DelItem(s->dispatches, fiber)) == 0 && succeeded(status);
  }
  Py_XDECREF(outer);
  Py_XDECREF(fiber);
  return ok;
}

bool dispatch(niso_handle target, PyObject* entries, PyObject* owner, PyObject* event, bool* proceed) {
  State* s = state();
  bool is_new;
  uint16_t phase = NISO_EVENT_NONE;
  Handle* handle = handle_of(event, &is_new);
  bool ok = handle && (is_new || succeeded(niso_event_get_event_phase(s->dispatcher, handle->value, &phase)));
  // The core refuses an event that is being dispatched, and that keeps its target.
  ok = ok && (phase != NISO_EVENT_NONE || PyObject_SetAttr(event, s->words.target, owner) == 0);
  PyObject* record = ok ? Py_BuildValue("[OO]", entries, event) : NULL;
  ok = record && call_listeners(target, handle->value, record, proceed) && raise_noted(record);
  Py_XDECREF(record);
  Py_XDECREF((PyObject*)handle);
  return ok;
}
