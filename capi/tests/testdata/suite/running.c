// Runs, the descriptor and wakes. A run that should return but waits meets the watchdog.
#ifndef _WIN32
#include <sys/resource.h>
#endif

#include "fixture.h"

static pair traced_pair(niso_dom* dom) {
  pair ports = new_pair(dom);
  trace_port(dom, ports.far);
  return ports;
}

CASE(events_fire_only_inside_a_run) {
  niso_dom* dom = new_dom();
  pair ports = traced_pair(dom);
  send_text(dom, ports.near, "one");
  OK(niso_message_port_close(dom, ports.near));
  CHECK_TRACE("");
  CHECK_EQ(run_ready(dom), 2);
  CHECK_TRACE("one <close>");
}

CASE(a_run_without_tasks_returns_at_its_timeout) {
  niso_dom* dom = new_dom();
  for (int32_t timeout = 0; timeout <= 1; timeout++) {
    size_t ran = UNTOUCHED;
    OK(niso_dom_run(dom, timeout, &ran));
    CHECK_EQ(ran, 0);
  }
}

CASE(a_run_with_a_task_does_not_wait_and_ran_may_be_null) {
  niso_dom* dom = new_dom();
  pair ports = traced_pair(dom);
  send_text(dom, ports.near, "one");
  OK(niso_dom_run(dom, -1, NULL));
  send_text(dom, ports.near, "two");
  OK(niso_dom_run(dom, INT32_MAX, NULL));
  CHECK_TRACE("one two");
}

CASE(a_timeout_below_minus_one_is_refused_and_runs_nothing) {
  niso_dom* dom = new_dom();
  send_text(dom, traced_pair(dom).near, "one");
  size_t ran = UNTOUCHED;
  FAILS(NISO_TYPE_ERROR, "timeout_ms is -2", niso_dom_run(dom, -2, &ran));
  FAILS(NISO_TYPE_ERROR, "timeout_ms", niso_dom_run(dom, INT32_MIN, &ran));
  CHECK_EQ(ran, UNTOUCHED);
  CHECK_TRACE("");
}

static void send_two_more(void* port, niso_dom* dom, niso_handle event) {
  (void)event;
  send_text(dom, *(niso_handle*)port, "");
  send_text(dom, *(niso_handle*)port, "");
}

CASE(a_flood_cannot_keep_a_run_from_returning) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, send_two_more, &ports.near, NULL));
  send_text(dom, ports.near, "");
  for (size_t ready = 1; ready <= 8; ready *= 2) CHECK_EQ(run_ready(dom), ready);
}

CASE(run_one_runs_at_most_one_task_and_never_waits) {
  niso_dom* dom = new_dom();
  pair ports = traced_pair(dom);
  send_text(dom, ports.near, "one");
  send_text(dom, ports.near, "two");
  for (int i = 0; i < 3; i++) {
    size_t ran = UNTOUCHED;
    OK(niso_dom_run_one(dom, &ran));
    trace("%zu", ran);
  }
  CHECK_TRACE("one 1 two 1 0");
}

CASE(wake_makes_a_waiting_run_return) {
  niso_dom* dom = new_dom();
  size_t ran = UNTOUCHED;
  pthread_t runner = start_waiting_run(dom, &ran);
  OK(niso_dom_wake(dom));
  join_thread(runner);
  CHECK_EQ(ran, 0);
}

CASE(an_early_wake_keeps_one_run_from_waiting_and_a_message_ends_the_next) {
  niso_dom *sender = new_dom(), *dom = new_dom();
  pair ports = new_pair_across(sender, dom);
  trace_port(dom, ports.far);
  size_t ran = UNTOUCHED;
  OK(niso_dom_wake(dom));
  OK(niso_dom_wake(dom));
  OK(niso_dom_run(dom, -1, &ran));
  CHECK_EQ(ran, 0);
  pthread_t runner = start_waiting_run(dom, &ran);
  send_text(sender, ports.near, "one");
  join_thread(runner);
  CHECK_EQ(ran, 1);
  CHECK_TRACE("one");
}

CASE(the_descriptor_is_readable_while_tasks_are_ready_and_only_then) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  send_text(dom, ports.near, "one");
  send_text(dom, ports.near, "two");
  OK(niso_dom_wake(dom));
  CHECK(!is_readable(dom));
  OK(niso_message_port_start(dom, ports.far));
  CHECK(is_readable(dom));
  OK(niso_dom_run_one(dom, NULL));
  CHECK(is_readable(dom));
  OK(niso_dom_run_one(dom, NULL));
  CHECK(!is_readable(dom));
}

CASE(the_descriptor_is_not_readable_once_the_tasks_have_left_with_their_port) {
  niso_dom* dom = new_dom();
  pair ports = traced_pair(dom);
  send_text(dom, ports.near, "one");
  CHECK(is_readable(dom));
  uint64_t ticket;
  OK(niso_message_port_export(dom, ports.far, &ticket));
  CHECK(!is_readable(dom));
}

static void wait_until_readable(void* fd) { CHECK(await_readable(*(int32_t*)fd, -1)); }

CASE(a_thread_may_wait_on_the_descriptor_while_another_uses_the_dom) {
  niso_dom* dom = new_dom();
  int32_t fd;
  OK(niso_dom_fd(dom, &fd));
  pthread_t waiter = start_thread(wait_until_readable, &fd);
  send_text(dom, traced_pair(dom).near, "one");
  join_thread(waiter);
}

