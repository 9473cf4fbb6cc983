// A listener is the host's code, and may do what that may do anywhere.
#include <stdlib.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "guest.h"

enum { FIBERS = 3, STACK_SIZE = 1 << 17 };

static ucontext_t home, fibers[FIBERS];
static int running, finished;
static void (*work)(void);

static void yield(void) { CHECK_EQ(swapcontext(&fibers[running], &home), 0); }

static void run_fiber(void) {
  work();
  finished |= 1 << running;
}

// The fibers take turns, so their listeners end in the order in which they began, and not in the reverse.
static void run_fibers(void (*each)(void)) {
  work = each;
  for (running = 0; running < FIBERS; running++) {
    getcontext(&fibers[running]);
    fibers[running].uc_stack = (stack_t){.ss_sp = malloc(STACK_SIZE), .ss_size = STACK_SIZE};
    fibers[running].uc_link = &home;
    makecontext(&fibers[running], run_fiber, 0);
  }
  for (running = 0; finished != (1 << FIBERS) - 1; running = (running + 1) % FIBERS)
    if (!(finished & 1 << running)) CHECK_EQ(swapcontext(&home, &fibers[running]), 0);
}

static void yield_and_trace(void* unused, niso_dom* dom, niso_handle event) {
  yield();
  trace_event(unused, dom, event);
}

static void receive_two(void) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, yield_and_trace, NULL, NULL));
  OK(niso_message_port_set_onclose(dom, ports.far, yield_and_trace, NULL, NULL));
  send_text(dom, ports.near, (const char*[]){"a1", "b1", "c1"}[running]);
  send_text(dom, ports.near, (const char*[]){"a2", "b2", "c2"}[running]);
  OK(niso_message_port_close(dom, ports.near));
  CHECK_EQ(run_ready(dom), 3);
  OK(niso_dom_free(dom));
}

CASE(listeners_of_several_runs_may_yield_to_each_other) {
  run_fibers(receive_two);
  CHECK_TRACE("a1 b1 c1 a2 b2 c2 <close> <close> <close>");
}

static niso_dom* shared;

static void dispatch_own_type(void) {
  const char* type = (const char*[]){"a", "b", "c"}[running];
  niso_handle target = new_target(shared);
  OK(niso_event_target_add_event_listener(shared, target, TEXT(type), yield_and_trace, NULL, NULL, NULL));
  OK(niso_event_target_add_event_listener(shared, target, TEXT(type), yield_and_trace, &shared, NULL, NULL));
  CHECK(dispatch_new(shared, target, type));
}

CASE(listeners_of_several_dispatches_in_one_dom_may_yield_to_each_other) {
  shared = new_dom();
  run_fibers(dispatch_own_type);
  CHECK_TRACE("<a> <b> <c> <a> <b> <c>");
  OK(niso_dom_free(shared));
}

static bool yield_after_task(void* unused, niso_dom* dom) {
  (void)unused, (void)dom;
  yield();
  trace("after");
  return true;
}

static bool yield_in_deserialize(void* unused, niso_dom* dom, const niso_delivery* delivery) {
  yield_and_trace(unused, dom, delivery->event);
  return false;
}

static void yield_in_report(void* unused, niso_dom* dom, niso_handle target, niso_handle event) {
  (void)target;
  yield_and_trace(unused, dom, event);
}

static void use_hooks(void) {
  niso_dom* dom = new_dom_with((niso_dom_options){.deserialize = yield_in_deserialize, .after_task = yield_after_task, .report_error = yield_in_report});
  pair ports = new_pair(dom);
  OK(niso_message_port_start(dom, ports.far));
  send_text(dom, ports.near, "m");
  CHECK_EQ(run_ready(dom), 1);
  OK(niso_window_report_exception(dom, new_window(dom), new_error(dom, "uncaught")));
}

CASE(the_hooks_around_listeners_may_yield_too) {
  run_fibers(use_hooks);
  CHECK_TRACE("m m m after after after <error> <error> <error>");
}

static niso_dom* first_dom;
static niso_handle first_event;

static void remember_and_yield(void* unused, niso_dom* dom, niso_handle event) {
  (void)unused;
  if (running == 0) first_dom = dom, first_event = event;
  yield();
}

static void deliver_and_yield(void) { deliver_to(remember_and_yield, NULL); }

CASE(an_event_is_gone_after_its_listener_although_others_began_meanwhile) {
  run_fibers(deliver_and_yield);
  niso_bytes data;
  CHECK_EQ(niso_message_event_get_data(first_dom, first_event, &data), NISO_INVALID_STATE_ERROR);
}

static void dispatch_deeper(void* left, niso_dom* dom, niso_handle event) {
  niso_handle target;
  OK(niso_event_get_target(dom, event, &target));
  if (--*(int*)left > 0) CHECK(dispatch_new(dom, target, "deeper"));
}

CASE(dispatches_nest_as_deep_as_the_hosts_stack_allows) {
  niso_dom* dom = new_dom();
  niso_handle target = new_target(dom);
  int left = 5000;
  OK(niso_event_target_add_event_listener(dom, target, TEXT("deeper"), dispatch_deeper, &left, NULL, NULL));
  CHECK(dispatch_new(dom, target, "deeper"));
  CHECK_EQ(left, 0);
}

static void write_to_closed_pipe(void* unused, niso_dom* dom, niso_handle event) {
  (void)unused, (void)dom, (void)event;
  int ends[2];
  CHECK_EQ(pipe(ends), 0);
  close(ends[0]);
  CHECK(write(ends[1], "x", 1) < 0);
}

static void break_a_pipe(void) {
  signal(SIGPIPE, SIG_DFL);
  deliver_to(write_to_closed_pipe, NULL);
}

CASE(sigpipe_in_a_listener_ends_the_process) { CHECK_EQ(status_of_child(break_a_pipe), SIGPIPE); }

static void write_to(void* address, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  *(volatile int*)address = 1;
}

static void fault(void) { deliver_to(write_to, NULL); }

static void exit_with_seven(int number) { _exit(number == SIGSEGV ? 7 : 1); }

static void fault_with_a_reporter(void) {
  signal(SIGSEGV, exit_with_seven);
  fault();
}

CASE(a_fault_in_a_listener_ends_the_process_or_reaches_its_reporter) {
  CHECK_EQ(status_of_child(fault) & 0x7f, SIGSEGV);
  CHECK_EQ(status_of_child(fault_with_a_reporter), 7 << 8);
}

static void fork_here(void* child, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  *(pid_t*)child = fork();
}

CASE(a_child_that_returns_from_the_listener_which_forked_it_gets_a_status) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  pid_t child = -1;
  OK(niso_message_port_set_onmessage(dom, ports.far, fork_here, &child, NULL));
  send_text(dom, ports.near, "fork");
  int32_t status = niso_dom_run(dom, 0, NULL);
  if (child == 0) _exit(status);
  OK(status);
  CHECK_EQ(waitpid(child, &status, 0), child);
  CHECK_EQ(status, NISO_NOT_SUPPORTED_ERROR << 8);
}
