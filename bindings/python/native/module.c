// The module niso._native. _native.pyi describes it.
#include "native.h"

static bool open_channel(niso_handle* first, niso_handle* second) {
  niso_handle channel;
  if (!succeeded(niso_message_channel_new(claim(state()->home), &channel))) return false;
  *first = 0;
  bool ok = succeeded(niso_message_channel_get_port1(state()->home, channel, first)) &&
            succeeded(niso_message_channel_get_port2(state()->home, channel, second));
  niso_release(state()->home, channel);
  if (!ok && *first) niso_release(state()->home, *first);
  return ok;
}

static PyObject* new_channel(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) {
  niso_handle first, second;
  return open_channel(&first, &second) ? Py_BuildValue("NN", new_port(first), new_port(second)) : NULL;
}

static PyObject* import_port(PyObject* Py_UNUSED(module), PyObject* number) {
  uint64_t ticket = PyLong_AsUnsignedLongLong(number);
  niso_handle port;
  if (PyErr_Occurred() || !succeeded(niso_message_port_import(claim(state()->home), ticket, &port))) return NULL;
  return new_port(port);
}

static PyObject* discard_ticket(PyObject* Py_UNUSED(module), PyObject* number) {
  uint64_t ticket = PyLong_AsUnsignedLongLong(number);
  if (PyErr_Occurred() || !succeeded(niso_message_port_discard_ticket(claim(state()->home), ticket))) return NULL;
  Py_RETURN_NONE;
}

static PyObject* spin_home(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) { return spin(state()->home); }

static PyObject* version(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) { return PyUnicode_FromString(niso_version()); }

static PyObject* get_queue_limit(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) {
  return PyLong_FromUnsignedLongLong(state()->queue_limit);
}

static PyMethodDef functions[] = {
    {"start", start, METH_O, NULL},
    {"version", version, METH_NOARGS, NULL},
    {"queue_limit", get_queue_limit, METH_NOARGS, NULL},
    {"encode", (PyCFunction)(void (*)(void))encode_value, METH_FASTCALL, NULL},
    {"encode_with_holds", (PyCFunction)(void (*)(void))encode_with_holds, METH_FASTCALL, NULL},
    {"decode", (PyCFunction)(void (*)(void))decode_value, METH_FASTCALL, NULL},
    {"new_shared_buffer", new_shared_buffer, METH_O, NULL},
    {"new_descriptor", new_descriptor, METH_O, NULL},
    {"find_shared", find_shared, METH_O, NULL},
    {"new_channel", new_channel, METH_NOARGS, NULL},
    {"new_broadcast", new_broadcast, METH_VARARGS, NULL},
    {"join_group", join_group, METH_O, NULL},
    {"import_port", import_port, METH_O, NULL},
    {"discard_ticket", discard_ticket, METH_O, NULL},
    {"spin_home", spin_home, METH_NOARGS, NULL},
    {"report_home", report_home, METH_NOARGS, NULL},
    {"close_foreign_child_sockets", close_foreign_child_sockets, METH_NOARGS, NULL},
    {"port_from_parent", port_from_parent, METH_VARARGS, NULL},
    {"port_from_fd", port_from_fd, METH_VARARGS, NULL},
    {"connect_port", connect_port, METH_VARARGS, NULL},
    {"new_server", new_server, METH_VARARGS, NULL},
    {"flush_within", flush_within, METH_VARARGS, NULL},
    {"join_mailboxes", join_mailboxes, METH_O, NULL},
    {"join_line", join_line, METH_VARARGS, NULL},
    {"first_in_line", first_in_line, METH_O, NULL},
    {"new_target", new_target, METH_VARARGS, NULL},
    {"is_prevented", is_prevented, METH_O, NULL},
    {"prevent_default", prevent_default, METH_O, NULL},
    {"stop_propagation", stop_propagation, METH_O, NULL},
    {"stop_immediate_propagation", stop_immediate_propagation, METH_O, NULL},
    {"run_descriptors", run_descriptors, METH_NOARGS, NULL},
    {"is_listening", is_listening, METH_NOARGS, NULL},
    {"fire_ready", fire_ready, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot slots[] = {{Py_mod_exec, prepare_state}, {0, NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "niso._native", .m_methods = functions, .m_slots = slots};

PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&definition); }
