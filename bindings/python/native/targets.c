// The listeners of an EventTarget. The core keeps their order and options; only the target holds the callbacks, so that the
// collector can see a cycle through one.
#include "native.h"

// The core's userdata for a callback, however often that is registered. Freeing it runs no Python code.
typedef struct {
  PyObject_HEAD
  size_t uses;
  PyObject* dropped;  // its target's
} Listener;

typedef struct {
  PyObject_HEAD
  niso_handle handle;
  PyObject* listeners;  // by a key that is equal for equal callbacks
  PyObject* entries;    // (callback, key, listener) by the listener's address
  PyObject* dropped;    // the addresses of listeners that have lost a use
  Endpoint* endpoint;   // or NULL
} Target;

static void listener_dealloc(Listener* self) {
  Py_DECREF(self->dropped);
  free_object(self);
}

static PyType_Slot listener_slots[] = {{Py_tp_dealloc, listener_dealloc}, {0, NULL}};
PyType_Spec listener_spec = {"niso._native.Listener", sizeof(Listener), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, listener_slots};

// Go is beneath this call, so freeing the callback, which can run any code, is left to settle.
static void on_drop(void* userdata) {
  Listener* listener = userdata;
  listener->uses--;
  PyObject* address = PyLong_FromVoidPtr(listener);
  if (!address || PyList_Append(listener->dropped, address) < 0) PyErr_Clear();
  Py_XDECREF(address);
  Py_DECREF((PyObject*)listener);
}

// Returns the userdata for one more registration, with a reference for on_drop.
static Listener* use(Target* self, PyObject* callback, PyObject* key) {
  Listener* listener = (Listener*)Py_XNewRef(PyDict_GetItemWithError(self->listeners, key));
  bool is_new = !listener && !PyErr_Occurred();
  if (is_new) listener = (Listener*)PyType_GenericAlloc(state()->types.listener, 0);
  if (!listener) return NULL;
  if (is_new) listener->dropped = Py_NewRef(self->dropped);
  listener->uses++;
  PyObject *address = PyLong_FromVoidPtr(listener), *entry = PyTuple_Pack(3, callback, key, listener);
  bool ok = address && entry && (PyDict_GetItem(self->entries, address) || PyDict_SetItem(self->entries, address, entry) == 0) &&
            (!is_new || PyDict_SetItem(self->listeners, key, (PyObject*)listener) == 0);
  Py_XDECREF(address);
  Py_XDECREF(entry);
  if (ok) return listener;
  PyObject* failure = catch_exception();
  on_drop(listener);
  raise_exception(failure);
  return NULL;
}

static bool forget_if_unused(Target* self, PyObject* address) {
  PyObject* entry = Py_XNewRef(PyDict_GetItem(self->entries, address));
  if (!entry) return true;
  Listener* listener = (Listener*)PyTuple_GetItem(entry, 2);
  bool ok = listener->uses || PyDict_DelItem(self->listeners, PyTuple_GetItem(entry, 1)) == 0;
  if (!ok && PyErr_ExceptionMatches(PyExc_KeyError)) {  // the callback's hash has changed
    PyErr_Clear();
    ok = true;
  }
  if (ok && !listener->uses && PyDict_GetItem(self->entries, address)) PyDict_DelItem(self->entries, address);
  Py_DECREF(entry);
  return ok;
}

static bool recount(Target* self) {
  static const char* const lasting[][2] = {[PORT] = {"message", "close"}, [BROADCAST] = {"message", "messageerror"}, [SERVER] = {"connect"}};
  if (!self->endpoint) return true;
  const char* const* types = lasting[self->endpoint->kind];
  uint32_t count = 0;
  for (size_t i = 0; i < 2 && types[i] && !count; i++) {
    if (!succeeded(niso_event_target_listener_count(state()->dispatcher, self->handle, types[i], NISO_AUTO_LENGTH, &count))) return false;
  }
  self->endpoint->has_listener = count;
  return update_listening(self->endpoint);
}

// Follows any change of the listeners, and keeps the current exception. It returns whether there is none.
static bool settle(Target* self) {
  PyObject* current = catch_exception();
  bool ok = recount(self);
  for (Py_ssize_t count; ok && (count = PyList_Size(self->dropped));) {
    PyObject* address = Py_NewRef(PyList_GetItem(self->dropped, count - 1));
    ok = PyList_SetSlice(self->dropped, count - 1, count, NULL) == 0 && forget_if_unused(self, address);
    Py_DECREF(address);
  }
  raise_exception(current);
  return ok && !current;
}

static PyObject* finish_change(Target* self) {
  bool ok = settle(self);
  release(&state()->dispatch_lock);
  return none_if(ok);
}

#define NAME(type) PyBytes_AsString(type), (size_t)PyBytes_Size(type)

static PyObject* target_add(Target* self, PyObject* args) {
  PyObject *type, *callback, *key;
  int capture, once, passive;
  if (!PyArg_ParseTuple(args, "SOOppp", &type, &callback, &key, &capture, &once, &passive) || !enter_dispatcher()) return NULL;
  niso_add_event_listener_options options = NISO_ADD_EVENT_LISTENER_OPTIONS_DEFAULTS;
  options.capture = capture;
  options.once = once;
  options.passive = passive;
  Listener* listener = use(self, callback, key);
  if (listener) succeeded(niso_event_target_add_event_listener(state()->dispatcher, self->handle, NAME(type), call_listener, listener, on_drop, &options));
  return finish_change(self);
}

