// Calling V8's C++ API from C.
//
// In Node a napi_value is a v8::Local, which is also the `this` of V8's methods. They are looked up
// by name, so that one build loads in every runtime, which does without those that are missing.
#pragma once
#include <stdatomic.h>

#include "glue.h"

// libstdc++'s count of the references to something.
typedef struct {
  const void* vtable;
  atomic_int use_count, weak_count;
} shared_count;

// libstdc++'s std::shared_ptr. The third word makes C return it through memory, as C++ does.
typedef struct {
  void* pointer;
  shared_count* owner;
  void* unused;
} shared_ptr;

// A std::unique_ptr, with words that make C return it through memory.
typedef struct {
  void *pointer, *unused[2];
} unique_ptr;

// backing_store.c. A backing store is V8's record of a buffer's memory.
void v8_find_backing_stores(void);
bool v8_has_backing_stores(void);
void* v8_new_store(void* bytes, size_t length, bool is_shared);  // which never frees the bytes
void v8_free_store(void* store);
// Calls release, on any thread, once no buffer needs the store for this one's sake. If memory has run out, it only returns NULL.
napi_value v8_buffer_over(void* store, bool is_shared, void (*release)(void* data), void* data);
// The first of these makes a reference, and the last two use one up. They accept an empty one, and all but the last work on any thread.
shared_ptr v8_store_of(napi_value buffer, bool is_shared);
void v8_retain_store(shared_ptr store);
void v8_release_store(shared_ptr store);
napi_value v8_buffer_of(shared_ptr store, bool is_shared);

// node_port.c. A port that has been detached belongs to no thread, and has to be attached or discarded.
void node_find_ports(void);
bool node_port_is_understood(napi_value port);  // which has to hold for the others
void* node_port_detach(napi_value port);
napi_value node_port_attach(void* detached);
void node_port_discard(void* detached);

// shapes.c
void shapes_find_layout(napi_env env);
bool shapes_are_known(void);
bool shapes_are_v8s(void);
napi_value shapes_classify(napi_env env, napi_callback_info info);
