// A codec for plain values: primitives other than BigInt, ordinary objects with data properties, and dense arrays.
//
// It writes the same bytes as ../../src/clone, and reads them into the same values. At anything else, and at any fault, it gives
// up before it has had an effect. The JS then does the work, or says what is wrong.
#pragma once
#include "glue.h"

// Those of ../../src/clone/format.js.
enum {
  TAG_VERSION = 0xff, TAG_PADDING = 0, TAG_UNDEFINED = '_', TAG_NULL = '0', TAG_TRUE = 'T', TAG_FALSE = 'F', TAG_INT32 = 'I',
  TAG_UINT32 = 'U', TAG_DOUBLE = 'N', TAG_LATIN1 = '"', TAG_UTF16 = 'c', TAG_REFERENCE = '^', TAG_OBJECT = 'o', TAG_OBJECT_END = '{',
  TAG_DENSE_ARRAY = 'A', TAG_DENSE_ARRAY_END = '$',
};
// The codec recurses, so it leaves deeper values to the JS, which does not.
enum { FORMAT_VERSION = 15, PLAIN_MAX_DEPTH = 32 };

// A growing array, which starts in memory of its user's, such as the stack.
typedef struct {
  uint8_t* bytes;
  size_t length, capacity;
  bool is_allocated;
} growing;

#define GROWING_IN(array) {(uint8_t*)(array), 0, sizeof(array), false}
// Makes room for so many more bytes, and returns where they go, or NULL.
uint8_t* growing_reserve(growing* self, size_t count);
void growing_free(growing* self);

// Neither leaves an exception pending. is_special is undefined, or the function that agent.js describes.
bool plain_write(agent* self, JSValueConst value, JSValueConst object_prototype, JSValueConst is_special, growing* out);
bool plain_read(agent* self, niso_bytes bytes, JSValueConst object_prototype, JSValueConst array_prototype, JSValue* out);

// text.c converts between QuickJS's strings, which it shows as CESU-8, and units of one or two bytes.
size_t count_units(niso_bytes cesu8, size_t* width);
void encode_units(niso_bytes cesu8, size_t width, uint8_t* out);
JSValue decode_units(JSContext* ctx, niso_bytes units, size_t width);
bool is_ascii(niso_bytes bytes);
