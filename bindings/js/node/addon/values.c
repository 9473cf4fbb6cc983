// Values between Node-API and C.
#include <stdlib.h>
#include <string.h>

#include "glue.h"
#include "wtf8.h"

struct allocation {
  struct allocation* next;
  alignas(8) char memory[];
};

static bool check(host_call* call, napi_status status) {
  if (status != napi_ok && !call->failed) host_throw(call, "TypeError", "niso's native layer was given a value of the wrong type");
  return status == napi_ok;
}

niso_dom* host_dom(host_call* call) { return call->agent->dom; }

host_value host_argument(host_call* call, size_t index) { return index < MAX_ARGUMENTS ? call->arguments[index] : NULL; }

bool host_failed(host_call* call) { return call->failed; }

void host_throw_with_reason(host_call* call, const char* name, const char* message, uint32_t reason) {
  napi_env env = call->env;
  napi_value code, text, number, error;
  call->failed = true;
  // These fail if an exception is pending already, or if the thread is ending. There is then nothing to add.
  if (napi_create_string_utf8(env, name, NAPI_AUTO_LENGTH, &code) != napi_ok ||
      napi_create_string_utf8(env, message, NAPI_AUTO_LENGTH, &text) != napi_ok ||
      napi_create_uint32(env, reason, &number) != napi_ok || napi_create_error(env, code, text, &error) != napi_ok)
    return;
  napi_define_properties(env, error, 1, &(napi_property_descriptor){.utf8name = "reason", .value = number});
  if (!call->error) call->error = error;
}

void* host_allocate(host_call* call, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (size <= sizeof call->scratch - call->scratch_used) {
    call->scratch_used += size;
    return call->scratch + call->scratch_used - size;
  }
  struct allocation* block = malloc(sizeof *block + size);
  if (!block) {
    host_throw(call, "QuotaExceededError", "niso is out of memory");
    return NULL;
  }
  block->next = call->allocations;
  call->allocations = block;
  return block->memory;
}

void call_free_allocations(host_call* call) {
  for (struct allocation* next; call->allocations; call->allocations = next) {
    next = call->allocations->next;
    free(call->allocations);
  }
}

bool host_is_null(host_call* call, host_value value) {
  napi_valuetype type;
  return !check(call, napi_typeof(call->env, value, &type)) || type == napi_null || type == napi_undefined;
}

bool host_to_bool(host_call* call, host_value value) {
  bool result;
  return !call->failed && check(call, napi_get_value_bool(call->env, value, &result)) && result;
}

double host_to_number(host_call* call, host_value value) {
  double result;
  return !call->failed && check(call, napi_get_value_double(call->env, value, &result)) ? result : 0;
}

niso_string host_to_string(host_call* call, host_value value) {
  size_t length;
  if (host_is_null(call, value) || !check(call, napi_get_value_string_utf16(call->env, value, NULL, 0, &length)))
    return (niso_string){NULL, 0};
  char16_t* units = host_allocate(call, (length + 1) * sizeof *units);
  char* bytes = host_allocate(call, 3 * length);
  if (!units || !bytes || !check(call, napi_get_value_string_utf16(call->env, value, units, length + 1, &length)))
    return (niso_string){NULL, 0};
  return (niso_string){bytes, wtf8_encode(units, length, bytes)};
}

niso_bytes host_to_bytes(host_call* call, host_value value) {
  void* data;
  size_t length;
  bool valid = check(call, napi_get_typedarray_info(call->env, value, NULL, &length, &data, NULL, NULL));
  return valid ? (niso_bytes){data, length} : (niso_bytes){NULL, 0};
}

niso_dom* host_to_dom(host_call* call, host_value value) {
  void* dom;
  return check(call, napi_get_value_external(call->env, value, &dom)) ? *(niso_dom**)dom : NULL;
}

size_t host_length(host_call* call, host_value array) {
  uint32_t length;
  return !host_is_null(call, array) && check(call, napi_get_array_length(call->env, array, &length)) ? length : 0;
}

// Each of these yields NULL on failure.
#define MAKE(function, ...)                                             \
  napi_value made;                                                      \
  return check(call, function(call->env, __VA_ARGS__)) ? made : NULL

host_value host_element(host_call* call, host_value array, size_t index) { MAKE(napi_get_element, array, (uint32_t)index, &made); }
host_value host_null(host_call* call) { MAKE(napi_get_null, &made); }
host_value host_from_bool(host_call* call, bool value) { MAKE(napi_get_boolean, value, &made); }
host_value host_from_number(host_call* call, double value) { MAKE(napi_create_double, value, &made); }
host_value host_new_array(host_call* call) { MAKE(napi_create_array, &made); }

host_value host_nothing(host_call* call) {
  (void)call;
  return NULL;
}

void host_set_element(host_call* call, host_value array, size_t index, host_value element) {
  check(call, napi_set_element(call->env, array, (uint32_t)index, element));
}

host_value host_from_string(host_call* call, niso_string value) {
  if (!value.ptr) return host_null(call);
  char16_t* units = host_allocate(call, value.len * sizeof *units);
  if (!units) return NULL;
  MAKE(napi_create_string_utf16, units, wtf8_decode(value.ptr, value.len, units), &made);
}

static void free_box(napi_env env, void* box, void* hint) {
  (void)env, (void)hint;
  free(box);
}

// A niso_dom* is no address, and an engine may keep only as many bits as an address has.
host_value host_from_dom(host_call* call, niso_dom* dom) {
  niso_dom** box = malloc(sizeof *box);
  if (!check(call, box ? napi_ok : napi_generic_failure)) return NULL;
  *box = dom;
  MAKE(napi_create_external, box, free_box, NULL, &made);
}

static host_value view_of(host_call* call, napi_value buffer, size_t length) {
  MAKE(napi_create_typedarray, napi_uint8_array, length, buffer, 0, &made);
}

host_value host_from_bytes(host_call* call, niso_bytes value) {
  void* data;
  napi_value buffer;
  if (!check(call, napi_create_arraybuffer(call->env, value.len, &data, &buffer))) return NULL;
  if (value.len) memcpy(data, value.ptr, value.len);
  return view_of(call, buffer, value.len);
}

host_value host_lend_bytes(host_call* call, niso_bytes value) {
  if (napi_create_external_arraybuffer(call->env, (void*)value.ptr, value.len, NULL, NULL, &call->lent) == napi_ok)
    return view_of(call, call->lent, value.len);
  call->lent = NULL;
  return host_from_bytes(call, value);
}
