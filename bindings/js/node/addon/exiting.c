// Flushes what was sent to other processes when this one exits without cleaning up, as process.exit() does.
// A listener of the "exit" event would not do: a later listener may still send.
#include <signal.h>
#include <stdlib.h>

#include "glue.h"

static _Thread_local agent* agents_on_thread;

// Deno has taken the thread's signal stack away by now, and Go aborts if it preempts a thread that has none.
static void ensure_signal_stack(void) {
  static char memory[1 << 16];
  stack_t current;
  if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE) sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = sizeof memory}, NULL);
}

static void flush_thread(void) {
  if (agents_on_thread) ensure_signal_stack();
  for (agent* each = agents_on_thread; each; each = each->next_on_thread) {
    each->ended = true;
    agent_retire(each);
    niso_message_port_flush(each->dom, -1);  // after a timeout there is nobody left to tell
  }
}

static void watch_process(void) {
  atexit(flush_thread);
  at_quick_exit(flush_thread);  // which is how Bun leaves
}

void exit_watch(agent* self) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_process);
  self->next_on_thread = agents_on_thread;
  agents_on_thread = self;
}

void exit_unwatch(agent* self) {
  agent** link = &agents_on_thread;
  while (*link && *link != self) link = &(*link)->next_on_thread;
  if (*link) *link = self->next_on_thread;
}
