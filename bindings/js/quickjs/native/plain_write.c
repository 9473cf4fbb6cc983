// The writing half of plain.h.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "plain.h"

// An object that has been written, and the number by which the message refers to it.
typedef struct {
  void* object;  // holds a reference, since is_special may run a script that frees it
  uint32_t number;
} written;

typedef struct {
  agent* agent;
  JSContext* ctx;
  growing* out;
  JSValueConst object_prototype, is_special;
  written* table;  // open addressing, at most half full
  uint32_t capacity, count;
  written first_table[16];
} writer;

static bool write_value(writer* w, JSValueConst value, int depth);

static size_t varint_size(uint64_t value) {
  size_t size = 1;
  while (value >>= 7) size++;
  return size;
}

static bool write_varint(writer* w, uint64_t value) {
  uint8_t* at = growing_reserve(w->out, varint_size(value));
  if (!at) return false;
  for (; value > 0x7f; value >>= 7) *at++ = (uint8_t)value | 0x80;
  *at = (uint8_t)value;
  return true;
}

static bool write_tag(writer* w, uint8_t tag) {
  uint8_t* at = growing_reserve(w->out, 1);
  if (at) *at = tag;
  return at;
}

static bool write_tagged(writer* w, uint8_t tag, uint64_t value) { return write_tag(w, tag) && write_varint(w, value); }
static bool write_int32(writer* w, int32_t value) { return write_tagged(w, TAG_INT32, (uint32_t)value << 1 ^ (uint32_t)(value >> 31)); }

static bool write_number(writer* w, double value) {
  bool is_int32 = value >= INT32_MIN && value <= INT32_MAX && (int32_t)value == value && !(value == 0 && signbit(value));
  if (is_int32) return write_int32(w, (int32_t)value);
  uint8_t* at = write_tag(w, TAG_DOUBLE) ? growing_reserve(w->out, sizeof value) : NULL;
  return at && memcpy(at, &value, sizeof value);
}

static bool write_text(writer* w, niso_bytes text) {
  size_t width, size = count_units(text, &width);
  size *= width;
  // V8 pads so that two-byte units start at an even offset.
  if (width == 2 && (w->out->length + 1 + varint_size(size)) % 2 == 1 && !write_tag(w, TAG_PADDING)) return false;
  uint8_t* at = write_tagged(w, width == 1 ? TAG_LATIN1 : TAG_UTF16, size) ? growing_reserve(w->out, size) : NULL;
  if (at) encode_units(text, width, at);
  return at;
}

// Returns the array index that the text spells, or -1.
static int64_t index_in(niso_bytes text) {
  int64_t index = 0;
  if (text.len == 0 || text.len > 10 || (text.ptr[0] == '0' && text.len > 1)) return -1;
  for (size_t i = 0; i < text.len; i++) {
    if (text.ptr[i] < '0' || text.ptr[i] > '9') return -1;
    index = 10 * index + text.ptr[i] - '0';
  }
  return index < UINT32_MAX ? index : -1;
}

// A key that is an array index is written as a number, as V8 does.
static bool write_string(writer* w, JSValueConst string, bool is_key) {
  niso_bytes text;
  text.ptr = (const uint8_t*)JS_ToCStringLen2(w->ctx, &text.len, string, true);
  if (!text.ptr) return false;
  int64_t index = is_key ? index_in(text) : -1;
  bool is_written = index >= 0 ? write_number(w, (double)index) : write_text(w, text);
  JS_FreeCString(w->ctx, (const char*)text.ptr);
  return is_written;
}

static written* place_of(const writer* w, const void* object) {
  uint32_t at = (uint32_t)((uint64_t)(uintptr_t)object * 0x9e3779b97f4a7c15u >> 32);
  for (;; at++) {
    written* place = &w->table[at & (w->capacity - 1)];
    if (!place->object || place->object == object) return place;
  }
}

static bool grow_table(writer* w) {
  written *old = w->table, *larger = w->capacity < 1u << 28 ? calloc(4 * (size_t)w->capacity, sizeof *larger) : NULL;
  if (!larger) return false;
  uint32_t old_capacity = w->capacity;
  w->table = larger, w->capacity *= 4;
  for (uint32_t i = 0; i < old_capacity; i++)
    if (old[i].object) *place_of(w, old[i].object) = old[i];
  if (old != w->first_table) free(old);
  return true;
}

// It gives up at a getter, which the JS then calls.
static bool write_property(writer* w, JSValueConst object, JSAtom key, int depth) {
  JSPropertyDescriptor property;
  if (JS_GetOwnProperty(w->ctx, &property, object, key) <= 0) return false;
  bool is_written = !(property.flags & JS_PROP_GETSET) && write_value(w, property.value, depth);
  JS_FreeValue(w->ctx, property.value);
  JS_FreeValue(w->ctx, property.getter);
  JS_FreeValue(w->ctx, property.setter);
  return is_written;
}

