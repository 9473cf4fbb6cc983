// Takes one of Node's own ports from one thread to another, as Node does when a message transfers it. Node can do that only towards
// a thread that it has a channel to, and niso does not know beforehand which thread will read.
#include <string.h>

#include "v8.h"

// Node wraps a native object in a JS one, whose internal field of this index points to it.
enum { NATIVE_FIELD = 1 };

// How every such native object begins.
typedef struct {
  const void* vtable;
  napi_value wrapper;  // a v8::Global, which is laid out as a v8::Local is
} native_object;

static struct {
  bool is_complete;
  const void* const* port_vtable;
  const native_object* (*field)(napi_value object, int index, uint16_t tag);  // an earlier V8 has no tag
  unique_ptr (*detach)(const native_object* port);
  const native_object* (*new_port)(void* environment, napi_value context, unique_ptr* data, shared_ptr* group);
  void (*delete_data)(void* data);
  void* (*environment_of)(napi_value context);
  napi_value (*current_context)(void* isolate);
  void* (*current_isolate)(void);
} node;

void node_find_ports(void) {
  bool has_field = engine_find(&node.field, "_ZN2v86Object38SlowGetAlignedPointerFromInternalFieldEit") ||
                   engine_find(&node.field, "_ZN2v86Object38SlowGetAlignedPointerFromInternalFieldEi");
  node.is_complete = has_field && engine_find(&node.port_vtable, "_ZTVN4node6worker11MessagePortE") &&
                     engine_find(&node.detach, "_ZN4node6worker11MessagePort20TransferForMessagingEv") &&
                     engine_find(&node.new_port,
                                 "_ZN4node6worker11MessagePort3NewEPNS_11EnvironmentEN2v85LocalINS4_7ContextEEESt10unique_ptrINS0_"
                                 "15MessagePortDataESt14default_deleteIS9_EESt10shared_ptrINS0_12SiblingGroupEE") &&
                     engine_find(&node.delete_data, "_ZN4node6worker15MessagePortDataD0Ev") &&
                     engine_find(&node.environment_of, "_ZN4node21GetCurrentEnvironmentEN2v85LocalINS0_7ContextEEE") &&
                     engine_find(&node.current_context, "_ZN2v87Isolate17GetCurrentContextEv") &&
                     engine_find(&node.current_isolate, "_ZN2v87Isolate10GetCurrentEv");
}

bool node_port_is_understood(napi_value port) {
  if (!node.is_complete || !engine_takes_foreign_stores()) return false;
  const native_object* native = node.field(port, NATIVE_FIELD, 0);
  // An object points past the first two words of its class's table.
  return native && native->vtable == node.port_vtable + 2 && memcmp(native->wrapper, port, sizeof(void*)) == 0;
}

void* node_port_detach(napi_value port) { return node.detach(node.field(port, NATIVE_FIELD, 0)).pointer; }

void node_port_discard(void* detached) { node.delete_data(detached); }

napi_value node_port_attach(void* detached) {
  napi_value context = node.current_context(node.current_isolate());
  unique_ptr data = {.pointer = detached};
  const native_object* port = node.new_port(node.environment_of(context), context, &data, &(shared_ptr){0});
  if (data.pointer) node_port_discard(data.pointer);  // it has not been taken, as when the thread is ending
  return port ? port->wrapper : NULL;
}
