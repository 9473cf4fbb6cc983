// What only C shows of ports across processes: fork, signals and the host's own descriptors.
// core/processtest has the rest.
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fixture.h"

// Returns a port, and the other side of its socket.
static niso_handle new_socket_port(niso_dom* dom, int* other_side) {
  int sockets[2];
  niso_handle port;
  CHECK_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets), 0);
  OK(niso_message_port_from_fd(dom, sockets[0], &port));
  *other_side = sockets[1];
  return port;
}

static int count_sockets(void) {
  int count = 0;
  struct stat status;
  for (int fd = 0; fd < 256; fd++) count += fstat(fd, &status) == 0 && S_ISSOCK(status.st_mode);
  return count;
}

static void run_until_traced(niso_dom* dom, const char* want) {
  const char* got = "";
  while (!got[0]) {
    OK(niso_dom_run_one(dom, NULL));
    if (!(got = take_trace())[0]) {
      struct pollfd ready = {.events = POLLIN};
      OK(niso_dom_fd(dom, &ready.fd));
      poll(&ready, 1, -1);
    }
  }
  CHECK_STR(got, want);
}

CASE(a_forked_child_has_the_hosts_sockets_and_none_of_nisos) {
  niso_dom* dom = new_dom();
  int before = count_sockets(), other_side, given_up;
  niso_handle port = new_socket_port(dom, &other_side), client, twin;
  new_server(dom);
  OK(niso_message_port_connect(dom, TEXT(server_path()), &client));
  OK(niso_message_port_to_fd(dom, new_pair(dom).far, &given_up));
  CHECK(count_sockets() >= before + 5);
  pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    CHECK(fcntl(other_side, F_GETFD) >= 0 && fcntl(given_up, F_GETFD) >= 0);
    CHECK_EQ(count_sockets(), before + 2);
    _exit(0);
  }
  await_success(child);

  OK(niso_message_port_from_fd(dom, other_side, &twin));
  trace_port(dom, twin);
  send_text(dom, port, "unharmed");
  run_until_traced(dom, "unharmed");
  close(given_up);
}

CASE(a_second_fork_leaves_reused_descriptor_numbers_alone) {
  int other_side;
  new_socket_port(new_dom(), &other_side);
  pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    for (int i = 0; i < 16; i++) CHECK(dup(other_side) >= 0);
    int before = count_sockets();
    pid_t grandchild = fork();
    CHECK(grandchild >= 0);
    if (grandchild == 0) CHECK_EQ(count_sockets(), before);
    else await_success(grandchild);
    _exit(0);
  }
  await_success(child);
  close(other_side);
}

static volatile sig_atomic_t broken_pipes;

static void count_broken_pipe(int number) { broken_pipes += number == SIGPIPE; }

CASE(writing_to_a_deaf_socket_raises_no_sigpipe) {
  CHECK_EQ(sigaction(SIGPIPE, &(struct sigaction){.sa_handler = count_broken_pipe}, NULL), 0);
  niso_dom* dom = new_dom();
  int other_side;
  niso_handle port = new_socket_port(dom, &other_side);
  trace_port(dom, port);
  CHECK_EQ(shutdown(other_side, SHUT_RD), 0);  // unlike a close, only a write can find this out
  send_text(dom, port, "unheard");
  OK(niso_message_port_flush(dom, -1));
  close(other_side);
  run_until_traced(dom, "<close>");
  CHECK_EQ(broken_pipes, 0);
}

CASE(flush_timeout_ms_bounds_flush_and_free) {
  static uint8_t large[1 << 22];
  niso_dom* dom = new_dom_with((niso_dom_options){.no_spin = true, .flush_timeout_ms = 7});
  int other_side;
  OK(niso_message_port_send(dom, new_socket_port(dom, &other_side), large, sizeof large, NULL, 0));
  FAILS(NISO_TIMEOUT_ERROR, "after 7 ms", niso_message_port_flush(dom, -1));
  FAILS(NISO_TIMEOUT_ERROR, "after 0 ms", niso_message_port_flush(dom, 0));
  OK(niso_dom_free(dom));
  close(other_side);
}

CASE(a_dom_can_be_polled_and_freed_without_waiting_for_its_peer) {
  static uint8_t large[1 << 22];
  niso_dom* dom = new_dom_with((niso_dom_options){.flush_timeout_ms = INT32_MAX});
  int other_side;
  bool flushed = false;
  OK(niso_dom_poll_flush(dom, &flushed));
  CHECK(flushed);
  OK(niso_message_port_send(dom, new_socket_port(dom, &other_side), large, sizeof large, NULL, 0));
  OK(niso_dom_poll_flush(dom, &flushed));
  CHECK(!flushed);
  OK(niso_dom_free_without_flush(dom));
  FAILS(NISO_TIMEOUT_ERROR, "after 0 ms", niso_flush_all(0));
  close(other_side);
}

CASE(a_refused_descriptor_stays_the_hosts) {
  int ends[2];
  niso_handle port = UNTOUCHED;
  CHECK_EQ(pipe(ends), 0);
  FAILS(NISO_TYPE_ERROR, "not a socket", niso_message_port_from_fd(new_dom(), ends[0], &port));
  CHECK_EQ(port, UNTOUCHED);
  CHECK_EQ(fcntl(ends[0], F_GETFD), 0);
}

CASE(failure_says_why_a_channel_broke) {
  niso_dom* dom = new_dom();
  int other_side;
  niso_string failure;
  niso_handle port = new_socket_port(dom, &other_side);
  trace_port(dom, port);
  OK(niso_message_port_get_failure(dom, port, &failure));
  CHECK_EQ(failure.len, 0);
  niso_string_free(&failure);
  CHECK_EQ(write(other_side, "not a greeting", 14), 14);
  run_until_traced(dom, "<close>");
  OK(niso_message_port_get_failure(dom, port, &failure));
  churn();
  CHECK(has_text((niso_bytes){(const uint8_t*)failure.ptr, failure.len}, "the other process sent something that is not niso's protocol"));
  niso_string_free(&failure);
  close(other_side);
}
