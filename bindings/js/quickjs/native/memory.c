// The attachments that carry ordinary SharedArrayBuffers to other runtimes.
#include <stdlib.h>
#include <string.h>

#include "glue.h"
#include "table.h"

// With no_shared_memory the engine allocates as it likes, so a buffer's memory is no block.
static host_value alias_memory(host_call* call) {
  if (call->agent->options.no_shared_memory) return host_argument(call, 0);
  size_t length;
  uint8_t* bytes = JS_GetArrayBuffer(call->agent->ctx, &length, host_argument(call, 0));
  call->failed = !bytes;
  return bytes ? buffer_over(call, bytes, length) : host_nothing(call);
}

struct attachment {
  uintptr_t id;              // by which JS knows it. An address might not fit a double
  attachment *next, **link;  // in its agent's list, until a send takes it over
  uint8_t* bytes;
  size_t length;
  char agent_cluster[];
};

static table attachments = TABLE_EMPTY;

// Returns NULL for 0, which stands for what another host has attached.
static attachment* find_attachment(uintptr_t id) {
  pthread_mutex_lock(&attachments.lock);
  attachment* found = table_find(&attachments, id);
  pthread_mutex_unlock(&attachments.lock);
  return found;
}

static bool number_attachment(attachment* made) {
  static uintptr_t latest_id;
  pthread_mutex_lock(&attachments.lock);
  made->id = ++latest_id;
  bool is_added = table_add(&attachments, made);
  pthread_mutex_unlock(&attachments.lock);
  return is_added;
}

// attach_memory(buffer, agentCluster)
static host_value attach_memory(host_call* call) {
  if (call->agent->options.no_shared_memory) return host_from_number(call, 0);
  size_t length;
  niso_string cluster = host_to_string(call, host_argument(call, 1));
  uint8_t* bytes = host_failed(call) ? NULL : JS_GetArrayBuffer(call->agent->ctx, &length, host_argument(call, 0));
  if ((call->failed = !bytes)) return host_nothing(call);
  attachment **unsent = &call->agent->unsent, *made = malloc(sizeof *made + cluster.len + 1);
  if (made) *made = (attachment){0, *unsent, unsent, bytes, length};
  if (!made || !number_attachment(made)) return free(made), call_keep(call, JS_ThrowOutOfMemory(call->agent->ctx));
  if (*unsent) (*unsent)->link = &made->next;
  *unsent = made;
  memcpy(made->agent_cluster, cluster.ptr, cluster.len + 1);
  retain_block(NULL, bytes);
  return host_from_number(call, (double)made->id);
}

// attached_memory(id) returns a new buffer and its agent cluster.
static host_value attached_memory(host_call* call) {
  const attachment* found = find_attachment((uintptr_t)host_to_number(call, host_argument(call, 0)));
  if (!found || call->agent->options.no_shared_memory) return host_nothing(call);
  host_value pair = host_new_array(call);
  host_set_element(call, pair, 0, buffer_over(call, found->bytes, found->length));
  host_set_element(call, pair, 1, host_from_string(call, (niso_string){found->agent_cluster, strlen(found->agent_cluster)}));
  return pair;
}

void host_send_attachment(void* id) {
  attachment* sent = find_attachment((uintptr_t)id);
  if (sent && (*sent->link = sent->next)) sent->next->link = sent->link;
}

void drop_unsent_attachments(agent* self) {
  while (self->unsent) {
    void* id = (void*)self->unsent->id;
    host_send_attachment(id);
    host_drop_attachment(id);
  }
}

void host_drop_attachment(void* id) {
  attachment* dropped = find_attachment((uintptr_t)id);
  if (!dropped) return;
  pthread_mutex_lock(&attachments.lock);
  table_remove(&attachments, dropped->id);
  pthread_mutex_unlock(&attachments.lock);
  release_block(NULL, dropped->bytes);
  free(dropped);
}

const glue_function memory_functions[] = {
    {"alias_memory", alias_memory}, {"attach_memory", attach_memory}, {"attached_memory", attached_memory}, {NULL, NULL},
};
