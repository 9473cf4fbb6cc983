// Python objects to bytes, by way of a niso_value tree. The common types are handled here, and the
// rest by _convert.lower.
#include "scratch.h"

#define MAX_SAFE_INTEGER 9007199254740991LL

// Node.REPLACED of the Python layer: another object is sent in this one's place.
enum { REPLACED = UINT16_MAX };

typedef struct {
  Walk walk;
  Scratch* scratch;
  uint32_t last_id;
  bool in_key;
  PyObject* holds;  // a list, which is made on demand unless the caller has given one
  bool takes_any_hold;
  bool has_large_buffer;
  PyObject* fallback;
  PyObject* registered_types;  // NULL while there are none
} Encoder;

static bool encode(Encoder* e, PyObject* object, niso_value* node);

// Takes over a new reference, or NULL.
static PyObject* keep(Encoder* e, PyObject* object) {
  PyObject** place = object ? scratch_keep(e->scratch, 1) : NULL;
  if (!place) return Py_XDECREF(object), NULL;
  return *place = object;
}

// Returns places for a container's items. They are all taken before any is encoded, since that may
// run Python code, and with it another thread that changes the container.
static PyObject** add_items(Encoder* e, niso_value* node, size_t count) {
  node->as.items = (niso_values){scratch_allocate(e->scratch, count * sizeof(niso_value)), count};
  return node->as.items.ptr ? scratch_keep(e->scratch, count) : NULL;
}

// The buffer has to be kept already.
static bool point_at_bytes(Encoder* e, PyObject* buffer, niso_value* node) {
  PyObject* pinned = pin(buffer, &node->as.bytes);
  e->has_large_buffer |= node->as.bytes.len >= NISO_MIN_SEGMENT;
  if (pinned != buffer) return keep(e, pinned);
  Py_DECREF(pinned);
  return true;
}

static bool has_surrogate_pair(niso_bytes text) {
  for (size_t i = 0; i + 5 < text.len; i++) {
    const uint8_t* at = text.ptr + i;
    if (at[0] == 0xED && (at[1] & 0xF0) == 0xA0 && at[3] == 0xED && (at[4] & 0xF0) == 0xB0) return true;
  }
  return false;
}

static bool point_at_text(Encoder* e, PyObject* text, niso_value* node) {
  Py_ssize_t size;
  const char* utf8 = PyUnicode_AsUTF8AndSize(text, &size);
  if (utf8) return node->as.string = (niso_string){utf8, (size_t)size}, true;
  PyErr_Clear();
  PyObject* wtf8 = keep(e, PyUnicode_AsEncodedString(text, "utf-8", "surrogatepass"));
  if (!wtf8 || !point_at_bytes(e, wtf8, node)) return false;
  return !has_surrogate_pair(node->as.bytes) || refuse(&e->walk, "has two surrogates that JS would read as one character");
}

// A key that is not a string makes an OBJECT a MAP.
static bool encode_items(Encoder* e, PyObject** objects, niso_value* node) {
  if (!objects || !descend(&e->walk)) return false;
  niso_value* items = (niso_value*)node->as.items.ptr;
  bool has_keys = node->type == NISO_VALUE_OBJECT || node->type == NISO_VALUE_MAP;
  bool outer = e->in_key;
  for (size_t i = 0; i < node->as.items.len; i++) {
    bool is_key = has_keys && i % 2 == 0;
    e->in_key = (outer && node->type == NISO_VALUE_ARRAY) || is_key || node->type == NISO_VALUE_SET;
    if (!encode(e, objects[i], &items[i])) return add_child_step(&e->walk, node->type, i, objects[i - i % 2]);
    if (is_key && items[i].type != NISO_VALUE_STRING) node->type = NISO_VALUE_MAP;
  }
  e->in_key = outer;
  e->walk.depth--;
  return true;
}

static bool encode_sequence(Encoder* e, PyObject* sequence, niso_value* node) {
  bool is_list = PyList_Check(sequence);
  Py_ssize_t count = (is_list ? PyList_Size : PyTuple_Size)(sequence);
  PyObject** objects = add_items(e, node, (size_t)count);
  for (Py_ssize_t i = 0; objects && i < count; i++) {
    objects[i] = Py_NewRef((is_list ? PyList_GetItem : PyTuple_GetItem)(sequence, i));
  }
  return encode_items(e, objects, node);
}

static bool encode_entries(Encoder* e, PyObject* dict, niso_value* node) {
  PyObject** objects = add_items(e, node, 2 * (size_t)PyDict_Size(dict));
  Py_ssize_t position = 0;
  for (size_t i = 0; objects && i < node->as.items.len && PyDict_Next(dict, &position, &objects[i], &objects[i + 1]); i += 2) {
    Py_INCREF(objects[i]);
    Py_INCREF(objects[i + 1]);
  }
  return encode_items(e, objects, node);
}

