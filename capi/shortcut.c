// Runs that do not enter Go; see core/internal/series/shortcut.go.
#include <sched.h>
#include <string.h>

#include "cursor.h"

// The shortcut of one dom at a time. Its addresses are good until that dom is freed, and the rest while its series is open.
typedef struct {
  _Alignas(64) uint32_t busy;
  uintptr_t dom;
  nisort_step step;
  nisort_span span;
} place;

static place places[NISO_LANES];

static place* place_of(uintptr_t dom) { return &places[dom % NISO_LANES]; }
static bool try_lock(uint32_t* busy) { return !__atomic_exchange_n(busy, 1, __ATOMIC_ACQUIRE); }
static void unlock(uint32_t* busy) { __atomic_store_n(busy, 0, __ATOMIC_RELEASE); }
static bool belongs_to(const place* kept, uintptr_t dom) { return __atomic_load_n(&kept->dom, __ATOMIC_RELAXED) == dom; }
static void give_to(place* kept, uintptr_t dom) { __atomic_store_n(&kept->dom, dom, __ATOMIC_RELAXED); }

void nisort_keep_shortcut(const nisort_step* step) {
  place* kept = place_of(step->owner);
  if (!try_lock(&kept->busy)) return;
  kept->step = *step;
  kept->span = *(const nisort_span*)step->spans;
  give_to(kept, step->owner);
  unlock(&kept->busy);
}

void nisort_forget_shortcut(uintptr_t dom) {
  place* kept = place_of(dom);
  while (!try_lock(&kept->busy)) sched_yield();
  if (belongs_to(kept, dom)) give_to(kept, 0);
  unlock(&kept->busy);
}

// Moves the lane's message into the buffer, if that is all that a run would deliver.
static bool take_message(const nisort_step* step, nisort_span* span) {
  const nisort_shortcut* shortcut = &step->shortcut;
  nisort_lane* lane = (nisort_lane*)shortcut->lane;
  if (!try_lock(&lane->busy)) return false;
  bool is_alone = lane->count == 1 && __atomic_load_n((const uint32_t*)shortcut->changes, __ATOMIC_RELAXED) == shortcut->seen;
  if (is_alone) {
    memcpy((void*)shortcut->buffer, lane->records, lane->used);
    span->data = shortcut->buffer + sizeof(uint64_t);
    span->data_len = *(const uint64_t*)shortcut->buffer;
    lane->count = lane->weight = 0;
    __atomic_store_n(&lane->used, 0, __ATOMIC_RELAXED);
  }
  unlock(&lane->busy);
  return is_alone;
}

// Enters the dom if this thread was the last to use it, and has not used it since the series that offered the shortcut.
static bool begin_run(place* kept) {
  nisort_step* step = &kept->step;
  uint64_t *guard = (uint64_t*)step->guard, idle = nisort_this_thread.id << NISO_GUARD_FLAG_BITS;
  if (!__atomic_compare_exchange_n(guard, &idle, idle | NISO_GUARD_IN_USE, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) return false;
  nisort_progress* progress = (nisort_progress*)step->progress;
  bool is_current = progress->open && progress->serial == step->shortcut.serial && progress->at < NISO_MAX_SHORTCUT_RUNS;
  if (is_current && !__atomic_load_n((const uint32_t*)kept->span.closing, __ATOMIC_SEQ_CST) && take_message(step, &kept->span)) {
    progress->at++;
    step->event += NISO_HANDLE_STEP;
    return true;
  }
  __atomic_store_n(guard, idle, __ATOMIC_RELEASE);
  return false;
}

bool nisort_take_shortcut(niso_dom* dom, nisort_step* step) {
  place* kept = place_of((uintptr_t)dom);
  if (!dom || !belongs_to(kept, (uintptr_t)dom) || !nisort_this_thread.id || nisort_this_thread.waking || !try_lock(&kept->busy)) return false;
  bool is_own = belongs_to(kept, (uintptr_t)dom), begun = is_own && begin_run(kept);
  if (begun) {
    uintptr_t spans = step->spans;
    *step = kept->step;
    *(nisort_span*)spans = kept->span;
    ((nisort_span*)spans)->count = step->result = 1;
    step->spans = spans;
    step->shortcut.lane = 0;  // it has been kept already
  } else if (is_own) {
    give_to(kept, 0);
  }
  unlock(&kept->busy);
  return begun;
}
