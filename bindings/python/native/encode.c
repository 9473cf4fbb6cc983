// Python objects to bytes, by way of a niso_value tree. The common types are handled here, and the
// rest by _convert.lower.
#include "native.h"

#define MAX_SAFE_INTEGER 9007199254740991LL

typedef struct Block {
  struct Block* previous;
  niso_value nodes[];
} Block;

typedef struct {
  Walk walk;
  Block* blocks;
  // Owns all that the tree points into. Containers are copied, since another thread may change them.
  PyObject* kept;
  // By an object's address: that of its node or, for a port, its index in the transfer list, inverted.
  PyObject* seen;
  uint32_t last_id;
  bool in_key;
} Encoder;

static bool encode(Encoder* e, PyObject* object, niso_value* node);

// Takes over a new reference, or NULL.
static PyObject* keep(Encoder* e, PyObject* object) {
  if (!object) return NULL;
  int failed = PyList_Append(e->kept, object);
  Py_DECREF(object);
  return failed ? NULL : object;
}

static niso_value* add_items(Encoder* e, niso_value* node, size_t count) {
  Block* block = PyMem_Calloc(1, sizeof(Block) + count * sizeof(niso_value));
  if (!block) return PyErr_NoMemory(), NULL;
  block->previous = e->blocks;
  e->blocks = block;
  node->as.items = (niso_values){block->nodes, count};
  return block->nodes;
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

static bool encode_child(Encoder* e, PyObject* child, niso_value* node, bool is_key) {
  bool outer = e->in_key;
  e->in_key |= is_key;
  bool ok = encode(e, child, node);
  e->in_key = outer;
  return ok;
}

static bool encode_items(Encoder* e, PyObject* tuple, niso_value* node) {
  if (!tuple || !descend(&e->walk)) return false;
  size_t count = (size_t)PyTuple_Size(tuple);
  niso_value* items = add_items(e, node, count);
  if (!items) return false;
  for (size_t i = 0; i < count; i++) {
    if (!encode_child(e, PyTuple_GetItem(tuple, (Py_ssize_t)i), &items[i], node->type == NISO_VALUE_SET)) {
      return add_child_step(&e->walk, node->type, i, NULL);
    }
  }
  e->walk.depth--;
  return true;
}

// A key that is not a string makes an OBJECT a MAP.
static bool encode_entries(Encoder* e, PyObject* dict, niso_value* node) {
  if (!dict || !descend(&e->walk)) return false;
  niso_value* items = add_items(e, node, 2 * (size_t)PyDict_Size(dict));
  if (!items) return false;
  PyObject *key, *value;
  Py_ssize_t position = 0;
  for (size_t i = 0; PyDict_Next(dict, &position, &key, &value); i += 2) {
    if (!encode_child(e, key, &items[i], true)) return add_child_step(&e->walk, node->type, i, key);
    if (items[i].type != NISO_VALUE_STRING) node->type = NISO_VALUE_MAP;
    if (!encode(e, value, &items[i + 1])) return add_child_step(&e->walk, node->type, i + 1, key);
  }
  e->walk.depth--;
  return true;
}

static bool encode_lowered(Encoder* e, PyObject* object, niso_value* node) {
  PyObject *payload, *lowered = keep(e, PyObject_CallFunctionObjArgs(imports.lower, object, NULL));
  if (!lowered) return adopt_refusal(&e->walk);
  if (!PyArg_ParseTuple(lowered, "HHO", &node->type, &node->subtype, &payload)) return false;
  if (PyBytes_Check(payload)) return point_at_bytes(payload, node);
  if (PyUnicode_Check(payload)) return point_at_text(e, payload, node);
  if (PyTuple_Check(payload)) return encode_items(e, payload, node);
  if (PyDict_Check(payload)) return encode_entries(e, payload, node);
  node->as.number = PyFloat_AsDouble(payload);
  return !PyErr_Occurred();
}

static bool remember(Encoder* e, PyObject* address, long long place) {
  PyObject* number = PyLong_FromLongLong(place);
  bool ok = address && number && PyDict_SetItem(e->seen, address, number) == 0;
  Py_XDECREF(number);
  return ok;
}

static void refer(Encoder* e, long long place, niso_value* node) {
  if (place < 0) {
    *node = (niso_value){.type = NISO_VALUE_PORT, .as.index = (uint32_t)~place};
    return;
  }
  niso_value* first = (niso_value*)(uintptr_t)place;
  if (!first->id) first->id = ++e->last_id;
  *node = (niso_value){.type = NISO_VALUE_REFERENCE, .as.index = first->id};
}

static bool encode_object(Encoder* e, PyObject* object, niso_value* node) {
  // A tuple in a key stays apart from its other uses, since it has to arrive hashable and they do not.
  if (!e->in_key || !(PyTuple_Check(object) || PyFrozenSet_Check(object))) {
    PyObject* address = PyLong_FromVoidPtr(object);
    PyObject* place = address ? PyDict_GetItem(e->seen, address) : NULL;
    bool ok = place || remember(e, address, (long long)(uintptr_t)node);
    Py_XDECREF(address);
    if (!ok) return false;
    if (place) return refer(e, PyLong_AsLongLong(place), node), true;
  }
  if (PyDict_CheckExact(object)) {
    node->type = NISO_VALUE_OBJECT;
    return encode_entries(e, keep(e, PyDict_Copy(object)), node);
  }
  if (PyList_Check(object) || PyTuple_Check(object)) {
    node->type = NISO_VALUE_ARRAY;
    return encode_items(e, keep(e, PySequence_Tuple(object)), node);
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

static bool remember_ports(Encoder* e, PyObject* ports) {
  for (Py_ssize_t i = 0; i < PyTuple_Size(ports); i++) {
    PyObject* address = PyLong_FromVoidPtr(PyTuple_GetItem(ports, i));
    bool ok = remember(e, address, ~(long long)i);
    Py_XDECREF(address);
    if (!ok) return false;
  }
  return true;
}

// The library checks what is left, such as the fields of an error, and names the place itself.
static bool serialize(const niso_value* root, niso_bytes* out) {
  int32_t status = niso_value_encode(root, out);
  return succeeded(status == NISO_TYPE_ERROR ? NISO_DATA_CLONE_ERROR : status);
}

PyObject* encode_value(PyObject* Py_UNUSED(module), PyObject* const* args, Py_ssize_t count) {
  if (count != 2 || !PyTuple_Check(args[1])) return PyErr_Format(PyExc_TypeError, "expected a value and a tuple of ports");
  Encoder e = {.kept = PyList_New(0), .seen = PyDict_New()};
  niso_value root = {0};
  niso_bytes bytes;
  PyObject* result = NULL;
  if (e.kept && e.seen && remember_ports(&e, args[1]) && encode(&e, args[0], &root) && serialize(&root, &bytes)) {
    result = PyBytes_FromStringAndSize((const char*)bytes.ptr, (Py_ssize_t)bytes.len);
    niso_bytes_free(&bytes);
  }
  finish_walk(&e.walk, imports.data_clone_error);
  for (Block *block = e.blocks, *previous; block; block = previous) {
    previous = block->previous;
    PyMem_Free(block);
  }
  Py_XDECREF(e.kept);
  Py_XDECREF(e.seen);
  return result;
}
