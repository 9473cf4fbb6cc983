// A process's peers see it end, whatever children it leaves behind.
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guest.h"

static int sockets[2], lifeline[2];

// The helper lasts until the case's own process has ended.
static void start_helper(void) {
  if (fork() != 0) return;
  close(lifeline[1]);
  _exit(read(lifeline[0], &(char){0}, 1) != 0);
}

static void start_helper_at_a_remove(void) {
  CHECK_EQ(status_of_child(start_helper), 0);
}

static void (*before_claiming)(void);

static void claim_and_crash(void) {
  close(sockets[0]);
  before_claiming();
  char number[16];
  snprintf(number, sizeof number, "%d", sockets[1]);
  niso_dom* dom = new_dom();
  niso_handle parent;
  OK(niso_message_port_from_parent(dom, TEXT(number), &parent));
  send_text(dom, parent, "up");
  OK(niso_message_port_flush(dom, -1));
}

static void check_death_is_seen(void (*first)(void)) {
  CHECK_EQ(pipe(lifeline), 0);
  CHECK_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets), 0);
  before_claiming = first;
  CHECK_EQ(status_of_child(claim_and_crash), 0);
  close(sockets[1]);
  niso_dom* dom = new_dom();
  niso_handle child;
  OK(niso_message_port_from_fd(dom, sockets[0], &child));
  trace_port(dom, child);
  for (size_t total = 0, ran; total < 2; total += ran) OK(niso_dom_run(dom, -1, &ran));
  CHECK_TRACE("up <close>");
}

CASE(a_childs_end_is_seen_although_its_helper_has_its_socket) { check_death_is_seen(start_helper); }

CASE(a_childs_end_is_seen_although_a_daemon_that_it_started_has_its_socket) { check_death_is_seen(start_helper_at_a_remove); }

static void start_daemon_unaccounted(void) {
  signal(SIGCHLD, SIG_IGN);
  if (fork() == 0) start_helper(), _exit(0);
  CHECK_EQ(wait(NULL), -1);
}

CASE(a_childs_end_is_seen_although_it_keeps_no_account_of_its_children) { check_death_is_seen(start_daemon_unaccounted); }

static atomic_bool forking = true;

// Each round opens, passes and closes sockets, on this thread and on niso's.
static void pass_ports(void* unused) {
  (void)unused;
  niso_dom* dom = new_dom();
  niso_handle server = 0, near, far = 0;
  niso_listen_options options = NISO_LISTEN_OPTIONS_DEFAULTS;
  options.max_message_size = 100;  // which keeps the two ends from doing away with their socket
  OK(niso_message_port_listen(dom, TEXT(server_path()), &options, &server));
  OK(niso_message_port_connect(dom, TEXT(server_path()), &near));
  while (!far) OK(niso_port_server_accept(dom, server, &far));
  OK(niso_message_port_start(dom, far));
  while (forking) {
    pair ports = new_pair(dom);
    send_port(dom, near, "", ports.far);
    OK(niso_release(dom, ports.far));
    OK(niso_dom_run(dom, -1, NULL));
    OK(niso_release(dom, ports.near));
  }
  OK(niso_dom_free(dom));
}

static void check_for_sockets(void) {
  struct stat status;
  for (int fd = 3; fd < 200; fd++) CHECK(fstat(fd, &status) != 0 || !S_ISSOCK(status.st_mode));
}

CASE(a_child_that_is_forked_at_any_moment_has_none_of_nisos_sockets) {
  new_dom();
  pthread_t passer = start_thread(pass_ports, NULL);
  for (int i = 0; i < 500; i++) CHECK_EQ(status_of_child(check_for_sockets), 0);
  forking = false;
  join_thread(passer);
}