// Gives a hold's mark the items of its host object.
static bool mark_hold(Encoder* e, Mark* mark, Py_ssize_t index) {
  niso_value* items = mark->node = scratch_allocate(e->scratch, 2 * sizeof *items);
  if (!items) return false;
  bool is_descriptor = ((Hold*)mark->object)->info.kind == NISO_ATTACHMENT_DESCRIPTOR;
  items[0] = (niso_value){.type = NISO_VALUE_STRING, .as.string = {is_descriptor ? NISO_DESCRIPTOR_NAME : NISO_SHARED_BUFFER_NAME, NISO_AUTO_LENGTH}};
  items[1] = (niso_value){.type = NISO_VALUE_NUMBER, .as.number = (double)index};
  return true;
}

// A hold is attached once, however often the value has it.
static bool encode_hold(Encoder* e, PyObject* hold, niso_value* node) {
  Mark* mark = scratch_mark(e->scratch, hold);
  if (!mark) return false;
  if (!mark->node) {
    if (!e->takes_any_hold) return refuse(&e->walk, "needs a SharedBuffer or Descriptor that is not among the attachments, of which a batch has none");
    if (!e->holds && !(e->holds = keep(e, PyList_New(0)))) return false;
    if (!mark_hold(e, mark, PyList_Size(e->holds)) || PyList_Append(e->holds, hold) < 0) return false;
  }
  node->as.items = (niso_values){mark->node, 2};
  return true;
}

// A replacement counts as a level, so that an endless chain of them is refused.
static bool encode_replacement(Encoder* e, PyObject* replacement, niso_value* node) {
  if (!descend(&e->walk) || !encode(e, replacement, node)) return false;
  e->walk.depth--;
  return true;
}

static bool encode_lowered(Encoder* e, PyObject* object, niso_value* node) {
  PyObject *payload, *lowered = keep(e, PyObject_CallFunctionObjArgs(state()->lower, object, e->fallback, NULL));
  if (!lowered) return adopt_refusal(&e->walk);
  if (!PyArg_ParseTuple(lowered, "HHO", &node->type, &node->subtype, &payload)) return false;
  if (node->type == REPLACED) return encode_replacement(e, payload, node);
  if (node->type == NISO_VALUE_PORT) return node->as.index = (uint32_t)PyLong_AsUnsignedLong(payload), !PyErr_Occurred();
  if (Py_TYPE(payload) == state()->types.hold) return encode_hold(e, payload, node);
  if (PyObject_CheckBuffer(payload)) return point_at_bytes(e, payload, node);
  if (PyBool_Check(payload)) return node->as.boolean = payload == Py_True, true;
  if (PyUnicode_Check(payload)) return point_at_text(e, payload, node);
  if (PyTuple_Check(payload)) return encode_sequence(e, payload, node);
  if (PyDict_Check(payload)) return encode_entries(e, payload, node);
  node->as.number = PyFloat_AsDouble(payload);
  return !PyErr_Occurred();
}

// A port is written again, and so is an object that stands for a primitive, such as a numpy scalar.
static bool refer(Encoder* e, niso_value* first, niso_value* node) {
  if (first->type == REPLACED) return refuse(&e->walk, "is replaced by itself");
  if (first->type == NISO_VALUE_PORT || first->type == NISO_VALUE_REFERENCE || first->type <= NISO_VALUE_STRING) return *node = *first, true;
  if (!first->id) first->id = ++e->last_id;
  *node = (niso_value){.type = NISO_VALUE_REFERENCE, .as.index = first->id};
  return true;
}

static bool is_registered(Encoder* e, PyObject* object) {
  PyObject* class;
  for (Py_ssize_t position = 0; PyDict_Next(e->registered_types, &position, &class, NULL);) {
    if (PyType_IsSubtype(Py_TYPE(object), (PyTypeObject*)class)) return true;
  }
  return false;
}

static bool encode_object(Encoder* e, PyObject* object, niso_value* node, bool registered) {
  // A tuple in a key stays apart from its other uses, since it has to arrive hashable and they do not.
  if (registered || !e->in_key || !(PyTuple_Check(object) || PyFrozenSet_Check(object))) {
    Mark* mark = scratch_mark(e->scratch, object);
    if (!mark) return false;
    if (mark->node) return refer(e, mark->node, node);
    mark->node = node;
  }
  if (registered) return encode_lowered(e, object, node);
  if (PyDict_CheckExact(object)) {
    node->type = NISO_VALUE_OBJECT;
    return encode_entries(e, object, node);
  }
  if (PyList_Check(object) || PyTuple_Check(object)) {
    node->type = NISO_VALUE_ARRAY;
    return encode_sequence(e, object, node);
  }
  if (PyBytes_Check(object)) {
    node->type = NISO_VALUE_BUFFER;
    return point_at_bytes(e, object, node);
  }
  return encode_lowered(e, object, node);
}

static bool encode_integer(Encoder* e, PyObject* object, niso_value* node) {
  int overflow = 1;
  long long integer = PyLong_CheckExact(object) ? PyLong_AsLongLongAndOverflow(object, &overflow) : 0;
  if (overflow || integer > MAX_SAFE_INTEGER || integer < -MAX_SAFE_INTEGER) return encode_lowered(e, object, node);
  *node = (niso_value){.type = NISO_VALUE_NUMBER, .as.number = (double)integer};
  return true;
}

