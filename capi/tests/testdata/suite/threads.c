// Doms and threads. Gates stage each overlap, so that none depends on timing.
#include <sched.h>
#include <stdatomic.h>

#include "fixture.h"

static niso_dom* dom;
static pair ports;
static sem_t *inside, *may_leave;

static void stall(void* unused) {
  (void)unused;
  open_gate(inside);
  pass_gate(may_leave);
}

static void stall_in_handler(void* unused, niso_dom* own, niso_handle event) {
  trace_event(unused, own, event);
  stall(unused);
}

// Returns once a new thread has reached stall.
static pthread_t start_stalled(void (*run)(void*), void* argument) {
  inside = new_gate();
  may_leave = new_gate();
  pthread_t thread = start_thread(run, argument);
  pass_gate(inside);
  return thread;
}

static void finish_stalled(pthread_t thread) {
  open_gate(may_leave);
  join_thread(thread);
}

static void run_dom(void* which) { run_ready(which); }

static void release_handle(void* handle) { OK(niso_release(dom, *(niso_handle*)handle)); }

static void free_dom(void* which) { OK(niso_dom_free(which)); }

CASE(a_dom_may_move_between_threads) {
  dom = new_dom();
  ports = new_pair(dom);
  trace_port(dom, ports.far);
  send_text(dom, ports.near, "there");
  on_another_thread(run_dom, dom);
  send_text(dom, ports.near, "back");
  run_ready(dom);
  CHECK_TRACE("there back");
  on_another_thread(free_dom, dom);
}

CASE(overlap_with_a_callback_is_busy_and_changes_nothing) {
  dom = new_dom();
  ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, stall_in_handler, NULL, NULL));
  send_text(dom, ports.near, "first");
  pthread_t runner = start_stalled(run_dom, dom);
  FAILS(NISO_BUSY_ERROR, "another thread", niso_message_port_send(dom, ports.near, BYTES("refused"), NULL, 0));
  FAILS(NISO_BUSY_ERROR, "another thread", niso_dom_close(dom));
  FAILS(NISO_BUSY_ERROR, "another thread", niso_dom_free(dom));
  OK(niso_dom_wake(dom));
  finish_stalled(runner);
  trace_port(dom, ports.far);
  send_text(dom, ports.near, "second");
  drain(dom);
  CHECK_TRACE("first second");
}

CASE(a_sender_never_waits_for_the_receivers_callback) {
  niso_dom* sender = new_dom();
  dom = new_dom();
  ports = new_pair_across(sender, dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, stall_in_handler, NULL, NULL));
  send_text(sender, ports.near, "first");
  pthread_t runner = start_stalled(run_dom, dom);
  send_text(sender, ports.near, "second");
  OK(niso_dom_free(sender));
  finish_stalled(runner);
  trace_port(dom, ports.far);
  drain(dom);
  CHECK_TRACE("first second <close>");
}

CASE(what_another_thread_releases_is_dropped_on_the_doms_own_turn) {
  dom = new_dom();
  niso_handle target = new_target(dom);
  OK(niso_event_target_add_event_listener(dom, target, TEXT("x"), trace_word, "a", trace_drop, NULL));
  on_another_thread(release_handle, &target);
  CHECK_TRACE("");
  CHECK(!is_valid(dom, target));
  CHECK(is_readable(dom));
  CHECK_EQ(drain(dom), 1);
  CHECK_TRACE("~a");
}

CASE(what_another_thread_releases_is_dropped_by_free_if_no_run_comes) {
  dom = new_dom();
  niso_handle target = new_target(dom);
  OK(niso_event_target_add_event_listener(dom, target, TEXT("x"), trace_word, "a", trace_drop, NULL));
  on_another_thread(release_handle, &target);
  OK(niso_dom_free(dom));
  CHECK_TRACE("~a");
}

CASE(a_release_is_safe_during_a_waiting_run_and_ends_the_wait) {
  dom = new_dom();
  ports = new_pair(dom);
  trace_port(dom, ports.far);
  pthread_t runner = start_waiting_run(dom, NULL);
  OK(niso_release(dom, ports.near));
  join_thread(runner);
  CHECK_TRACE("<close>");
}

