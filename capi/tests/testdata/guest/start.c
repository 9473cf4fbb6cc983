// Starting on first use, and working within the process's limits.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "guest.h"

static void greet(void) {
  deliver_to(trace_event, NULL);
  CHECK_TRACE("message");
}

CASE(a_program_may_fork_before_its_first_use) {
  CHECK_STR(niso_version(), NISO_VERSION);
  CHECK_STR(niso_status_name(NISO_OK), "OK");
  CHECK_EQ(THREADS(), 1);
  CHECK_EQ(status_of_child(greet), 0);
  greet();
}

static void use_or_be_refused(void) {
  niso_dom* dom;
  int32_t status = niso_dom_new(NULL, &dom);
  CHECK(status == NISO_OK || status == NISO_NOT_SUPPORTED_ERROR);
}

static void start_niso(void* unused) {
  (void)unused;
  new_dom();
}

static void fork_during_the_start(void) {
  pthread_t starter = start_thread(start_niso, NULL);
  for (int i = 0; i < 5; i++) CHECK_EQ(status_of_child(use_or_be_refused), 0);
  join_thread(starter);
}

CASE(a_child_that_is_forked_during_the_start_works_or_is_refused) {
  for (int i = 0; i < 10; i++) CHECK_EQ(status_of_child(fork_during_the_start), 0);
}

CASE(threads_may_all_make_their_first_call_at_once) {
  pthread_t threads[16];
  for (size_t i = 0; i < COUNT(threads); i++) threads[i] = start_thread(start_niso, NULL);
  for (size_t i = 0; i < COUNT(threads); i++) join_thread(threads[i]);
  greet();
}

// The driver has set each of Go's variables to something that would print or abort.
CASE(the_variables_of_go_have_no_effect) {
  CHECK_STR(getenv("GOMEMLIMIT"), "a typo");
  work_hard();
}

CASE(the_limit_on_open_files_stays) {
  set_soft_limit(RLIMIT_NOFILE, 64);
  greet();
  struct rlimit limits;
  CHECK_EQ(getrlimit(RLIMIT_NOFILE, &limits), 0);
  CHECK_EQ(limits.rlim_cur, 64);
}

CASE(a_process_with_no_descriptor_to_spare_can_start_and_work) {
  set_soft_limit(RLIMIT_NOFILE, 0);
  work_hard();
  int32_t fd;
  FAILS(NISO_QUOTA_EXCEEDED_ERROR, "descriptor", niso_dom_fd(new_dom(), &fd));
}

CASE(a_host_may_close_every_descriptor_while_it_has_no_dom) {
  work_hard();
  for (int fd = 3; fd < 1024; fd++) close(fd);
  work_hard();
}

static void check_refused_and_then_starts(int resource, rlim_t limit, const char* words) {
  niso_dom* dom = NULL;
  set_soft_limit(resource, limit);
  check_status(HERE, "niso_dom_new", niso_dom_new(NULL, &dom), NISO_QUOTA_EXCEEDED_ERROR, words);
  set_soft_limit(resource, RLIM_INFINITY);
  CHECK(dom == NULL);
  CHECK_EQ(status_of_child(greet), 0);
  greet();
}

CASE(too_little_address_space_is_refused_until_there_is_more) { check_refused_and_then_starts(RLIMIT_AS, 512 << 20, "address space"); }

CASE(too_little_writable_memory_is_refused_until_there_is_more) { check_refused_and_then_starts(RLIMIT_DATA, 100 << 20, "ulimit -d"); }

// The limit on threads does not apply to root.
static void leave_root(void) {
  if (getuid() == 0) CHECK_EQ(setuid(40000 + getpid() % 20000), 0);
}

CASE(too_few_threads_are_refused_until_there_are_more) {
  leave_root();
  check_refused_and_then_starts(RLIMIT_NPROC, 3, "threads");
}

CASE(a_process_that_reaches_its_limit_on_threads_goes_on) {
  new_dom();
  leave_root();
  set_soft_limit(RLIMIT_NPROC, 1);
  work_hard();
}

static size_t message_size;

static void fill_memory(void) {
  static const uint8_t zeros[3 << 20];
  niso_dom* dom;
  int32_t status = niso_dom_new(NULL, &dom);
  if (status == NISO_QUOTA_EXCEEDED_ERROR) return;
  pair ports = new_pair(dom);
  size_t sent = 0;
  while ((status = niso_message_port_send(dom, ports.near, zeros, message_size, NULL, 0)) == NISO_OK) sent++;
  check_status(HERE, "the last send", status, NISO_QUOTA_EXCEEDED_ERROR, "limit on memory");
  CHECK(sent > 0);
  OK(niso_message_port_start(dom, ports.far));
  CHECK_EQ(drain(dom), sent);
  send_text(dom, ports.near, "there is room again");
}

static int limited;
static rlim_t limit;

static void fill_memory_under_limit(void) {
  set_soft_limit(limited, limit);
  fill_memory();
}

static void try_limits(int resource, rlim_t from_mib, rlim_t to_mib, rlim_t step_mib) {
  limited = resource;
  for (limit = from_mib << 20; limit < to_mib << 20; limit += step_mib << 20) {
    message_size = message_size == 1000 ? 3 << 20 : 1000;
    check(HERE, status_of_child(fill_memory_under_limit) == 0, "under a limit of %d MiB", (int)(limit >> 20));
  }
}

CASE(under_any_limit_on_address_space_a_call_works_or_is_refused) { try_limits(RLIMIT_AS, 1100, 2000, 37); }

CASE(under_any_limit_on_writable_memory_a_call_works_or_is_refused) { try_limits(RLIMIT_DATA, 20, 260, 13); }

static sem_t *ready, *limit_is_set;

static void be_refused(void* unused) {
  (void)unused;
  free(strdup("x"));  // so that the thread has a heap for the sentence
  open_gate(ready);
  pass_gate(limit_is_set);
  niso_dom* dom;
  check_status(HERE, "niso_dom_new", niso_dom_new(NULL, &dom), NISO_QUOTA_EXCEEDED_ERROR, "a thread's first call");
  set_soft_limit(RLIMIT_AS, RLIM_INFINITY);
  new_dom();
}

CASE(a_threads_first_call_is_refused_if_there_is_no_room_for_its_stack) {
  new_dom();
  ready = new_gate(), limit_is_set = new_gate();
  pthread_t thread = start_thread(be_refused, NULL);
  pass_gate(ready);
  set_soft_limit(RLIMIT_AS, 1 << 20);
  open_gate(limit_is_set);
  join_thread(thread);
}

static sem_t *woken, *may_return;

static void wake_slowly(void* unused) {
  (void)unused;
  open_gate(woken);
  pass_gate(may_return);
}

CASE(more_slow_callbacks_than_there_are_threads_in_reserve_hold_up_nothing) {
  enum { SLOW = 12 };
  woken = new_gate(), may_return = new_gate();
  for (int i = 0; i < SLOW; i++) {
    niso_dom* dom = new_dom_with((niso_dom_options){.wake = wake_slowly});
    int sockets[2];
    niso_handle port;
    CHECK_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets), 0);
    OK(niso_message_port_from_fd(dom, sockets[0], &port));
    OK(niso_message_port_start(dom, port));
    close(sockets[1]);  // which one of niso's threads notices
    pass_gate(woken);
  }
  work_hard();
  CHECK(THREADS() <= 1 + 8 + SLOW);
  for (int i = 0; i < SLOW; i++) open_gate(may_return);
}
