// The binding's JS, which is built into the addon as one script, and V8's compiled form of that. Loading it module by module
// would take a worker longer than Node takes to start one.
#include <stdlib.h>
#include <string.h>

#include "glue.h"

extern const unsigned char binding_code[];
extern const size_t binding_code_length;

typedef struct {
  size_t length;
  char bytes[];
} code_cache;

// It is set once, and then serves every thread.
static _Atomic(code_cache*) cache;

static napi_value get_source(napi_env env, napi_callback_info info) {
  (void)info;
  napi_value source = NULL;
  napi_create_string_latin1(env, (const char*)binding_code, binding_code_length, &source);
  return source;
}

static napi_value get_code_cache(napi_env env, napi_callback_info info) {
  (void)info;
  const code_cache* known = cache;
  napi_value copy = NULL;
  if (known) napi_create_buffer_copy(env, known->length, known->bytes, NULL, &copy);
  return copy;
}

static napi_value set_code_cache(napi_env env, napi_callback_info info) {
  size_t count = 1, length;
  napi_value buffer;
  void* bytes;
  if (napi_get_cb_info(env, info, &count, &buffer, NULL, NULL) || napi_get_buffer_info(env, buffer, &bytes, &length)) return NULL;
  code_cache *made = malloc(sizeof *made + length), *none = NULL;
  if (!made) return NULL;
  made->length = length;
  memcpy(made->bytes, bytes, length);
  if (!atomic_compare_exchange_strong(&cache, &none, made)) free(made);
  return NULL;
}

napi_status script_define(napi_env env, napi_value exports) {
  const napi_property_descriptor functions[] = {
      {.utf8name = "getSource", .method = get_source},
      {.utf8name = "getCodeCache", .method = get_code_cache},
      {.utf8name = "setCodeCache", .method = set_code_cache},
  };
  return napi_define_properties(env, exports, sizeof functions / sizeof *functions, functions);
}