CASE(a_release_in_the_middle_of_free_drops_nothing_twice) {
  dom = new_dom();
  niso_handle targets[] = {new_target(dom), new_target(dom), new_target(dom)};
  OK(niso_event_target_add_event_listener(dom, targets[0], TEXT("x"), trace_word, "a", trace_drop, NULL));
  OK(niso_event_target_add_event_listener(dom, targets[1], TEXT("x"), trace_word, NULL, stall, NULL));
  OK(niso_event_target_add_event_listener(dom, targets[2], TEXT("x"), trace_word, "a", trace_drop, NULL));
  pthread_t freer = start_stalled(free_dom, dom);
  for (size_t i = 0; i < COUNT(targets); i++) {
    int32_t status = niso_release(dom, targets[i]);
    CHECK(status == NISO_OK || status == NISO_INVALID_STATE_ERROR);
  }
  finish_stalled(freer);
  CHECK_TRACE("~a ~a");
  FAILS(NISO_INVALID_STATE_ERROR, "freed", niso_release(dom, targets[0]));
}

static niso_handle raced[64];
static atomic_int drops[COUNT(raced)];

static void count_drop(void* counter) { ++*(atomic_int*)counter; }

static void release_all(void* begun) {
  bool freed = false;
  for (size_t i = 0; i < COUNT(raced); i++) {
    if (i == 1) open_gate(begun);
    int32_t status = niso_release(dom, raced[i]);
    freed = freed || status != NISO_OK;
    CHECK_EQ(status, freed ? NISO_INVALID_STATE_ERROR : NISO_OK);
  }
}

CASE(releases_that_race_free_succeed_or_find_the_dom_freed) {
  sem_t* begun = new_gate();
  for (int round = 1; round <= 100; round++) {
    dom = new_dom();
    for (size_t i = 0; i < COUNT(raced); i++) {
      raced[i] = new_target(dom);
      OK(niso_event_target_add_event_listener(dom, raced[i], TEXT("x"), trace_word, &drops[i], count_drop, NULL));
    }
    pthread_t finalizer = start_thread(release_all, begun);
    pass_gate(begun);
    OK(niso_dom_free(dom));
    for (size_t i = 0; i < COUNT(raced); i++) CHECK_EQ(drops[i], round);
    join_thread(finalizer);
  }
}

static void send_from(void* sender) { send_text(sender, ports.near, ""); }

static void stall_in_wake(void* unused) {
  stall(unused);
  trace("woken");
}

static void free_and_trace(void* which) {
  free_dom(which);
  trace("freed");
}

CASE(free_outlasts_a_wake_callback_on_the_senders_thread) {
  niso_dom* sender = new_dom();
  dom = new_dom_with((niso_dom_options){.wake = stall_in_wake});
  ports = new_pair_across(sender, dom);
  OK(niso_message_port_start(dom, ports.far));
  pthread_t waker = start_stalled(send_from, sender), freer = start_thread(free_and_trace, dom);
  while (niso_dom_wake(dom) == NISO_OK) sched_yield();  // until the free has begun
  finish_stalled(waker);
  join_thread(freer);
  CHECK_TRACE("woken freed");
}

enum { SENDERS = 4, MESSAGES = 2000 };

static void send_numbers(void* ticket) {
  niso_dom* own = new_dom();
  niso_handle port;
  OK(niso_message_port_import(own, *(uint64_t*)ticket, &port));
  for (int number = 0; number < MESSAGES; number++) {
    OK(niso_message_port_send(own, port, (const uint8_t*)&number, sizeof number, NULL, 0));
  }
  OK(niso_dom_free(own));
}

static void expect_number(void* next, niso_dom* own, niso_handle event) {
  niso_bytes data;
  OK(niso_message_event_get_data(own, event, &data));
  CHECK(data.len == sizeof(int) && memcmp(data.ptr, next, sizeof(int)) == 0);
  ++*(int*)next;
}

static void count_close(void* open, niso_dom* own, niso_handle event) {
  (void)own, (void)event;
  --*(int*)open;
}

CASE(several_sending_threads_each_keep_their_order) {
  dom = new_dom();
  uint64_t tickets[SENDERS];
  pthread_t senders[SENDERS];
  int next[SENDERS] = {0}, open = SENDERS;
  for (int i = 0; i < SENDERS; i++) {
    ports = new_pair(dom);
    OK(niso_message_port_export(dom, ports.far, &tickets[i]));
    OK(niso_message_port_set_onmessage(dom, ports.near, expect_number, &next[i], NULL));
    OK(niso_message_port_set_onclose(dom, ports.near, count_close, &open, NULL));
    senders[i] = start_thread(send_numbers, &tickets[i]);
  }
  while (open > 0) OK(niso_dom_run(dom, -1, NULL));
  for (int i = 0; i < SENDERS; i++) {
    join_thread(senders[i]);
    CHECK_EQ(next[i], MESSAGES);
  }
}
