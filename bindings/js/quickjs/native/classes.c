// The ids of niso's classes. Bellard's QuickJS has one set for the process, and quickjs-ng one for each runtime.
#include <stdlib.h>

#include "glue.h"
#include "table.h"

static bool register_classes(JSRuntime* runtime, const class_ids* ids) {
  const JSClassDef* definitions[] = {&hold_class, &event_class, &agent_class};
  const JSClassID numbers[] = {ids->hold, ids->event, ids->agent};  // the last one says that all are there
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    if (!JS_IsRegisteredClass(runtime, numbers[i]) && JS_NewClass(runtime, numbers[i], definitions[i]) < 0) return false;
  return true;
}

#ifdef QUICKJS_NG

typedef struct {
  uintptr_t runtime;
  class_ids ids;
} runtime_entry;

static table runtimes = TABLE_EMPTY;

static void forget_runtime(JSRuntime* runtime, void* entry) {
  pthread_mutex_lock(&runtimes.lock);
  table_remove(&runtimes, (uintptr_t)runtime);
  pthread_mutex_unlock(&runtimes.lock);
  free(entry);
}

bool find_classes(JSRuntime* runtime, class_ids* out) {
  pthread_mutex_lock(&runtimes.lock);
  const runtime_entry* found = table_find(&runtimes, (uintptr_t)runtime);
  pthread_mutex_unlock(&runtimes.lock);
  if (found) *out = found->ids;
  return found;
}

// Many embedders keep their ids in static variables, which only their first runtime fills in. A later runtime does not know
// that those are taken. So niso's ids are never lower than they were in an earlier runtime.
static JSClassID new_class_id(JSRuntime* runtime, _Atomic JSClassID* earlier) {
  JSClassID id;
  do id = JS_NewClassID(runtime, &(JSClassID){0});
  while (id < *earlier || JS_IsRegisteredClass(runtime, id));
  return *earlier = id;
}

bool define_classes(JSRuntime* runtime, class_ids* out) {
  static _Atomic JSClassID earlier[3];
  if (find_classes(runtime, out)) return true;
  out->agent = new_class_id(runtime, &earlier[0]);
  out->hold = new_class_id(runtime, &earlier[1]);
  out->event = new_class_id(runtime, &earlier[2]);
  runtime_entry* entry = register_classes(runtime, out) ? malloc(sizeof *entry) : NULL;
  if (!entry || JS_AddRuntimeFinalizer(runtime, forget_runtime, entry) < 0) return free(entry), false;
  *entry = (runtime_entry){(uintptr_t)runtime, *out};
  pthread_mutex_lock(&runtimes.lock);
  bool is_added = table_add(&runtimes, entry);
  pthread_mutex_unlock(&runtimes.lock);
  return is_added;
}

#else

static class_ids process_ids;

static void number_classes(void) { JS_NewClassID(&process_ids.agent), JS_NewClassID(&process_ids.hold), JS_NewClassID(&process_ids.event); }

bool find_classes(JSRuntime* runtime, class_ids* out) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, number_classes);
  *out = process_ids;
  return JS_IsRegisteredClass(runtime, out->agent);
}

bool define_classes(JSRuntime* runtime, class_ids* out) { return find_classes(runtime, out) || register_classes(runtime, out); }

#endif
