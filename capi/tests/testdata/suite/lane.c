// Sends may bypass Go, and so may the runs that deliver them. That must look just like send_with_attachments, which never does.
#include <sched.h>
#include <stdio.h>

#include "fixture.h"

enum {
  NOTHING, RUN, RUN_ONE, RECEIVE, POLL, OTHER_PORT, LARGE, WITH_PORT, PAUSE, CLOSE_SENDER, CLOSE_RECEIVER, MOVE_SENDER,
  MOVE_RECEIVER, RELEASE, RELEASE_ELSEWHERE, CLOSE_ELSEWHERE, CLOSE_DOM, FREE_SENDER, FREE_RECEIVER, RUN_ELSEWHERE, SECOND_MESSAGE,
  AWAIT_DRAIN, REPLACE_LISTENER, RELEASE_RECEIVER, RETAIN, COUNT_TASKS, ACTIONS
};

typedef struct {
  niso_dom *from, *to;
  pair ports, other;
  uint64_t digest;
  int due;  // the action for the next listener
  niso_handle event, retained;
} script;

static void mix(script* s, uint64_t value) { s->digest = s->digest * 1099511628211u + value + 1; }

static void mix_event(void* s, niso_dom* dom, niso_handle event) {
  niso_bytes data;
  if (niso_message_event_get_data(dom, event, &data) != NISO_OK) data = (niso_bytes){NULL, 0};
  mix(s, data.len);
  for (size_t i = 0; i < data.len; i++) mix(s, data.ptr[i]);
}

static void count_wake(void* s) { mix(s, 77); }

static void listen_on(script* s, niso_handle port) {
  OK(niso_message_port_set_onclose(s->to, port, mix_event, s, NULL));
  OK(niso_message_port_set_onmessage(s->to, port, mix_event, s, NULL));
}

static niso_handle move(niso_dom* dom, niso_handle port) {
  niso_handles moved;
  OK(niso_message_port_transfer_here(dom, &port, 1, &moved));
  port = moved.ptr[0];
  niso_handles_free(&moved);
  return port;
}

static void release_sender(void* s) { OK(niso_release(((script*)s)->from, ((script*)s)->ports.near)); }
static void close_sender(void* s) { OK(niso_message_port_close(((script*)s)->from, ((script*)s)->ports.near)); }

static void release_receiver(void* s) { OK(niso_release(((script*)s)->to, ((script*)s)->ports.far)); }
static void run_receiver(void* s) { mix(s, (uint64_t)niso_dom_run(((script*)s)->to, 0, NULL)); }

static void mix_counters(script* s) {
  niso_string report;
  OK(niso_dom_report(s->to, &report));
  for (const char* counters = strstr(report.ptr, "\"runs\""); *counters != '}'; counters++) mix(s, (uint64_t)*counters);
  niso_string_free(&report);
}

static void act(script* s, int action) {
  static const uint8_t large[5000];
  niso_handle event;
  switch (action) {
    case RUN: mix(s, drain(s->to)); break;
    case RUN_ONE: OK(niso_dom_run_one(s->to, NULL)); break;
    case RECEIVE:
      OK(niso_message_port_receive(s->to, s->ports.far, &event));
      mix_event(s, s->to, event);
      break;
    case POLL: mix(s, is_readable(s->to)), mix(s, drain(s->to)), mix(s, is_readable(s->to)); break;
    case OTHER_PORT: send_text(s->from, s->other.near, "between"); break;
    case LARGE: OK(niso_message_port_send(s->from, s->ports.near, large, sizeof large, NULL, 0)); break;
    case WITH_PORT: send_port(s->from, s->ports.near, "port", s->other.near); break;
    case PAUSE: OK(niso_message_port_pause(s->to, s->ports.far)); break;
    case CLOSE_SENDER: close_sender(s); break;
    case CLOSE_RECEIVER: OK(niso_message_port_close(s->to, s->ports.far)); break;
    case MOVE_SENDER: send_text(s->from, move(s->from, s->ports.near), "moved"); break;
    case MOVE_RECEIVER: listen_on(s, move(s->to, s->ports.far)); break;
    case RELEASE: release_sender(s); break;
    case RELEASE_ELSEWHERE: on_another_thread(release_sender, s); break;
    case CLOSE_ELSEWHERE: on_another_thread(close_sender, s); break;
    case CLOSE_DOM: OK(niso_dom_close(s->from)); break;
    case FREE_SENDER: OK(niso_dom_free(s->from)); break;
    case FREE_RECEIVER: OK(niso_dom_free(s->to)); break;
    case RUN_ELSEWHERE: on_another_thread(run_receiver, s); break;
    case SECOND_MESSAGE: send_text(s->from, s->ports.near, "second"); break;
    case AWAIT_DRAIN: OK(niso_message_port_add_drain_waiter(s->from, s->ports.near, 0, mix_event, s, NULL)); break;
    case REPLACE_LISTENER: listen_on(s, s->ports.far); break;
    case RELEASE_RECEIVER: on_another_thread(release_receiver, s); break;
    case RETAIN: mix(s, niso_retain(s->to, s->event) == NISO_OK && (s->retained = s->event)); break;
    case COUNT_TASKS: mix_counters(s); break;
  }
}

