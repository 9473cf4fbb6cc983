// A run may call a listener for many messages without entering Go. That must look just like tasks that the core dispatches one by one.
#include <stdio.h>
#include <stdlib.h>

#include "fixture.h"

enum { MESSAGES = 700 };
enum { NOTHING, RETAIN, REPLY, CLOSE, TRANSFER, CLEAR, ADD_LISTENER, STOP, CLOSE_DOM, RECEIVE, PAUSE, REFUSE, ACTIONS };
enum { NO_HOOKS, IN_LISTENER, IN_DESERIALIZE, IN_AFTER_TASK, PLACES };

typedef struct {
  int action, place, when, calls;
  pair ports;
  niso_handle previous, retained, moved;
  uint64_t digest;
} script;

static void mix(script* s, uint64_t value) { s->digest = s->digest * 1099511628211u + value; }

static void mix_data(script* s, niso_dom* dom, niso_handle event) {
  niso_bytes data;
  OK(niso_message_event_get_data(dom, event, &data));
  mix(s, data.len);
  for (size_t i = 0; i < data.len; i++) mix(s, data.ptr[i]);
}

static void second_listener(void* s, niso_dom* dom, niso_handle event) {
  mix(s, 2);
  mix_data(s, dom, event);
}

static void act(script* s, niso_dom* dom, niso_handle event) {
  niso_handles moved;
  switch (s->action) {
    case RETAIN:
      CHECK(!s->previous || !is_valid(dom, s->previous));
      OK(niso_retain(dom, s->retained = event));
      break;
    case REPLY: send_text(dom, s->ports.near, "late"); break;
    case CLOSE: OK(niso_message_port_close(dom, s->ports.far)); break;
    case TRANSFER:
      OK(niso_message_port_transfer_here(dom, &s->ports.far, 1, &moved));
      s->moved = moved.ptr[0];
      niso_handles_free(&moved);
      break;
    case CLEAR: OK(niso_message_port_set_onmessage(dom, s->ports.far, NULL, NULL, NULL)); break;
    case ADD_LISTENER:
      OK(niso_event_target_add_event_listener(dom, s->ports.far, TEXT("message"), second_listener, s, NULL, NULL));
      break;
    case STOP: OK(niso_event_stop_immediate_propagation(dom, event)); break;
    case CLOSE_DOM: OK(niso_dom_close(dom)); break;
    case RECEIVE: OK(niso_message_port_receive(dom, s->ports.far, &s->retained)); break;
    case PAUSE: OK(niso_message_port_pause(dom, s->moved = s->ports.far)); break;
    case REFUSE:
      if (s->place <= IN_LISTENER) OK(niso_message_event_reject(dom, event));
      break;
  }
}

// Acts if this is the moment, and returns what a hook should.
static bool visit(script* s, int place, niso_dom* dom, niso_handle event) {
  mix(s, (uint64_t)place);
  if (place != (s->place == NO_HOOKS ? IN_LISTENER : s->place) || s->calls++ != s->when) return true;
  if (event || (s->action != RETAIN && s->action != STOP)) act(s, dom, event);
  return s->action != REFUSE;
}

static bool deserialize(void* userdata, niso_dom* dom, const niso_delivery* delivery) {
  script* s = userdata;
  CHECK(delivery->target == s->ports.far || delivery->target == s->moved);
  mix(s, delivery->data.len);
  mix_data(s, dom, delivery->event);
  return visit(s, IN_DESERIALIZE, dom, delivery->event);
}

static bool after_task(void* s, niso_dom* dom) { return visit(s, IN_AFTER_TASK, dom, 0); }

static void listener(void* userdata, niso_dom* dom, niso_handle event) {
  script* s = userdata;
  CHECK(event != s->previous);
  visit(s, IN_LISTENER, dom, event);
  mix_data(s, dom, event);
  s->previous = event;
}

static void idle_listener(void* userdata, niso_dom* dom, niso_handle event) { (void)userdata, (void)dom, (void)event; }

static uint64_t play(int action, int place, int when, bool one_at_a_time) {
  script s = {.action = action, .place = place, .when = when};
  niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
  options.userdata = &s;
  if (place != NO_HOOKS) options.deserialize = deserialize, options.after_task = after_task;
  niso_dom* dom;
  OK(niso_dom_new(&options, &dom));
  s.ports = new_pair(dom);
  OK(niso_message_port_set_onmessageerror(dom, s.ports.far, second_listener, &s, NULL));
  OK(niso_message_port_set_onmessage(dom, s.ports.far, listener, &s, NULL));
  // With two listeners there is no series.
  if (one_at_a_time) OK(niso_event_target_add_event_listener(dom, s.ports.far, TEXT("message"), idle_listener, NULL, NULL, NULL));
  for (int i = 0; i < MESSAGES; i++) {
    char text[64];
    snprintf(text, sizeof text, "%0*d", i % 40, i);
    OK(niso_message_port_send(dom, s.ports.near, (const uint8_t*)text, i % 9 ? strlen(text) : 0, NULL, 0));
  }
  size_t total = 0;
  for (size_t ran = 1; ran; total += ran) OK(one_at_a_time ? niso_dom_run_one(dom, &ran) : niso_dom_run(dom, 0, &ran));
  mix(&s, total);
  if (s.moved) OK(niso_message_port_set_onmessage(dom, s.moved, second_listener, &s, NULL));
  mix(&s, drain(dom));
  if (s.retained) mix_data(&s, dom, s.retained);
  OK(niso_dom_free(dom));
  return s.digest;
}

CASE(a_series_of_messages_behaves_like_one_task_at_a_time) {
  const int moments[] = {0, 1, 2, 7, 8, 100, 255, 256, 257, MESSAGES - 2, MESSAGES - 1};
  for (int action = 0; action < ACTIONS; action++)
    for (int place = 0; place < PLACES; place++)
      for (size_t i = 0; i < sizeof moments / sizeof *moments; i++)
        CHECK_EQ(play(action, place, moments[i], false), play(action, place, moments[i], true));
}
