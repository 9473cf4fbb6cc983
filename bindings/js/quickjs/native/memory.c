// SharedArrayBuffers that outlive the runtime that made them, and the attachments that carry them.
#include <stdlib.h>
#include <string.h>

#include "glue.h"

// quickjs-libc lays its own out in the same way, so an embedder can use os.Worker beside niso.
typedef struct {
  atomic_int references;
  uint64_t bytes[];
} shared_block;

static shared_block* block_of(void* bytes) { return (shared_block*)((char*)bytes - offsetof(shared_block, bytes)); }

static void* allocate_block(void* opaque, size_t size) {
  (void)opaque;
  shared_block* block = malloc(sizeof *block + size);
  if (block) atomic_init(&block->references, 1);
  return block ? block->bytes : NULL;
}

static void retain_block(void* opaque, void* bytes) {
  (void)opaque;
  block_of(bytes)->references++;
}

static void release_block(void* opaque, void* bytes) {
  (void)opaque;
  if (--block_of(bytes)->references == 0) free(block_of(bytes));
}

void share_memory_in(JSRuntime* runtime) {
  JS_SetSharedArrayBufferFunctions(runtime, &(JSSharedArrayBufferFunctions){allocate_block, release_block, retain_block, NULL});
}

static host_value buffer_over(host_call* call, uint8_t* bytes, size_t length) {
  return call_keep(call, JS_NewArrayBuffer(call->agent->ctx, bytes, length, NULL, NULL, true));
}

static host_value alias_memory(host_call* call) {
  size_t length;
  uint8_t* bytes = JS_GetArrayBuffer(call->agent->ctx, &length, host_argument(call, 0));
  call->failed = !bytes;
  return bytes ? buffer_over(call, bytes, length) : host_nothing(call);
}

// Its address is the number that JS knows it by.
struct attachment {
  attachment *next, **link;  // in its agent's list, until a send takes it over
  uint8_t* bytes;
  size_t length;
  char agent_cluster[];
};

// attach_memory(buffer, agentCluster)
static host_value attach_memory(host_call* call) {
  size_t length;
  niso_string cluster = host_to_string(call, host_argument(call, 1));
  uint8_t* bytes = host_failed(call) ? NULL : JS_GetArrayBuffer(call->agent->ctx, &length, host_argument(call, 0));
  attachment* made = bytes ? malloc(sizeof *made + cluster.len + 1) : NULL;
  if (bytes && !made) JS_ThrowOutOfMemory(call->agent->ctx);
  if ((call->failed = !made)) return host_nothing(call);
  attachment** unsent = &call->agent->unsent;
  *made = (attachment){*unsent, unsent, bytes, length};
  if (*unsent) (*unsent)->link = &made->next;
  *unsent = made;
  memcpy(made->agent_cluster, cluster.ptr, cluster.len + 1);
  retain_block(NULL, bytes);
  return host_from_number(call, (double)(uintptr_t)made);
}

// attached_memory(id) returns a new buffer and its agent cluster.
static host_value attached_memory(host_call* call) {
  const attachment* found = (attachment*)(uintptr_t)host_to_number(call, host_argument(call, 0));
  if (!found) return host_nothing(call);
  host_value pair = host_new_array(call);
  host_set_element(call, pair, 0, buffer_over(call, found->bytes, found->length));
  host_set_element(call, pair, 1, host_from_string(call, (niso_string){found->agent_cluster, strlen(found->agent_cluster)}));
  return pair;
}

void host_send_attachment(void* id) {
  attachment* sent = id;
  if (sent && (*sent->link = sent->next)) sent->next->link = sent->link;
}

void drop_unsent_attachments(agent* self) {
  for (attachment* first; (first = self->unsent); host_drop_attachment(first)) host_send_attachment(first);
}

void host_drop_attachment(void* id) {
  if (id) release_block(NULL, ((attachment*)id)->bytes);
  free(id);
}

const glue_function memory_functions[] = {
    {"alias_memory", alias_memory}, {"attach_memory", attach_memory}, {"attached_memory", attached_memory}, {NULL, NULL},
};