static int32_t send_numbered(script* s, int number, bool plain) {
  char text[64];
  size_t length = (size_t)snprintf(text, sizeof text, "%*d", number % 50, number);
  return plain ? niso_message_port_send(s->from, s->ports.near, (uint8_t*)text, length, NULL, 0)
               : niso_message_port_send_with_attachments(s->from, s->ports.near, (uint8_t*)text, length, NULL, 0, NULL, 0);
}

static uint64_t play(int action, int when, bool woken, bool plain) {
  script s = {.from = new_dom_with((niso_dom_options){.queue_limit = when == 3 ? 21000 : 0})};
  s.to = new_dom_with((niso_dom_options){.userdata = &s, .wake = woken ? count_wake : NULL});
  s.ports = new_pair_across(s.from, s.to);
  s.other = new_pair_across(s.from, s.to);
  listen_on(&s, s.ports.far);
  listen_on(&s, s.other.far);
  for (int i = 0; i < 700; i++) {
    if (i == when) act(&s, action);
    mix(&s, (uint64_t)send_numbered(&s, i, plain));
    if (action == POLL && i == when) mix(&s, is_readable(s.to));
  }
  if (action != FREE_SENDER) OK(niso_dom_free(s.from));
  if (action != FREE_RECEIVER) {
    mix(&s, drain(s.to));
    OK(niso_dom_free(s.to));
  }
  return s.digest;
}

CASE(a_stream_of_sends_is_as_if_each_were_a_call) {
  static const int moments[] = {1, 2, 3, 70, 500};
  for (int action = 0; action < ACTIONS; action++)
    for (size_t i = 0; i < 2 * COUNT(moments); i++) {
      int when = moments[i / 2];
      check(HERE, play(action, when, i % 2, true) == play(action, when, i % 2, false), "action %d at message %d", action, when);
    }
}

static void act_if_due(void* userdata, niso_dom* dom, niso_handle event) {
  script* s = userdata;
  CHECK(event != s->event);
  niso_bytes before;
  OK(niso_message_event_get_data(dom, s->event = event, &before));
  int action = s->due;
  s->due = NOTHING;
  act(s, action);
  mix_event(s, dom, event);
  for (size_t i = 0; i < before.len; i++) mix(s, before.ptr[i]);
}

enum { BEFORE_THE_SEND, BEFORE_THE_RUN, IN_THE_LISTENER, MOMENTS };

static uint64_t rally(int action, int when, int moment, bool plain) {
  script s = {.from = new_dom(), .to = new_dom()};
  s.ports = new_pair_across(s.from, s.to);
  s.other = new_pair_across(s.from, s.to);
  listen_on(&s, s.other.far);
  OK(niso_message_port_set_onmessage(s.to, s.ports.far, act_if_due, &s, NULL));
  for (int i = 0; i < 300; i++) {
    if (i == when && moment == BEFORE_THE_SEND) act(&s, action);
    mix(&s, (uint64_t)send_numbered(&s, i, plain));
    if (i == when && moment == BEFORE_THE_RUN) act(&s, action);
    if (i == when && moment == IN_THE_LISTENER) s.due = action;
    size_t ran = 99;
    mix(&s, (uint64_t)(i % 7 ? niso_dom_run(s.to, 0, &ran) : niso_dom_run_one(s.to, &ran)));
    mix(&s, ran);
    if (action == AWAIT_DRAIN && i >= when) mix(&s, drain(s.from));
  }
  if (action != FREE_SENDER) OK(niso_dom_free(s.from));
  if (action == FREE_RECEIVER) return s.digest;
  if (s.retained) mix_event(&s, s.to, s.retained);
  mix_counters(&s);
  OK(niso_dom_free(s.to));
  return s.digest;
}

