// Times 64-byte broadcasts to four other processes, in a group of niso's or on ZeroMQ's PUB/SUB over ipc://.
// The publisher sends a window of messages, and goes on when each subscriber has said through a pipe that it has had them all.
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include "bench.h"

extern char** environ;
enum { SUBSCRIBERS = 4, SIZE = 64, PING = 1, END = 2, REPORTS = 3 };

static uint64_t received, window;
static int is_ready, has_ended;

// ZeroMQ drops what is sent before a subscriber has connected, so the publisher pings until all have answered.
static void hear(const void* message, size_t size) {
  if (size == SIZE) check_order(&received, message);
  if (size == SIZE ? received % window == 0 : size == PING && !is_ready++) MUST(write(REPORTS, "", 1) == 1);
  has_ended = size == END;
}

#ifdef ZEROMQ
#include <zmq.h>

static void *context, *socket;

static void join(const char* name, int publishes) {
  char address[64];
  int no_limit = 0;
  snprintf(address, sizeof address, "ipc://@%s", name);
  socket = zmq_socket(context = zmq_ctx_new(), publishes ? ZMQ_PUB : ZMQ_SUB);
  MUST(!zmq_setsockopt(socket, publishes ? ZMQ_SNDHWM : ZMQ_RCVHWM, &no_limit, sizeof no_limit));
  MUST(publishes ? !zmq_bind(socket, address) : !zmq_setsockopt(socket, ZMQ_SUBSCRIBE, "", 0) && !zmq_connect(socket, address));
}

static void publish(const void* message, size_t size) { MUST(zmq_send(socket, message, size, 0) == (int)size); }

static void end_window(void) {}

static void receive_some(void) {
  uint8_t message[SIZE];
  hear(message, (size_t)zmq_recv(socket, message, sizeof message, 0));
}

static void leave(void) {
  zmq_close(socket);
  zmq_ctx_term(context);
}
#else
#include <niso.h>

static niso_dom* dom;
static niso_handle channel;

static void on_message(void* userdata, niso_dom* from, niso_handle event) {
  niso_bytes data;
  (void)userdata;
  MUST(!niso_message_event_get_data(from, event, &data));
  hear(data.ptr, data.len);
}

static void join(const char* name, int publishes) {
  MUST(!niso_dom_new(NULL, &dom) && !niso_broadcast_channel_join_group(dom, name, NISO_AUTO_LENGTH));
  MUST(!niso_broadcast_channel_new(dom, "news", NISO_AUTO_LENGTH, &channel));
  if (!publishes) MUST(!niso_broadcast_channel_set_onmessage(dom, channel, on_message, NULL, NULL));
}

static void publish(const void* message, size_t size) { MUST(!niso_broadcast_channel_send(dom, channel, message, size)); }

// This is what an event loop does before it sleeps.
static void end_window(void) { MUST(!niso_dom_run(dom, 0, NULL)); }

static void receive_some(void) { MUST(!niso_dom_run(dom, -1, NULL)); }

static void leave(void) { MUST(!niso_dom_free(dom)); }
#endif

static uint64_t outgoing[SIZE / 8];

static int count_reports(int pipe, int timeout_ms) {
  char reports[SUBSCRIBERS];
  return poll(&(struct pollfd){pipe, POLLIN, 0}, 1, timeout_ms) > 0 ? (int)read(pipe, reports, sizeof reports) : 0;
}

static double measure(int reports, uint64_t count) {
  double rounds[ROUNDS];
  for (int ready = 0; ready < SUBSCRIBERS; ready += count_reports(reports, 10)) publish(outgoing, PING);
  for (int round = 0; round < ROUNDS; round++) {
    double start = now();
    for (uint64_t done = 0; done < count; done += window) {
      for (uint64_t i = 0; i < window; i++, outgoing[0]++) publish(outgoing, SIZE);
      end_window();
      for (int heard = 0; heard < SUBSCRIBERS;) heard += count_reports(reports, -1);
    }
    rounds[round] = (now() - start) / (double)count;
  }
  return median_after_warm_up(rounds);
}

// Each workload has processes of its own, so that nothing is left of the one before.
static void run(char* program, const char* workload, char* window_text, uint64_t count) {
  char name[48];
  int reports[2];
  pid_t child;
  posix_spawn_file_actions_t actions;
  snprintf(name, sizeof name, "yardstick-%d-%s", getpid(), window_text);
  window = strtoull(window_text, NULL, 10), outgoing[0] = 0;
  MUST(!pipe(reports));
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, reports[1], REPORTS);
  join(name, 1);
  for (int i = 0; i < SUBSCRIBERS; i++) MUST(!posix_spawn(&child, program, &actions, NULL, (char*[]){program, name, window_text, NULL}, environ));
  report(workload, measure(reports[0], count));
  publish(outgoing, END);
  leave();
  while (wait(NULL) > 0) continue;
}

int main(int argc, char** argv) {
  if (argc == 3) {
    window = strtoull(argv[2], NULL, 10);
    join(argv[1], 0);
    while (!has_ended) receive_some();
    leave();
    return 0;
  }
  run(argv[0], "stream to 4 subscribers", "50000", 200000);
  run(argv[0], "bursts of 500 to 4 subscribers", "500", 100000);
  run(argv[0], "lone message to 4 subscribers", "1", 2000);
  end_report();
}
