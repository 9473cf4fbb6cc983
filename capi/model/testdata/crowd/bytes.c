// Checks that lent bytes stay as they are, and that what was handed over is dropped once.
#include "crowd.h"

// ---- Drops

static token tokens[1 << 18];
static atomic_size_t token_count;

token* new_token(uint8_t* bytes, size_t size) {
  size_t index = token_count++;
  CHECK(index < sizeof tokens / sizeof *tokens);
  tokens[index].bytes = bytes, tokens[index].size = size;
  return &tokens[index];
}

void drop_token(void* userdata) {
  token* it = userdata;
  CHECK(it->drops++ == 0);
  if (it->bytes) memset(it->bytes, 0xdd, it->size);  // so that a later reader shows
  free(it->bytes);
  shared->drops++;
}

void check_tokens_are_dropped(void) {
  for (size_t i = 0; i < token_count; i++) CHECK(tokens[i].drops == 1);
}

// ---- Kept events and batches

static void check_unchanged(const lent* it, const char* where) {
  for (size_t at = 0; at < it->data.len; at++)
    if (it->data.ptr[at] != byte_of(it->id, at))
      FAIL("byte %zu of %zu has changed in %s, message %u of end %u", at, it->data.len, where, it->id % ID_STEP, it->id / ID_STEP);
}

static void release(member* me, lent* it) {
  if (!it->event) return;
  check_unchanged(it, "a kept event");
  OK(niso_release(me->dom, it->event));
  it->event = 0;
}

// The event stays while its end moves on, until another takes its place.
void keep(member* me, niso_handle event, niso_bytes data) {
  lent* place = &me->kept[below(me, MAX_KEPT)];
  OK(niso_retain(me->dom, event));
  release(me, place);
  *place = (lent){event, data, id_of(data)};
}

// Releases the events that arrived at an end.
void release_kept(member* me, int end) {
  for (size_t i = 0; i < MAX_KEPT; i++)
    if ((int)me->kept[i].id / ID_STEP == end) release(me, &me->kept[i]);
}

void borrow(member* me, const niso_bytes* messages, size_t count) {
  for (size_t i = 0; i < count; i++) me->batch[i] = (lent){0, messages[i], id_of(messages[i])};
  me->batch_count = count;
}

// Is for the last moment at which a batch is lent: just before the dom runs or receives.
void end_loan(member* me) {
  for (size_t i = 0; i < me->batch_count; i++) check_unchanged(&me->batch[i], "a batch");
  me->batch_count = 0;
}
