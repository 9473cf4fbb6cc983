// What the C files of the page host on QuickJS share. ../embedded/types.d.ts describes the functions that they give to its JS.
#pragma once
#include <niso_quickjs.h>
#include <stdatomic.h>
#include <stdio.h>

#include "../../../bindings/js/quickjs/native/engines.h"

#define UNUSED __attribute__((unused))
#define NATIVE(name) static JSValue name(JSContext* ctx, UNUSED JSValueConst self, UNUSED int count, UNUSED JSValueConst* arguments)

// A page or a worker. Other threads may wake it at any time, so it lasts as long as the process.
typedef struct thread {
  struct thread *parent, *first_child, *sibling;
  int id;     // among its parent's children
  int alarm[2];  // a pipe
  const char* job;
  atomic_bool stopping, ended;
  bool end_reported;

  JSContext* ctx;  // that of the host's own JS
  JSValue hooks;
  JSContext** realms;
  int realm_count;
  FILE *calls, *answers;
} thread;

static inline thread* thread_of(JSContext* ctx) { return JS_GetRuntimeOpaque(JS_GetRuntime(ctx)); }

// main.c
_Noreturn void die(const char* what);
void define_function(JSContext* ctx, JSValueConst holder, const char* name, JSCFunction* function, int length);
JSValue call_hook(thread* t, const char* name, int count, JSValue* arguments);
void run_thread(thread* t);

// realms.c
void define_realm_functions(JSContext* ctx, JSValueConst native);
void free_realms(thread* t);

// system.c
void define_system_functions(JSContext* ctx, JSValueConst native);

// threads.c
void define_thread_functions(JSContext* ctx, JSValueConst native);
thread* new_thread(thread* parent, const char* job);
void stop_children(thread* t);
thread* next_ended_child(thread* t);
