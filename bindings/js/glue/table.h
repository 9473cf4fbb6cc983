// A table of structs whose first member is their key, a uintptr_t. All threads share it, and hold its lock around each use.
#pragma once
#include <pthread.h>
#include <search.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  pthread_mutex_t lock;
  void* root;
} table;

#define TABLE_EMPTY {PTHREAD_MUTEX_INITIALIZER, NULL}

static inline int table_compare(const void* left, const void* right) {
  uintptr_t a = *(const uintptr_t*)left, b = *(const uintptr_t*)right;
  return (a > b) - (a < b);
}

static inline void* table_find(table* self, uintptr_t key) {
  void** found = tfind(&key, &self->root, table_compare);
  return found ? *found : NULL;
}

// Its key must not be there yet. It returns false if memory has run out.
static inline bool table_add(table* self, void* entry) { return tsearch(entry, &self->root, table_compare) != NULL; }

static inline void table_remove(table* self, uintptr_t key) { tdelete(&key, &self->root, table_compare); }
