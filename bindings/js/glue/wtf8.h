// UTF-8 that also carries lone surrogates, which a script's strings may have. https://wtf-8.codeberg.page/
#pragma once
#include <stddef.h>
#include <stdint.h>

// Writes at most three bytes for each unit, and returns how many.
static inline size_t wtf8_encode(const uint16_t* units, size_t length, char* out) {
  size_t written = 0;
  for (size_t i = 0; i < length; i++) {
    uint32_t point = units[i];
    if (point >> 10 == 0x36 && i + 1 < length && units[i + 1] >> 10 == 0x37)
      point = 0x10000 + ((point & 0x3ff) << 10 | (units[++i] & 0x3ff));
    int tail = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    out[written++] = (char)(tail ? 0xff80 >> tail | point >> 6 * tail : point);
    while (tail--) out[written++] = (char)(0x80 | (point >> 6 * tail & 0x3f));
  }
  return written;
}

// Writes at most one unit for each byte, and returns how many. A broken sequence becomes U+FFFD.
static inline size_t wtf8_decode(const char* text, size_t length, uint16_t* out) {
  const uint8_t* bytes = (const uint8_t*)text;
  size_t written = 0;
  for (size_t i = 0; i < length;) {
    uint32_t point = bytes[i++];
    if (point >= 0x80) {
      int tail = (point >= 0xc0) + (point >= 0xe0) + (point >= 0xf0), missing = tail;
      point &= 0x3fu >> tail;
      for (; missing && i < length && bytes[i] >> 6 == 2; missing--) point = point << 6 | (bytes[i++] & 0x3f);
      if (!tail || missing || point > 0x10ffff) point = 0xfffd;
    }
    if (point >= 0x10000) {
      out[written++] = (uint16_t)(0xd7c0 + (point >> 10));
      point = 0xdc00 | (point & 0x3ff);
    }
    out[written++] = (uint16_t)point;
  }
  return written;
}
