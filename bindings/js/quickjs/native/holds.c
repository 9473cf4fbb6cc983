// Objects that own niso's holds: buffers over its memory, and the plain holds that JS keeps.
#include <stdlib.h>
#include <string.h>

#include "glue.h"
#include "table.h"

// ---- Plain holds

static void free_hold(JSRuntime* runtime, JSValueConst object) {
  (void)runtime;
  niso_attachment* hold = opaque_of(object);
  niso_attachment_drop(hold);
  free(hold);
}

const JSClassDef hold_class = {.class_name = "hold", .finalizer = free_hold};

host_value host_from_hold(host_call* call, niso_attachment hold) {
  JSContext* ctx = call->agent->ctx;
  niso_attachment* box = malloc(sizeof *box);
  JSValue object = box ? JS_NewObjectProtoClass(ctx, JS_NULL, call->agent->classes.hold) : JS_ThrowOutOfMemory(ctx);
  if (JS_IsException(object)) free(box), niso_attachment_drop(&hold);
  else *box = hold, JS_SetOpaque(object, box);
  return call_keep(call, object);
}

niso_attachment* host_to_hold(host_call* call, host_value value) { return JS_GetOpaque(value, call->agent->classes.hold); }

// ---- The collector

enum { LEAST_ALLOWANCE = 16 << 20 };

// QuickJS counts only what it has allocated itself, and an event is a cycle, which holds its data until the collector runs.
// So that is run here: no more often than QuickJS would, if the memory were its own.
static void count_foreign_memory(agent* self, size_t size) {
  if (self->foreign_bytes > 0 && self->foreign_bytes + size > LEAST_ALLOWANCE + self->heap_bytes / 2) {
    JSMemoryUsage usage;
    JS_RunGC(JS_GetRuntime(self->ctx));
    JS_ComputeMemoryUsage(JS_GetRuntime(self->ctx), &usage);
    self->heap_bytes = (size_t)usage.memory_used_size;
    self->foreign_bytes = 0;
  }
  self->foreign_bytes += size;
}

// count_memory(change)
static host_value count_memory(host_call* call) {
  double change = host_to_number(call, host_argument(call, 0));
  if (change > 0) count_foreign_memory(call->agent, (size_t)change);
  return host_nothing(call);
}

const glue_function hold_functions[] = {{"count_memory", count_memory}, {NULL, NULL}};

// ---- Buffers

typedef struct {
  uintptr_t address;
  size_t length;
  niso_attachment hold;
} kept_bytes;

// A buffer's `transfer` keeps its function for freeing, but not always that function's opaque pointer. So the hold is found by address.
static table kept = TABLE_EMPTY;

static kept_bytes* find_kept(void* bytes) {
  pthread_mutex_lock(&kept.lock);
  kept_bytes* found = table_find(&kept, (uintptr_t)bytes);
  pthread_mutex_unlock(&kept.lock);
  return found;
}

// Takes over the hold.
static bool add_kept(void* bytes, size_t length, niso_attachment hold) {
  kept_bytes* entry = malloc(sizeof *entry);
  if (entry) *entry = (kept_bytes){(uintptr_t)bytes, length, hold};
  pthread_mutex_lock(&kept.lock);
  bool is_added = entry && table_add(&kept, entry);
  pthread_mutex_unlock(&kept.lock);
  if (!is_added) free(entry), niso_attachment_drop(&hold);
  return is_added;
}

// Bellard's QuickJS calls this when it detaches a buffer, and again with NULL when it frees that.
static void free_kept(JSRuntime* runtime, void* opaque, void* bytes) {
  (void)runtime, (void)opaque;
  kept_bytes* found = find_kept(bytes);
  if (!found) return;
  pthread_mutex_lock(&kept.lock);
  table_remove(&kept, found->address);
  pthread_mutex_unlock(&kept.lock);
  niso_attachment_drop(&found->hold);
  free(found);
}

#ifdef QUICKJS_NG

// quickjs-ng leaves it to the memory's owner when a script transfers a buffer to another length. The size 0 frees it.
static void* resize_kept(JSRuntime* runtime, void* opaque, void* bytes, size_t size) {
  const kept_bytes* old = size > 0 ? find_kept(bytes) : NULL;
  void* copy = old ? malloc(size) : NULL;
  if (size > 0 && !(copy && add_kept(copy, size, (niso_attachment){copy, free}))) return NULL;
  if (copy) memcpy(copy, bytes, size < old->length ? size : old->length);
  free_kept(runtime, opaque, bytes);
  return copy;
}

static JSValue new_kept_buffer(JSContext* ctx, uint8_t* bytes, size_t length) { return JS_NewArrayBuffer(ctx, bytes, length, 0, resize_kept, NULL, false); }

#else

static JSValue new_kept_buffer(JSContext* ctx, uint8_t* bytes, size_t length) { return JS_NewArrayBuffer(ctx, bytes, length, free_kept, NULL, false); }

#endif

static host_value adopt_kept(host_call* call, niso_attachment hold, const niso_attachment_info* info) {
  count_foreign_memory(call->agent, info->len);
  if (!add_kept(info->ptr, info->len, hold)) return host_null(call);
  JSValue buffer = new_kept_buffer(call->agent->ctx, info->ptr, info->len);
  if (JS_IsException(buffer)) free_kept(NULL, NULL, info->ptr);
  return call_keep(call, buffer);
}

host_value host_adopt(host_call* call, niso_attachment hold, const niso_attachment_info* info) {
  return (info->kind == NISO_ATTACHMENT_SHARED_BUFFER ? adopt_shared_buffer : adopt_kept)(call, hold, info);
}
