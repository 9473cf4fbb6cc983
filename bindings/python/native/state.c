// What each interpreter has of its own, and the start of the library, which is apart from the loading since it can fail.
#include "native.h"

// A state outlives its interpreter, since that frees its last objects after any hook of ours.
static State* states;

static int64_t current_interpreter(void) { return PyInterpreterState_GetID(PyInterpreterState_Get()); }

State* state(void) {
  int64_t interpreter = current_interpreter();
  State* found = states;
  while (found && found->interpreter != interpreter) found = found->next;
  return found;
}

static bool import_from(const char* module_name, const char* name, PyObject** out) {
  PyObject* module = PyImport_ImportModule(module_name);
  PyObject* object = module ? PyObject_GetAttrString(module, name) : NULL;
  Py_XDECREF(module);
  if (object) *out = object;
  return object;
}

static bool import_python_layer(State* s) {
  PyObject* target_class;
  return import_from("sys", "modules", &s->modules) &&
         import_from("niso.errors", "for_status", &s->for_status) &&
         import_from("niso.errors", "ClosedError", &s->closed_error) &&
         import_from("niso.errors", "BrokenChannelError", &s->broken_channel_error) &&
         import_from("niso.errors", "DataCloneError", &s->data_clone_error) &&
         import_from("niso.errors", "MessageError", &s->message_error) &&
         import_from("niso.errors", "InvalidStateError", &s->invalid_state_error) &&
         import_from("niso._convert", "lower", &s->lower) &&
         import_from("niso._convert", "lift", &s->lift) &&
         import_from("niso.registry", "_BY_CLASS", &s->registered_types) &&
         import_from("niso._nodes", "Refusal", &s->refusal) &&
         import_from("niso.attachments", "_wrap_holds", &s->wrap_holds) &&
         import_from("niso._waiting", "sleep_on", &s->sleep_on) &&
         import_from("niso._waiting", "new_alarm", &s->new_alarm) &&
         import_from("niso.values", "UNDEFINED", &s->undefined) &&
         import_from("niso.values", "Map", &s->map_type) &&
         import_from("niso.events", "Event", &s->event_class) &&
         import_from("niso.events", "MessageEvent", &s->message_event_class) &&
         import_from("niso.ports", "MessagePort", &s->port_class) &&
         import_from("niso.targets", "EventTarget", &target_class) &&
         (s->dispatch_event = PyObject_GetAttr(target_class, s->words.dispatch_event));
}

static bool make_words(State* s) {
#define WORD(name, text) (s->words.name = PyUnicode_InternFromString(text))
  return WORD(type, "type") && WORD(data, "data") && WORD(ports, "ports") && WORD(origin, "origin") && WORD(target, "target") &&
         WORD(cancelable, "cancelable") && WORD(handle, "_handle") && WORD(end, "_end") && WORD(dispatch_event, "dispatch_event") &&
         WORD(greenlet, "greenlet") && WORD(parent, "parent") && WORD(message, "message") && WORD(messageerror, "messageerror") &&
         WORD(connect, "connect") && WORD(close, "close") && WORD(drain, "drain") && WORD(raw, "raw") && WORD(empty, "") &&
         WORD(attachments, "attachments");
}

static bool make_types(State* s) {
#define TYPE(name) (s->types.name = (PyTypeObject*)PyType_FromSpec(&name##_spec))
  return TYPE(mailbox) && TYPE(endpoint) && TYPE(waits) && TYPE(bell) && TYPE(watch) && TYPE(place) && TYPE(handle) &&
         TYPE(listener) && TYPE(target) && TYPE(child_socket) && TYPE(memory) && TYPE(hold);
}

// Closes what an ended subinterpreter has left open. The main one may still have daemon threads, and its process is about to end.
static void end_interpreter(PyObject* capsule) {
  State* s = PyCapsule_GetPointer(capsule, NULL);
  if (s->interpreter == 0) return;
  if (s->home) niso_dom_free_without_flush(claim(s->home));
  if (s->dispatcher) niso_dom_free(s->dispatcher);
  if (s->idle) niso_dom_free(s->idle);
}

static bool watch_interpreter(State* s) {
  PyObject* capsule = PyCapsule_New(s, NULL, end_interpreter);
  bool ok = capsule && PyDict_SetItemString(PyInterpreterState_GetDict(PyInterpreterState_Get()), "niso", capsule) == 0;
  Py_XDECREF(capsule);
  return ok;
}

// A program that embeds Python may start it again, and its interpreters then have the same ids.
static void end_python(void) {
  static State* ended;  // keeps them reachable, for leak checkers
  bool has_started = false;
  while (states) {
    State* s = states;
    has_started |= s->home != NULL;
    states = s->next;
    s->next = ended;
    ended = s;
  }
  if (has_started) flush_at_exit();
}

static State* new_state(void) {
  State* s = calloc(1, sizeof *s);
  if (!s) return PyErr_NoMemory(), NULL;
  s->interpreter = current_interpreter();
  if (!(make_words(s) && make_types(s) && (s->lines = PyDict_New()) && (s->dispatches = PyDict_New()) && watch_interpreter(s))) {
    return free(s), NULL;
  }
  if (!states) {
    prepare_spinning();
    // Unlike the module atexit, this comes after every handler and finalizer that could still send.
    if (Py_AtExit(end_python) < 0) atexit(end_python);
  }
  s->next = states;
  return states = s;
}

int prepare_state(PyObject* module) {
  State* s = state() ? state() : new_state();
  return s && import_python_layer(s) ? PyModule_AddIntMacro(module, EXIT_FLUSH_SECONDS) : -1;
}

PyObject* start(PyObject* Py_UNUSED(module), PyObject* limit) {
  State* s = state();
  if (s->home) Py_RETURN_NONE;
  uint64_t queue_limit = PyLong_AsUnsignedLongLong(limit);
  if (PyErr_Occurred() || !open_home(queue_limit)) return NULL;
  s->queue_limit = queue_limit;
  Py_RETURN_NONE;
}
