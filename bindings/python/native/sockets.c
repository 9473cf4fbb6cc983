// Making ports and servers whose other side is in another process.
#include "native.h"

#include <fcntl.h>

PyObject* port_from_fd(PyObject* Py_UNUSED(module), PyObject* args) {
  int fd;
  niso_handle port;
  if (!PyArg_ParseTuple(args, "i", &fd) || !succeeded(niso_message_port_from_fd(claim(state()->home), fd, &port))) return NULL;
  return new_port(port);
}

// The socket can be claimed only once, so the endpoint is kept for a caller that was interrupted.
PyObject* port_from_parent(PyObject* Py_UNUSED(module), PyObject* args) {
  State* s = state();
  const char* value;
  niso_handle port;
  if (s->parent_end) return Py_NewRef(s->parent_end);
  if (!PyArg_ParseTuple(args, "y", &value) || !succeeded(niso_message_port_from_parent(claim(state()->home), value, NISO_AUTO_LENGTH, &port))) return NULL;
  if (!port) Py_RETURN_NONE;
  s->parent_end = new_port(port);
  return Py_XNewRef(s->parent_end);
}

PyObject* connect_port(PyObject* Py_UNUSED(module), PyObject* args) {
  PyObject* path;
  niso_handle port;
  if (!PyArg_ParseTuple(args, "S", &path)) return NULL;
  return succeeded(niso_message_port_connect(claim(state()->home), PyBytes_AsString(path), (size_t)PyBytes_Size(path), &port)) ? new_port(port) : NULL;
}

PyObject* new_server(PyObject* Py_UNUSED(module), PyObject* args) {
  PyObject* path;
  int any_user;
  niso_listen_options options = NISO_LISTEN_OPTIONS_DEFAULTS;
  if (!PyArg_ParseTuple(args, "SpII", &path, &any_user, &options.max_message_size, &options.max_connections)) return NULL;
  options.any_user = any_user;
  Endpoint* self = new_in_mailbox(SERVER, (niso_string){NULL, 0});
  if (self && !(succeeded(niso_message_port_listen(self->dom, PyBytes_AsString(path), (size_t)PyBytes_Size(path), &options, &self->handle)) &&
                record_connections(self))) {
    Py_CLEAR(self);
  }
  return (PyObject*)self;
}

PyObject* endpoint_peer(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  int64_t pid = -1, uid = -1;
  bool ok = self->closed || (succeeded(niso_message_port_get_peer_pid(claim(self->dom), self->handle, &pid)) &&
                             succeeded(niso_message_port_get_peer_uid(self->dom, self->handle, &uid)));
  if (!ok) return NULL;
  return pid < 0 ? Py_BuildValue("OO", Py_None, Py_None) : Py_BuildValue("LL", (long long)pid, (long long)uid);
}

// ---- The socket of a child that is being started. A fork that kept a copy would hide that child's end from its parent.

typedef struct ChildSocket {
  PyObject_HEAD
  struct ChildSocket* next;
  uintptr_t spawner;  // the fiber whose fork is to become the child
  int32_t fd;
} ChildSocket;

static ChildSocket* child_sockets;

static void close_child_socket(ChildSocket* self) {
  if (self->fd >= 0) close(self->fd);
  self->fd = -1;
}

// A process with a closed standard stream gets its number, which the child's own stream would replace.
static bool move_above_stdio(ChildSocket* self) {
  if (self->fd > STDERR_FILENO) return true;
  int moved = fcntl(self->fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (moved < 0) PyErr_SetFromErrno(PyExc_OSError);
  close_child_socket(self);
  self->fd = moved;
  return moved >= 0;
}

// os.fork needs the GIL, so none comes between the making of the socket and its listing.
PyObject* endpoint_to_child_socket(Endpoint* port, PyObject* Py_UNUSED(unused)) {
  uintptr_t spawner = current_fiber();
  ChildSocket* self = (ChildSocket*)PyType_GenericAlloc(state()->types.child_socket, 0);
  if (!self) return NULL;
  self->fd = -1;
  self->spawner = spawner;
  self->next = child_sockets;
  child_sockets = self;
  niso_string description;
  bool ok = succeeded(niso_message_port_to_fd(claim(port->dom), port->handle, &self->fd)) && move_above_stdio(self) &&
            succeeded(niso_message_port_describe_fd(claim(state()->home), self->fd, self->fd, &description));
  retire(port);
  if (!ok) return Py_DECREF((PyObject*)self), NULL;
  PyObject* result = Py_BuildValue("Nis", self, self->fd, description.ptr);
  niso_string_free(&description);
  return result;
}

PyObject* close_foreign_child_sockets(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) {
  uintptr_t forker = child_sockets ? current_fiber() : 0;
  for (ChildSocket* each = child_sockets; each; each = each->next) {
    if (each->spawner != forker) close_child_socket(each);
  }
  Py_RETURN_NONE;
}

static PyObject* child_socket_close(ChildSocket* self, PyObject* Py_UNUSED(unused)) {
  close_child_socket(self);
  Py_RETURN_NONE;
}

static void child_socket_dealloc(ChildSocket* self) {
  ChildSocket** link = &child_sockets;
  while (*link != self) link = &(*link)->next;
  *link = self->next;
  close_child_socket(self);
  free_object(self);
}

static PyMethodDef child_socket_methods[] = {{"close", (PyCFunction)child_socket_close, METH_NOARGS, NULL}, {NULL, NULL, 0, NULL}};
static PyType_Slot child_socket_slots[] = {{Py_tp_dealloc, child_socket_dealloc}, {Py_tp_methods, child_socket_methods}, {0, NULL}};
PyType_Spec child_socket_spec = {"niso._native.ChildSocket", sizeof(ChildSocket), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, child_socket_slots};
