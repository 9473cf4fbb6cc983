// What the C benchmarks share. ports.c and processes.c are yardsticks, and stand alone.
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MUST(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

enum { ROUNDS = 6 };

// Every message starts with its sequence number; the receiver checks each one.
static inline void check_order(uint64_t* next, const void* message) {
  uint64_t number;
  memcpy(&number, message, sizeof number);
  MUST(number == (*next)++);
}

static inline double nanoseconds_on(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

static inline double now(void) { return nanoseconds_on(CLOCK_MONOTONIC); }

static inline double cpu_microseconds(void) { return nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID) / 1e3; }

static inline double resident_bytes(void) {
  long pages;
  FILE* statm = fopen("/proc/self/statm", "r");
  MUST(statm && fscanf(statm, "%*d %ld", &pages) == 1);
  fclose(statm);
  return (double)pages * (double)sysconf(_SC_PAGESIZE);
}

static inline int ascending(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static inline double median_after_warm_up(double rounds[ROUNDS]) {
  qsort(rounds + 1, ROUNDS - 1, sizeof *rounds, ascending);
  return rounds[ROUNDS / 2];
}

// The figures form one JSON object.
static inline void report(const char* name, double figure) {
  static const char* before = "{";
  printf("%s\"%s\":%.1f", before, name, figure);
  before = ",";
}

static inline void end_report(void) { puts("}"); }
