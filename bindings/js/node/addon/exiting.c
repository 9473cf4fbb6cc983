// Flushes what was sent to other processes when this one exits without cleaning up, as process.exit() does.
// A listener of the "exit" event would not do: a later listener may still send.
#include <stdlib.h>

#include "glue.h"

static void flush_process(void) {
  waker_silence_all();
  niso_flush_all(-1);  // after a timeout there is nobody left to tell
}

static void watch_process(void) {
  atexit(flush_process);
  at_quick_exit(flush_process);  // which is how Bun leaves
}

void exit_watch(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_process);
}
