// Bytes to Python objects, by way of a niso_value tree. The common types are handled here, and the
// rest by _convert.lift.
#include "native.h"

#include <math.h>

#define MAX_SAFE_INTEGER 9007199254740991.0

enum { ERROR_CAUSE = 3 };

typedef struct {
  Walk walk;
  const niso_value* root;
  Incoming message;
  PyObject** interrupt;
  bool in_key;  // arrays and sets have to be hashable here
  // These are by id, and made on demand. A BUFFER becomes `bytes` only where it is a value itself, and memory only where it is viewed.
  PyObject *objects, *buffer_nodes, *memories;
} Decoder;

static PyObject* decode(Decoder* d, const niso_value* node);

static PyObject* discard(PyObject* object) {
  Py_XDECREF(object);
  return NULL;
}

// Puts an object into one of the tables unless its id is 0, and passes it on.
static PyObject* store(PyObject** table, uint32_t id, PyObject* object) {
  if (!object || !id) return object;
  if (!*table && !(*table = PyDict_New())) return discard(object);
  PyObject* key = PyLong_FromUnsignedLong(id);
  bool ok = key && PyDict_SetItem(*table, key, object) == 0;
  Py_XDECREF(key);
  return ok ? object : discard(object);
}

// Returns a borrowed reference, or NULL.
static PyObject* look_up(PyObject* table, uint32_t id) {
  PyObject* key = table ? PyLong_FromUnsignedLong(id) : NULL;
  PyObject* object = key ? PyDict_GetItem(table, key) : NULL;
  Py_XDECREF(key);
  return object;
}

// Lets later references find an object, and passes it on.
static PyObject* named(Decoder* d, const niso_value* node, PyObject* object) { return store(&d->objects, node->id, object); }

static bool note_buffer(Decoder* d, const niso_value* node) {
  if (!node->id) return true;
  PyObject* address = store(&d->buffer_nodes, node->id, PyLong_FromVoidPtr((void*)node));
  Py_XDECREF(address);
  return address;
}

// Returns the BUFFER that a node is or refers to, or NULL.
static const niso_value* buffer_behind(Decoder* d, const niso_value* node) {
  PyObject* address = node->type == NISO_VALUE_REFERENCE ? look_up(d->buffer_nodes, node->as.index) : NULL;
  return address ? PyLong_AsVoidPtr(address) : node->type == NISO_VALUE_BUFFER ? node : NULL;
}

