// What the interpreter and the crowd share.
#pragma once
#include <niso.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WATCHDOG_SECONDS = 60 };

#define FAIL(...) (fprintf(stderr, __VA_ARGS__), fprintf(stderr, " (line %d)\n", __LINE__), fflush(stdout), _exit(1))
#define CHECK(condition) ((condition) ? (void)0 : FAIL("not true: %s", #condition))
#define OK(call) ((call) == NISO_OK ? (void)0 : FAIL("%s: %s", #call, niso_last_error()))

// Every byte of a message follows from its id.
static inline uint8_t byte_of(uint32_t id, size_t at) { return (uint8_t)((id >> at % 4 * 8) + at / 4); }

static inline uint8_t* new_message(uint32_t id, size_t size) {
  uint8_t* bytes = malloc(size + 1);
  CHECK(bytes);
  for (size_t at = 0; at < size; at++) bytes[at] = byte_of(id, at);
  return bytes;
}

// Returns the id of a message, which has to be whole.
static inline uint32_t id_of(niso_bytes data) {
  CHECK(data.len >= 4);
  uint32_t id = 0;
  for (size_t at = 0; at < 4; at++) id |= (uint32_t)data.ptr[at] << at * 8;
  for (size_t at = 4; at < data.len; at++) CHECK(data.ptr[at] == byte_of(id, at));
  return id;
}

static inline void new_channel(niso_dom* dom, niso_handle* port1, niso_handle* port2) {
  niso_handle channel;
  OK(niso_message_channel_new(dom, &channel));
  OK(niso_message_channel_get_port1(dom, channel, port1));
  OK(niso_message_channel_get_port2(dom, channel, port2));
  OK(niso_release(dom, channel));
}

typedef struct { int doms, ends, tickets, links; } census;

// Leaves out the dom that it needs in order to ask.
static inline census take_census(void) {
  niso_dom* dom;
  niso_string report;
  census c;
  OK(niso_dom_new(NULL, &dom));
  OK(niso_dom_report(dom, &report));
  const char* process = strstr(report.ptr, "\"process\":");
  CHECK(process && sscanf(process, "\"process\":{\"doms\":%d,\"ends\":%d,\"tickets\":%d,\"links\":%d", &c.doms, &c.ends, &c.tickets, &c.links) == 4);
  niso_string_free(&report);
  OK(niso_dom_free(dom));
  c.doms--;
  return c;
}
