// `suite` lists the cases, as "file name", and `suite NAME` runs one.
#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "check.h"

enum { WATCHDOG_SECONDS = 120 };

static struct {
  const char *file, *name;
  void (*run)(void);
} cases[1024];
static size_t case_count;
static atomic_bool checked;

void add_case(const char* file, const char* name, void (*run)(void)) {
  if (case_count == COUNT(cases)) abort();
  cases[case_count].file = file;
  cases[case_count].name = name;
  cases[case_count++].run = run;
}

void check(const char* file, int line, bool passed, const char* format, ...) {
  checked = true;
  if (passed) return;
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "%s:%d: failed: ", file, line);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  _exit(1);
}

void check_equal(const char* file, int line, const char* what, uint64_t got, uint64_t want) {
  check(file, line, got == want, "%s is %" PRIu64 ", not %" PRIu64, what, got, want);
}

void check_string(const char* file, int line, const char* what, const char* got, const char* want) {
  check(file, line, got && strcmp(got, want) == 0, "%s is \"%s\", not \"%s\"", what, got ? got : "(NULL)", want);
}

void check_status(const char* file, int line, const char* what, int32_t got, int32_t want, const char* words) {
  const char* sentence = got == NISO_OK ? "" : niso_last_error();
  check(file, line, got == want && (!words || strstr(sentence, words)), "%s gave %s \"%s\", not %s \"%s\"", what,
        niso_status_name(got), sentence, niso_status_name(want), words ? words : "");
}

// Freeing a case's doms calls its drop functions, whose userdata may be its local variables. The gap keeps those intact.
__attribute__((noinline)) static void run_far_down_the_stack(void (*run)(void)) {
  volatile char gap[1 << 18];
  gap[0] = 0;
  run();
  (void)gap[0];
}

int main(int argc, char** argv) {
  for (size_t i = 0; i < case_count; i++) {
    if (argc == 1) {
      if (cases[i].file) printf("%s %s\n", cases[i].file, cases[i].name);
    } else if (strcmp(argv[1], cases[i].name) == 0) {
      start_watchdog(WATCHDOG_SECONDS);
      run_far_down_the_stack(cases[i].run);
      check(HERE, checked, "the case checks nothing");
      check_leaks();
      return 0;
    }
  }
  check(HERE, argc == 1, "there is no case %s", argv[argc - 1]);
  return 0;
}
