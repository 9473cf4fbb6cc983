// How C calls listeners for Go; see core/cursor.go and core/internal/series.
#pragma once
#include "runtime.h"

// The callbacks of a dom that a step can call.
typedef struct {
  uintptr_t dom, userdata, after_task, deserialize, report_error;
} nisort_hooks;

// A series.Progress. It is in the dom and not on a stack, since any call may read it, from any fiber.
typedef struct {
  bool open;
  uint8_t step;
  uint32_t at, serial;
} nisort_progress;

enum { NISO_IN_DESERIALIZE, NISO_IN_LISTENER, NISO_IN_AFTER_TASK, NISO_TASK_ENDED, NISO_RUN_ENDED };

// A listener, and the events to call it for. Outside a series there is one event, and only what its call needs is set.
typedef struct {
  uintptr_t fn, userdata, dom;
  uintptr_t data;  // of the first event: its [NisoInline] attribute
  size_t data_len;
  uintptr_t records;  // the data of the others
  size_t count;
  uintptr_t closing;
  niso_handle target;
  double time_stamp;
} nisort_span;

// A series.Shortcut, and the serial of its series.
typedef struct {
  uintptr_t lane, changes, buffer;
  uint32_t seen, serial;
} nisort_shortcut;

#define NISO_HANDLE_STEP ((niso_handle)1 << 25)
enum { NISO_MAX_SPANS = 32, NISO_MAX_SHORTCUT_RUNS = 255 };
enum { NISO_GUARD_IN_USE = 1, NISO_GUARD_FLAG_BITS = 2 };  // see core/internal/guard

// core.CallKind
enum { NISO_CALL_NOTHING, NISO_CALL_LISTENER = 1, NISO_CALL_DESERIALIZE = 2, NISO_CALL_AFTER_TASK = 4, NISO_CALL_REPORT_ERROR = 8, NISO_CALL_SERIES = 16 };

// One call that a cursor has asked for.
typedef struct {
  uintptr_t owner;  // the cursor's dom, and its number in that
  uint32_t cursor;
  uint8_t kind;
  bool verdict;   // a hook's result, for Go
  size_t result;  // the cursor's, once there is nothing to call

  uintptr_t hooks;
  niso_handle event;
  int32_t getter;  // that answers with the data

  bool can_reject_later;  // these three are for deserialize
  size_t port_count, attachment_count;

  uintptr_t progress, guard;  // these four are for a series
  size_t span_count;
  nisort_shortcut shortcut;

  uintptr_t spans;  // room for one, or in a run for NISO_MAX_SPANS
} nisort_step;

// Makes the calls of a cursor that an export has begun with that status, and returns its status in the end.
int32_t nisort_follow(nisort_step* step, int32_t status);

// Keeping is for a series that has ended its run, with the dom still entered. Taking fills in the first step of a further run, if it can.
void nisort_keep_shortcut(const nisort_step* step);
bool nisort_take_shortcut(niso_dom* dom, nisort_step* step);
void nisort_forget_shortcut(uintptr_t dom);

// Declares a step, with room for so many spans.
#define NISO_STEP(name, span_count) \
  nisort_span name##_spans[span_count];  \
  nisort_step name;                 \
  name.spans = (uintptr_t)name##_spans
