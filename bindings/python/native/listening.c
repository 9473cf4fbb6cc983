// The ports, channels and servers whose listeners may yet be called. That keeps them alive, and a run going.
#include "native.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>

static bool watch_descriptor(int poller, int fd, PyObject* origin) {
  return epoll_ctl(poller, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLIN, .data.ptr = origin}) == 0;
}

static bool open_run_descriptors(void) {
  State* s = state();
  int32_t home_fd;
  if (!succeeded(niso_dom_fd(claim(s->home), &home_fd))) return false;  // fails in the child of a fork
  if (s->polling_process) return true;
  int ready = epoll_create1(EPOLL_CLOEXEC), either = epoll_create1(EPOLL_CLOEXEC), idle = eventfd(1, EFD_CLOEXEC | EFD_NONBLOCK);
  if (ready < 0 || either < 0 || idle < 0 || !watch_descriptor(ready, home_fd, NULL) || !watch_descriptor(either, ready, NULL) ||
      !watch_descriptor(either, idle, NULL)) {
    int cause = errno;
    if (ready >= 0) close(ready);
    if (either >= 0) close(either);
    if (idle >= 0) close(idle);
    errno = cause;
    return PyErr_SetFromErrno(PyExc_OSError), false;
  }
  s->ready_fd = ready;
  s->idle_fd = idle;
  s->ready_or_idle_fd = either;
  s->polling_process = getpid();
  return true;
}

bool begin_listening(PyObject* origin, int fd) {
  State* s = state();
  if (!open_run_descriptors()) return false;
  if (fd >= 0 && !watch_descriptor(s->ready_fd, fd, origin)) return PyErr_SetFromErrno(PyExc_OSError), false;
  eventfd_t count;
  if (!s->listening) eventfd_read(s->idle_fd, &count);
  s->listening++;
  s->polled += fd >= 0;
  Py_INCREF(origin);
  return true;
}

void end_listening(PyObject* origin, int fd) {
  State* s = state();
  s->listening--;
  s->polled -= fd >= 0;
  if (s->polling_process == getpid()) {  // the child of a fork shares the descriptors, and must leave them alone
    if (fd >= 0) epoll_ctl(s->ready_fd, EPOLL_CTL_DEL, fd, NULL);
    if (!s->listening) eventfd_write(s->idle_fd, 1);
  }
  Py_DECREF(origin);
}

static bool may_deliver(Endpoint* self) { return self->kind == PORT ? self->delivering || (self->started && self->mailbox) : !self->closed; }

// A port delivers in the home dom, whose descriptor is always polled.
static int polled_fd(Endpoint* self) { return self->kind == PORT ? -1 : self->mailbox->fd; }

static bool keep(Endpoint* self) {
  PyObject* owner = owner_of(self);
  if (!owner || owner == Py_None) return Py_XDECREF(owner), owner;
  bool ok = (self->kind == PORT || open_mailbox_fd(self->mailbox)) && begin_listening((PyObject*)self, polled_fd(self));
  if (ok) self->kept = owner;
  else Py_DECREF(owner);
  return ok;
}

static void let_go(Endpoint* self) {
  PyObject* owner = self->kept;
  self->kept = NULL;
  end_listening((PyObject*)self, polled_fd(self));
  Py_DECREF(owner);
}

bool update_listening(Endpoint* self) {
  bool wanted = self->has_listener && may_deliver(self), ok = true;
  if (wanted == (self->kept != NULL)) return true;
  PyObject* current = catch_exception();
  if (wanted) ok = keep(self);
  else let_go(self);
  raise_exception(current);
  return ok;
}

PyObject* run_descriptors(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) {
  return open_run_descriptors() ? Py_BuildValue("ii", state()->ready_fd, state()->ready_or_idle_fd) : NULL;
}

PyObject* is_listening(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) { return PyBool_FromLong(state()->listening > 0); }
