// Making ports and servers whose other side is in another process.
#include "native.h"

PyObject* port_from_fd(PyObject* Py_UNUSED(module), PyObject* args) {
  int fd;
  niso_handle port;
  if (!PyArg_ParseTuple(args, "i", &fd) || !succeeded(niso_message_port_from_fd(claim(home), fd, &port))) return NULL;
  return new_port(port);
}

PyObject* port_from_parent(PyObject* Py_UNUSED(module), PyObject* args) {
  const char* value;
  niso_handle port;
  if (!PyArg_ParseTuple(args, "y", &value) || !succeeded(niso_message_port_from_parent(claim(home), value, NISO_AUTO_LENGTH, &port))) return NULL;
  return port ? new_port(port) : Py_NewRef(Py_None);
}

PyObject* describe_fd(PyObject* Py_UNUSED(module), PyObject* args) {
  int fd;
  niso_string value;
  if (!PyArg_ParseTuple(args, "i", &fd) || !succeeded(niso_message_port_describe_fd(claim(home), fd, fd, &value))) return NULL;
  PyObject* text = PyUnicode_FromString(value.ptr);
  niso_string_free(&value);
  return text;
}

PyObject* connect_port(PyObject* Py_UNUSED(module), PyObject* args) {
  const char* path;
  Py_ssize_t size;
  niso_handle port;
  if (!PyArg_ParseTuple(args, "y#", &path, &size)) return NULL;
  return succeeded(niso_message_port_connect(claim(home), path, (size_t)size, &port)) ? new_port(port) : NULL;
}

PyObject* new_server(PyObject* Py_UNUSED(module), PyObject* args) {
  const char* path;
  Py_ssize_t size;
  int any_user;
  if (!PyArg_ParseTuple(args, "y#p", &path, &size, &any_user)) return NULL;
  niso_listen_options options = NISO_LISTEN_OPTIONS_DEFAULTS;
  options.any_user = any_user;
  Endpoint* self = new_in_mailbox(SERVER, (niso_string){NULL, 0});
  if (self && !(succeeded(niso_message_port_listen(self->dom, path, (size_t)size, &options, &self->handle)) &&
                record_connections(self))) {
    Py_CLEAR(self);
  }
  return (PyObject*)self;
}
