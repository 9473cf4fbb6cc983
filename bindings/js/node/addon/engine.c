// What the binding needs of the engine and JavaScript cannot do. ../lib/engine.js checks the types of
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

#include "v8.h"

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

static struct {
  bool has_slot_tests;
  bool (*slot_tests[COUNT(slot_test_names)])(napi_value);
  int (*internal_field_count)(napi_value);
  bool (*is_detachable)(napi_value);
  void* (*current_isolate)(void);
  napi_value (*throw_exception)(void* isolate, napi_value exception);
  void (*microtask_checkpoint)(void* isolate);
} v8;

bool engine_find(void* function, const char* name) {
  void* symbol = dlsym(RTLD_DEFAULT, name);
  memcpy(function, &symbol, sizeof symbol);
  return symbol != NULL;
}

// Bun imitates part of V8's API over values of another kind, but has no need for this part.
bool engine_is_node(void) { return dlsym(RTLD_DEFAULT, "_ZN2v82V810GetVersionEv") != NULL; }

static void find_v8(void) {
  if (!engine_is_node()) return;
  v8_find_backing_stores();
  node_find_ports();
  v8.has_slot_tests = engine_find(&v8.internal_field_count, "_ZNK2v86Object18InternalFieldCountEv");
  for (size_t i = 0; i < COUNT(slot_test_names); i++) v8.has_slot_tests &= engine_find(&v8.slot_tests[i], slot_test_names[i]);
  engine_find(&v8.is_detachable, "_ZNK2v811ArrayBuffer12IsDetachableEv");
  if (!engine_find(&v8.current_isolate, "_ZN2v87Isolate10GetCurrentEv")) return;
  engine_find(&v8.microtask_checkpoint, "_ZN2v87Isolate26PerformMicrotaskCheckpointEv");
  engine_find(&v8.throw_exception, "_ZN2v87Isolate14ThrowExceptionENS_5LocalINS_5ValueEEE");
}

// Under --abort-on-uncaught-exception, napi_throw aborts although a script would catch the error.
void engine_throw(napi_env env, napi_value error) {
  bool is_pending = true;
  if (napi_is_exception_pending(env, &is_pending) != napi_ok || is_pending) return;
  if (v8.throw_exception) v8.throw_exception(v8.current_isolate(), error);
  else napi_throw(env, error);
}

// With its sandbox, V8 aborts for memory that lies outside that. It has none where pointers are not compressed.
bool engine_takes_foreign_stores(void) { return v8_has_backing_stores() && shapes_are_v8s(); }

static bool passes_slot_test(napi_value object) {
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

static napi_value is_detachable_array_buffer(napi_env env, napi_callback_info info) {
  return boolean(env, v8.is_detachable(first_argument(env, info)));
}

static napi_value alias_shared_array_buffer(napi_env env, napi_callback_info info) {
  return v8_buffer_of(v8_store_of(first_argument(env, info), true), true);
}

static napi_value alias_array_buffer(napi_env env, napi_callback_info info) {
  return v8_buffer_of(v8_store_of(first_argument(env, info), false), false);
}

static napi_value takes_foreign_stores(napi_env env, napi_callback_info info) {
  (void)info;
  return boolean(env, engine_takes_foreign_stores());
}

static napi_value run_microtasks(napi_env env, napi_callback_info info) {
  (void)env, (void)info;
  v8.microtask_checkpoint(v8.current_isolate());
  return NULL;
}

napi_status engine_define(napi_env env, napi_value exports) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static bool has_looked;
  pthread_mutex_lock(&lock);
  if (!has_looked) find_v8(), shapes_find_layout(env);
  has_looked = true;
  pthread_mutex_unlock(&lock);
  const struct {
    const char* name;
    napi_callback function;
    bool available;
  } functions[] = {
      {"detachArrayBuffer", detach_array_buffer, true},
      {"isDetachedArrayBuffer", is_detached_array_buffer, true},
      {"isPageAligned", is_page_aligned, true},
      {"hasSlots", has_slots, v8.has_slot_tests},
      {"shapeOf", shapes_classify, shapes_are_known()},
      {"isDetachableArrayBuffer", is_detachable_array_buffer, v8.is_detachable != NULL},
      {"aliasSharedArrayBuffer", alias_shared_array_buffer, v8_has_backing_stores()},
      {"aliasArrayBuffer", alias_array_buffer, v8_has_backing_stores()},
      {"takesForeignStores", takes_foreign_stores, v8_has_backing_stores()},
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
