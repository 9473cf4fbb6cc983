// Cases and checks. A failed check prints its place and ends the process; a pass prints nothing.
#pragma once
#include <niso.h>

// Defines a case, which `suite NAME` runs.
#define CASE(name)                                                                            \
  static void name(void);                                                                     \
  __attribute__((constructor)) static void add_##name(void) { add_case(__FILE__, #name, name); } \
  static void name(void)

// Defines a case that is not listed: one that a checker must fail, or whose output the driver reads.
#define FAULT(name)                                                                        \
  static void name(void);                                                                  \
  __attribute__((constructor)) static void add_##name(void) { add_case(NULL, #name, name); } \
  static void name(void)

#define HERE __FILE__, __LINE__
#define CHECK(condition) check(HERE, (condition), "%s", #condition)
#define CHECK_EQ(got, want) check_equal(HERE, #got, (uint64_t)(got), (uint64_t)(want))
#define CHECK_STR(got, want) check_string(HERE, #got, (got), (want))
#define OK(call) check_status(HERE, #call, (call), NISO_OK, NULL)

// The call fails with that status, and niso_last_error has those words. An unrelated failure comes
// first, so that the sentence of an earlier call cannot pass for this one's.
#define FAILS(status, words, call) (niso_dom_wake(NULL), check_status(HERE, #call, (call), (status), (words)))

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

void add_case(const char* file, const char* name, void (*run)(void));
__attribute__((format(gnu_printf, 4, 5))) void check(const char* file, int line, bool passed, const char* format, ...);
void check_leaks(void);
void start_watchdog(unsigned seconds);
void check_equal(const char* file, int line, const char* what, uint64_t got, uint64_t want);
void check_string(const char* file, int line, const char* what, const char* got, const char* want);
void check_status(const char* file, int line, const char* what, int32_t got, int32_t want, const char* words);
