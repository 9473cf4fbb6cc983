// What the clone codec needs of the engine, and the language cannot do.
#include "plain.h"

static host_value class_of(host_call* call) { return host_from_number(call, JS_GetClassID(host_argument(call, 0))); }

static host_value is_detached(host_call* call) {
  JSContext* ctx = call->agent->ctx;
  size_t size;
  bool detached = !JS_GetArrayBuffer(ctx, &size, host_argument(call, 0));
  if (detached) drop_exception(ctx);
  return host_from_bool(call, detached);
}

static host_value is_detachable(host_call* call) { return host_from_bool(call, !is_immutable(host_argument(call, 0))); }

static host_value detach(host_call* call) {
  JS_DetachArrayBuffer(call->agent->ctx, host_argument(call, 0));
  return host_nothing(call);
}

// The part of the Uint8Array at an argument that the next one starts, and that is so long.
static uint8_t* stretch(host_call* call, size_t argument, size_t length) {
  niso_bytes bytes = host_to_bytes(call, host_argument(call, argument));
  size_t start = (size_t)host_to_number(call, host_argument(call, argument + 1));
  if (!host_failed(call) && (start > bytes.len || length > bytes.len - start)) host_throw(call, "InternalError", "a string is out of bounds");
  return host_failed(call) ? NULL : (uint8_t*)bytes.ptr + start;
}

static host_value is_latin1(host_call* call) {
  size_t width;
  count_units(call_to_cesu8(call, host_argument(call, 0)), &width);
  return host_from_bool(call, width == 1);
}

// write_units(text, bytes, start, width) writes each UTF-16 unit in one or two bytes.
static host_value write_units(host_call* call) {
  niso_bytes text = call_to_cesu8(call, host_argument(call, 0));
  size_t width = host_to_number(call, host_argument(call, 3)) == 2 ? 2 : 1;
  uint8_t* out = stretch(call, 1, count_units(text, &(size_t){0}) * width);
  if (out) encode_units(text, width, out);
  return host_nothing(call);
}

// read_text(bytes, start, end, width) reads units of one or two bytes, or UTF-8 for a width of 0.
static host_value read_text(host_call* call) {
  size_t length = (size_t)(host_to_number(call, host_argument(call, 2)) - host_to_number(call, host_argument(call, 1)));
  size_t width = (size_t)host_to_number(call, host_argument(call, 3));
  const uint8_t* in = stretch(call, 0, length);
  if (!in) return host_nothing(call);
  return width == 0 ? host_from_string(call, (niso_string){(const char*)in, length}) : call_keep(call, decode_units(call->agent->ctx, (niso_bytes){in, length}, width));
}

const glue_function engine_functions[] = {
    {"class_of", class_of},   {"is_detached", is_detached}, {"is_detachable", is_detachable}, {"detach", detach},
    {"is_latin1", is_latin1}, {"write_units", write_units}, {"read_text", read_text},         {NULL, NULL},
};
