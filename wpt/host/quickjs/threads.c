// Starting and ending the threads of workers.
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host.h"

enum { STACK_SIZE = 8 << 20 };

thread* new_thread(thread* parent, const char* job) {
  thread* t = malloc(sizeof *t);
  if (!t) die("a new thread");
  *t = (thread){.parent = parent, .job = strdup(job)};
  if (!t->job || pipe(t->alarm) != 0) die("a new thread");
  fcntl(t->alarm[1], F_SETFL, O_NONBLOCK);
  if (!parent) return t;
  t->sibling = parent->first_child;
  t->id = t->sibling ? t->sibling->id + 1 : 0;
  return parent->first_child = t;
}

// A pipe that is full will wake its thread anyway.
static void wake(thread* t) {
  if (write(t->alarm[1], "", 1) < 0 && errno != EAGAIN) die("write");
}

static void stop(thread* t) {
  t->stopping = true;
  wake(t);
}

void stop_children(thread* t) {
  for (thread* child = t->first_child; child; child = child->sibling) stop(child);
}

thread* next_ended_child(thread* t) {
  thread* child = t->first_child;
  while (child && (child->end_reported || !child->ended)) child = child->sibling;
  if (child) child->end_reported = true;
  return child;
}

static void* run_child(void* argument) {
  thread* t = argument;
  run_thread(t);
  t->ended = true;
  wake(t->parent);
  return NULL;
}

NATIVE(start_thread) {
  const char* job = JS_ToCString(ctx, arguments[0]);
  if (!job) return JS_EXCEPTION;
  thread* child = new_thread(thread_of(ctx), job);
  JS_FreeCString(ctx, job);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  if ((errno = pthread_create(&(pthread_t){0}, &attributes, run_child, child))) die("pthread_create");
  pthread_attr_destroy(&attributes);
  return JS_NewInt32(ctx, child->id);
}

NATIVE(terminate_thread) {
  int32_t id;
  if (JS_ToInt32(ctx, &id, arguments[0]) < 0) return JS_EXCEPTION;
  for (thread* child = thread_of(ctx)->first_child; child; child = child->sibling)
    if (child->id == id) stop(child);
  return JS_UNDEFINED;
}

NATIVE(exit_thread) {
  stop(thread_of(ctx));
  return JS_UNDEFINED;
}

void define_thread_functions(JSContext* ctx, JSValueConst native) {
  define_function(ctx, native, "startThread", start_thread, 1);
  define_function(ctx, native, "terminateThread", terminate_thread, 1);
  define_function(ctx, native, "exitThread", exit_thread, 0);
}
