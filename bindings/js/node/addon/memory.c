// Objects that own niso's holds: buffers over its memory, and the plain holds that JS keeps.
#include <stdlib.h>

#include "table.h"
#include "v8.h"

// ---- Plain holds

// Bun and Deno do not finalize what a thread has left when it ends, so its agent lists them.
typedef struct held {
  niso_attachment hold;  // first, so that an external's pointer is one to this
  struct held *next, **link;
} held;

static void end_hold(held* self) {
  if (self->link && (*self->link = self->next)) self->next->link = self->link;
  self->link = NULL;
  niso_attachment_drop(&self->hold);
}

void end_holds(agent* self) {
  while (self->holds) end_hold(self->holds);
}

static void free_hold(napi_env env, void* data, void* hint) {
  (void)env, (void)hint;
  end_hold(data);
  free(data);
}

host_value host_from_hold(host_call* call, niso_attachment hold) {
  napi_value external;
  held **first = &call->agent->holds, *made = call->agent->ended ? NULL : malloc(sizeof *made);
  if (made && napi_create_external(call->env, made, free_hold, NULL, &external) == napi_ok) {
    *made = (held){hold, *first, first};
    if (*first) (*first)->link = &made->next;
    *first = made;
    return external;
  }
  free(made);
  niso_attachment_drop(&hold);
  host_throw(call, "QuotaExceededError", "niso is out of memory, or its thread is ending");
  return NULL;
}

niso_attachment* host_to_hold(host_call* call, host_value value) {
  void* hold;
  napi_valuetype type;
  bool is_hold = napi_typeof(call->env, value, &type) == napi_ok && type == napi_external;
  return is_hold && napi_get_value_external(call->env, value, &hold) == napi_ok ? hold : NULL;
}

// ---- Buffers

// A hold on memory, for the buffers over it.
typedef struct {
  uintptr_t address;
  niso_attachment hold;
  bool is_shared;
  size_t users;  // guarded by the table's lock
  void* store;   // V8's, or NULL. Node 20 wakes only those that wait on the very same store, so all threads use this one.
} region;

// The shared ones. A SharedArrayBuffer is known by its address, since the runtime's own postMessage makes new objects for it.
static table shared_regions = TABLE_EMPTY;

// Takes over the hold. It returns NULL if memory has run out.
static region* use_region(niso_attachment hold, const niso_attachment_info* info) {
  bool is_shared = info->kind == NISO_ATTACHMENT_SHARED_BUFFER;
  pthread_mutex_lock(&shared_regions.lock);
  region* used = is_shared ? table_find(&shared_regions, (uintptr_t)info->ptr) : NULL;
  bool is_new = !used && (used = malloc(sizeof *used));
  if (is_new) *used = (region){.address = (uintptr_t)info->ptr, .hold = hold, .is_shared = is_shared};
  if (is_new && is_shared && !table_add(&shared_regions, used)) free(used), used = NULL, is_new = false;
  if (is_new && engine_takes_foreign_stores()) used->store = v8_new_store(info->ptr, info->len, is_shared);
  if (used) used->users++;
  pthread_mutex_unlock(&shared_regions.lock);
  if (!is_new) niso_attachment_drop(&hold);
  return used;
}

// The collector calls this, on any thread.
static void release_region(void* data) {
  region* self = data;
  pthread_mutex_lock(&shared_regions.lock);
  bool is_last = --self->users == 0;
  if (is_last && self->is_shared) table_remove(&shared_regions, self->address);
  pthread_mutex_unlock(&shared_regions.lock);
  if (!is_last) return;
  if (self->store) v8_free_store(self->store);
  niso_attachment_drop(&self->hold);
  free(self);
}

const niso_attachment* host_find_shared_buffer(const uint8_t* bytes) {
  pthread_mutex_lock(&shared_regions.lock);
  const region* found = table_find(&shared_regions, (uintptr_t)bytes);
  pthread_mutex_unlock(&shared_regions.lock);
  return found ? &found->hold : NULL;
}

// It is newer than the Node-API that the addon asks for, so it is looked up by name. Bun has it.
static napi_status (*create_external_shared_buffer)(napi_env, void* bytes, size_t length, void (*finalize)(void* bytes, void* hint),
                                                    void* hint, napi_value* made);

static void find_node_api(void) { engine_find(&create_external_shared_buffer, "node_api_create_external_sharedarraybuffer"); }

static void finalize_shared_buffer(void* bytes, void* hint) {
  (void)bytes;
  release_region(hint);
}

static void finalize_buffer(napi_env env, void* bytes, void* hint) {
  (void)env, (void)bytes;
  release_region(hint);
}

static napi_value buffer_by_node_api(napi_env env, region* used, size_t length) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_node_api);
  napi_value made;
  if (!used->is_shared) return napi_create_external_arraybuffer(env, (void*)used->address, length, finalize_buffer, used, &made) == napi_ok ? made : NULL;
  if (!create_external_shared_buffer) return NULL;
  return create_external_shared_buffer(env, (void*)used->address, length, finalize_shared_buffer, used, &made) == napi_ok ? made : NULL;
}

// The owner of moved bytes is a reference to their store.
static void drop_store(void* data) {
  v8_release_store(*(shared_ptr*)data);
  free(data);
}

// move_buffer(buffer, view, offset) returns a hold on the buffer's memory, all of which the view shows.
static host_value move_buffer(host_call* call) {
  niso_bytes bytes = host_to_bytes(call, host_argument(call, 1));
  size_t offset = (size_t)host_to_number(call, host_argument(call, 2));
  shared_ptr* store = host_failed(call) ? NULL : malloc(sizeof *store);
  if (!store) {
    host_throw(call, "QuotaExceededError", "niso is out of memory");
    return host_nothing(call);
  }
  *store = v8_store_of(host_argument(call, 0), false);
  niso_attachment hold;
  int32_t status = niso_moved_new(bytes.ptr, bytes.len, offset, &(niso_attachment){store, drop_store}, &hold);
  if (status != NISO_OK) drop_store(store);
  GLUE_TRY(call, status);
  return host_from_hold(call, hold);
}

// The new buffer has the very store that the sender's had. One over the hold would add a link to a chain with each transfer.
static napi_value buffer_of_moved_store(niso_attachment hold, const shared_ptr* store) {
  v8_retain_store(*store);
  napi_value buffer = v8_buffer_of(*store, false);
  niso_attachment_drop(&hold);
  return buffer;
}

host_value host_adopt(host_call* call, niso_attachment hold, const niso_attachment_info* info) {
  // V8 collects young buffers that have piled up only when it allocates another itself. It would otherwise wait for a full collection.
  if (info->kind != NISO_ATTACHMENT_SHARED_BUFFER) napi_create_arraybuffer(call->env, 1, &(void*){NULL}, &(napi_value){NULL});
  if (info->owner.drop == drop_store) return buffer_of_moved_store(hold, info->owner.userdata);
  region* used = use_region(hold, info);
  if (!used) return host_null(call);
  napi_value buffer = used->store ? v8_buffer_over(used->store, used->is_shared, release_region, used) : buffer_by_node_api(call->env, used, info->len);
  if (!buffer) release_region(used);
  return buffer ? buffer : host_null(call);
}

// count_memory(change)
static host_value count_memory(host_call* call) {
  int64_t total;
  napi_adjust_external_memory(call->env, (int64_t)host_to_number(call, host_argument(call, 0)), &total);
  return host_nothing(call);
}

const glue_function* memory_functions(void) {
  static const glue_function functions[] = {{"count_memory", count_memory}, {"move_buffer", move_buffer}, {NULL, NULL}};
  return functions;
}
