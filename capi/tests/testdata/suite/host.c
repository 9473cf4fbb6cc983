// The host's threads come and go, and its process ends, whatever niso is doing.
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#ifndef _WIN32
#include <sys/mman.h>
#endif

#include "fixture.h"

typedef struct {
  niso_dom* dom;
  niso_handle port;
} sender;

static void send_and_fail(void* pointer) {
  sender* self = pointer;
  for (int i = 0; i < 10; i++) send_text(self->dom, self->port, "burst");
  FAILS(NISO_TYPE_ERROR, NULL, niso_release(self->dom, 0));  // which leaves the thread a last error to free
}

static void count_message(void* count, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  ++*(int*)count;
}

CASE(threads_that_exit_in_the_middle_of_a_burst_lose_nothing) {
  niso_dom *near = new_dom(), *far = new_dom();
  pair ports = new_pair_across(near, far);
  int count = 0;
  OK(niso_message_port_set_onmessage(far, ports.far, count_message, &count, NULL));
  for (int i = 0; i < 200; i++) on_another_thread(send_and_fail, &(sender){near, ports.near});
  drain(far);
  CHECK_EQ(count, 2000);
}

static void say_goodbye(void* pointer) {
  sender* self = pointer;
  send_text(self->dom, self->port, "goodbye");
  OK(niso_dom_free(self->dom));
}

static void send_now_and_at_exit(void* pointer) {
  sender* self = pointer;
  send_text(self->dom, self->port, "hello");
  pthread_key_t key;  // made after Go's, so its destructor runs once Go has let go of the thread
  CHECK_EQ(pthread_key_create(&key, say_goodbye), 0);
  CHECK_EQ(pthread_setspecific(key, self), 0);
}

CASE(a_thread_local_destructor_may_call_niso) {
  niso_dom *near = new_dom(), *far = new_dom();
  pair ports = new_pair_across(near, far);
  trace_port(far, ports.far);
  on_another_thread(send_now_and_at_exit, &(sender){near, ports.near});
  drain(far);
  CHECK_TRACE("hello goodbye <close>");
}

#ifndef _WIN32
// As a Rust thread does before its thread-local destructors run.
static void call_after_losing_the_signal_stack(void* unused) {
  (void)unused;
  stack_t earlier, own = {.ss_size = 1 << 16};
  own.ss_sp = mmap(NULL, own.ss_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK_EQ(sigaltstack(&own, &earlier), 0);
  niso_dom* dom = new_dom();
  CHECK_EQ(sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL), 0);
  CHECK_EQ(munmap(own.ss_sp, own.ss_size), 0);
  static const uint8_t filler[1 << 20];
  for (int i = 0; i < 100; i++) {  // enough for many collections, each of which has to stop this thread
    pair ports = new_pair(dom);
    OK(niso_message_port_send(dom, ports.near, filler, sizeof filler, NULL, 0));
    OK(niso_message_port_close(dom, ports.far));
  }
  CHECK_EQ(sigaltstack(&earlier, NULL), 0);
}

CASE(threads_that_have_lost_their_signal_stacks_may_call_niso) {
  pthread_t other = start_thread(call_after_losing_the_signal_stack, NULL);
  on_another_thread(call_after_losing_the_signal_stack, NULL);
  join_thread(other);
}

static atomic_int urgent_signals;

static void count_urgent_signal(int number) { urgent_signals += number == SIGURG; }

static void churn_on(void* unused) {
  (void)unused;
  churn();
}

CASE(niso_sends_the_host_no_signal) {
  new_dom();
  CHECK_EQ(sigaction(SIGURG, &(struct sigaction){.sa_handler = count_urgent_signal, .sa_flags = SA_ONSTACK}, NULL), 0);
  pthread_t other = start_thread(churn_on, NULL);
  churn();
  join_thread(other);
  CHECK_EQ(urgent_signals, 0);
}
#endif

static void exchange_forever(void* started) {
  niso_dom* dom = new_dom();
  for (;; open_gate(started)) {
    pair ports = new_pair(dom);
    send_text(dom, ports.near, "again");
    OK(niso_release(dom, receive(dom, ports.far)));
    OK(niso_release(dom, ports.near));
    OK(niso_release(dom, ports.far));
    drain(dom);
  }
}

static void exit_now(void* unused, niso_dom* dom, niso_handle event) {
  (void)unused, (void)dom, (void)event;
  exit(0);
}

static void use_niso_at_exit(void) { OK(niso_dom_free(new_dom())); }

CASE(a_listener_may_exit_while_other_threads_wait_and_work) {
  niso_dom *dom = new_dom(), *waiting = new_dom();
  trace_port(waiting, new_pair_across(dom, waiting).far);
  new_server(waiting);
  start_waiting_run(waiting, NULL);
  sem_t* started = new_gate();
  start_thread(exchange_forever, started);
  pass_gate(started);
  CHECK_EQ(atexit(use_niso_at_exit), 0);

  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, exit_now, NULL, NULL));
  send_text(dom, ports.near, "exit");
  drain(dom);
  CHECK(!"the listener has exited");
}

CASE(a_panic_in_go_is_a_status_and_leaves_the_dom_usable) {
  niso_dom* dom = new_dom();
  FAILS(NISO_INTERNAL_ERROR, "caught a fault", niso_event_target_new(dom, (niso_handle*)8));
  pair ports = new_pair(dom);
  trace_port(dom, ports.far);
  send_text(dom, ports.near, "usable");
  drain(dom);
  CHECK_TRACE("usable");
}
