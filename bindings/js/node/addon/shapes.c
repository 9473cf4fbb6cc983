// Tells a plain object and a simple array from all else, by a look at the engine's own layout. Most of a message is those, and asking
// the engine would take a call for each thing that one might be instead.
#include <string.h>

#include "v8.h"

// What an engine's objects show. The first is what kind of object it is, and the second names its hidden class until the next allocation.
typedef struct {
  uint16_t type;
  uintptr_t hidden_class;
} head;

// V8's public header, v8-internal.h, compiles these constants into addons.
enum { HEAP_OBJECT_TAG = 1, MAP_INSTANCE_TYPE_OFFSET = 12, JS_OBJECT_TYPE = 0x421 };

static inline head head_in_v8(napi_value object) {
  const char *tagged = *(const char* const*)object, *map;
  uint16_t type;
  memcpy(&map, tagged - HEAP_OBJECT_TAG, sizeof map);  // of a plain load, GCC's UBSan checks the tagged address
  memcpy(&type, map - HEAP_OBJECT_TAG + MAP_INSTANCE_TYPE_OFFSET, sizeof type);
  return (head){type, (uintptr_t)map};
}

// In Bun a napi_value is JavaScriptCore's own value, which for an object is its address.
typedef struct {
  uint32_t structure;
  uint8_t indexing, type;
} jsc_cell;

static inline head head_in_jsc(napi_value object) {
  const jsc_cell* cell = (const jsc_cell*)object;
  // Arrays in this storage share a structure whatever their elements are like, so each gets a class of its own.
  enum { SHAPE_MASK = 0x0e, ARRAY_STORAGE_SHAPE = 0x0a };
  return (head){cell->type, (cell->indexing & SHAPE_MASK) >= ARRAY_STORAGE_SHAPE ? (uintptr_t)cell : cell->structure};
}

static enum { UNKNOWN, V8, JSC } layout;
static uint16_t plain_type;

static inline head head_of(napi_value object) { return layout == V8 ? head_in_v8(object) : head_in_jsc(object); }

void shapes_find_layout(napi_env env) {
  const uint64_t v8_one = UINT64_C(1) << 32, jsc_one = UINT64_C(0xfffe000000000001);
  napi_value one, literal, object, array, date;
  // On Bun, what napi_create_object makes has another type than a script's objects.
  if (sizeof(void*) != 8 || napi_create_int32(env, 1, &one) || napi_create_string_utf8(env, "({})", NAPI_AUTO_LENGTH, &literal) ||
      napi_run_script(env, literal, &object) || napi_create_array(env, &array) || napi_create_date(env, 0, &date))
    return;
  // V8's constants hold where handles are indirect and pointers are not compressed, which shows in how a small integer is stored.
  if (engine_is_node() && !((uintptr_t)object & HEAP_OBJECT_TAG) && *(const uint64_t*)one == v8_one) layout = V8;
  else if ((uintptr_t)one == jsc_one) layout = JSC;
  else return;
  plain_type = head_of(object).type;
  bool is_as_expected = (layout == JSC || plain_type == JS_OBJECT_TYPE) && head_of(array).type != plain_type && head_of(date).type != plain_type;
  if (!is_as_expected) layout = UNKNOWN;
}

bool shapes_are_known(void) { return layout != UNKNOWN; }
bool shapes_are_v8s(void) { return layout == V8; }

// shapeOf(object, ...samples) is undefined for an object with no internal slots. That is the usual answer, and so spares a call.
// Otherwise it says whether the object has the hidden class of a sample.
napi_value shapes_classify(napi_env env, napi_callback_info info) {
  napi_value objects[8], answer = NULL;
  size_t count = 1;
  napi_get_cb_info(env, info, &count, objects, NULL, NULL);
  head own = head_of(objects[0]);
  if (own.type == plain_type) return NULL;
  count = count < sizeof objects / sizeof *objects ? count : sizeof objects / sizeof *objects;
  napi_get_cb_info(env, info, &count, objects, NULL, NULL);
  bool is_alike = false;
  for (size_t i = 1; i < count && i < sizeof objects / sizeof *objects && !is_alike; i++) is_alike = head_of(objects[i]).hidden_class == own.hidden_class;
  napi_get_boolean(env, is_alike, &answer);
  return answer;
}
