// Seeing that what was sent to other processes leaves this one. A flush covers one dom, so all are listed here.
#include "native.h"

#include <sys/queue.h>
#include <time.h>

struct Sender {
  niso_dom* dom;
  LIST_ENTRY(Sender) links;
};

// The doms of mailboxes, and those that outlive theirs because a slow process has yet to take their messages.
static LIST_HEAD(, Sender) in_use, draining;

static bool is_writing(niso_dom* dom) { return niso_message_port_flush(claim(dom), 0) == NISO_TIMEOUT_ERROR; }

Sender* open_sender(niso_dom_options options, niso_dom** dom) {
  Sender* sender = malloc(sizeof *sender);
  if (!sender) return PyErr_NoMemory(), NULL;
  options.flush_timeout_ms = 1;  // it is freed under the GIL
  if (!succeeded(niso_dom_new(&options, dom))) return free(sender), NULL;
  sender->dom = *dom;
  LIST_INSERT_HEAD(&in_use, sender, links);
  return sender;
}

static void free_drained(void) {
  for (Sender *sender = LIST_FIRST(&draining), *next; sender; sender = next) {
    next = LIST_NEXT(sender, links);
    if (is_writing(sender->dom)) continue;
    LIST_REMOVE(sender, links);
    niso_dom_free(sender->dom);
    free(sender);
  }
}

void close_sender(Sender* sender) {
  LIST_REMOVE(sender, links);
  LIST_INSERT_HEAD(&draining, sender, links);
  free_drained();
}

static bool all_written(void) {
  free_drained();
  if (!LIST_EMPTY(&draining) || is_writing(home)) return false;
  Sender* sender;
  LIST_FOREACH(sender, &in_use, links) {
    if (is_writing(sender->dom)) return false;
  }
  return true;
}

PyObject* is_flushed(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) { return PyBool_FromLong(all_written()); }

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void flush_at_exit(void) {
  double end = seconds_now() + EXIT_FLUSH_SECONDS;
  while (!all_written() && seconds_now() < end) nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
}
