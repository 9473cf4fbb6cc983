// What the C side of the library shares with the generated wrapper and with Go.
#pragma once
#include <niso.h>

// The [NisoInline] attribute of the object that the latest callback was given, if that is still running. Otherwise dom is 0.
typedef struct {
  uintptr_t dom;
  niso_handle self;
  int32_t getter;
  const uint8_t* ptr;
  size_t len;
} nisort_inline;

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

// A core.OwnedDescriptors.
typedef struct {
  uint64_t used_words, words[1 << 14];
  uint32_t changes, forks;
} nisort_descriptor_set;

enum { NISO_LANES = 256, NISO_LANE_MAX_MESSAGE = 2048 };

// Kept small: the Go runtime makes the library's thread-local storage static, and dlopen has little of that.
typedef struct {
  uint64_t id;            // 0 until the thread's first call, and in the child of a fork
  uint64_t held_signals;  // the deferred ones that niso has blocked, a bit for each
  bool waking;            // it is inside a wake callback
  bool is_own;            // it is one of the runtime's, and in no callback
  nisort_inline current;
} nisort_thread;

void nisort_set_error(const char* message, size_t length, uint32_t reason);
void nisort_own_descriptors(uintptr_t set);
bool nisort_can_grow(size_t size);
void nisort_sleep(uintptr_t word, uint32_t value, int64_t timeout_ns);
void nisort_sleep_on_words(uintptr_t list, uint32_t count, int64_t deadline_ns);
void nisort_use_lanes(uintptr_t lanes);
void nisort_drop(uintptr_t drop, uintptr_t userdata);
void nisort_drop_resource(void* number);
void nisort_wake(uintptr_t wake, uintptr_t userdata);
void nisort_keep_alive(uintptr_t keep_alive, uintptr_t userdata, uintptr_t dom, niso_handle target, bool alive);

// The rest is for C alone.

extern bool nisort_forked;
extern _Thread_local nisort_thread nisort_this_thread __attribute__((tls_model("initial-exec")));

extern uint64_t nisort_deferred_signals;
extern int nisort_own_threads_in_host;

// Starts the runtime and numbers the thread, unless that has been done, or says why this thread cannot call Go.
int32_t nisort_admit(void);

void nisort_before_fork(void);
void nisort_after_fork_in_parent(void);
void nisort_after_fork_in_child(void);

// Returns 0, or the error that pthread_create gave. The threads that it has made stay in reserve until they are dismissed.
int nisort_reserve_threads(int count);
void nisort_dismiss_threads(void);

// Sets a thread of the reserve aside for the runtime's next pthread_create. If there is none, it may try to make one.
typedef struct { bool is_urgent, granted; } nisort_thread_request;
void nisort_claim_thread(nisort_thread_request* request);

// The deferred signals are blocked while the thread runs Go code, and only then.
void nisort_find_collector(void);
void nisort_hold_signals(void);
void nisort_release_signals(void);

int32_t nisort_fail(int32_t status, const char* message);

// Sends the message if the core has opened the dom's lane for it; see core/internal/queue/lane.go.
bool nisort_lane_send(niso_dom* dom, niso_handle port, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len);

// Both keep the thread's last error, whatever the drop functions call.
void nisort_drop_refused(niso_drop_fn drop, void* userdata);
void nisort_drop_all_refused(const niso_attachment* attachments, size_t length);

static inline void nisort_before_go(void) {
  if (__atomic_load_n(&nisort_deferred_signals, __ATOMIC_RELAXED)) nisort_hold_signals();
}

static inline void nisort_after_go(void) {
  if (__atomic_load_n(&nisort_deferred_signals, __ATOMIC_RELAXED)) nisort_release_signals();
}

// Calls a Go export, with the thread's number before the arguments.
#define NISO_CALL(export, ...)                                                    \
  __extension__({                                                                 \
    int32_t niso_outcome = nisort_this_thread.id ? NISO_OK : nisort_admit();      \
    if (niso_outcome == NISO_OK) {                                                \
      nisort_before_go();                                                         \
      niso_outcome = export(nisort_this_thread.id, __VA_ARGS__);                  \
      nisort_after_go();                                                          \
    }                                                                             \
    niso_outcome;                                                                 \
  })

// A wake callback runs in the middle of someone's send, and freeing a dom waits for its wakes to return.
#define NISO_CALL_UNLESS_WAKING(...)                                                                                      \
  (nisort_this_thread.waking ? nisort_fail(NISO_INVALID_STATE_ERROR, "a dom cannot be run or freed from a wake callback") \
                             : NISO_CALL(__VA_ARGS__))

static inline bool nisort_inline_read(niso_dom* dom, niso_handle self, int32_t getter, niso_bytes* out) {
  const nisort_inline* current = &nisort_this_thread.current;
  if (!dom || current->getter != getter || current->self != self || current->dom != (uintptr_t)dom || !out) return false;
  out->ptr = current->ptr;
  out->len = current->len;
  return true;
}
