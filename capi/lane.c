// The host's side of a lane. The core decides when one is open; this only copies.
#include <string.h>

#include "runtime.h"

static nisort_lane* const* lanes;

void nisort_use_lanes(uintptr_t table) { __atomic_store_n(&lanes, (nisort_lane* const*)table, __ATOMIC_RELEASE); }

static nisort_lane* lane_for(niso_dom* dom, niso_handle port) {
  nisort_lane* const* table = __atomic_load_n(&lanes, __ATOMIC_ACQUIRE);
  nisort_lane* lane = table ? __atomic_load_n(&table[(uintptr_t)dom % NISO_LANES], __ATOMIC_ACQUIRE) : NULL;
  return lane && __atomic_load_n(&lane->port, __ATOMIC_RELAXED) == port ? lane : NULL;
}

bool nisort_lane_send(niso_dom* dom, niso_handle port, const uint8_t* message, size_t message_len, const niso_handle* transfer,
                      size_t transfer_len) {
  (void)transfer;
  if (transfer_len || !message || message_len > NISO_LANE_MAX_MESSAGE || !nisort_this_thread.id) return false;
  nisort_lane* lane = lane_for(dom, port);
  if (!lane || __atomic_exchange_n(&lane->busy, 1, __ATOMIC_ACQUIRE)) return false;

  uint64_t length = message_len;
  uint32_t used = lane->used, after = used + sizeof length + ((length + 7) & ~(uint64_t)7);
  bool open = after <= lane->room && lane->port == port && lane->dom == (uintptr_t)dom && lane->thread == nisort_this_thread.id;
  if (open) {
    memset(lane->records + after - 8, 0, 8);  // the padding may go to another process
    memcpy(lane->records + used, &length, sizeof length);
    memcpy(lane->records + used + sizeof length, message, length);
    lane->count++;
    lane->weight += sizeof length + length;
    __atomic_store_n(&lane->used, after, __ATOMIC_RELAXED);
  }
  __atomic_store_n(&lane->busy, 0, __ATOMIC_RELEASE);
  return open;
}
