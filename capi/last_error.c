// Each thread's last failure.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

static pthread_key_t key;

static void make_key(void) { pthread_key_create(&key, free); }

// Installs a message, which may be NULL, and returns the one before.
static char* exchange(char* message) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_key);
  char* previous = pthread_getspecific(key);
  pthread_setspecific(key, message);
  return previous;
}

const char* niso_last_error(void) {
  char* message = exchange(NULL);
  exchange(message);
  return message ? message : "";
}

void nisort_set_error(const char* message, size_t length) { free(exchange(strndup(message, length))); }

int32_t nisort_fail(int32_t status, const char* message) {
  nisort_set_error(message, strlen(message));
  return status;
}

void nisort_drop_refused(niso_drop_fn drop, void* userdata) {
  if (!drop) return;
  char* message = exchange(NULL);
  drop(userdata);
  free(exchange(message));
}

void nisort_drop_all_refused(const niso_attachment* attachments, size_t length) {
  if (!attachments || length > NISO_MAX_LIST) return;
  for (size_t i = 0; i < length; i++) nisort_drop_refused(attachments[i].drop, attachments[i].userdata);
}
