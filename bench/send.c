// Times sending alone, as the baseline for the other languages' bindings.
// Prints one JSON object: nanoseconds for each send of 64 bytes, the median of many rounds.
#include <niso.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MUST(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

enum { ROUNDS = 2001, SENDS = 500 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

static int ascending(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static void count(void* received, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  ++*(size_t*)received;
}

int main(void) {
  static const uint8_t message[64];
  static double rounds[ROUNDS];
  size_t received = 0;
  niso_dom* dom;
  niso_handle channel, port1, port2;
  MUST(!niso_dom_new(NULL, &dom) && !niso_message_channel_new(dom, &channel));
  MUST(!niso_message_channel_get_port1(dom, channel, &port1) && !niso_message_channel_get_port2(dom, channel, &port2));
  MUST(!niso_message_port_set_onmessage(dom, port2, count, &received, NULL));
  for (int round = 0; round < ROUNDS; round++) {
    double start = now();
    for (int i = 0; i < SENDS; i++) MUST(!niso_message_port_send(dom, port1, message, sizeof message, NULL, 0));
    rounds[round] = (now() - start) / SENDS;
    MUST(!niso_dom_run(dom, 0, NULL));
  }
  MUST(received == (size_t)ROUNDS * SENDS);
  qsort(rounds, ROUNDS, sizeof *rounds, ascending);
  printf("{\"send\":%.1f}\n", rounds[ROUNDS / 2]);
}
