// Calls the host's listeners. No Go frame is beneath them, so they can do what the host's code can do anywhere.
#include "cursor.h"

#include "_cgo_export.h"

static inline const nisort_hooks* hooks_of(const nisort_step* step) { return (const nisort_hooks*)step->hooks; }

// Lets the event's data be read without entering Go. It is copied, since the caller's stack may be swapped out while another fiber runs.
static inline void show_event(const nisort_step* step, const nisort_span* span, uintptr_t dom) {
  nisort_this_thread.current = (nisort_inline){dom, step->event, step->getter, (const uint8_t*)span->data, span->data_len};
}

// An outer listener's event is not brought back: it may have ended meanwhile, on another fiber.
static inline void hide_event(void) { nisort_this_thread.current.dom = 0; }

static inline void call_listener(const nisort_step* step, const nisort_span* span) {
  show_event(step, span, span->dom);
  ((niso_event_listener_fn)span->fn)((void*)span->userdata, (niso_dom*)span->dom, step->event);
  hide_event();
}

static bool call_deserialize(const nisort_step* step, const nisort_span* span) {
  const nisort_hooks* hooks = hooks_of(step);
  niso_bytes data = {(const uint8_t*)span->data, span->data_len};
  niso_delivery delivery = {step->event, span->target, data, step->port_count, step->attachment_count, span->time_stamp, step->can_reject_later};
  show_event(step, span, hooks->dom);
  bool readable = ((niso_deserialize_fn)hooks->deserialize)((void*)hooks->userdata, (niso_dom*)hooks->dom, &delivery);
  hide_event();
  return readable;
}

static bool call_after_task(const nisort_hooks* hooks) {
  return ((niso_after_task_fn)hooks->after_task)((void*)hooks->userdata, (niso_dom*)hooks->dom);
}

static void call_report_error(const nisort_step* step, const nisort_span* span) {
  const nisort_hooks* hooks = hooks_of(step);
  ((niso_report_error_fn)hooks->report_error)((void*)hooks->userdata, (niso_dom*)hooks->dom, span->target, step->event);
}

// Returns whether the series goes on: no hook has said no, and no callback has entered Go.
static inline bool run_task(nisort_step* step, const nisort_span* span, nisort_progress* progress) {
  const nisort_hooks* hooks = hooks_of(step);
  if (hooks->deserialize) {
    progress->step = NISO_IN_DESERIALIZE;
    step->verdict = call_deserialize(step, span);
    if (!step->verdict || !progress->open) return false;
  }
  progress->step = NISO_IN_LISTENER;
  call_listener(step, span);
  if (!progress->open) return false;
  progress->step = hooks->after_task ? NISO_IN_AFTER_TASK : NISO_TASK_ENDED;
  step->verdict = !hooks->after_task || call_after_task(hooks);
  return step->verdict && progress->open && !nisort_forked;
}

// Makes the span's data that of its next message.
static inline void move_on(nisort_span* span) {
  span->data_len = *(const uint64_t*)span->records;
  span->data = span->records + sizeof(uint64_t);
  span->records = span->data + ((span->data_len + 7) & ~(size_t)7);
}

// Returns whether that has ended the run.
static bool run_series(nisort_step* step) {
  nisort_progress* progress = (nisort_progress*)step->progress;
  nisort_span* span = (nisort_span*)step->spans;
  const nisort_span* last = span + step->span_count - 1;
  step->port_count = step->attachment_count = 0;
  step->can_reject_later = true;
  for (;; progress->at++, step->event += NISO_HANDLE_STEP) {
    if (!run_task(step, span, progress)) return false;
    if (--span->count > 0) move_on(span);
    else if (span == last) break;
    else span++;
    if (__atomic_load_n((const uint32_t*)span->closing, __ATOMIC_SEQ_CST)) return false;
  }
  uint64_t* guard = (uint64_t*)step->guard;
  if (!guard) return false;
  progress->step = NISO_RUN_ENDED;
  if (step->shortcut.lane) nisort_keep_shortcut(step);
  __atomic_store_n(guard, *guard & ~(uint64_t)NISO_GUARD_IN_USE, __ATOMIC_RELEASE);
  return true;
}

int32_t nisort_follow(nisort_step* step, int32_t status) {
  for (; status == NISO_OK && step->kind != NISO_CALL_NOTHING; status = NISO_CALL(nisogo_next_step, (uintptr_t)step)) {
    const nisort_span* span = (const nisort_span*)step->spans;
    step->verdict = false;
    switch (step->kind) {
      case NISO_CALL_SERIES:
        if (run_series(step)) return NISO_OK;
        break;
      case NISO_CALL_LISTENER: call_listener(step, span); break;
      case NISO_CALL_DESERIALIZE: step->verdict = call_deserialize(step, span); break;
      case NISO_CALL_AFTER_TASK: step->verdict = call_after_task(hooks_of(step)); break;
      case NISO_CALL_REPORT_ERROR: call_report_error(step, span); break;
    }
  }
  return status;
}
