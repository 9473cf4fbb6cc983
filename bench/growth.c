// Times 64-byte messages at a given size of something that should not matter.
//   growth WORKLOAD ports|backlog|receivers|threads SIZE
// Prints one JSON object: WORKLOAD -> nanoseconds per delivery.
#include <pthread.h>

#include "pair.h"

enum { WINDOW = 500, BUSY_PORTS = 10, MAX_THREADS = 64 };

// Both ports of each channel listen, and the traffic takes turns on the same ten ports.
static double with_open_ports(size_t size) {
  enum { COUNT = 250000 };
  MUST(size >= BUSY_PORTS);
  niso_dom* dom;
  niso_handle* ports = calloc(size, sizeof *ports);
  uint64_t *sent = calloc(size, sizeof *sent), *received = calloc(size, sizeof *received);
  MUST(ports && sent && received && !niso_dom_new(NULL, &dom));
  for (size_t i = 0; i + 1 < size; i += 2) {
    open_channel(dom, &ports[i], &ports[i + 1]);
    count_messages(dom, ports[i], &received[i + 1]);
    count_messages(dom, ports[i + 1], &received[i]);
  }
  double rounds[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    double start = now();
    for (size_t done = 0; done < COUNT; done += WINDOW) {
      for (size_t i = 0; i < WINDOW; i++) send_numbered(dom, ports[i % BUSY_PORTS], &sent[i % BUSY_PORTS]);
      for (size_t i = 0; i < BUSY_PORTS; i++) run_until(dom, &received[i], sent[i]);
    }
    rounds[round] = (now() - start) / COUNT;
  }
  return median_after_warm_up(rounds);
}

static double stream(end* from, end* to, size_t backlog, size_t count) {
  double start = now();
  size_t done = 0;
  for (; done < count; done += backlog) {
    for (size_t i = 0; i < backlog; i++) send_numbered(from->dom, from->port, &from->sent);
    run_until(to->dom, &to->received, from->sent);
  }
  return (now() - start) / done;
}

// There is one round, so that a large backlog pays for the memory that it takes from the system.
static double with_backlog(size_t size) {
  end from = {0}, to = {0};
  open_ends(&from, &to);
  count_messages(to.dom, to.port, &to.received);
  stream(&from, &to, WINDOW, 100000);
  return stream(&from, &to, size, 2000000);
}

static double with_receivers(size_t size) {
  enum { DELIVERIES = 200000, BURST = 10 };
  niso_dom* dom;
  niso_handle speaker, hearer;
  uint64_t message[8] = {0}, *received = calloc(size, sizeof *received);
  MUST(received && !niso_dom_new(NULL, &dom) && !niso_broadcast_channel_new(dom, "all", NISO_AUTO_LENGTH, &speaker));
  for (size_t i = 0; i < size; i++) {
    MUST(!niso_broadcast_channel_new(dom, "all", NISO_AUTO_LENGTH, &hearer));
    MUST(!niso_broadcast_channel_set_onmessage(dom, hearer, count_message, &received[i], NULL));
  }
  double rounds[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    double start = now();
    size_t done = 0;
    for (; done < DELIVERIES; done += BURST * size) {
      for (int i = 0; i < BURST; i++, message[0]++) MUST(!niso_broadcast_channel_send(dom, speaker, (uint8_t*)message, sizeof message));
      for (size_t i = 0; i < size; i++) run_until(dom, &received[i], message[0]);
    }
    rounds[round] = (now() - start) / done;
  }
  return median_after_warm_up(rounds);
}

enum { MESSAGES_PER_THREAD = 1000000 };

static void* stream_alone(void* unused) {
  end from = {0}, to = {0};
  MUST(!niso_dom_new(NULL, &from.dom));
  to.dom = from.dom;
  open_channel(from.dom, &from.port, &to.port);
  count_messages(to.dom, to.port, &to.received);
  stream(&from, &to, WINDOW, MESSAGES_PER_THREAD);
  MUST(!niso_dom_free(from.dom));
  return unused;
}

// The figure is the time that passes over the messages of all threads, so two should halve it.
static double with_threads(size_t size) {
  MUST(size <= MAX_THREADS);
  pthread_t threads[MAX_THREADS];
  double rounds[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    double start = now();
    for (size_t i = 0; i < size; i++) MUST(!pthread_create(&threads[i], NULL, stream_alone, NULL));
    for (size_t i = 0; i < size; i++) pthread_join(threads[i], NULL);
    rounds[round] = (now() - start) / (size * MESSAGES_PER_THREAD);
  }
  return median_after_warm_up(rounds);
}

int main(int argc, char** argv) {
  static const struct { const char* name; double (*measure)(size_t); } dimensions[] = {
      {"ports", with_open_ports}, {"backlog", with_backlog}, {"receivers", with_receivers}, {"threads", with_threads}};
  for (size_t i = 0; argc == 4 && atol(argv[3]) > 0 && i < sizeof dimensions / sizeof *dimensions; i++) {
    if (strcmp(argv[2], dimensions[i].name)) continue;
    report(argv[1], dimensions[i].measure((size_t)atol(argv[3])));
    end_report();
    return 0;
  }
  fputs("usage: growth WORKLOAD ports|backlog|receivers|threads SIZE\n", stderr);
  return 2;
}
