// The memory of SharedArrayBuffers, which outlives the runtime that made it: ordinary blocks, and niso's shared buffers.
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "glue.h"
#include "table.h"

// quickjs-libc lays its own out in the same way, so an embedder can use os.Worker beside niso.
typedef struct {
  atomic_int references;
  uint64_t bytes[];
} shared_block;

static shared_block* block_of(const void* bytes) { return (shared_block*)((uintptr_t)bytes - offsetof(shared_block, bytes)); }

// quickjs-libc writes to the count before the bytes of any SharedArrayBuffer that os.Worker sends. So a shared buffer
// is mapped once more, behind a private page that starts with this and ends with a shared_block.
typedef struct {
  uintptr_t number;  // the hold's
  niso_attachment hold;
  size_t length;
} mapping;

// A mapping's count starts here. That tells it from an ordinary block, and keeps quickjs-libc from ever freeing it.
enum { UNUSED_MAPPING = 1 << 30 };

// Threads share one mapping of each buffer, since Atomics.notify finds waiters by address.
static table mappings = TABLE_EMPTY;

static size_t page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }
static uint8_t* bytes_of(mapping* self) { return (uint8_t*)self + page_size(); }
static mapping* mapping_of(const void* bytes) { return block_of(bytes)->references > UNUSED_MAPPING ? (mapping*)((uintptr_t)bytes - page_size()) : NULL; }

static mapping* add_mapping(niso_attachment hold, const niso_attachment_info* info) {
  mapping* made = mmap(NULL, page_size() + info->len, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (made == MAP_FAILED) return NULL;
  *made = (mapping){(uintptr_t)hold.userdata, hold, info->len};
  atomic_init(&block_of(bytes_of(made))->references, UNUSED_MAPPING);
  bool is_mapped = mmap(bytes_of(made), info->len, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, info->fd, 0) != MAP_FAILED;
  if (is_mapped && table_add(&mappings, made)) return made;
  munmap(made, page_size() + info->len);
  return NULL;
}

static void release_mapping(mapping* self) {
  pthread_mutex_lock(&mappings.lock);
  bool is_last = --block_of(bytes_of(self))->references == UNUSED_MAPPING;
  if (is_last) table_remove(&mappings, self->number);
  pthread_mutex_unlock(&mappings.lock);
  if (!is_last) return;
  niso_attachment_drop(&self->hold);
  munmap(self, page_size() + self->length);
}

static void* allocate_block(void* opaque, size_t size) {
  (void)opaque;
  shared_block* block = malloc(sizeof *block + size);
  if (block) atomic_init(&block->references, 1);
  return block ? block->bytes : NULL;
}

void retain_block(void* opaque, void* bytes) {
  (void)opaque;
  block_of(bytes)->references++;
}

void release_block(void* opaque, void* bytes) {
  (void)opaque;
  mapping* mapped = mapping_of(bytes);
  if (mapped) release_mapping(mapped);
  else if (--block_of(bytes)->references == 0) free(block_of(bytes));
}

void share_memory_in(JSRuntime* runtime) {
  JS_SetSharedArrayBufferFunctions(runtime, &(JSSharedArrayBufferFunctions){allocate_block, release_block, retain_block, NULL});
}

host_value buffer_over(host_call* call, uint8_t* bytes, size_t length) {
  return call_keep(call, new_buffer_over(call->agent->ctx, bytes, length, true));
}

host_value adopt_shared_buffer(host_call* call, niso_attachment hold, const niso_attachment_info* info) {
  if (call->agent->options.no_shared_memory) return niso_attachment_drop(&hold), host_null(call);
  pthread_mutex_lock(&mappings.lock);
  mapping* known = table_find(&mappings, (uintptr_t)hold.userdata);
  mapping* used = known ? known : add_mapping(hold, info);
  if (used) retain_block(NULL, bytes_of(used));
  pthread_mutex_unlock(&mappings.lock);
  if (known || !used) niso_attachment_drop(&hold);
  if (!used) return host_throw(call, "QuotaExceededError", "The process is out of address space for a shared buffer"), host_nothing(call);
  share_memory_in(JS_GetRuntime(call->agent->ctx));  // js_std_init_handlers may have put in its own, which would never unmap it
  host_value buffer = buffer_over(call, bytes_of(used), used->length);
  release_mapping(used);
  return buffer;
}

const niso_attachment* host_find_shared_buffer(const uint8_t* bytes) {
  const mapping* found = mapping_of(bytes);
  return found ? &found->hold : NULL;
}
