// What the binding needs of the engine and JavaScript cannot do. ../engine.js checks the types of
// the arguments.

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <dlfcn.h>
#include <niso.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "glue.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static napi_value first_argument(napi_env env, napi_callback_info info) {
  size_t count = 1;
  napi_value argument = NULL;
  napi_get_cb_info(env, info, &count, &argument, NULL, NULL);
  return argument;
}

static napi_value boolean(napi_env env, bool value) {
  napi_value result = NULL;
  napi_get_boolean(env, value, &result);
  return result;
}

// ---- Through Node-API

static napi_value detach_array_buffer(napi_env env, napi_callback_info info) {
  return boolean(env, napi_detach_arraybuffer(env, first_argument(env, info)) == napi_ok);
}

static napi_value is_detached_array_buffer(napi_env env, napi_callback_info info) {
  bool detached = false;
  napi_is_detached_arraybuffer(env, first_argument(env, info), &detached);
  return boolean(env, detached);
}

// A WebAssembly.Memory is mapped, and so starts on a page; what malloc gives rarely does.
static napi_value is_page_aligned(napi_env env, napi_callback_info info) {
  void* data = NULL;
  size_t size = 0;
  napi_get_arraybuffer_info(env, first_argument(env, info), &data, &size);
  return boolean(env, data != NULL && (uintptr_t)data % 4096 == 0);
}

// ---- Through V8's C++ API
//
// In Node a napi_value is a v8::Local, which is also the `this` of V8's methods. They are looked up
// by name, so that one build loads in every runtime; engine.js does without those that are missing.

static const char* const slot_test_names[] = {
    "_ZNK2v85Value6IsDateEv",
    "_ZNK2v85Value5IsMapEv",
    "_ZNK2v85Value5IsSetEv",
    "_ZNK2v85Value13IsArrayBufferEv",
    "_ZNK2v85Value19IsSharedArrayBufferEv",
    "_ZNK2v85Value13IsNativeErrorEv",
    "_ZNK2v85Value8IsRegExpEv",
    "_ZNK2v85Value14IsNumberObjectEv",
    "_ZNK2v85Value14IsStringObjectEv",
    "_ZNK2v85Value15IsBooleanObjectEv",
    "_ZNK2v85Value14IsBigIntObjectEv",
    "_ZNK2v85Value14IsSymbolObjectEv",
    "_ZNK2v85Value9IsPromiseEv",
    "_ZNK2v85Value9IsWeakMapEv",
    "_ZNK2v85Value9IsWeakSetEv",
    "_ZNK2v85Value17IsGeneratorObjectEv",
    "_ZNK2v85Value13IsMapIteratorEv",
    "_ZNK2v85Value13IsSetIteratorEv",
    "_ZNK2v85Value17IsArgumentsObjectEv",
    "_ZNK2v85Value23IsModuleNamespaceObjectEv",
    "_ZNK2v85Value10IsExternalEv",
};

// libstdc++'s std::shared_ptr. The third word makes C return it through memory, as C++ does.
typedef struct {
  void* pointer;
  struct {
    void* vtable;
    atomic_int use_count;
  }* owner;
  void* unused;
} shared_ptr;

static struct {
  bool has_slot_tests;
  atomic_bool shows_instance_types;
  bool (*slot_tests[COUNT(slot_test_names)])(napi_value);
  int (*internal_field_count)(napi_value);
  bool (*is_detachable)(napi_value);
  void* (*current_isolate)(void);
  void (*microtask_checkpoint)(void* isolate);
  shared_ptr (*shared_backing_store)(napi_value);
  napi_value (*new_shared_buffer)(void* isolate, shared_ptr* by_value);
} v8;

static bool find(void* function, const char* name) {
  void* symbol = dlsym(RTLD_DEFAULT, name);
  memcpy(function, &symbol, sizeof symbol);
  return symbol != NULL;
}

// Bun imitates part of V8's API over values of another kind, but has no need for this part.
bool engine_is_node(void) { return dlsym(RTLD_DEFAULT, "_ZN2v82V810GetVersionEv") != NULL; }

static void find_v8(void) {
  if (!engine_is_node()) return;
  v8.has_slot_tests = find(&v8.internal_field_count, "_ZNK2v86Object18InternalFieldCountEv");
  for (size_t i = 0; i < COUNT(slot_test_names); i++) v8.has_slot_tests &= find(&v8.slot_tests[i], slot_test_names[i]);
  find(&v8.is_detachable, "_ZNK2v811ArrayBuffer12IsDetachableEv");
  if (!find(&v8.current_isolate, "_ZN2v87Isolate10GetCurrentEv")) return;
  find(&v8.microtask_checkpoint, "_ZN2v87Isolate26PerformMicrotaskCheckpointEv");
  if (find(&v8.shared_backing_store, "_ZN2v817SharedArrayBuffer15GetBackingStoreEv")) {
    find(&v8.new_shared_buffer, "_ZN2v817SharedArrayBuffer3NewEPNS_7IsolateESt10shared_ptrINS_12BackingStoreEE");
  }
}

