// The reading half of plain.h. Its functions return JS_EXCEPTION to give up, with or without an exception.
#include <string.h>

#include "plain.h"

typedef struct {
  JSContext* ctx;
  const uint8_t *at, *end;
  JSValueConst object_prototype, array_prototype;
  growing objects;  // by the number that a reference gives
} reader;

static JSValue read_value(reader* r, int tag, int depth);

// Returns -1 at the end.
static int read_tag(reader* r) {
  while (r->at < r->end && *r->at == TAG_PADDING) r->at++;
  return r->at < r->end ? *r->at++ : -1;
}

// Returns -1 for one that has more than 32 bits, or is cut off.
static int64_t read_varint(reader* r) {
  uint64_t value = 0;
  for (int shift = 0; shift < 35 && r->at < r->end; shift += 7) {
    value |= (uint64_t)(*r->at & 0x7f) << shift;
    if (*r->at++ < 0x80) return value <= UINT32_MAX ? (int64_t)value : -1;
  }
  return -1;
}

// Its pointer is NULL if the message is too short.
static niso_bytes take(reader* r, int64_t size) {
  if (size < 0 || size > r->end - r->at) return (niso_bytes){NULL, 0};
  r->at += size;
  return (niso_bytes){r->at - size, (size_t)size};
}

static JSValue read_string(reader* r, size_t width) {
  niso_bytes units = take(r, read_varint(r));
  return units.ptr && units.len % width == 0 ? decode_units(r->ctx, units, width) : JS_EXCEPTION;
}

static JSAtom read_key(reader* r, int tag) {
  const uint8_t* start = r->at;
  niso_bytes text = tag == TAG_LATIN1 ? take(r, read_varint(r)) : (niso_bytes){NULL, 0};
  if (text.ptr && is_ascii(text)) return JS_NewAtomLen(r->ctx, (const char*)text.ptr, text.len);
  r->at = start;
  JSValue key = tag == TAG_LATIN1 || tag == TAG_UTF16 || tag == TAG_INT32 ? read_value(r, tag, 0) : JS_EXCEPTION;
  JSAtom atom = JS_IsException(key) ? JS_ATOM_NULL : JS_ValueToAtom(r->ctx, key);
  JS_FreeValue(r->ctx, key);
  return atom;
}

// The list has a reference of its own, since a later property of the same name may replace the object.
static bool remember(reader* r, JSValueConst object) {
  uint8_t* place = JS_IsException(object) ? NULL : growing_reserve(&r->objects, sizeof object);
  if (place) *(JSValue*)place = JS_DupValue(r->ctx, object);
  return place;
}

static bool read_properties(reader* r, JSValueConst object, int depth) {
  int64_t count = 0;
  for (int tag; (tag = read_tag(r)) != TAG_OBJECT_END; count++) {
    JSAtom key = read_key(r, tag);
    if (key == JS_ATOM_NULL) return false;
    JSValue value = read_value(r, read_tag(r), depth);
    bool is_defined = !JS_IsException(value) && JS_DefinePropertyValue(r->ctx, object, key, value, JS_PROP_C_W_E) > 0;
    JS_FreeAtom(r->ctx, key);
    if (!is_defined) return false;
  }
  return read_varint(r) == count;
}

static bool read_elements(reader* r, JSValueConst array, int depth) {
  int64_t length = read_varint(r);
  if (length < 0 || JS_SetPrototype(r->ctx, array, r->array_prototype) < 0) return false;
  for (uint32_t i = 0; i < length; i++) {
    JSValue element = read_value(r, read_tag(r), depth);
    if (JS_IsException(element) || JS_DefinePropertyValueUint32(r->ctx, array, i, element, JS_PROP_C_W_E) <= 0) return false;
  }
  return read_tag(r) == TAG_DENSE_ARRAY_END && read_varint(r) == 0 && read_varint(r) == length;
}

static JSValue read_container(reader* r, bool is_array, int depth) {
  if (depth == PLAIN_MAX_DEPTH) return JS_EXCEPTION;
  JSValue container = is_array ? JS_NewArray(r->ctx) : JS_NewObjectProto(r->ctx, r->object_prototype);
  if (remember(r, container) && (is_array ? read_elements : read_properties)(r, container, depth + 1)) return container;
  JS_FreeValue(r->ctx, container);
  return JS_EXCEPTION;
}

static JSValue read_numbered(reader* r, int tag) {
  int64_t number = read_varint(r);
  if (number < 0) return JS_EXCEPTION;
  if (tag == TAG_INT32) return JS_NewInt32(r->ctx, (int32_t)(number >> 1) ^ -(int32_t)(number & 1));
  if (tag == TAG_UINT32) return JS_NewInt64(r->ctx, number);
  return (size_t)number < r->objects.length / sizeof(JSValue) ? JS_DupValue(r->ctx, ((JSValue*)r->objects.bytes)[number]) : JS_EXCEPTION;
}

static JSValue read_double(reader* r) {
  double number;
  niso_bytes bytes = take(r, sizeof number);
  if (!bytes.ptr) return JS_EXCEPTION;
  memcpy(&number, bytes.ptr, sizeof number);
  return new_number(r->ctx, number);
}

static JSValue read_value(reader* r, int tag, int depth) {
  switch (tag) {
    case TAG_UNDEFINED: return JS_UNDEFINED;
    case TAG_NULL: return JS_NULL;
    case TAG_TRUE: return JS_TRUE;
    case TAG_FALSE: return JS_FALSE;
    case TAG_INT32:
    case TAG_UINT32:
    case TAG_REFERENCE: return read_numbered(r, tag);
    case TAG_DOUBLE: return read_double(r);
    case TAG_LATIN1: return read_string(r, 1);
    case TAG_UTF16: return read_string(r, 2);
    case TAG_OBJECT: return read_container(r, false, depth);
    case TAG_DENSE_ARRAY: return read_container(r, true, depth);
    default: return JS_EXCEPTION;
  }
}

bool plain_read(agent* self, niso_bytes bytes, JSValueConst object_prototype, JSValueConst array_prototype, JSValue* out) {
  if (bytes.len < 3 || bytes.ptr[0] != TAG_VERSION || bytes.ptr[1] != FORMAT_VERSION) return false;
  JSValue first_objects[16];
  reader r = {self->ctx, bytes.ptr + 2, bytes.ptr + bytes.len, object_prototype, array_prototype, GROWING_IN(first_objects)};
  *out = read_value(&r, read_tag(&r), 0);
  for (size_t i = 0; i < r.objects.length / sizeof(JSValue); i++) JS_FreeValue(r.ctx, ((JSValue*)r.objects.bytes)[i]);
  growing_free(&r.objects);
  if (!JS_IsException(*out) && r.at == r.end) return true;
  JS_FreeValue(r.ctx, *out);
  if (JS_HasException(r.ctx)) drop_exception(r.ctx);
  return false;
}
