#include <niso.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, niso_last_error()), exit(1)))
#define OK(call) CHECK((call) == NISO_OK)
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct { niso_handle near, far; } channel;

static inline niso_dom* new_dom(void) {
  niso_dom* dom;
  OK(niso_dom_new(NULL, &dom));
  return dom;
}

static inline channel new_channel(niso_dom* dom) {
  niso_handle both;
  channel made;
  OK(niso_message_channel_new(dom, &both));
  OK(niso_message_channel_get_port1(dom, both, &made.near));
  OK(niso_message_channel_get_port2(dom, both, &made.far));
  OK(niso_release(dom, both));
  return made;
}

/* Returns so many ports whose peers are gone. */
static inline niso_handle* new_ports(niso_dom* dom, size_t count) {
  niso_handle* ports = calloc(count, sizeof *ports);
  for (size_t i = 0; i < count; i++) {
    channel made = new_channel(dom);
    ports[i] = made.near;
    OK(niso_release(dom, made.far));
  }
  return ports;
}

/* Returns null within so many arrays. */
static inline niso_value* nested_arrays(size_t depth) {
  niso_value* nodes = calloc(depth + 1, sizeof *nodes);
  for (size_t i = 0; i < depth; i++) nodes[i] = (niso_value){.type = NISO_VALUE_ARRAY, .as.items = {&nodes[i + 1], 1}};
  nodes[depth].type = NISO_VALUE_NULL;
  return nodes;
}

static inline void count_event(void* count, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  ++*(size_t*)count;
}

/* Reads a field of /proc/self/status, such as "VmRSS:". */
static inline long status_kib(const char* field) {
  FILE* file = fopen("/proc/self/status", "r");
  char line[256];
  long kib = -1;
  while (fgets(line, sizeof line, file))
    if (strncmp(line, field, strlen(field)) == 0) kib = atol(line + strlen(field));
  fclose(file);
  CHECK(kib >= 0);
  return kib;
}
