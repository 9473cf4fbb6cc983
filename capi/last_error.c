// Each thread's last failure.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

typedef struct {
  uint32_t reason;
  const char* sentence;  // which follows in the same allocation
} failure;

static failure unrecorded = {NISO_REASON_NONE, "the process has no memory left, even to describe this failure"};

static void discard(void* old) {
  if (old != &unrecorded) free(old);
}

static pthread_key_t key;

static void make_key(void) { pthread_key_create(&key, discard); }

// Returns NULL if the thread has had no failure.
static failure* last(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_key);
  return pthread_getspecific(key);
}

// Installs a failure, which may be NULL, and returns the one before.
static failure* exchange(failure* next) {
  failure* previous = last();
  pthread_setspecific(key, next);
  return previous;
}

const char* niso_last_error(void) { return last() ? last()->sentence : ""; }

uint32_t niso_last_error_reason(void) { return last() ? last()->reason : NISO_REASON_NONE; }

void nisort_set_error(const char* message, size_t length, uint32_t reason) {
  failure* next = malloc(sizeof *next + length + 1);
  if (next) {
    char* sentence = memcpy(next + 1, message, length);
    sentence[length] = '\0';
    *next = (failure){reason, sentence};
  }
  discard(exchange(next ? next : &unrecorded));
}

int32_t nisort_fail(int32_t status, const char* message) {
  nisort_set_error(message, strlen(message), NISO_REASON_NONE);
  return status;
}

void nisort_drop_refused(niso_drop_fn drop, void* userdata) {
  if (!drop) return;
  failure* refusal = exchange(NULL);
  drop(userdata);
  discard(exchange(refusal));
}

void nisort_drop_all_refused(const niso_attachment* attachments, size_t length) {
  if (!attachments || length > NISO_MAX_LIST_LENGTH) return;
  for (size_t i = 0; i < length; i++) nisort_drop_refused(attachments[i].drop, attachments[i].userdata);
}
