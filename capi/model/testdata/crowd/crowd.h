// crowd PROCESSES THREADS SEED: each thread is a member, with a dom and a port to every other. They make channels, send
// numbered messages both ways, pause, wait for drains, and keep passing both ends around, unread messages and all. Each
// message has to arrive once and in order, lent bytes must not change, each close and each drop has to happen once, and
// nothing may be left. It prints its totals, or the first broken rule.
#pragma once
#include <pthread.h>
#include <stdatomic.h>

#include "../support.h"

enum { MAX_MEMBERS = 12, CHANNELS = 96, ENDS = 2 * CHANNELS, MAX_QUOTA = 1500, MAX_BURST = 200, MAX_KEPT = 256 };
enum { LARGE = 16384, HUGE_SIZE = (1 << 20) + 1 };  // sizes from which a message may be stored in another way
enum { ID_STEP = 2048 };  // a message's id is its receiver's number times this, plus its place in the order

// Ends 2n and 2n+1 are a channel. The even one closes when it has sent and received everything, and the odd one hears of it.
// Only whoever holds an end writes its record, so it is niso that orders those writes.
typedef struct {
  int quota, sent, received, closes;
  short passenger[MAX_QUOTA];  // for each message to this end, the end that it carries, or 0
  bool attached[MAX_QUOTA], handed_over[MAX_QUOTA];
} record;

// All processes map this.
typedef struct {
  int threads, members;
  unsigned seed;
  int sockets[MAX_MEMBERS][MAX_MEMBERS];
  record ends[ENDS];
  atomic_int finished, moves, drops, pauses, drains;
  atomic_int kept, kept_large, kept_handed_over, round_trips;
} crowd;
extern crowd* shared;

typedef struct member member;

// An end that a member holds, or with no port, does not.
typedef struct {
  member* holder;
  niso_handle port;
  int end;
  bool listening, awaits_drain;
} holding;

// Bytes that niso has lent, and the id that they had then.
typedef struct {
  niso_handle event;  // that keeps them, or 0 in a batch
  niso_bytes data;
  uint32_t id;
} lent;

struct member {
  niso_dom* dom;
  int number;
  unsigned random;
  bool dismissed;
  niso_handle mesh[MAX_MEMBERS];
  holding held[ENDS];
  lent kept[MAX_KEPT], batch[MAX_BURST];
  size_t batch_count;
};

static inline int below(member* me, int limit) { return rand_r(&me->random) % limit; }

// ---- bytes.c

typedef struct {
  atomic_int drops;
  uint8_t* bytes;
  size_t size;
} token;

token* new_token(uint8_t* bytes, size_t size);
void drop_token(void* userdata);
void check_tokens_are_dropped(void);

void keep(member* me, niso_handle event, niso_bytes data);
void release_kept(member* me, int end);
void borrow(member* me, const niso_bytes* messages, size_t count);
void end_loan(member* me);

// ---- ends.c

void take(member* me, int end, niso_handle port);
void take_from(member* me, int end, niso_handle event);
bool tend(holding* h);
