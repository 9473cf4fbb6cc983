// The module niso._native. _native.pyi describes it.
#include "native.h"

Imports imports;

bool succeeded(int32_t status) {
  if (status == NISO_OK) return true;
  const char* text = niso_last_error();
  PyObject* message = PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
  PyObject* error = PyObject_CallFunction(imports.for_status, "iN", status, message);
  if (error) PyErr_SetObject((PyObject*)Py_TYPE(error), error);
  Py_XDECREF(error);
  return false;
}

static PyObject* new_channel(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) {
  niso_handle first, second;
  return open_channel(&first, &second) ? Py_BuildValue("NN", new_port(first), new_port(second)) : NULL;
}

static PyObject* import_port(PyObject* Py_UNUSED(module), PyObject* number) {
  uint64_t ticket = PyLong_AsUnsignedLongLong(number);
  niso_handle port;
  if (PyErr_Occurred() || !succeeded(niso_message_port_import(claim(home), ticket, &port))) return NULL;
  return new_port(port);
}

static PyObject* discard_ticket(PyObject* Py_UNUSED(module), PyObject* number) {
  uint64_t ticket = PyLong_AsUnsignedLongLong(number);
  if (PyErr_Occurred() || !succeeded(niso_message_port_discard_ticket(claim(home), ticket))) return NULL;
  Py_RETURN_NONE;
}

static PyObject* home_fileno(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) {
  int32_t fd;
  return succeeded(niso_dom_fd(claim(home), &fd)) ? PyLong_FromLong(fd) : NULL;
}

static PyObject* spin_home(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) { return spin(home); }

static bool import_from(const char* module_name, const char* name, PyObject** out) {
  PyObject* module = PyImport_ImportModule(module_name);
  *out = module ? PyObject_GetAttrString(module, name) : NULL;
  Py_XDECREF(module);
  return *out;
}

static bool import_python_layer(void) {
  return import_from("niso.errors", "for_status", &imports.for_status) &&
         import_from("niso.errors", "ClosedError", &imports.closed_error) &&
         import_from("niso.errors", "BrokenChannelError", &imports.broken_channel_error) &&
         import_from("niso.errors", "DataCloneError", &imports.data_clone_error) &&
         import_from("niso.errors", "MessageError", &imports.message_error) &&
         import_from("niso.errors", "InvalidStateError", &imports.invalid_state_error) &&
         import_from("niso._convert", "lower", &imports.lower) &&
         import_from("niso._convert", "lift", &imports.lift) &&
         import_from("niso._convert", "Refusal", &imports.refusal) &&
         import_from("niso.values", "UNDEFINED", &imports.undefined) &&
         import_from("niso.values", "Map", &imports.map_type);
}

static bool import_queue_limit(void) {
  if (!import_from("niso._loading", "queue_limit", &imports.queue_limit)) return false;
  queue_limit = PyLong_AsUnsignedLongLong(imports.queue_limit);
  return !PyErr_Occurred();
}

static PyMethodDef functions[] = {
    {"encode", (PyCFunction)(void (*)(void))encode_value, METH_FASTCALL, NULL},
    {"decode", (PyCFunction)(void (*)(void))decode_value, METH_FASTCALL, NULL},
    {"new_channel", new_channel, METH_NOARGS, NULL},
    {"new_broadcast", new_broadcast, METH_VARARGS, NULL},
    {"import_port", import_port, METH_O, NULL},
    {"discard_ticket", discard_ticket, METH_O, NULL},
    {"home_fileno", home_fileno, METH_NOARGS, NULL},
    {"spin_home", spin_home, METH_NOARGS, NULL},
    {"report_home", report_home, METH_NOARGS, NULL},
    {"describe_fd", describe_fd, METH_VARARGS, NULL},
    {"port_from_parent", port_from_parent, METH_VARARGS, NULL},
    {"port_from_fd", port_from_fd, METH_VARARGS, NULL},
    {"connect_port", connect_port, METH_VARARGS, NULL},
    {"new_server", new_server, METH_VARARGS, NULL},
    {"flush_within", flush_within, METH_VARARGS, NULL},
    {"next_delivery", next_delivery, METH_NOARGS, NULL},
    {"connect_listeners", connect_listeners, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "niso._native", .m_size = -1, .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void) {
  if (!import_python_layer() || !import_queue_limit() || !open_home()) return NULL;
  if (!(mailbox_type = (PyTypeObject*)PyType_FromSpec(&mailbox_spec))) return NULL;
  if (!(endpoint_type = (PyTypeObject*)PyType_FromSpec(&endpoint_spec))) return NULL;
  if (!(watch_type = (PyTypeObject*)PyType_FromSpec(&watch_spec))) return NULL;
  prepare_spinning();
  // Unlike the module atexit, this comes after every handler and finalizer that could still send.
  if (Py_AtExit(flush_at_exit) < 0) atexit(flush_at_exit);
  PyObject* module = PyModule_Create(&definition);
  if (module && PyModule_AddIntMacro(module, EXIT_FLUSH_SECONDS) < 0) Py_CLEAR(module);
  if (module && PyModule_AddObjectRef(module, "QUEUE_LIMIT", imports.queue_limit) < 0) Py_CLEAR(module);
  return module;
}
