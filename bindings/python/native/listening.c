// The ports, channels and servers whose listeners may yet be called. That keeps them alive, and a run going.
#include "native.h"

static bool open_idle(void) {
  State* s = state();
  if (s->idle) return true;
  niso_dom* idle;
  if (!succeeded(niso_dom_new(NULL, &idle))) return false;
  if (!succeeded(niso_dom_fd_add(idle, claim(s->home), s)) || !succeeded(niso_dom_fd_force(idle, !s->listening))) return niso_dom_free(idle), false;
  s->idle = idle;
  return true;
}

bool begin_listening(PyObject* origin, niso_dom* dom) {
  State* s = state();
  if (dom && !succeeded(niso_dom_fd_add(claim(s->home), claim(dom), origin))) return false;
  if (!s->listening && s->idle) niso_dom_fd_force(s->idle, false);
  s->listening++;
  s->polled += dom != NULL;
  Py_INCREF(origin);
  return true;
}

// The calls fail only in the child of a fork, where no run can meet the origin again.
void end_listening(PyObject* origin, niso_dom* dom) {
  State* s = state();
  s->listening--;
  s->polled -= dom != NULL;
  if (dom) niso_dom_fd_remove(claim(s->home), claim(dom));
  if (!s->listening && s->idle) niso_dom_fd_force(s->idle, true);
  Py_DECREF(origin);
}

static bool may_deliver(Endpoint* self) { return self->kind == PORT ? self->delivering || (self->started && self->mailbox) : !self->closed; }

// A port delivers in the home dom, whose descriptor is always polled.
static niso_dom* polled_dom(Endpoint* self) { return self->kind == PORT ? NULL : self->mailbox->dom; }

static bool keep(Endpoint* self) {
  PyObject* owner = owner_of(self);
  if (!owner || owner == Py_None) return Py_XDECREF(owner), owner;
  bool ok = begin_listening((PyObject*)self, polled_dom(self));
  if (ok) self->kept = owner;
  else Py_DECREF(owner);
  return ok;
}

static void let_go(Endpoint* self) {
  PyObject* owner = self->kept;
  self->kept = NULL;
  end_listening((PyObject*)self, polled_dom(self));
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
  State* s = state();
  int32_t ready, ready_or_idle;
  bool ok = succeeded(niso_dom_fd(claim(s->home), &ready)) && open_idle() && succeeded(niso_dom_fd(s->idle, &ready_or_idle));
  return ok ? Py_BuildValue("ii", ready, ready_or_idle) : NULL;
}

PyObject* is_listening(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) { return PyBool_FromLong(state()->listening > 0); }
