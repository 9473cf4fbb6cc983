// The public functions for doms and memory that do more than forward a call, and the trampolines of a dom's callbacks.
#include <stdlib.h>

#include "_cgo_export.h"
#include "cursor.h"

int32_t niso_dom_run(niso_dom* dom, int32_t timeout_ms, size_t* ran) {
  NISO_STEP(step, NISO_MAX_SPANS);
  int32_t status = timeout_ms >= -1 && nisort_take_shortcut(dom, &step)
                       ? NISO_OK
                       : NISO_CALL_UNLESS_WAKING(nisogo_dom_run, (uintptr_t)dom, timeout_ms, (uintptr_t)&step);
  status = nisort_follow(&step, status);
  if (status == NISO_OK && ran) *ran = step.result;
  return status;
}

int32_t niso_dom_run_one(niso_dom* dom, size_t* ran) {
  NISO_STEP(step, NISO_MAX_SPANS);
  int32_t status = nisort_take_shortcut(dom, &step) ? NISO_OK : NISO_CALL_UNLESS_WAKING(nisogo_dom_run_one, (uintptr_t)dom, (uintptr_t)&step);
  status = nisort_follow(&step, status);
  if (status == NISO_OK && ran) *ran = step.result;
  return status;
}

const char* niso_version(void) { return NISO_VERSION; }

#define DEFINE_FREE(type, name) \
  void type##_free(type* name) { \
    if (!name) return;           \
    free((void*)name->ptr);      \
    *name = (type){NULL, 0};     \
  }

DEFINE_FREE(niso_handles, list)
DEFINE_FREE(niso_attachments, list)
DEFINE_FREE(niso_string, string)
DEFINE_FREE(niso_bytes, bytes)
DEFINE_FREE(niso_segments, list)

// Go calls these three in the middle of its work, so unlike listeners they have its frames beneath them.

// Returns what back_from_host needs.
static bool go_to_host(void) {
  bool is_own = nisort_this_thread.is_own;
  nisort_this_thread.is_own = false;
  if (is_own) __atomic_fetch_add(&nisort_own_threads_in_host, 1, __ATOMIC_RELAXED);
  nisort_after_go();
  return is_own;
}

static void back_from_host(bool is_own) {
  nisort_before_go();
  if (is_own) __atomic_fetch_sub(&nisort_own_threads_in_host, 1, __ATOMIC_RELAXED);
  nisort_this_thread.is_own = is_own;
}

void nisort_drop(uintptr_t drop, uintptr_t userdata) {
  bool is_own = go_to_host();
  ((niso_drop_fn)drop)((void*)userdata);
  back_from_host(is_own);
}

void nisort_wake(uintptr_t wake, uintptr_t userdata) {
  bool outer = nisort_this_thread.waking;
  nisort_this_thread.waking = true;
  bool is_own = go_to_host();
  ((niso_wake_fn)wake)((void*)userdata);
  back_from_host(is_own);
  nisort_this_thread.waking = outer;
}

void nisort_keep_alive(uintptr_t keep_alive, uintptr_t userdata, uintptr_t dom, niso_handle target, bool alive) {
  bool is_own = go_to_host();
  ((niso_keep_alive_fn)keep_alive)((void*)userdata, (niso_dom*)dom, target, alive);
  back_from_host(is_own);
}
