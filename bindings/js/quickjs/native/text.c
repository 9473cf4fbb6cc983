// Strings as the wire format has them: in Latin-1, or in UTF-16 with the low byte first.
#include <string.h>

#include "plain.h"

bool is_ascii(niso_bytes bytes) {
  uint8_t all = 0;
  for (size_t i = 0; i < bytes.len; i++) all |= bytes.ptr[i];
  return all < 0x80;
}

// It also yields the least width that all of them fit.
size_t count_units(niso_bytes cesu8, size_t* width) {
  size_t count = 0;
  uint8_t highest = 0;
  for (size_t i = 0; i < cesu8.len; i++) {
    count += (cesu8.ptr[i] & 0xc0) != 0x80;
    highest = cesu8.ptr[i] > highest ? cesu8.ptr[i] : highest;
  }
  *width = highest < 0xc4 ? 1 : 2;
  return count;
}

void encode_units(niso_bytes cesu8, size_t width, uint8_t* out) {
  if (width == 1 && is_ascii(cesu8)) {
    memcpy(out, cesu8.ptr, cesu8.len);
    return;
  }
  for (const uint8_t* in = cesu8.ptr; in < cesu8.ptr + cesu8.len; out += width) {
    unsigned unit = *in++;
    if (unit >= 0xe0) unit = (unit & 0x0f) << 6 | (*in++ & 0x3f), unit = unit << 6 | (*in++ & 0x3f);
    else if (unit >= 0x80) unit = (unit & 0x1f) << 6 | (*in++ & 0x3f);
    out[width - 1] = (uint8_t)(unit >> 8);
    out[0] = (uint8_t)unit;
  }
}

JSValue decode_units(JSContext* ctx, niso_bytes units, size_t width) {
  const uint8_t* in = units.ptr;
  if (width == 1 && is_ascii(units)) return JS_NewStringLen(ctx, (const char*)in, units.len);
  char* out = js_malloc(ctx, 2 * units.len + 1);
  if (!out) return JS_EXCEPTION;
  size_t written = 0;
  for (size_t i = 0; i + width <= units.len; i += width) {
    unsigned unit = width == 1 ? in[i] : in[i] | (unsigned)in[i + 1] << 8;
    if (unit >= 0x800) out[written++] = (char)(0xe0 | unit >> 12);
    if (unit >= 0x80) out[written++] = (char)(unit >= 0x800 ? 0x80 | (unit >> 6 & 0x3f) : 0xc0 | unit >> 6);
    out[written++] = (char)(unit >= 0x80 ? 0x80 | (unit & 0x3f) : unit);
  }
  JSValue text = JS_NewStringLen(ctx, out, written);
  js_free(ctx, out);
  return text;
}