// Every slot test looks at the instance type. V8's public header, v8-internal.h, compiles these
// constants into addons, and reads the type as instance_type does.
enum { HEAP_OBJECT_TAG = 1, MAP_INSTANCE_TYPE_OFFSET = 12, JS_OBJECT_TYPE = 0x421 };

// The hidden class. It may move at the next allocation.
static const char* map_of(napi_value object) {
  const char* tagged = *(const char* const*)object;
  const char* map;
  memcpy(&map, tagged - HEAP_OBJECT_TAG, sizeof map);  // of a plain load, GCC's UBSan checks the tagged address
  return map;
}

static uint16_t instance_type(napi_value object) {
  uint16_t type;
  memcpy(&type, map_of(object) - HEAP_OBJECT_TAG + MAP_INSTANCE_TYPE_OFFSET, sizeof type);
  return type;
}

// The constants hold where handles are indirect and pointers are not compressed, which shows in how
// a small integer is stored.
static bool shows_instance_types(napi_env env) {
  napi_value one = NULL, object = NULL, array = NULL;
  if (napi_create_int32(env, 1, &one) || napi_create_object(env, &object) || napi_create_array(env, &array)) return false;
  bool is_direct = (uintptr_t)object & HEAP_OBJECT_TAG;
  if (sizeof(void*) != 8 || is_direct || *(const uint64_t*)one != UINT64_C(1) << 32) return false;
  return instance_type(object) == JS_OBJECT_TYPE && instance_type(array) != JS_OBJECT_TYPE;
}

static bool passes_slot_test(napi_value object) {
  if (v8.shows_instance_types && instance_type(object) == JS_OBJECT_TYPE) return false;
  for (size_t i = 0; i < COUNT(v8.slot_tests); i++) {
    if (v8.slot_tests[i](object)) return true;
  }
  return false;
}

// Gives true or undefined, which spares the usual answer a call.
static napi_value has_slots(napi_env env, napi_callback_info info) {
  napi_value object = first_argument(env, info);
  // Internal fields mark the wrapper of something native.
  return passes_slot_test(object) || v8.internal_field_count(object) > 0 ? boolean(env, true) : NULL;
}

// Whether the first object's hidden class differs from those of all the others, as true or undefined.
static napi_value is_unlike(napi_env env, napi_callback_info info) {
  napi_value objects[7];
  size_t count = COUNT(objects);
  napi_get_cb_info(env, info, &count, objects, NULL, NULL);
  for (size_t i = 1; i < count && i < COUNT(objects); i++) {
    if (map_of(objects[i]) == map_of(objects[0])) return NULL;
  }
  return boolean(env, true);
}

static napi_value is_detachable_array_buffer(napi_env env, napi_callback_info info) {
  return boolean(env, v8.is_detachable(first_argument(env, info)));
}

static napi_value alias_shared_array_buffer(napi_env env, napi_callback_info info) {
  shared_ptr store = v8.shared_backing_store(first_argument(env, info));
  napi_value alias = v8.new_shared_buffer(v8.current_isolate(), &store);
  // The caller destroys a C++ argument, unless it was moved from. Both buffers hold a reference, so
  // this is never the last.
  if (store.owner != NULL) atomic_fetch_sub(&store.owner->use_count, 1);
  return alias;
}

static napi_value run_microtasks(napi_env env, napi_callback_info info) {
  (void)env, (void)info;
  v8.microtask_checkpoint(v8.current_isolate());
  return NULL;
}

static napi_value adopt_signal_handlers(napi_env env, napi_callback_info info) {
  (void)env, (void)info;
  niso_adopt_signal_handlers();
  return NULL;
}

napi_status engine_define(napi_env env, napi_value exports) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_v8);
  v8.shows_instance_types = v8.has_slot_tests && shows_instance_types(env);
  const struct {
    const char* name;
    napi_callback function;
    bool available;
  } functions[] = {
      {"detachArrayBuffer", detach_array_buffer, true},
      {"isDetachedArrayBuffer", is_detached_array_buffer, true},
      {"adoptSignalHandlers", adopt_signal_handlers, true},
      {"isPageAligned", is_page_aligned, true},
      {"hasSlots", has_slots, v8.has_slot_tests},
      {"isUnlike", is_unlike, v8.shows_instance_types},
      {"isDetachableArrayBuffer", is_detachable_array_buffer, v8.is_detachable != NULL},
      {"aliasSharedArrayBuffer", alias_shared_array_buffer, v8.new_shared_buffer != NULL},
      {"runMicrotasks", run_microtasks, v8.microtask_checkpoint != NULL},
  };
  for (size_t i = 0; i < COUNT(functions); i++) {
    if (!functions[i].available) continue;
    napi_property_descriptor property = {.utf8name = functions[i].name, .method = functions[i].function, .attributes = napi_enumerable};
    napi_status status = napi_define_properties(env, exports, 1, &property);
    if (status != napi_ok) return status;
  }
  return napi_ok;
}
