// A stream of sends may bypass Go. That must look just like send_with_attachments, which never does.
#include <stdio.h>

#include "fixture.h"

enum {
  NOTHING, RUN, RUN_ONE, RECEIVE, POLL, OTHER_PORT, LARGE, WITH_PORT, PAUSE, CLOSE_SENDER, CLOSE_RECEIVER, MOVE_SENDER,
  MOVE_RECEIVER, RELEASE, RELEASE_ELSEWHERE, CLOSE_ELSEWHERE, CLOSE_DOM, FREE_SENDER, FREE_RECEIVER, ACTIONS
};

typedef struct {
  niso_dom *from, *to;
  pair ports, other;
  uint64_t digest;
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
  }
}

static uint64_t play(int action, int when, bool woken, bool plain) {
  script s = {.from = new_dom_with((niso_dom_options){.queue_limit = when == 3 ? 21000 : 0})};
  s.to = new_dom_with((niso_dom_options){.userdata = &s, .wake = woken ? count_wake : NULL});
  s.ports = new_pair_across(s.from, s.to);
  s.other = new_pair_across(s.from, s.to);
  listen_on(&s, s.ports.far);
  listen_on(&s, s.other.far);
  for (int i = 0; i < 700; i++) {
    char text[64];
    size_t length = (size_t)snprintf(text, sizeof text, "%*d", i % 50, i);
    if (i == when) act(&s, action);
    mix(&s, (uint64_t)(plain ? niso_message_port_send(s.from, s.ports.near, (uint8_t*)text, length, NULL, 0)
                             : niso_message_port_send_with_attachments(s.from, s.ports.near, (uint8_t*)text, length, NULL, 0, NULL, 0)));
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
