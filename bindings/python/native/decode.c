// Bytes to Python objects, by way of a niso_value tree. The common types are handled here, and the
// rest by _convert.lift.
#include "native.h"

#include <math.h>

#define MAX_SAFE_INTEGER 9007199254740991.0

enum { ERROR_CAUSE = 3, KEPT_NAMES = 256, LONGEST_KEPT_NAME = 32 };

typedef struct {
  Walk walk;
  PyObject* ports;
  PyObject* by_id;  // made on demand
  bool in_key;      // arrays and sets have to be hashable here
} Decoder;

static PyObject* decode(Decoder* d, const niso_value* node);

static PyObject* discard(PyObject* object) {
  Py_XDECREF(object);
  return NULL;
}

// Lets later references find an object, and passes it on.
static PyObject* named(Decoder* d, const niso_value* node, PyObject* object) {
  if (!object || !node->id) return object;
  if (!d->by_id && !(d->by_id = PyDict_New())) return discard(object);
  PyObject* id = PyLong_FromUnsignedLong(node->id);
  bool ok = id && PyDict_SetItem(d->by_id, id, object) == 0;
  Py_XDECREF(id);
  return ok ? object : discard(object);
}

static PyObject* follow(Decoder* d, const niso_value* node) {
  PyObject* id = PyLong_FromUnsignedLong(node->as.index);
  PyObject* object = id && d->by_id ? PyDict_GetItem(d->by_id, id) : NULL;
  Py_XDECREF(id);
  if (!object) refuse(&d->walk, "refers to something that Python cannot make before its contents");
  return Py_XNewRef(object);
}

static PyObject* child(Decoder* d, const niso_value* node, size_t index, PyObject* key) {
  bool outer = d->in_key;
  d->in_key = (outer && node->type == NISO_VALUE_ARRAY) || node->type == NISO_VALUE_SET ||
              (node->type == NISO_VALUE_MAP && index % 2 == 0);
  PyObject* object = descend(&d->walk) ? decode(d, &node->as.items.ptr[index]) : NULL;
  d->walk.depth--;
  d->in_key = outer;
  if (!object) add_child_step(&d->walk, node->type, index, key);
  return object;
}

// The list grows as it is filled, since Python code may see it before then.
static PyObject* fill_list(Decoder* d, const niso_value* node, size_t count, PyObject* list) {
  for (size_t i = 0; list && i < count; i++) {
    PyObject* item = child(d, node, i, NULL);
    if (!item || PyList_Append(list, item) < 0) list = discard(list);
    Py_XDECREF(item);
  }
  return list;
}

static PyObject* as_tuple(Decoder* d, const niso_value* node, size_t count) {
  PyObject* list = fill_list(d, node, count, PyList_New(0));
  PyObject* tuple = list ? PyList_AsTuple(list) : NULL;
  Py_XDECREF(list);
  return tuple;
}

// JS tells apart keys that Python does not, such as 1, 1n and true, and takes any object as one.
static bool check_key(Decoder* d, const niso_value* node, size_t index, PyObject* container, PyObject* key) {
  int present = PyObject_Hash(key) == -1 ? -1 : PySequence_Contains(container, key);
  if (present == 0) return true;
  if (present < 0 && !PyErr_ExceptionMatches(PyExc_TypeError)) return false;
  refuse(&d->walk, present < 0 ? "is not hashable in Python" : "equals an earlier one in Python");
  return add_child_step(&d->walk, node->type, index, NULL);
}

static PyObject* text_of(const niso_value* node) {
  return PyUnicode_DecodeUTF8(node->as.string.ptr, (Py_ssize_t)node->as.string.len, "surrogatepass");
}

// Messages repeat their keys, and one that is remembered is neither allocated nor hashed again.
static PyObject* property_name(const niso_value* node) {
  static struct {
    PyObject* object;
    size_t len;
    char text[LONGEST_KEPT_NAME];
  } names[KEPT_NAMES];
  niso_string text = node->as.string;
  if (text.len > LONGEST_KEPT_NAME) return text_of(node);
  size_t slot = 0;
  for (size_t i = 0; i < text.len; i++) slot = 31 * slot + (uint8_t)text.ptr[i];
  slot %= KEPT_NAMES;
  if (names[slot].object && names[slot].len == text.len && memcmp(names[slot].text, text.ptr, text.len) == 0) {
    return Py_NewRef(names[slot].object);
  }
  PyObject* name = text_of(node);
  Py_XDECREF(names[slot].object);
  names[slot].object = Py_XNewRef(name);
  names[slot].len = text.len;
  memcpy(names[slot].text, text.ptr, text.len);
  return name;
}

static PyObject* fill_dict(Decoder* d, const niso_value* node, PyObject* dict) {
  for (size_t i = 0; dict && i < node->as.items.len; i += 2) {
    PyObject* key = node->type == NISO_VALUE_OBJECT ? property_name(&node->as.items.ptr[i]) : child(d, node, i, NULL);
    bool usable = key && (node->type == NISO_VALUE_OBJECT || check_key(d, node, i, dict, key));
    PyObject* value = usable ? child(d, node, i + 1, key) : NULL;
    if (!value || PyDict_SetItem(dict, key, value) < 0) dict = discard(dict);
    Py_XDECREF(key);
    Py_XDECREF(value);
  }
  return dict;
}

