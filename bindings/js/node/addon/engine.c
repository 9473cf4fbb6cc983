// What the clone codec needs of the engine, and cannot get from JS.
#include "glue.h"

static napi_value first_argument(napi_env env, napi_callback_info info) {
  napi_value argument = NULL;
  size_t count = 1;
  napi_get_cb_info(env, info, &count, &argument, NULL, NULL);
  return argument;
}

static napi_value boolean(napi_env env, bool value) {
  napi_value result = NULL;
  napi_get_boolean(env, value, &result);
  return result;
}

static napi_value detach_array_buffer(napi_env env, napi_callback_info info) {
  return boolean(env, napi_detach_arraybuffer(env, first_argument(env, info)) == napi_ok);
}

static napi_value is_detached_array_buffer(napi_env env, napi_callback_info info) {
  bool detached = false;
  napi_is_detached_arraybuffer(env, first_argument(env, info), &detached);
  return boolean(env, detached);
}

napi_status engine_define(napi_env env, napi_value exports) {
  const napi_property_descriptor functions[] = {
      {.utf8name = "detachArrayBuffer", .method = detach_array_buffer},
      {.utf8name = "isDetachedArrayBuffer", .method = is_detached_array_buffer},
  };
  return napi_define_properties(env, exports, sizeof functions / sizeof *functions, functions);
}
