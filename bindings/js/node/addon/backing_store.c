// V8's buffers over memory that is not V8's. Node-API's external ArrayBuffer would not do: Node refuses to
// transfer it, and frees it with the thread that made it.
#include <stdlib.h>

#include "v8.h"

typedef void deleter(void* bytes, size_t length, void* data);

// The first of each pair is ArrayBuffer's, and the second SharedArrayBuffer's.
static struct {
  bool is_complete;
  unique_ptr (*new_store[2])(void* bytes, size_t length, deleter*, void* data);
  napi_value (*new_buffer[2])(void* isolate, shared_ptr* by_value);
  shared_ptr (*store_of[2])(napi_value);
  void (*destroy_store)(void* store);
  void (*operator_delete)(void* memory);
  void* (*current_isolate)(void);
} v8;

void v8_find_backing_stores(void) {
  v8.is_complete = engine_find(&v8.new_store[0], "_ZN2v811ArrayBuffer15NewBackingStoreEPvmPFvS1_mS1_ES1_") &&
                   engine_find(&v8.new_store[1], "_ZN2v817SharedArrayBuffer15NewBackingStoreEPvmPFvS1_mS1_ES1_") &&
                   engine_find(&v8.new_buffer[0], "_ZN2v811ArrayBuffer3NewEPNS_7IsolateESt10shared_ptrINS_12BackingStoreEE") &&
                   engine_find(&v8.new_buffer[1], "_ZN2v817SharedArrayBuffer3NewEPNS_7IsolateESt10shared_ptrINS_12BackingStoreEE") &&
                   engine_find(&v8.store_of[0], "_ZN2v811ArrayBuffer15GetBackingStoreEv") &&
                   engine_find(&v8.store_of[1], "_ZN2v817SharedArrayBuffer15GetBackingStoreEv") &&
                   engine_find(&v8.destroy_store, "_ZN2v812BackingStoreD1Ev") && engine_find(&v8.operator_delete, "_ZdlPv") &&
                   engine_find(&v8.current_isolate, "_ZN2v87Isolate10GetCurrentEv");
}

bool v8_has_backing_stores(void) { return v8.is_complete; }

// V8 has such a function too, but leaves a store with that one out of its count of external memory.
static void leave_bytes(void* bytes, size_t length, void* data) { (void)bytes, (void)length, (void)data; }

void* v8_new_store(void* bytes, size_t length, bool is_shared) { return v8.new_store[is_shared](bytes, length, leave_bytes, NULL).pointer; }

void v8_free_store(void* store) {
  v8.destroy_store(store);
  v8.operator_delete(store);
}

shared_ptr v8_store_of(napi_value buffer, bool is_shared) { return v8.store_of[is_shared](buffer); }

napi_value v8_buffer_of(shared_ptr store, bool is_shared) {
  napi_value buffer = v8.new_buffer[is_shared](v8.current_isolate(), &store);
  v8_release_store(store);  // the caller destroys a C++ argument, which is empty if it was moved from
  return buffer;
}

// A subclass of libstdc++'s _Sp_counted_base, written in C.
typedef struct {
  shared_count count;
  void (*release)(void* data);
  void* data;
} owner;

static void do_nothing(owner* self) { (void)self; }
static void dispose(owner* self) { self->release(self->data); }
static void destroy(owner* self) { free(self); }

static void* get_deleter(owner* self, const void* type) {
  (void)self, (void)type;
  return NULL;
}

typedef struct {
  void (*destructor)(owner*);
  void (*deleting_destructor)(owner*);
  void (*after_last_use)(owner*);
  void (*after_last_weak_use)(owner*);
  void* (*get_deleter)(owner*, const void* type);
} count_vtable;

static const count_vtable owner_vtable = {do_nothing, destroy, dispose, destroy, get_deleter};

void v8_retain_store(shared_ptr store) {
  if (store.owner) atomic_fetch_add(&store.owner->use_count, 1);
}

void v8_release_store(shared_ptr store) {
  if (!store.owner || atomic_fetch_sub(&store.owner->use_count, 1) != 1) return;
  const count_vtable* methods = store.owner->vtable;
  methods->after_last_use((owner*)store.owner);
  if (atomic_fetch_sub(&store.owner->weak_count, 1) == 1) methods->after_last_weak_use((owner*)store.owner);
}

napi_value v8_buffer_over(void* store, bool is_shared, void (*release)(void* data), void* data) {
  owner* made = malloc(sizeof *made);
  if (!made) return NULL;
  *made = (owner){{&owner_vtable, 1, 1}, release, data};
  return v8_buffer_of((shared_ptr){store, &made->count, NULL}, is_shared);
}