static PyObject* decode_set(Decoder* d, const niso_value* node) {
  PyObject* set = d->in_key ? PySet_New(NULL) : named(d, node, PySet_New(NULL));
  for (size_t i = 0; set && i < node->as.items.len; i++) {
    PyObject* member = child(d, node, i, NULL);
    if (!member || !check_key(d, node, i, set, member) || PySet_Add(set, member) < 0) set = discard(set);
    Py_XDECREF(member);
  }
  if (!set || !d->in_key) return set;
  PyObject* frozen = PyFrozenSet_New(set);
  Py_DECREF(set);
  return named(d, node, frozen);
}

// Takes over the payload, which may be NULL after a failure.
static PyObject* lift(Decoder* d, const niso_value* node, PyObject* payload) {
  PyObject* object = payload ? PyObject_CallFunction(imports.lift, "iiN", node->type, node->subtype, payload) : NULL;
  if (payload && !object) adopt_refusal(&d->walk);
  return named(d, node, object);
}

// The cause comes last, since it may lead back to the error.
static PyObject* decode_error(Decoder* d, const niso_value* node) {
  size_t count = node->as.items.len;
  PyObject* error = lift(d, node, as_tuple(d, node, count < ERROR_CAUSE ? count : ERROR_CAUSE));
  if (!error || count <= ERROR_CAUSE) return error;
  PyObject* cause = child(d, node, ERROR_CAUSE, NULL);
  if (!cause || PyObject_SetAttrString(error, "cause", cause) < 0) error = discard(error);
  Py_XDECREF(cause);
  return error;
}

static PyObject* decode_number(double number) {
  bool integral = fabs(number) <= MAX_SAFE_INTEGER && number == (double)(long long)number && (number != 0 || !signbit(number));
  return integral ? PyLong_FromLongLong((long long)number) : PyFloat_FromDouble(number);
}

static PyObject* decode_port(Decoder* d, const niso_value* node) {
  if (node->as.index < (size_t)PyTuple_Size(d->ports)) return Py_NewRef(PyTuple_GetItem(d->ports, node->as.index));
  return refuse(&d->walk, "is a port that did not come with the message"), NULL;
}

static PyObject* bytes_of(const niso_value* node) {
  return PyBytes_FromStringAndSize((const char*)node->as.bytes.ptr, (Py_ssize_t)node->as.bytes.len);
}

static PyObject* decode(Decoder* d, const niso_value* node) {
  switch (node->type) {
    case NISO_VALUE_UNDEFINED: return Py_NewRef(imports.undefined);
    case NISO_VALUE_NULL: return Py_NewRef(Py_None);
    case NISO_VALUE_BOOLEAN: return PyBool_FromLong(node->as.boolean);
    case NISO_VALUE_NUMBER: return decode_number(node->as.number);
    case NISO_VALUE_STRING: return text_of(node);
    case NISO_VALUE_BUFFER: return named(d, node, bytes_of(node));
    case NISO_VALUE_ARRAY:
      if (d->in_key) return named(d, node, as_tuple(d, node, node->as.items.len));
      return fill_list(d, node, node->as.items.len, named(d, node, PyList_New(0)));
    case NISO_VALUE_OBJECT: return fill_dict(d, node, named(d, node, PyDict_New()));
    case NISO_VALUE_MAP: return fill_dict(d, node, named(d, node, PyObject_CallNoArgs(imports.map_type)));
    case NISO_VALUE_SET: return decode_set(d, node);
    case NISO_VALUE_PORT: return decode_port(d, node);
    case NISO_VALUE_REFERENCE: return follow(d, node);
    case NISO_VALUE_ERROR:
    case NISO_VALUE_DOM_EXCEPTION: return decode_error(d, node);
    case NISO_VALUE_BIGINT:
    case NISO_VALUE_VIEW: return lift(d, node, bytes_of(node));
    case NISO_VALUE_DATE: return lift(d, node, PyFloat_FromDouble(node->as.number));
    case NISO_VALUE_REGEXP: return lift(d, node, text_of(node));
    case NISO_VALUE_SLICE: return lift(d, node, as_tuple(d, node, node->as.items.len));
    case NISO_VALUE_HOST_OBJECT: return lift(d, node, text_of(&node->as.items.ptr[0]));
    default: return lift(d, node, Py_NewRef(Py_None));
  }
}

PyObject* decode_value(PyObject* Py_UNUSED(module), PyObject* const* args, Py_ssize_t count) {
  if (count != 2 || !PyBytes_Check(args[0]) || !PyTuple_Check(args[1])) {
    return PyErr_Format(PyExc_TypeError, "expected bytes and a tuple of ports");
  }
  niso_value* tree;
  int32_t status = niso_value_decode((const uint8_t*)PyBytes_AsString(args[0]), (size_t)PyBytes_Size(args[0]), &tree);
  if (status == NISO_DATA_CLONE_ERROR) return PyErr_Format(imports.message_error, "%s", niso_last_error());
  if (!succeeded(status)) return NULL;
  Decoder d = {.walk.depth = -1, .ports = args[1]};  // a leaf is no level
  PyObject* value = decode(&d, tree);
  niso_value_free(tree);
  finish_walk(&d.walk, imports.message_error);
  Py_XDECREF(d.by_id);
  return value;
}
