// Looking for a message for a moment before a thread sleeps. It is the one use of a dom without the GIL.
#include "native.h"

#include <sched.h>
#include <stdatomic.h>

// A slot is filled under the GIL, and emptied before the GIL is taken again.
static _Atomic(niso_dom*) spinning[4];
#define SLOTS (sizeof spinning / sizeof *spinning)

static void forget_spins(void) {
  for (size_t i = 0; i < SLOTS; i++) spinning[i] = NULL;
}

void prepare_spinning(void) { pthread_atfork(NULL, NULL, forget_spins); }

bool spinning_is_off(void) {
  const char* setting = getenv("NISO_SPIN");
  return setting && strcmp(setting, "0") == 0;
}

// Holding the GIL meanwhile keeps the next spin from starting. The core backs off from spins that keep a
// sender waiting, since those end in vain.
niso_dom* claim(niso_dom* dom) {
  for (size_t i = 0; dom && i < SLOTS; i++) {
    while (spinning[i] == dom) sched_yield();
  }
  return dom;
}

PyObject* spin(niso_dom* dom) {
  _Atomic(niso_dom*)* slot = NULL;
  for (size_t i = 0; i < SLOTS; i++) {
    niso_dom* occupant = spinning[i];
    if (occupant == dom) Py_RETURN_FALSE;
    if (!occupant) slot = &spinning[i];
  }
  if (!slot) Py_RETURN_FALSE;
  *slot = dom;
  bool ready = false;
  PyThreadState* thread = PyEval_SaveThread();
  int32_t status = niso_dom_spin(dom, &ready);
  *slot = NULL;
  PyEval_RestoreThread(thread);
  return succeeded(status) ? PyBool_FromLong(ready) : NULL;
}