CASE(the_descriptor_stays_the_same_closes_on_exec_and_ends_with_the_dom) {
  niso_dom* dom = new_dom();
  int32_t fd, again;
  OK(niso_dom_fd(dom, &fd));
  OK(niso_dom_fd(dom, &again));
  CHECK_EQ(again, fd);
  CHECK(!is_inherited(fd));
  mark_descriptor(fd);
  OK(niso_dom_free(dom));
  CHECK(!is_still_open(fd));
}

static const char* next_ready(niso_dom* dom) {
  void* key;
  OK(niso_dom_fd_next_ready(dom, &key));
  return key ? key : "none";
}

CASE(one_descriptor_stands_for_many_doms_and_names_the_ready_ones_in_turn) {
  niso_dom *loop = new_dom(), *a = new_dom(), *b = new_dom();
  send_text(a, traced_pair(a).near, "early");
  OK(niso_dom_fd_add(loop, a, "a"));
  OK(niso_dom_fd_add(loop, b, "b"));
  CHECK(is_readable(loop));
  CHECK_STR(next_ready(loop), "a");
  send_text(b, traced_pair(b).near, "late");
  for (int i = 0; i < 3; i++) trace("%s", next_ready(loop));
  CHECK_TRACE("b a b");
  CHECK_EQ(drain(loop), 0);
  drain(a);
  CHECK(is_readable(loop) && !is_readable(a));
  OK(niso_dom_fd_remove(loop, b));
  CHECK(!is_readable(loop) && is_readable(b));
  CHECK_STR(next_ready(loop), "none");
}

CASE(a_forced_descriptor_is_readable_with_no_task) {
  niso_dom* dom = new_dom();
  OK(niso_dom_fd_force(dom, true));
  CHECK(is_readable(dom) && drain(dom) == 0 && is_readable(dom));
  OK(niso_dom_fd_force(dom, false));
  CHECK(!is_readable(dom));
}

CASE(adding_a_dom_to_a_descriptor_refuses_bad_arguments) {
  niso_dom *dom = new_dom(), *other = new_dom();
  FAILS(NISO_TYPE_ERROR, "other is NULL", niso_dom_fd_add(dom, NULL, "key"));
  FAILS(NISO_TYPE_ERROR, "key is NULL", niso_dom_fd_add(dom, other, NULL));
  FAILS(NISO_INVALID_STATE_ERROR, "itself", niso_dom_fd_add(dom, dom, "key"));
  FAILS(NISO_TYPE_ERROR, "a frame", niso_dom_fd_add(dom, new_frame(other, ""), "key"));
  FAILS(NISO_TYPE_ERROR, "a frame", niso_dom_fd_add(new_frame(dom, ""), other, "key"));
  pthread_t runner = start_waiting_run(other, NULL);
  FAILS(NISO_BUSY_ERROR, "another thread", niso_dom_fd_add(dom, other, "key"));
  OK(niso_dom_wake(other));
  join_thread(runner);
  OK(niso_dom_free(other));
  FAILS(NISO_INVALID_STATE_ERROR, "freed", niso_dom_fd_remove(dom, other));
}

#ifndef _WIN32
CASE(running_out_of_descriptors_is_a_status) {
  niso_dom* dom = new_dom();
  struct rlimit limit;
  CHECK_EQ(getrlimit(RLIMIT_NOFILE, &limit), 0);
  CHECK_EQ(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, limit.rlim_max}), 0);
  int32_t fd = -7;
  FAILS(NISO_QUOTA_EXCEEDED_ERROR, "descriptor", niso_dom_fd(dom, &fd));
  CHECK(fd == -7);
  CHECK_EQ(setrlimit(RLIMIT_NOFILE, &limit), 0);
  CHECK(!is_readable(dom));
}
#endif

static void trace_wake(void* word) { trace("%s", (const char*)word); }

CASE(wake_callbacks_are_merged_until_a_run) {
  niso_dom* dom = new_dom_with((niso_dom_options){.userdata = "wake", .wake = trace_wake});
  pair ports = traced_pair(dom);
  for (int round = 0; round < 2; round++) {
    send_text(dom, ports.near, "one");
    send_text(dom, ports.near, "two");
    drain(dom);
    CHECK_TRACE("wake one two");
  }
}

CASE(a_run_that_leaves_tasks_behind_calls_wake_again) {
  niso_dom* dom = new_dom_with((niso_dom_options){.userdata = "wake", .wake = trace_wake});
  pair ports = traced_pair(dom);
  send_text(dom, ports.near, "one");
  send_text(dom, ports.near, "two");
  OK(niso_dom_run_one(dom, NULL));
  OK(niso_dom_run_one(dom, NULL));
  CHECK_TRACE("wake one wake two");
}

CASE(wake_is_not_called_by_or_after_freeing_the_dom) {
  niso_dom *sender = new_dom(), *dom = new_dom_with((niso_dom_options){.userdata = "wake", .wake = trace_wake});
  pair ports = new_pair_across(sender, dom);
  trace_port(dom, ports.far);
  traced_pair(dom);
  OK(niso_dom_free(dom));
  send_text(sender, ports.near, "lost");
  CHECK_TRACE("");
}
