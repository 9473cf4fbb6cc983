// The public functions that no IDL describes, and the trampolines of their callbacks.
#include <stdlib.h>

#include "_cgo_export.h"
#include "runtime.h"

// A wake callback runs in the middle of someone's send, and freeing a dom waits for its wakes to return.
#define CALL_UNLESS_WAKING(...)                                                                      \
  (nisort_this_thread.waking ? nisort_fail(NISO_INVALID_STATE_ERROR, "a dom cannot be run or freed from a wake callback") \
                             : NISO_CALL(__VA_ARGS__))

int32_t niso_dom_new(const niso_dom_options* options, niso_dom** out) {
  niso_adopt_signal_handlers();
  return NISO_CALL(nisogo_dom_new, (uintptr_t)options, (uintptr_t)out);
}

int32_t niso_dom_new_frame(niso_dom* dom, const niso_dom_options* options, niso_dom** out) {
  return NISO_CALL(nisogo_dom_new_frame, (uintptr_t)dom, (uintptr_t)options, (uintptr_t)out);
}

int32_t niso_dom_close(niso_dom* dom) { return NISO_CALL(nisogo_dom_close, (uintptr_t)dom); }

int32_t niso_dom_free(niso_dom* dom) {
  nisort_ensure_signal_stack();
  return CALL_UNLESS_WAKING(nisogo_dom_free, (uintptr_t)dom);
}

int32_t niso_dom_run(niso_dom* dom, int32_t timeout_ms, size_t* ran) {
  return CALL_UNLESS_WAKING(nisogo_dom_run, (uintptr_t)dom, timeout_ms, (uintptr_t)ran);
}

int32_t niso_dom_run_one(niso_dom* dom, size_t* ran) {
  return CALL_UNLESS_WAKING(nisogo_dom_run_one, (uintptr_t)dom, (uintptr_t)ran);
}

int32_t niso_dom_spin(niso_dom* dom, bool* ready) { return CALL_UNLESS_WAKING(nisogo_dom_spin, (uintptr_t)dom, (uintptr_t)ready); }

int32_t niso_dom_wake(niso_dom* dom) { return NISO_CALL(nisogo_dom_wake, (uintptr_t)dom); }

int32_t niso_dom_fd(niso_dom* dom, int32_t* out) { return NISO_CALL(nisogo_dom_fd, (uintptr_t)dom, (uintptr_t)out); }

int32_t niso_message_port_send_batch(niso_dom* dom, niso_handle self, const niso_bytes* messages, size_t messages_len) {
  return NISO_CALL(nisogo_send_batch, (uintptr_t)dom, self, (uintptr_t)messages, messages_len);
}

int32_t niso_message_port_receive_batch(niso_dom* dom, niso_handle self, int32_t timeout_ms, niso_bytes* messages, size_t messages_len,
                                        size_t* out) {
  return CALL_UNLESS_WAKING(nisogo_receive_batch, (uintptr_t)dom, self, timeout_ms, (uintptr_t)messages, messages_len, (uintptr_t)out);
}

int32_t niso_dom_report(niso_dom* dom, niso_string* out) { return NISO_CALL(nisogo_dom_report, (uintptr_t)dom, (uintptr_t)out); }

const char* niso_version(void) { return NISO_VERSION; }

int32_t niso_flush_all(int32_t timeout_ms) {
  nisort_ensure_signal_stack();
  return NISO_CALL(nisogo_flush_all, timeout_ms);
}

int32_t niso_retain(niso_dom* dom, niso_handle self) { return NISO_CALL(nisogo_retain, (uintptr_t)dom, self); }

int32_t niso_release(niso_dom* dom, niso_handle self) { return NISO_CALL(nisogo_release, (uintptr_t)dom, self); }

int32_t niso_interface_name(niso_dom* dom, niso_handle self, const char** out) {
  return NISO_CALL(nisogo_interface_name, (uintptr_t)dom, self, (uintptr_t)out);
}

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

void nisort_drop(uintptr_t drop, uintptr_t userdata) { ((niso_drop_fn)drop)((void*)userdata); }

void nisort_wake(uintptr_t wake, uintptr_t userdata) {
  bool outer = nisort_this_thread.waking;
  nisort_this_thread.waking = true;
  ((niso_wake_fn)wake)((void*)userdata);
  nisort_this_thread.waking = outer;
}

void nisort_keep_alive(uintptr_t keep_alive, uintptr_t userdata, uintptr_t dom, niso_handle target, bool alive) {
  ((niso_keep_alive_fn)keep_alive)((void*)userdata, (niso_dom*)dom, target, alive);
}

bool nisort_after_task(uintptr_t after_task, uintptr_t userdata, uintptr_t dom) {
  return ((niso_after_task_fn)after_task)((void*)userdata, (niso_dom*)dom);
}

void nisort_report_error(uintptr_t report_error, uintptr_t userdata, uintptr_t dom, niso_handle target, niso_handle event) {
  ((niso_report_error_fn)report_error)((void*)userdata, (niso_dom*)dom, target, event);
}

bool nisort_deserialize(uintptr_t deserialize, uintptr_t userdata, uintptr_t dom, niso_handle event, niso_handle target,
                        size_t port_count, size_t attachment_count, double time_stamp, bool can_reject_later, NISO_INLINE_PARAMS) {
  NISO_INLINE_BEGIN(dom, event);
  niso_delivery delivery = {event, target, {niso_inline_ptr, niso_inline_len}, port_count, attachment_count, time_stamp, can_reject_later};
  bool readable = ((niso_deserialize_fn)deserialize)((void*)userdata, (niso_dom*)dom, &delivery);
  nisort_inline_end(niso_outer);
  return readable;
}

static bool hook_returned(nisort_series* series, bool verdict) {
  series->verdict = verdict;
  return verdict && series->open;
}

bool nisort_series_after_task(nisort_series* series) {
  const nisort_hooks* hooks = &series->hooks;
  series->in = NISO_IN_AFTER_TASK;
  return hook_returned(series, ((niso_after_task_fn)hooks->after_task)((void*)hooks->userdata, (niso_dom*)hooks->dom));
}

bool nisort_series_deserialize(nisort_series* series, const nisort_inline* message) {
  const nisort_hooks* hooks = &series->hooks;
  niso_delivery delivery = {message->self, series->target, {message->ptr, message->len}, 0, 0, series->time_stamp, true};
  series->in = NISO_IN_DESERIALIZE;
  return hook_returned(series, ((niso_deserialize_fn)hooks->deserialize)((void*)hooks->userdata, (niso_dom*)hooks->dom, &delivery));
}
