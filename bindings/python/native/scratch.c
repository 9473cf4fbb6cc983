// The memory of one encoding. A small value fits in the struct itself, and so allocates nothing.
#include "scratch.h"

struct Block {
  Block* previous;
  max_align_t memory[];
};

void scratch_open(Scratch* s) {
  s->free = (char*)s->first;
  s->room = sizeof s->first;
  s->blocks = NULL;
  s->kept = NULL;
  s->marks = NULL;
  s->mark_count = s->mark_capacity = 0;
}

void scratch_close(Scratch* s) {
  for (Kept* kept = s->kept; kept; kept = kept->previous) {
    for (size_t i = 0; i < kept->count; i++) Py_XDECREF(kept->objects[i]);
  }
  for (Block *block = s->blocks, *previous; block; block = previous) {
    previous = block->previous;
    PyMem_Free(block);
  }
}

void* scratch_allocate(Scratch* s, size_t size) {
  if (size > s->room) {
    size_t room = size > 8 * sizeof s->first ? size : 8 * sizeof s->first;
    Block* block = PyMem_Malloc(sizeof(Block) + room);
    if (!block) return PyErr_NoMemory();
    block->previous = s->blocks;
    s->blocks = block;
    s->free = (char*)block->memory;
    s->room = room;
  }
  void* memory = memset(s->free, 0, size);
  s->free += size;
  s->room -= size;
  return memory;
}

PyObject** scratch_keep(Scratch* s, size_t count) {
  Kept* kept = scratch_allocate(s, sizeof(Kept) + count * sizeof(PyObject*));
  if (!kept) return NULL;
  kept->previous = s->kept;
  kept->count = count;
  s->kept = kept;
  return kept->objects;
}

static Mark* probe(Mark* marks, size_t capacity, PyObject* object) {
  size_t index = (size_t)((uint64_t)(uintptr_t)object * 0x9E3779B97F4A7C15u >> 32);
  while (marks[index &= capacity - 1].object && marks[index].object != object) index++;
  return &marks[index];
}

Mark* scratch_mark(Scratch* s, PyObject* object) {
  if (2 * s->mark_count >= s->mark_capacity) {
    size_t capacity = s->mark_capacity ? 4 * s->mark_capacity : 16;
    Mark* marks = scratch_allocate(s, capacity * sizeof(Mark));
    if (!marks) return NULL;
    for (size_t i = 0; i < s->mark_capacity; i++) {
      if (s->marks[i].object) *probe(marks, capacity, s->marks[i].object) = s->marks[i];
    }
    s->marks = marks;
    s->mark_capacity = capacity;
  }
  Mark* mark = probe(s->marks, s->mark_capacity, object);
  s->mark_count += !mark->object;
  mark->object = object;
  return mark;
}
