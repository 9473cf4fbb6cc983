// What the clone codec needs of the engine, and the language cannot do.
#include "glue.h"

static host_value class_of(host_call* call) { return host_from_number(call, JS_GetClassID(host_argument(call, 0))); }

static host_value is_detached(host_call* call) {
  JSContext* ctx = call->agent->ctx;
  size_t size;
  bool detached = !JS_GetArrayBuffer(ctx, &size, host_argument(call, 0));
  if (detached) JS_FreeValue(ctx, JS_GetException(ctx));
  return host_from_bool(call, detached);
}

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
  niso_bytes text = call_to_cesu8(call, host_argument(call, 0));
  size_t i = 0;
  while (i < text.len && text.ptr[i] < 0xc4) i++;
  return host_from_bool(call, i == text.len);
}

// write_units(text, bytes, start, width) writes each UTF-16 unit in one or two bytes.
static host_value write_units(host_call* call) {
  niso_bytes text = call_to_cesu8(call, host_argument(call, 0));
  size_t width = host_to_number(call, host_argument(call, 3)) == 2 ? 2 : 1, units = 0;
  for (size_t i = 0; i < text.len; i++) units += (text.ptr[i] & 0xc0) != 0x80;
  uint8_t* out = stretch(call, 1, units * width);
  for (const uint8_t* in = text.ptr; out && in < text.ptr + text.len; out += width) {
    unsigned unit = *in++;
    if (unit >= 0xe0) unit = (unit & 0x0f) << 6 | (*in++ & 0x3f), unit = unit << 6 | (*in++ & 0x3f);
    else if (unit >= 0x80) unit = (unit & 0x1f) << 6 | (*in++ & 0x3f);
    out[width - 1] = (uint8_t)(unit >> 8);
    out[0] = (uint8_t)unit;
  }
  return host_nothing(call);
}

// read_text(bytes, start, end, width) reads units of one or two bytes, or UTF-8 for a width of 0.
static host_value read_text(host_call* call) {
  size_t length = (size_t)(host_to_number(call, host_argument(call, 2)) - host_to_number(call, host_argument(call, 1)));
  size_t width = (size_t)host_to_number(call, host_argument(call, 3)), written = 0;
  const uint8_t* in = stretch(call, 0, length);
  if (in && width == 0) return host_from_string(call, (niso_string){(const char*)in, length});
  char* out = in ? host_allocate(call, 2 * length) : NULL;
  if (!out) return host_nothing(call);
  for (size_t i = 0; i + width <= length; i += width) {
    unsigned unit = width == 1 ? in[i] : in[i] | (unsigned)in[i + 1] << 8;
    if (unit >= 0x800) out[written++] = (char)(0xe0 | unit >> 12);
    if (unit >= 0x80) out[written++] = (char)(unit >= 0x800 ? 0x80 | (unit >> 6 & 0x3f) : 0xc0 | unit >> 6);
    out[written++] = (char)(unit >= 0x80 ? 0x80 | (unit & 0x3f) : unit);
  }
  return host_from_string(call, (niso_string){out, written});
}

const glue_function engine_functions[] = {
    {"class_of", class_of},       {"is_detached", is_detached}, {"detach", detach}, {"is_latin1", is_latin1},
    {"write_units", write_units}, {"read_text", read_text},     {NULL, NULL},
};
