// What the C side of the library shares with the generated wrapper and with Go.
#pragma once
#include <niso.h>

// No list that a caller passes is read past this length, which is also the most handles a dom can have.
#define NISO_MAX_LIST ((size_t)1 << 25)

// The [NisoInline] attribute of the object that the innermost callback was given.
typedef struct {
  uintptr_t dom;
  niso_handle self;
  int32_t getter;
  const uint8_t* ptr;
  size_t len;
} nisort_inline;

// What a dom calls before and after a listener.
typedef struct {
  uintptr_t dom, userdata, after_task, deserialize;
} nisort_hooks;

enum { NISO_IN_LISTENER, NISO_IN_AFTER_TASK, NISO_IN_DESERIALIZE };  // core.Hook

// Further messages for the callback that is being called; see core/fold.go.
typedef struct {
  bool open;  // until anything enters Go
  size_t count, done;
  nisort_hooks hooks;
  niso_handle target;  // this and the next are for deserialize
  double time_stamp;
  uint8_t in;    // the callback that was called last
  bool verdict;  // what it returned, if it is a hook
} nisort_series;

#define NISO_SERIES_PARAMS nisort_series* niso_series, const uint8_t* niso_records, size_t niso_records_len
#define NISO_HANDLE_STEP ((niso_handle)1 << 25)

// The part of a core.Lane that C sees.
typedef struct {
  uint32_t busy, used, room, count;
  uint64_t weight;
  uintptr_t dom;
  niso_handle port;
  uint64_t thread;
  uint8_t reserved[16];
  uint8_t records[];
} nisort_lane;

enum { NISO_LANES = 256, NISO_LANE_MAX_MESSAGE = 2048 };

// Kept small: the Go runtime makes the library's thread-local storage static, and dlopen has little of that.
typedef struct {
  uint64_t id;  // 0 until the thread's first call
  bool waking;  // it is inside a wake callback
  const nisort_inline* current;
} nisort_thread;

void nisort_set_error(const char* message, size_t length);
void nisort_own_descriptors(uintptr_t set);
void nisort_use_lanes(uintptr_t lanes);
void nisort_drop(uintptr_t drop, uintptr_t userdata);
void nisort_wake(uintptr_t wake, uintptr_t userdata);
void nisort_keep_alive(uintptr_t keep_alive, uintptr_t userdata, uintptr_t dom, niso_handle target, bool alive);
bool nisort_after_task(uintptr_t after_task, uintptr_t userdata, uintptr_t dom);
void nisort_report_error(uintptr_t report_error, uintptr_t userdata, uintptr_t dom, niso_handle target, niso_handle event);

#define NISO_INLINE_PARAMS int32_t niso_getter, const uint8_t* niso_inline_ptr, size_t niso_inline_len
bool nisort_deserialize(uintptr_t deserialize, uintptr_t userdata, uintptr_t dom, niso_handle event, niso_handle target,
                        size_t port_count, size_t attachment_count, double time_stamp, bool can_reject_later, NISO_INLINE_PARAMS);

// The rest is for C alone.

extern bool nisort_forked;
extern _Thread_local nisort_thread nisort_this_thread;

uint64_t nisort_number_thread(void);
void nisort_ensure_signal_stack(void);
int32_t nisort_fail(int32_t status, const char* message);
int32_t nisort_fail_forked(void);

// Sends the message if the core has opened the dom's lane for it; see core/lane.go.
bool nisort_lane_send(niso_dom* dom, niso_handle port, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len);

// Both keep the thread's last error, whatever the drop functions call.
void nisort_drop_refused(niso_drop_fn drop, void* userdata);
void nisort_drop_all_refused(const niso_attachment* attachments, size_t length);

static inline uint64_t nisort_thread_id(void) {
  uint64_t id = nisort_this_thread.id;
  return id ? id : nisort_number_thread();
}

// Calls a Go export, unless the Go runtime's threads were left behind by a fork.
#define NISO_CALL(export, ...) (nisort_forked ? nisort_fail_forked() : export(nisort_thread_id(), __VA_ARGS__))

// Declares niso_outer, for nisort_inline_end. The new value stays in the caller's frame, which is
// cheaper than copying it in and out.
#define NISO_INLINE_BEGIN(dom, self)                                                           \
  nisort_inline niso_inner = {dom, self, niso_getter, niso_inline_ptr, niso_inline_len};       \
  const nisort_inline* niso_outer = nisort_this_thread.current;                                \
  nisort_this_thread.current = &niso_inner

// Each calls a hook, and returns whether the series goes on.
bool nisort_series_after_task(nisort_series* series);
bool nisort_series_deserialize(nisort_series* series, const nisort_inline* message);

// Returns whether the listener is to be called for the current message.
static inline bool nisort_series_admit(const nisort_inline* current, nisort_series* series) {
  if (!series) return true;
  if (series->hooks.deserialize && !nisort_series_deserialize(series, current)) return false;
  series->in = NISO_IN_LISTENER;
  return true;
}

// Ends the current message's task, and moves on to the next if there is one.
static inline bool nisort_series_next(nisort_inline* current, nisort_series* series, const uint8_t** records, size_t* left) {
  if (!series || !series->open) return false;
  if (series->hooks.after_task && !nisort_series_after_task(series)) return false;
  if (*left == 0 || series->done >= series->count) return false;
  current->len = *(const uint64_t*)*records;
  current->ptr = *records + sizeof(uint64_t);
  current->self += NISO_HANDLE_STEP;
  size_t size = sizeof(uint64_t) + ((current->len + 7) & ~(size_t)7);
  *records += size;
  *left -= size;
  series->done++;
  return true;
}

// Runs a statement for the callback's own message and each further one, which is niso_inner meanwhile.
#define NISO_FOR_SERIES                                                                   \
  for (bool niso_more = true; niso_more && nisort_series_admit(&niso_inner, niso_series); \
       niso_more = nisort_series_next(&niso_inner, niso_series, &niso_records, &niso_records_len))

static inline void nisort_inline_end(const nisort_inline* outer) { nisort_this_thread.current = outer; }

static inline bool nisort_inline_read(niso_dom* dom, niso_handle self, int32_t getter, niso_bytes* out) {
  const nisort_inline* current = nisort_this_thread.current;
  if (!current || current->getter != getter || current->self != self || current->dom != (uintptr_t)dom || !out) return false;
  out->ptr = current->ptr;
  out->len = current->len;
  return true;
}