static bool encode(Encoder* e, PyObject* object, niso_value* node) {
  if (e->registered_types && is_registered(e, object)) {
    return encode_object(e, object, node, true);
  } else if (PyUnicode_Check(object)) {
    node->type = NISO_VALUE_STRING;
    return point_at_text(e, object, node);
  } else if (PyBool_Check(object)) {
    *node = (niso_value){.type = NISO_VALUE_BOOLEAN, .as.boolean = object == Py_True};
  } else if (PyLong_Check(object)) {
    return encode_integer(e, object, node);
  } else if (object == Py_None || object == state()->undefined) {
    node->type = object == Py_None ? NISO_VALUE_NULL : NISO_VALUE_UNDEFINED;
  } else if (PyFloat_Check(object)) {
    *node = (niso_value){.type = NISO_VALUE_NUMBER, .as.number = PyFloat_AsDouble(object)};
  } else {
    return encode_object(e, object, node, false);
  }
  return true;
}

static bool mark_ports(Encoder* e, PyObject* ports) {
  for (Py_ssize_t i = 0; ports && i < PyTuple_Size(ports); i++) {
    Mark* mark = scratch_mark(e->scratch, PyTuple_GetItem(ports, i));
    if (!mark || !(mark->node = scratch_allocate(e->scratch, sizeof(niso_value)))) return false;
    *mark->node = (niso_value){.type = NISO_VALUE_PORT, .as.index = (uint32_t)i};
  }
  return true;
}

static bool mark_holds(Encoder* e) {
  for (Py_ssize_t i = 0; e->holds && i < PyList_Size(e->holds); i++) {
    Mark* mark = scratch_mark(e->scratch, PyList_GetItem(e->holds, i));
    if (!mark || (!mark->node && !mark_hold(e, mark, i))) return false;
  }
  return true;
}

// The library checks what is left, such as the fields of an error, and names the place itself.
// It fills in one of the two results, since a message in one piece is quicker to make.
static bool serialize(Encoder* e, const niso_value* root, niso_bytes* whole, niso_segments* segments) {
  int32_t status = e->has_large_buffer ? niso_value_encode_segments(root, segments) : niso_value_encode(root, whole);
  return succeeded(status == NISO_TYPE_ERROR ? NISO_DATA_CLONE_ERROR : status);
}

PyObject* with_encoded(Unencoded given, PyObject* (*use)(const Outgoing* message, void* context), void* context) {
  Scratch scratch;
  scratch_open(&scratch);
  Encoder e = {.scratch = &scratch, .holds = given.holds, .takes_any_hold = !given.holds, .fallback = given.fallback};
  if (PyDict_Size(state()->registered_types)) e.registered_types = state()->registered_types;
  niso_value root = {0};
  niso_bytes whole = {NULL, 0};
  niso_segments segments = {NULL, 0};
  bool ok = mark_ports(&e, given.ports) && mark_holds(&e) && encode(&e, given.value, &root) && serialize(&e, &root, &whole, &segments);
  finish_walk(&e.walk, state()->data_clone_error);
  PyObject* result = ok ? use(&(Outgoing){e.has_large_buffer ? segments : (niso_segments){&whole, 1}, e.holds}, context) : NULL;
  if (e.has_large_buffer) niso_segments_free(&segments);
  else niso_bytes_free(&whole);
  scratch_close(&scratch);
  return result;
}

static PyObject* join(const Outgoing* message, void* Py_UNUSED(context)) {
  niso_segments segments = message->segments;
  size_t size = 0;
  for (size_t i = 0; i < segments.len; i++) size += segments.ptr[i].len;
  PyObject* bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);
  char* next = bytes ? PyBytes_AsString(bytes) : NULL;
  for (size_t i = 0; next && i < segments.len; i++) {
    if (segments.ptr[i].len) next = (char*)memcpy(next, segments.ptr[i].ptr, segments.ptr[i].len) + segments.ptr[i].len;
  }
  return bytes;
}

PyObject* encode_value(PyObject* Py_UNUSED(module), PyObject* const* args, Py_ssize_t count) {
  if (count != 4 || !PyTuple_Check(args[1])) return PyErr_Format(PyExc_TypeError, "expected a value, a tuple of ports, holds and a fallback");
  return check_holds(args[2]) ? with_encoded((Unencoded){args[0], args[1], args[2], args[3]}, join, NULL) : NULL;
}

static PyObject* join_with_holds(const Outgoing* message, void* context) {
  PyObject* bytes = join(message, context);
  return bytes ? Py_BuildValue("NN", bytes, message->holds ? Py_NewRef(message->holds) : PyList_New(0)) : NULL;
}

PyObject* encode_with_holds(PyObject* Py_UNUSED(module), PyObject* const* args, Py_ssize_t count) {
  if (count != 3 || !PyTuple_Check(args[1])) return PyErr_Format(PyExc_TypeError, "expected a value, a tuple of ports and a fallback");
  return with_encoded((Unencoded){args[0], args[1], NULL, args[2]}, join_with_holds, NULL);
}
