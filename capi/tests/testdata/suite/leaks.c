// The end of every case: with its doms freed and its tickets discarded, nothing of niso's may be left.
// The linker sends the suite's calls through the two wrappers, so cases need not tidy up after themselves.
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "fixture.h"

typedef struct made {
  niso_dom* dom;
  uint64_t ticket;
  struct made* next;
} made;

static made* _Atomic everything;

static void note(niso_dom* dom, uint64_t ticket) {
  made* entry = malloc(sizeof *entry);
  *entry = (made){dom, ticket, NULL};
  entry->next = atomic_exchange(&everything, entry);
}

__typeof__(niso_dom_new) __real_niso_dom_new;
__typeof__(niso_message_port_export) __real_niso_message_port_export;

int32_t __wrap_niso_dom_new(const niso_dom_options* options, niso_dom** out) {
  int32_t status = __real_niso_dom_new(options, out);
  if (status == NISO_OK) note(*out, 0);
  return status;
}

int32_t __wrap_niso_message_port_export(niso_dom* dom, niso_handle self, uint64_t* out) {
  int32_t status = __real_niso_message_port_export(dom, self, out);
  if (status == NISO_OK) note(NULL, *out);
  return status;
}

// Returns what is left, or NULL. The text lasts until the next call.
static const char* find_leak(niso_dom* witness) {
  static char leak[256];
  niso_string report;
  OK(niso_dom_report(witness, &report));
  snprintf(leak, sizeof leak, "%s", strstr(report.ptr, "\"process\""));
  niso_string_free(&report);
  if (!strstr(leak, "\"doms\":1,\"ends\":0,\"tickets\":0,\"links\":0,\"servers\":0")) return leak;
  return find_system_leak();
}

void check_leaks(void) {
  niso_dom* witness;
  OK(__real_niso_dom_new(NULL, &witness));
  for (made* entry; (entry = everything); free(entry)) {
    everything = entry->next;
    if (entry->dom) niso_dom_free(entry->dom);  // both fail if the case has done it
    else niso_message_port_discard_ticket(witness, entry->ticket);
  }
  // Sockets close in the background, so only a leak that lasts is one.
  const char* leak = find_leak(witness);
  for (time_t watchdog = time(NULL) + (getenv("SUITE_EXPECTS_LEAK") ? 0 : 10); leak && time(NULL) < watchdog;) {
    usleep(1000);
    leak = find_leak(witness);
  }
  check(HERE, !leak, "the case leaks: %s", leak);
  OK(niso_dom_free(witness));
}

// ---- Faults, with which suite_test.go shows that each checker can fail

FAULT(leak_a_dom) { OK(__real_niso_dom_new(NULL, &(niso_dom*){NULL})); }

FAULT(leak_an_end) {
  niso_dom* dom = new_dom();
  OK(__real_niso_message_port_export(dom, new_pair(dom).far, &(uint64_t){0}));
}

FAULT(leak_a_descriptor) {
  int32_t fd;
  OK(niso_dom_fd(new_dom(), &fd));
  CHECK(dup(fd) >= 0);
}

FAULT(leak_a_shared_buffer) { OK(niso_shared_buffer_new(1, &(niso_attachment){0})); }

FAULT(leak_strings) {
  niso_string report;
  for (int i = 0; i < 10; i++) OK(niso_dom_report(new_dom(), &report));
}

FAULT(let_the_c_half_write_to_freed_memory) {
  niso_string* volatile string = calloc(1, sizeof *string);
  free(string);
  niso_string_free(string);
}

FAULT(let_the_go_half_write_to_freed_memory) {
  niso_handle* volatile out = malloc(sizeof *out);
  free(out);
  OK(niso_event_target_new(new_dom(), out));
}

FAULT(misalign_a_string) {
  static niso_string strings[2];
  niso_string_free((niso_string*)((char*)strings + 1));
}
