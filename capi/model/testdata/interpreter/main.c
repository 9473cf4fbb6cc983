// Reads commands, and prints the transcript.
#include <stdarg.h>

#include "interpreter.h"

thing things[MAX_IDS];
thing current;
id_list dropped, drained;
int in_hooks;

// ---- Output

static int ascending(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }

void note(id_list* list, const thing* it) {
  CHECK(list->count < MAX_IDS);
  list->ids[list->count++] = (int)(it - things);
}

static void print_sorted(const char* title, id_list* list) {
  if (!list->count || in_hooks) return;
  qsort(list->ids, list->count, sizeof *list->ids, ascending);
  printf("%s", title);
  for (size_t i = 0; i < list->count; i++) printf(" %d", list->ids[i]);
  printf("\n");
  list->count = 0;
}

void see(const char* format, ...) {
  print_sorted("drained", &drained);
  print_sorted("dropped", &dropped);
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
}

// It checks every byte, and says whether they are at the address at which they were handed over.
const char* describe(niso_bytes data) {
  static char line[48];
  if (!data.len) return "empty";
  uint32_t id = id_of(data);
  CHECK(id < MAX_IDS);
  snprintf(line, sizeof line, "%u:%zu%s", id, data.len, things[id].bytes.ptr == data.ptr ? " in place" : "");
  return line;
}

void see_error(int32_t status) {
  if (status != NISO_OK) see("%s\n", niso_status_name(status));
}

// ---- Arguments

const char* word(void) {
  const char* next = strtok(NULL, " \n");
  CHECK(next);
  return next;
}

const char* text(void) { return word() + 1; }
size_t number(void) { return strtoul(word(), NULL, 10); }

thing* named(void) {
  size_t id = number();
  CHECK(id < MAX_IDS - MAX_LIST);
  return &things[id];
}

size_t port_list(niso_handle* ports) {
  size_t count = number();
  for (size_t i = 0; i < count; i++) ports[i] = named()->handle;
  return count;
}

void name_ports(thing* first, niso_dom* dom, niso_handles* ports) {
  for (size_t i = 0; i < ports->len; i++) first[i] = (thing){.dom = dom, .handle = ports->ptr[i]};
  niso_handles_free(ports);
}

// ---- Playing

static const command* find_command(const char* name) {
  const command* lists[] = {message_commands, event_commands, target_commands, dom_commands};
  for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
    for (const command* c = lists[i]; c->name; c++)
      if (!strcmp(c->name, name)) return c;
  FAIL("there is no command %s", name);
}

static bool play(void) {
  for (char line[256]; fgets(line, sizeof line, stdin);) {
    see("> %s", line);
    const char* name = strtok(line, " \n");
    if (!strcmp(name, "return")) return number();
    find_command(name)->run(named());
  }
  return true;
}

bool play_with(thing event) {
  thing outer = current;
  current = event;
  bool verdict = play();
  current = outer;
  return verdict;
}

int main(void) {
  alarm(WATCHDOG_SECONDS);
  play();
  return 0;
}
