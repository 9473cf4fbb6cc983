// The memory of one encoding: its nodes, the objects that they point into, and which ones it has met.
#ifndef NISO_PYTHON_SCRATCH_H
#define NISO_PYTHON_SCRATCH_H

#include "native.h"

typedef struct Block Block;

typedef struct Kept {
  struct Kept* previous;
  size_t count;
  PyObject* objects[];
} Kept;

typedef struct {
  PyObject* object;
  niso_value* node;
} Mark;

typedef struct {
  char* free;
  size_t room;
  Block* blocks;
  Kept* kept;
  Mark* marks;
  size_t mark_count, mark_capacity;
  uint64_t first[256];
} Scratch;

void scratch_open(Scratch* s);
void scratch_close(Scratch* s);

// Each of these returns NULL, with an exception, if memory has run out.

// Returns zeroed memory. The size must be a multiple of 8.
void* scratch_allocate(Scratch* s, size_t size);
// Returns empty places for references, which are given up on closing.
PyObject** scratch_keep(Scratch* s, size_t count);
// Returns an object's mark, whose node is NULL the first time. It is valid until the next call.
Mark* scratch_mark(Scratch* s, PyObject* object);

#endif
