// Where the things that travel by reference wait, by their attachments' ids, while their messages are on the way. Any thread can fetch
// one, whatever its sender is doing. ../lib/attachments.js says what is parked in which form.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "table.h"
#include "v8.h"

// A reader that has taken a pouch of a broadcast puts another back. This is how long others wait for one that was terminated in between.
enum { PUT_BACK_SECONDS = 5 };

typedef struct {
  uintptr_t id;
  shared_ptr memory;  // of a SharedArrayBuffer, or empty
  void* pouch;        // from node_port_detach, or NULL
  bool has_pouch;     // although it may be out
  uint64_t keeper;    // the agent whose JS has the value and is to hear of the drop, or 0
  bool is_in_depot;
  size_t cluster_length;
  char cluster[];
} parked;

static table lot = TABLE_EMPTY;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static uintptr_t latest_id;
static atomic_uint_fast64_t depot;  // its agent

static uintptr_t id_argument(host_call* call) { return (uintptr_t)host_to_number(call, host_argument(call, 0)); }

// Returns with the lock held, also if there is none of that id.
static parked* find_and_lock(uintptr_t id) {
  pthread_mutex_lock(&lot.lock);
  return table_find(&lot, id);
}

static void unlock(void) { pthread_mutex_unlock(&lot.lock); }

// It is in the lot from the start.
void host_send_attachment(void* id) { (void)id; }

void host_drop_attachment(void* id) {
  parked* found = find_and_lock((uintptr_t)id);
  if (found) table_remove(&lot, found->id);
  pthread_cond_broadcast(&changed);
  unlock();
  if (!found) return;
  v8_release_store(found->memory);
  if (found->pouch) node_port_discard(found->pouch);
  if (found->keeper) waker_tell_of_drop(found->keeper, found->id);
  if (found->is_in_depot) waker_tell_of_drop(depot, found->id);
  free(found);
}

// park(agentCluster, memory, isKeptHere, isInDepot) returns a new id. The memory is a SharedArrayBuffer or null.
static host_value park(host_call* call) {
  niso_string cluster = host_to_string(call, host_argument(call, 0));
  bool has_memory = !host_is_null(call, host_argument(call, 1));
  bool is_kept = host_to_bool(call, host_argument(call, 2)), is_in_depot = host_to_bool(call, host_argument(call, 3));
  if (host_failed(call)) return host_nothing(call);
  parked* made = calloc(1, sizeof *made + cluster.len);
  uintptr_t id = 0;
  if (made) {
    *made = (parked){.keeper = is_kept ? call->agent->serial : 0, .is_in_depot = is_in_depot, .cluster_length = cluster.len};
    if (cluster.len) memcpy(made->cluster, cluster.ptr, cluster.len);
    pthread_mutex_lock(&lot.lock);
    made->id = ++latest_id;
    if (table_add(&lot, made)) id = made->id;
    if (id && has_memory) made->memory = v8_store_of(host_argument(call, 1), true);
    unlock();
  }
  if (id) return host_from_number(call, (double)id);
  free(made);
  host_throw(call, "QuotaExceededError", "niso is out of memory");
  return host_nothing(call);
}

// unpark(id) is for an attachment that no send has taken over.
static host_value unpark(host_call* call) {
  host_drop_attachment((void*)id_argument(call));
  return host_nothing(call);
}

// find_parked(id) returns the agent cluster, a new object for the memory or null, and whether there is a pouch. Or it returns nothing.
static host_value find_parked(host_call* call) {
  const parked* found = find_and_lock(id_argument(call));
  parked copy = found ? *found : (parked){0};
  char* cluster = found ? host_allocate(call, copy.cluster_length) : NULL;
  if (cluster) memcpy(cluster, found->cluster, copy.cluster_length);
  if (cluster) v8_retain_store(copy.memory);
  unlock();  // before anything allocates in the engine, whose collector may drop an attachment
  if (!cluster) return host_nothing(call);
  host_value fields = host_new_array(call);
  host_set_element(call, fields, 0, host_from_string(call, (niso_string){cluster, copy.cluster_length}));
  host_set_element(call, fields, 1, copy.memory.owner ? v8_buffer_of(copy.memory, true) : host_null(call));
  host_set_element(call, fields, 2, host_from_bool(call, copy.has_pouch || copy.is_in_depot));
  return fields;
}

// put_pouch(id, port) takes one of Node's ports out of this thread, with its unread messages.
static host_value put_pouch(host_call* call) {
  void* pouch = node_port_detach(host_argument(call, 1));
  parked* found = find_and_lock(id_argument(call));
  if (found) found->pouch = pouch, found->has_pouch = true;
  pthread_cond_broadcast(&changed);
  unlock();
  if (!found) node_port_discard(pouch);
  return host_nothing(call);
}

// take_pouch(id) returns such a port, or nothing.
static host_value take_pouch(host_call* call) {
  uintptr_t id = id_argument(call);
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += PUT_BACK_SECONDS;
  parked* found = find_and_lock(id);
  for (bool is_late = false; found && !found->pouch && !is_late; found = table_find(&lot, id)) {
    is_late = pthread_cond_timedwait(&changed, &lot.lock, &deadline) == ETIMEDOUT;
  }
  void* pouch = found ? found->pouch : NULL;
  if (pouch) found->pouch = NULL;
  unlock();
  return pouch ? node_port_attach(pouch) : host_nothing(call);
}

static host_value can_detach_port(host_call* call) { return host_from_bool(call, node_port_is_understood(host_argument(call, 0))); }

static host_value become_depot(host_call* call) {
  depot = call->agent->serial;
  return host_nothing(call);
}

// ask_for_depot(agent) makes that thread hear of a drop of the id 0.
static host_value ask_for_depot(host_call* call) {
  waker_tell_of_drop(id_argument(call), 0);
  return host_nothing(call);
}

static host_value agent_serial(host_call* call) { return host_from_number(call, (double)call->agent->serial); }

const glue_function* parking_functions(void) {
  static const glue_function functions[] = {
      {"park", park},
      {"unpark", unpark},
      {"find_parked", find_parked},
      {"put_pouch", put_pouch},
      {"take_pouch", take_pouch},
      {"can_detach_port", can_detach_port},
      {"become_depot", become_depot},
      {"ask_for_depot", ask_for_depot},
      {"agent_serial", agent_serial},
      {NULL, NULL},
  };
  return functions;
}
