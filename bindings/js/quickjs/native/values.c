// The conversions of glue.h.
#include <stdlib.h>
#include <string.h>

#include "glue.h"

struct owned {
  owned* next;
  JSValue value;
  const char* text;
  uint64_t memory[];  // quickjs-ng aligns to no more than this, and the glue needs no more
};

static JSContext* context(host_call* call) { return call->agent->ctx; }

static owned* add_owned(host_call* call, size_t size) {
  owned* added = js_malloc(context(call), sizeof *added + size);
  if (added) {
    *added = (owned){call->more, JS_UNDEFINED, NULL};
    call->more = added;
  }
  call->failed = call->failed || !added;
  return added;
}

host_value call_keep(host_call* call, JSValue value) {
  if (JS_IsException(value)) {
    call->failed = true;
    return JS_UNDEFINED;
  }
  if (!JS_VALUE_HAS_REF_COUNT(value)) return value;
  if (call->value_count < sizeof call->values / sizeof *call->values) return call->values[call->value_count++] = value;
  owned* added = add_owned(call, 0);
  if (added) return added->value = value;
  JS_FreeValue(context(call), value);
  return JS_UNDEFINED;
}

void call_free_values(host_call* call) {
  while (call->value_count > 0) JS_FreeValue(context(call), call->values[--call->value_count]);
  for (owned* next; call->more; call->more = next) {
    next = call->more->next;
    JS_FreeValue(context(call), call->more->value);
    JS_FreeCString(context(call), call->more->text);
    js_free(context(call), call->more);
  }
}

niso_dom* host_dom(host_call* call) { return call->agent->dom; }
host_value host_argument(host_call* call, size_t index) { return index < call->argument_count ? call->arguments[index] : JS_UNDEFINED; }
bool host_failed(host_call* call) { return call->failed; }

void* host_allocate(host_call* call, size_t size) {
  owned* added = add_owned(call, size);
  return added ? added->memory : NULL;
}

void host_throw_with_reason(host_call* call, const char* name, const char* message, uint32_t reason) {
  JSContext* ctx = context(call);
  JSValue error = JS_NewError(ctx);
  call->failed = true;
  if (JS_IsException(error)) return;
  JS_DefinePropertyValueStr(ctx, error, "code", JS_NewString(ctx, name), JS_PROP_C_W_E);
  JS_DefinePropertyValueStr(ctx, error, "message", JS_NewString(ctx, message), JS_PROP_C_W_E);
  JS_DefinePropertyValueStr(ctx, error, "reason", JS_NewUint32(ctx, reason), 0);
  JS_Throw(ctx, error);
}

bool host_is_null(host_call* call, host_value value) { return call->failed || JS_IsNull(value) || JS_IsUndefined(value); }
bool host_to_bool(host_call* call, host_value value) { return !call->failed && JS_ToBool(context(call), value) > 0; }

double host_to_number(host_call* call, host_value value) {
  double number = 0;
  call->failed = call->failed || JS_ToFloat64(context(call), &number, value) < 0;
  return call->failed ? 0 : number;
}

static niso_string to_text(host_call* call, host_value value, bool splits_pairs) {
  size_t length;
  owned* added = call->failed ? NULL : add_owned(call, 0);
  if (added && (added->text = JS_ToCStringLen2(context(call), &length, value, splits_pairs))) return (niso_string){added->text, length};
  call->failed = true;
  return (niso_string){"", 0};
}

niso_string host_to_string(host_call* call, host_value value) { return to_text(call, value, false); }

niso_bytes call_to_cesu8(host_call* call, host_value text) {
  niso_string units = to_text(call, text, true);
  return (niso_bytes){(const uint8_t*)units.ptr, units.len};
}

niso_bytes host_to_bytes(host_call* call, host_value value) {
  size_t offset, length, size;
  host_value buffer = call->failed ? JS_UNDEFINED : call_keep(call, JS_GetTypedArrayBuffer(context(call), value, &offset, &length, NULL));
  const uint8_t* memory = call->failed ? NULL : JS_GetArrayBuffer(context(call), &size, buffer);
  call->failed = !memory;
  return memory ? (niso_bytes){memory + offset, length} : (niso_bytes){(const uint8_t*)"", 0};
}

niso_dom* host_to_dom(host_call* call, host_value value) {
  int64_t id = 0;
  call->failed = call->failed || JS_ToBigInt64(context(call), &id, value) < 0;
  return (niso_dom*)(uintptr_t)id;
}

size_t host_length(host_call* call, host_value array) {
  return host_is_null(call, array) ? 0 : (size_t)host_to_number(call, call_keep(call, JS_GetPropertyStr(context(call), array, "length")));
}

host_value host_element(host_call* call, host_value array, size_t index) {
  return call->failed ? JS_UNDEFINED : call_keep(call, JS_GetPropertyUint32(context(call), array, (uint32_t)index));
}

host_value host_nothing(host_call* call) { return call_keep(call, JS_UNDEFINED); }
host_value host_null(host_call* call) { return call_keep(call, JS_NULL); }
host_value host_from_bool(host_call* call, bool value) { return JS_NewBool(context(call), value); }
host_value host_from_number(host_call* call, double value) { return new_number(context(call), value); }
host_value host_from_string(host_call* call, niso_string value) { return call_keep(call, JS_NewStringLen(context(call), value.ptr, value.len)); }
host_value host_from_dom(host_call* call, niso_dom* dom) { return call_keep(call, JS_NewBigInt64(context(call), (int64_t)(uintptr_t)dom)); }
host_value host_new_array(host_call* call) { return call_keep(call, JS_NewArray(context(call))); }

static host_value view_of(host_call* call, host_value buffer) {
  JSValue arguments[] = {buffer, JS_UNDEFINED, JS_UNDEFINED};  // it reads all three, whatever their count
  return call->failed ? JS_UNDEFINED : call_keep(call, JS_NewTypedArray(context(call), 3, arguments, JS_TYPED_ARRAY_UINT8));
}

host_value host_from_bytes(host_call* call, niso_bytes value) {
  return view_of(call, call_keep(call, JS_NewArrayBufferCopy(context(call), value.ptr, value.len)));
}

host_value host_lend_bytes(host_call* call, niso_bytes value) {
  return view_of(call, call->lent = call_keep(call, new_buffer_over(context(call), (uint8_t*)value.ptr, value.len, false)));
}

void host_set_element(host_call* call, host_value array, size_t index, host_value element) {
  JSContext* ctx = context(call);
  call->failed = call->failed || JS_DefinePropertyValueUint32(ctx, array, (uint32_t)index, JS_DupValue(ctx, element), JS_PROP_C_W_E) < 0;
}