static PyObject* follow(Decoder* d, const niso_value* node) {
  PyObject* object = look_up(d->objects, node->as.index);
  if (object) return Py_NewRef(object);
  const niso_value* buffer = buffer_behind(d, node);
  if (buffer) return decode(d, buffer);
  return refuse(&d->walk, "refers to something that Python cannot make before its contents"), NULL;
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
  KeptName* names = state()->names;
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

static PyObject* call_lift(void* arguments) { return PyObject_CallObject(state()->lift, arguments); }

// Takes over the payload, which may be NULL after a failure. An interrupt repeats only this call, so that a long
// message is finished however often signals come.
static PyObject* lift(Decoder* d, const niso_value* node, PyObject* payload) {
  PyObject* arguments = payload ? Py_BuildValue("iiN", node->type, node->subtype, payload) : NULL;
  PyObject* object = arguments ? despite_interrupts(call_lift, arguments, d->interrupt) : NULL;
  if (arguments && !object) adopt_refusal(&d->walk);
  Py_XDECREF(arguments);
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
  if (node->as.index < (size_t)PyTuple_Size(d->message.ports)) return Py_NewRef(PyTuple_GetItem(d->message.ports, node->as.index));
  return refuse(&d->walk, "is a port that did not come with the message"), NULL;
}

// ---- Views and host objects

// Most kinds are copied into a type of Python's. The others are a niso.View, which can use the message's memory.
static PyObject* view_contents(Decoder* d, const niso_value* node) {
  bool adopts = node->subtype == NISO_VIEW_FLOAT16 || node->subtype == NISO_VIEW_UINT8_CLAMPED || node->subtype == NISO_VIEW_DATA_VIEW;
  return (adopts ? adopt_part : borrow_part)(d->message.owner, node->as.bytes);
}

static PyObject* sliced_buffer(Decoder* d, const niso_value* slice, bool writable) {
  const niso_value* buffer = buffer_behind(d, &slice->as.items.ptr[0]);
  if (!buffer || (!writable && buffer->as.bytes.len < NISO_MIN_SEGMENT)) return child(d, slice, 0, NULL);
  PyObject* memory = look_up(d->memories, buffer->id);
  if (memory) return Py_NewRef(memory);
  return note_buffer(d, buffer) ? store(&d->memories, buffer->id, adopt_part(d->message.owner, buffer->as.bytes)) : NULL;
}

// Returns the buffer, the offset and the length.
static PyObject* slice_contents(Decoder* d, const niso_value* node, bool writable) {
  const niso_value* items = node->as.items.ptr;
  PyObject* buffer = sliced_buffer(d, node, writable);
  return buffer ? Py_BuildValue("NNN", buffer, decode(d, &items[1]), decode(d, &items[2])) : NULL;
}

static PyObject* element_contents(Decoder* d, const niso_value* node) {
  if (node->type == NISO_VALUE_SLICE) return slice_contents(d, node, true);
  return Py_BuildValue("Nin", adopt_part(d->message.owner, node->as.bytes), 0, (Py_ssize_t)node->as.bytes.len);
}

// Returns the elements' kind and contents, the shape, and whether they are booleans. The core has checked how these fit together.
static PyObject* array_contents(Decoder* d, const niso_value* data) {
  const niso_value *elements = &data->as.items.ptr[0], *shape = &data->as.items.ptr[1];
  PyObject* contents = element_contents(d, elements);
  if (contents && elements->id) {  // the value also has the typed array by itself
    PyObject* alone = decode(d, elements);
    if (!alone) contents = discard(contents);
    Py_XDECREF(alone);
  }
  PyObject* extents = contents ? decode(d, shape) : NULL;
  return extents ? Py_BuildValue("iNNi", elements->subtype, contents, extents, data->as.items.len > 2) : discard(contents);
}

// Returns the name, the data, and the message's attachments and ports.
static PyObject* host_contents(Decoder* d, const niso_value* node) {
  const niso_value *name = &node->as.items.ptr[0], *data = &node->as.items.ptr[1];
  bool is_array = name->as.string.len == strlen(NISO_ND_ARRAY_NAME) && strcmp(name->as.string.ptr, NISO_ND_ARRAY_NAME) == 0;
  PyObject* contents = is_array ? array_contents(d, data) : child(d, node, 1, NULL);
  return contents ? Py_BuildValue("NNOO", text_of(name), contents, d->message.attachments, d->message.ports) : NULL;
}

// ---- Any node

static PyObject* decode(Decoder* d, const niso_value* node) {
  switch (node->type) {
    case NISO_VALUE_UNDEFINED: return Py_NewRef(state()->undefined);
    case NISO_VALUE_NULL: return Py_NewRef(Py_None);
    case NISO_VALUE_BOOLEAN: return PyBool_FromLong(node->as.boolean);
    case NISO_VALUE_NUMBER: return decode_number(node->as.number);
    case NISO_VALUE_STRING: return text_of(node);
    case NISO_VALUE_BUFFER: return note_buffer(d, node) ? named(d, node, copy_to_bytes(node->as.bytes)) : NULL;
    case NISO_VALUE_ARRAY:
      if (d->in_key) return named(d, node, as_tuple(d, node, node->as.items.len));
      return fill_list(d, node, node->as.items.len, named(d, node, PyList_New(0)));
    case NISO_VALUE_OBJECT: return fill_dict(d, node, named(d, node, PyDict_New()));
    case NISO_VALUE_MAP: return fill_dict(d, node, named(d, node, PyObject_CallNoArgs(state()->map_type)));
    case NISO_VALUE_SET: return decode_set(d, node);
    case NISO_VALUE_PORT: return decode_port(d, node);
    case NISO_VALUE_REFERENCE: return follow(d, node);
    case NISO_VALUE_ERROR:
    case NISO_VALUE_DOM_EXCEPTION: return decode_error(d, node);
    case NISO_VALUE_BIGINT: return lift(d, node, copy_to_bytes(node->as.bytes));
    case NISO_VALUE_VIEW: return lift(d, node, view_contents(d, node));
    case NISO_VALUE_DATE: return lift(d, node, PyFloat_FromDouble(node->as.number));
    case NISO_VALUE_REGEXP: return lift(d, node, text_of(node));
    case NISO_VALUE_SLICE: return lift(d, node, slice_contents(d, node, false));
    case NISO_VALUE_HOST_OBJECT: return lift(d, node, host_contents(d, node));
    default: return lift(d, node, Py_NewRef(Py_None));
  }
}

// Hashing a key can run Python code too. An interrupt there starts the value again.
static PyObject* decode_root(void* decoder) {
  Decoder d = *(Decoder*)decoder;
  PyObject* value = decode(&d, d.root);
  finish_walk(&d.walk, state()->message_error);
  Py_XDECREF(d.objects);
  Py_XDECREF(d.buffer_nodes);
  Py_XDECREF(d.memories);
  return value;
}

// A call whose argument or result Python cannot hold has to fail, and not to wait for ever. So the error gets the
// message's own properties that are strings or numbers, which include the call's id.
static void note_heading(const niso_value* root) {
  if (root->type != NISO_VALUE_OBJECT || !PyErr_ExceptionMatches(state()->message_error)) return;
  PyObject *error = catch_exception(), *heading = PyDict_New();
  for (size_t i = 0; heading && i < root->as.items.len; i += 2) {
    const niso_value* item = &root->as.items.ptr[i + 1];
    if (item->type != NISO_VALUE_STRING && item->type != NISO_VALUE_NUMBER) continue;
    PyObject* key = text_of(item - 1);
    PyObject* value = !key ? NULL : item->type == NISO_VALUE_STRING ? text_of(item) : decode_number(item->as.number);
    if (!value || PyDict_SetItem(heading, key, value) < 0) heading = discard(heading);
    Py_XDECREF(key);
    Py_XDECREF(value);
  }
  if (heading) PyObject_SetAttrString(error, "_heading", heading);
  Py_XDECREF(heading);
  raise_exception(error);
}

PyObject* decode_message(Incoming message, PyObject** interrupt) {
  niso_value* tree;
  int32_t status = niso_value_decode_in_place(message.bytes.ptr, message.bytes.len, &tree);
  if (status == NISO_DATA_CLONE_ERROR) return PyErr_Format(state()->message_error, "%s", niso_last_error());
  if (!succeeded(status)) return NULL;
  Decoder d = {.walk.depth = -1, .root = tree, .message = message, .interrupt = interrupt};  // a leaf is no level
  PyObject* value = despite_interrupts(decode_root, &d, interrupt);
  if (!value) note_heading(tree);
  niso_value_free(tree);
  return value;
}

PyObject* decode_value(PyObject* Py_UNUSED(module), PyObject* const* args, Py_ssize_t count) {
  if (count != 3 || !PyTuple_Check(args[1]) || !PyTuple_Check(args[2])) {
    return PyErr_Format(PyExc_TypeError, "expected a buffer, a tuple of ports and a tuple of attachments");
  }
  Incoming message = {.ports = args[1], .attachments = args[2]};
  if (!(message.owner = pin(args[0], &message.bytes))) return NULL;
  PyObject *interrupt = NULL, *value = decode_message(message, &interrupt);
  Py_DECREF(message.owner);
  if (interrupt) Py_CLEAR(value);
  raise_exception(interrupt);
  return value;
}
