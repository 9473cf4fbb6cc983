// relay FIRST SECOND: streams numbered messages to an end that two other programs keep passing to each other. Whoever has
// the end checks each message and answers with its number. Each of the three may be linked with another release.
#include <niso.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(holds) ((holds) ? (void)0 : (fprintf(stderr, "line %d: %s: %s\n", __LINE__, #holds, niso_last_error()), exit(1)))
#define OK(call) CHECK((call) == NISO_OK)

enum { MESSAGES = 60000, WINDOW = 300, LARGEST = 700000, WATCHDOG_SECONDS = 120 };

extern char** environ;
static niso_dom* dom;
static niso_handle held, road;
static uint64_t next, turn_ends;
static bool is_over;

static size_t size_of(uint64_t number) { return number % 501 == 0 ? LARGEST : number % 7 == 0 ? 5001 : 16; }

static uint64_t number_in(niso_handle event, size_t size) {
  niso_bytes data;
  uint64_t number;
  OK(niso_message_event_get_data(dom, event, &data));
  CHECK(data.len == size && memcmp(data.ptr, data.ptr + size - 8, 8) == 0);
  return memcpy(&number, data.ptr, 8), number;
}

static void send_number(niso_handle port, uint64_t number, niso_handle carried) {
  OK(niso_message_port_send(dom, port, (const uint8_t*)&number, 8, &carried, carried != 0));
}

// ---- A holder

static void on_close(void* userdata, niso_dom* from, niso_handle event) {
  (void)userdata, (void)from, (void)event;
  is_over = true;
}

static void on_numbered(void* userdata, niso_dom* from, niso_handle event) {
  (void)userdata, (void)from;
  CHECK(number_in(event, size_of(next)) == next);
  send_number(held, next++, 0);
  if (next < turn_ends) return;
  send_number(road, next, held);
  OK(niso_release(dom, held));
}

// Turns differ in length, so that the end leaves at every stage of a ring's life.
static void take_turn(niso_handle port) {
  held = port, turn_ends = next + 1 + next * 7919 % 1500;
  OK(niso_message_port_set_onmessage(dom, held, on_numbered, NULL, NULL));
  OK(niso_message_port_set_onclose(dom, held, on_close, NULL, NULL));
}

static void on_end(void* userdata, niso_dom* from, niso_handle event) {
  (void)userdata, (void)from;
  niso_handles ports;
  next = number_in(event, 8);
  OK(niso_message_event_get_ports(dom, event, &ports));
  take_turn(ports.ptr[0]);
  niso_handles_free(&ports);
}

static void hold(bool is_first) {
  OK(niso_message_port_from_fd(dom, 100, &road));
  OK(niso_message_port_set_onmessage(dom, road, on_end, NULL, NULL));
  OK(niso_message_port_set_onclose(dom, road, on_close, NULL, NULL));
  if (is_first) OK(niso_message_port_from_fd(dom, 101, &held)), take_turn(held);
  while (!is_over) OK(niso_dom_run(dom, -1, NULL));
}

// ---- The sender

static void on_answer(void* userdata, niso_dom* from, niso_handle event) {
  (void)userdata, (void)from;
  CHECK(number_in(event, 8) == next++);
}

static bool has_ring(void) {
  FILE* maps = fopen("/proc/self/maps", "r");
  bool found = false;
  for (char line[512]; fgets(line, sizeof line, maps);) found |= strstr(line, "niso-ring") != NULL;
  return fclose(maps), found;
}

static void start_holder(char* program, char* role, int road_fd, int end_fd) {
  posix_spawn_file_actions_t actions;
  pid_t pid;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, road_fd, 100);
  if (end_fd >= 0) posix_spawn_file_actions_adddup2(&actions, end_fd, 101);
  CHECK(posix_spawn(&pid, program, &actions, NULL, (char*[]){program, role, NULL}, environ) == 0);
  close(road_fd), close(end_fd);
}

static void send_all(char* first, char* second) {
  static uint8_t message[LARGEST];
  int channel[2], between[2];
  niso_handle port;
  bool saw_ring = false;
  CHECK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, between) == 0);
  start_holder(first, "first", between[0], channel[1]);
  start_holder(second, "second", between[1], -1);
  OK(niso_message_port_from_fd(dom, channel[0], &port));
  OK(niso_message_port_set_onmessage(dom, port, on_answer, NULL, NULL));
  OK(niso_message_port_set_onclose(dom, port, on_close, NULL, NULL));
  for (uint64_t sent = 0; next < MESSAGES;) {
    for (; sent < MESSAGES && sent < next + WINDOW; sent++) {
      memcpy(message, &sent, 8);
      memcpy(message + size_of(sent) - 8, &sent, 8);
      OK(niso_message_port_send(dom, port, message, size_of(sent), NULL, 0));
    }
    saw_ring = saw_ring || has_ring();
    OK(niso_dom_run(dom, -1, NULL));
    CHECK(!is_over);
  }
  OK(niso_message_port_close(dom, port));
  for (int status; wait(&status) > 0;) CHECK(status == 0);
  printf("in order, on %s\n", saw_ring ? "rings too" : "sockets");
}

int main(int argc, char** argv) {
  alarm(WATCHDOG_SECONDS);
  OK(niso_dom_new(NULL, &dom));
  if (argc == 3) send_all(argv[1], argv[2]);
  else hold(strcmp(argv[1], "first") == 0);
  OK(niso_dom_free(dom));
}