static bool write_properties(writer* w, JSValueConst object, const JSPropertyEnum* keys, uint32_t count, int depth) {
  if (!write_tag(w, TAG_OBJECT)) return false;
  for (uint32_t i = 0; i < count; i++) {
    JSValue key = JS_AtomToValue(w->ctx, keys[i].atom);
    bool is_written = JS_IsString(key) && write_string(w, key, true) && write_property(w, object, keys[i].atom, depth);
    JS_FreeValue(w->ctx, key);
    if (!is_written) return false;
  }
  return write_tagged(w, TAG_OBJECT_END, count);
}

// Indices are listed first and in order. So the array is dense, with no other property, if its last key is its last index.
static bool write_elements(writer* w, JSValueConst array, const JSPropertyEnum* keys, uint32_t count, int depth) {
  uint32_t length;
  JSAtom last = count > 0 ? JS_NewAtomUInt32(w->ctx, count - 1) : JS_ATOM_NULL;
  bool is_dense = (count == 0 || keys[count - 1].atom == last) && JS_ToUint32(w->ctx, &length, JS_GetPropertyStr(w->ctx, array, "length")) == 0 && length == count;
  JS_FreeAtom(w->ctx, last);
  if (!is_dense || !write_tagged(w, TAG_DENSE_ARRAY, count)) return false;
  for (uint32_t i = 0; i < count; i++)
    if (!write_property(w, array, keys[i].atom, depth)) return false;
  return write_tagged(w, TAG_DENSE_ARRAY_END, 0) && write_varint(w, count);
}

static bool is_ordinary(writer* w, JSValueConst object) {
  if (JS_GetClassID(object) != w->agent->object_class) return false;
  JSValue prototype = JS_GetPrototype(w->ctx, object);
  bool is_plain = JS_IsObject(prototype) && JS_VALUE_GET_PTR(prototype) == JS_VALUE_GET_PTR(w->object_prototype);
  JS_FreeValue(w->ctx, prototype);
  if (!is_plain || JS_IsUndefined(w->is_special)) return is_plain;
  JSValue verdict = JS_Call(w->ctx, w->is_special, JS_UNDEFINED, 1, &object);
  return JS_IsBool(verdict) && !JS_VALUE_GET_BOOL(verdict);
}

static bool write_object(writer* w, JSValueConst object, int depth) {
  const written* known = place_of(w, JS_VALUE_GET_PTR(object));
  if (known->object) return write_tagged(w, TAG_REFERENCE, known->number);
  bool is_array = JS_GetClassID(object) == w->agent->array_class;
  if (depth == PLAIN_MAX_DEPTH || (!is_array && !is_ordinary(w, object))) return false;
  if (2 * (w->count + 1) > w->capacity && !grow_table(w)) return false;
  *place_of(w, JS_VALUE_GET_PTR(object)) = (written){JS_VALUE_GET_PTR(JS_DupValue(w->ctx, object)), w->count++};

  // Private names are listed too. One of those marks each of the binding's own objects, whatever its prototype has become.
  JSPropertyEnum* keys;
  uint32_t count;
  if (JS_GetOwnPropertyNames(w->ctx, &keys, &count, object, JS_GPN_STRING_MASK | JS_GPN_PRIVATE_MASK | JS_GPN_ENUM_ONLY) < 0) return false;
  bool is_written = (is_array ? write_elements : write_properties)(w, object, keys, count, depth + 1);
  JS_FreePropertyEnum(w->ctx, keys, count);
  return is_written;
}

static bool write_value(writer* w, JSValueConst value, int depth) {
  switch (JS_VALUE_GET_NORM_TAG(value)) {
    case JS_TAG_INT: return write_int32(w, JS_VALUE_GET_INT(value));
    case JS_TAG_FLOAT64: return write_number(w, JS_VALUE_GET_FLOAT64(value));
    case JS_TAG_BOOL: return write_tag(w, JS_VALUE_GET_BOOL(value) ? TAG_TRUE : TAG_FALSE);
    case JS_TAG_NULL: return write_tag(w, TAG_NULL);
    case JS_TAG_UNDEFINED: return write_tag(w, TAG_UNDEFINED);
    case JS_TAG_OBJECT: return write_object(w, value, depth);
    default: return JS_IsString(value) && write_string(w, value, false);
  }
}

bool plain_write(agent* self, JSValueConst value, JSValueConst object_prototype, JSValueConst is_special, growing* out) {
  writer w = {.agent = self, .ctx = self->ctx, .out = out, .object_prototype = object_prototype, .is_special = is_special};
  w.table = w.first_table, w.capacity = sizeof w.first_table / sizeof *w.first_table;
  bool is_written = write_tagged(&w, TAG_VERSION, FORMAT_VERSION) && write_value(&w, value, 0);
  for (uint32_t i = 0; w.count > 0 && i < w.capacity; i++)
    if (w.table[i].object) JS_FreeValue(w.ctx, JS_MKPTR(JS_TAG_OBJECT, w.table[i].object));
  if (w.table != w.first_table) free(w.table);
  if (!is_written && JS_HasException(w.ctx)) drop_exception(w.ctx);
  return is_written;
}
