//go:build unix

// The threads of the Go runtime. Go aborts if the system refuses it one, so they are made ahead, while a
// refusal can still be a status.
#undef pthread_create  // build.sh has the runtime call nisort_create_thread in its place
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "runtime.h"
#include "system.h"

// A spare is a thread that waits to be given to the runtime.
typedef struct spare {
  struct spare* next;
  pthread_t thread;
  pthread_cond_t called;
  bool is_called;
  void* (*work)(void*);  // NULL dismisses it
  void* argument;
} spare;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static spare* spares;
static int unclaimed;  // of those

int nisort_own_threads_in_host;

static void discard(spare* old) {
  pthread_cond_destroy(&old->called);
  free(old);
}

static void* await_work(void* own) {
  spare* self = own;
  nisort_name_thread();
  nisort_this_thread.is_own = true;
  pthread_mutex_lock(&mutex);
  while (!self->is_called) pthread_cond_wait(&self->called, &mutex);
  pthread_mutex_unlock(&mutex);
  void *(*work)(void*) = self->work, *argument = self->argument;
  discard(self);
  return work ? work(argument) : NULL;
}

// The spare frees itself once this returns.
static void call(spare* taken) {
  pthread_mutex_lock(&mutex);
  taken->is_called = true;
  pthread_cond_signal(&taken->called);
  pthread_mutex_unlock(&mutex);
}

// The thread blocks every signal, except those of a fault in its own code, which includes the host's callbacks.
static int make_spare(spare** out) {
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
  spare* made = calloc(1, sizeof *made);
  if (!made) return ENOMEM;
  pthread_cond_init(&made->called, NULL);
  sigset_t blocked, callers;
  sigfillset(&blocked);
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);
  pthread_sigmask(SIG_SETMASK, &blocked, &callers);
  int error = pthread_create(&made->thread, NULL, await_work, made);
  pthread_sigmask(SIG_SETMASK, &callers, NULL);
  if (error) discard(made);
  *out = error ? NULL : made;
  return error;
}

static spare* take_spare(void) {
  pthread_mutex_lock(&mutex);
  spare* taken = spares;
  if (taken) spares = taken->next;
  pthread_mutex_unlock(&mutex);
  return taken;
}

int nisort_reserve_threads(int count) {
  for (spare* made; count > 0; count--) {
    int error = make_spare(&made);
    if (error) return error;
    pthread_mutex_lock(&mutex);
    made->next = spares;
    spares = made;
    unclaimed++;
    pthread_mutex_unlock(&mutex);
  }
  return 0;
}

void nisort_dismiss_threads(void) {
  for (spare* taken; (taken = take_spare());) {
    pthread_t thread = taken->thread;
    call(taken);
    pthread_join(thread, NULL);
  }
  unclaimed = 0;
}

// The first reserve has one thread for the host's callbacks. Each further one that is in a callback may be replaced.
void nisort_claim_thread(nisort_thread_request* request) {
  static int replacements;
  pthread_mutex_lock(&mutex);
  request->granted = unclaimed > 0;
  unclaimed -= request->granted;
  bool may_make = !request->granted && (request->is_urgent || __atomic_load_n(&nisort_own_threads_in_host, __ATOMIC_RELAXED) > 1 + replacements);
  replacements += may_make;
  pthread_mutex_unlock(&mutex);
  if (!may_make) return;
  int error = nisort_reserve_threads(1);
  pthread_mutex_lock(&mutex);
  replacements -= error != 0;
  pthread_mutex_unlock(&mutex);
  if (!error) nisort_claim_thread(request);
}

// Stands in for pthread_create with the attributes that Go uses: detached, and otherwise the default ones. It follows a claim.
int nisort_create_thread(pthread_t* thread, const pthread_attr_t* attributes, void* (*work)(void*), void* argument) {
  (void)attributes;
  spare* taken = take_spare();
  *thread = taken->thread;
  pthread_detach(*thread);
  taken->work = work;
  taken->argument = argument;
  call(taken);
  return 0;
}