CASE(runs_of_one_message_each_are_as_if_each_were_a_call) {
  static const int times[] = {1, 2, 3, 4, 100, 257, 258, 259};
  for (int action = 0; action < ACTIONS; action++)
    for (int moment = 0; moment < MOMENTS; moment++) {
      bool needs_an_idle_dom = action == RUN || action == RUN_ONE || action == POLL || action == FREE_RECEIVER;
      if (moment == IN_THE_LISTENER ? needs_an_idle_dom || action == RECEIVE : action == RECEIVE && moment == BEFORE_THE_SEND) continue;
      for (size_t i = 0; i < COUNT(times); i++)
        check(HERE, rally(action, times[i], moment, true) == rally(action, times[i], moment, false), "action %d at %d of message %d", action, moment, times[i]);
    }
}

CASE(a_stream_of_sends_wakes_a_waiting_run) {
  niso_dom *from = new_dom(), *to = new_dom();
  pair ports = new_pair_across(from, to);
  OK(niso_message_port_start(to, ports.far));
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < 100; i++) send_text(from, ports.near, "stream");
    CHECK_EQ(drain(to), 100);
    size_t ran;
    pthread_t waiting = start_waiting_run(to, &ran);
    send_text(from, ports.near, "wake");
    join_thread(waiting);
    CHECK_EQ(ran, 1);
  }
}

CASE(a_stream_of_sends_is_refused_while_another_thread_has_the_dom) {
  niso_dom *from = new_dom(), *to = new_dom();
  pair ports = new_pair_across(from, to);
  OK(niso_message_port_start(to, ports.far));
  for (int i = 0; i < 100; i++) send_text(from, ports.near, "stream");
  pthread_t waiting = start_waiting_run(from, NULL);
  FAILS(NISO_BUSY_ERROR, "another thread", niso_message_port_send(from, ports.near, BYTES("overlap"), NULL, 0));
  OK(niso_dom_wake(from));
  join_thread(waiting);
  CHECK_EQ(drain(to), 100);
}

enum { RACED = 20000 };

typedef struct {
  script ends;
  _Atomic uint32_t received;
} race;

static void check_next(void* userdata, niso_dom* dom, niso_handle event) {
  race* r = userdata;
  niso_bytes data;
  OK(niso_message_event_get_data(dom, event, &data));
  CHECK_EQ(*(const uint32_t*)data.ptr, r->received);
  if (r->received++ % 97 == 0) CHECK(is_valid(dom, event));
}

// It stays at most two messages ahead, so that the receiver often finds exactly one.
static void send_in_step(void* userdata) {
  race* r = userdata;
  for (uint32_t i = 0; i < RACED; i++) {
    while (i - r->received > 1) sched_yield();
    OK(niso_message_port_send(r->ends.from, i % 61 ? r->ends.ports.near : r->ends.other.near, (uint8_t*)&i, sizeof i, NULL, 0));
  }
}

CASE(runs_that_race_with_another_threads_sends_keep_their_order) {
  race r = {.ends = {.from = new_dom(), .to = new_dom()}};
  r.ends.ports = new_pair_across(r.ends.from, r.ends.to);
  r.ends.other = new_pair_across(r.ends.from, r.ends.to);
  OK(niso_message_port_set_onmessage(r.ends.to, r.ends.ports.far, check_next, &r, NULL));
  OK(niso_message_port_set_onmessage(r.ends.to, r.ends.other.far, check_next, &r, NULL));
  pthread_t sender = start_thread(send_in_step, &r);
  size_t total = 0;
  for (size_t ran; total < RACED; total += ran) {
    OK(niso_dom_run(r.ends.to, 0, &ran));
    if (!ran) sched_yield();
  }
  join_thread(sender);
  CHECK_EQ(r.received, RACED);
}