static PyObject* target_remove(Target* self, PyObject* args) {
  PyObject *type, *key;
  int capture;
  if (!PyArg_ParseTuple(args, "SOp", &type, &key, &capture) || !enter_dispatcher()) return NULL;
  niso_event_listener_options options = NISO_EVENT_LISTENER_OPTIONS_DEFAULTS;
  options.capture = capture;
  PyObject* listener = PyDict_GetItemWithError(self->listeners, key);
  if (listener) succeeded(niso_event_target_remove_event_listener(state()->dispatcher, self->handle, NAME(type), call_listener, listener, &options));
  return finish_change(self);
}

static PyObject* target_set_handler(Target* self, PyObject* args) {
  PyObject *type, *callback, *key, *owner, *attribute;
  if (!PyArg_ParseTuple(args, "SOOOU", &type, &callback, &key, &owner, &attribute) || !enter_dispatcher()) return NULL;
  Listener* listener = callback == Py_None ? NULL : use(self, callback, key);
  if (!PyErr_Occurred()) {
    int32_t status = niso_event_target_set_event_handler(state()->dispatcher, self->handle, NAME(type), listener ? call_listener : NULL, listener,
                                                         listener ? on_drop : NULL);
    if (succeeded(status)) PyObject_SetAttr(owner, attribute, callback);
  }
  return finish_change(self);
}

static bool dispatch_at(Target* self, PyObject* owner, PyObject* event, bool* proceed) {
  bool ok = dispatch(self->handle, self->entries, owner, event, proceed);
  return PyList_Size(self->dropped) ? settle(self) : ok;
}

static PyObject* target_dispatch(Target* self, PyObject* args) {
  PyObject *owner, *event;
  bool proceed;
  if (!PyArg_ParseTuple(args, "OO", &owner, &event) || !enter_dispatcher()) return NULL;
  bool ok = dispatch_at(self, owner, event, &proceed);
  release(&state()->dispatch_lock);
  return ok ? PyBool_FromLong(proceed) : NULL;
}

// It passes over EventTarget.dispatch_event, which is Python code, but not over a subclass's own.
bool fire(PyObject* owner, PyObject* event) {
  State* s = state();
  PyObject* method = PyObject_GetAttr((PyObject*)Py_TYPE(owner), s->words.dispatch_event);
  if (!method) return false;
  bool is_own = method != s->dispatch_event, proceed;
  Py_DECREF(method);
  PyObject* found = is_own ? PyObject_CallMethodObjArgs(owner, s->words.dispatch_event, event, NULL) : PyObject_GetAttr(owner, s->words.handle);
  bool ok = found && (is_own || Py_TYPE(found) != s->types.target || dispatch_at((Target*)found, owner, event, &proceed));
  Py_XDECREF(found);
  return ok;
}

PyObject* new_target(PyObject* Py_UNUSED(module), PyObject* args) {
  State* s = state();
  PyObject* owner = NULL;
  Endpoint* endpoint = NULL;
  if (!PyArg_ParseTuple(args, "|OO!", &owner, s->types.endpoint, &endpoint) || (endpoint && !set_owner(endpoint, owner))) return NULL;
  if (!enter_dispatcher()) return NULL;
  Target* self = (Target*)PyType_GenericAlloc(s->types.target, 0);
  bool ok = self && (self->listeners = PyDict_New()) && (self->entries = PyDict_New()) && (self->dropped = PyList_New(0)) &&
            succeeded(niso_event_target_new(s->dispatcher, &self->handle));
  release(&s->dispatch_lock);
  if (ok) self->endpoint = (Endpoint*)Py_XNewRef((PyObject*)endpoint);
  else Py_CLEAR(self);
  return (PyObject*)self;
}

// It needs no tp_clear, as every cycle through it passes one of its dictionaries.
static int target_traverse(Target* self, visitproc visit, void* arg) {
  Py_VISIT(Py_TYPE((PyObject*)self));
  Py_VISIT(self->listeners);
  Py_VISIT(self->entries);
  return 0;
}

static void target_dealloc(Target* self) {
  PyTypeObject* type = Py_TYPE((PyObject*)self);
  PyObject_GC_UnTrack(self);
  PyObject* current = catch_exception();
  if (self->handle) release_in_dispatcher(self->handle);
  raise_exception(current);
  Py_XDECREF(self->listeners);
  Py_XDECREF(self->entries);
  Py_XDECREF(self->dropped);
  Py_XDECREF((PyObject*)self->endpoint);
  PyObject_GC_Del(self);
  Py_DECREF((PyObject*)type);
}

static PyMethodDef target_methods[] = {
    {"add", (PyCFunction)target_add, METH_VARARGS, NULL},
    {"remove", (PyCFunction)target_remove, METH_VARARGS, NULL},
    {"set_handler", (PyCFunction)target_set_handler, METH_VARARGS, NULL},
    {"dispatch", (PyCFunction)target_dispatch, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyType_Slot target_slots[] = {{Py_tp_dealloc, target_dealloc}, {Py_tp_traverse, target_traverse}, {Py_tp_methods, target_methods}, {0, NULL}};
PyType_Spec target_spec = {"niso._native.Target", sizeof(Target), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_HAVE_GC, target_slots};
