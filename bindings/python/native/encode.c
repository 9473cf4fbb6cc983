// Python objects to bytes, by way of a niso_value tree. The common types are handled here, and the
// rest by _convert.lower.
#include "scratch.h"

#define MAX_SAFE_INTEGER 9007199254740991LL

typedef struct {
  Walk walk;
  Scratch* scratch;
  uint32_t last_id;
  bool in_key;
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

static bool point_at_bytes(PyObject* bytes, niso_value* node) {
  node->as.bytes = (niso_bytes){(const uint8_t*)PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes)};
  return node->as.bytes.ptr;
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
  if (!wtf8 || !point_at_bytes(wtf8, node)) return false;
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

static bool encode_lowered(Encoder* e, PyObject* object, niso_value* node) {
  PyObject *payload, *lowered = keep(e, PyObject_CallFunctionObjArgs(imports.lower, object, NULL));
  if (!lowered) return adopt_refusal(&e->walk);
  if (!PyArg_ParseTuple(lowered, "HHO", &node->type, &node->subtype, &payload)) return false;
  if (PyBytes_Check(payload)) return point_at_bytes(payload, node);
  if (PyUnicode_Check(payload)) return point_at_text(e, payload, node);
  if (PyTuple_Check(payload)) return encode_sequence(e, payload, node);
  if (PyDict_Check(payload)) return encode_entries(e, payload, node);
  node->as.number = PyFloat_AsDouble(payload);
  return !PyErr_Occurred();
}

static void refer(Encoder* e, niso_value* first, niso_value* node) {
  if (first->type == NISO_VALUE_PORT) {
    *node = *first;
    return;
  }
  if (!first->id) first->id = ++e->last_id;
  *node = (niso_value){.type = NISO_VALUE_REFERENCE, .as.index = first->id};
}

static bool encode_object(Encoder* e, PyObject* object, niso_value* node) {
  // A tuple in a key stays apart from its other uses, since it has to arrive hashable and they do not.
  if (!e->in_key || !(PyTuple_Check(object) || PyFrozenSet_Check(object))) {
    Mark* mark = scratch_mark(e->scratch, object);
    if (!mark) return false;
    if (mark->node) return refer(e, mark->node, node), true;
    mark->node = node;
  }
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
    return point_at_bytes(object, node);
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
  if (PyUnicode_Check(object)) {
    node->type = NISO_VALUE_STRING;
    return point_at_text(e, object, node);
  } else if (PyBool_Check(object)) {
    *node = (niso_value){.type = NISO_VALUE_BOOLEAN, .as.boolean = object == Py_True};
  } else if (PyLong_Check(object)) {
    return encode_integer(e, object, node);
  } else if (object == Py_None || object == imports.undefined) {
    node->type = object == Py_None ? NISO_VALUE_NULL : NISO_VALUE_UNDEFINED;
  } else if (PyFloat_Check(object)) {
    *node = (niso_value){.type = NISO_VALUE_NUMBER, .as.number = PyFloat_AsDouble(object)};
  } else {
    return encode_object(e, object, node);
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

// The library checks what is left, such as the fields of an error, and names the place itself.
static bool serialize(const niso_value* root, niso_bytes* out) {
  int32_t status = niso_value_encode(root, out);
  return succeeded(status == NISO_TYPE_ERROR ? NISO_DATA_CLONE_ERROR : status);
}

bool encode_to_bytes(PyObject* value, PyObject* ports, niso_bytes* out) {
  Scratch scratch;
  scratch_open(&scratch);
  Encoder e = {.scratch = &scratch};
  niso_value root = {0};
  bool ok = mark_ports(&e, ports) && encode(&e, value, &root) && serialize(&root, out);
  finish_walk(&e.walk, imports.data_clone_error);
  scratch_close(&scratch);
  return ok;
}

PyObject* encode_value(PyObject* Py_UNUSED(module), PyObject* const* args, Py_ssize_t count) {
  if (count != 2 || !PyTuple_Check(args[1])) return PyErr_Format(PyExc_TypeError, "expected a value and a tuple of ports");
  niso_bytes bytes;
  if (!encode_to_bytes(args[0], args[1], &bytes)) return NULL;
  PyObject* result = PyBytes_FromStringAndSize((const char*)bytes.ptr, (Py_ssize_t)bytes.len);
  niso_bytes_free(&bytes);
  return result;
}
