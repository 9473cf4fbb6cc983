// Messages are copied on the way in and lent on the way out.
#include <stdlib.h>

#include "fixture.h"

CASE(bytes_are_copied_before_send_returns) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  char buffer[] = "before";
  send_text(dom, ports.near, buffer);
  strcpy(buffer, "after");
  trace_port(dom, ports.far);
  drain(dom);
  CHECK_TRACE("before");
}

CASE(messages_of_many_lengths_arrive_unchanged) {
  enum { LONGEST = 3 << 20 };
  static uint8_t pattern[LONGEST];
  for (size_t i = 0; i < LONGEST; i++) pattern[i] = (uint8_t)(i ^ i >> 8);
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  for (size_t length = 1; length < LONGEST; length += length / 2 + 1) {
    OK(niso_message_port_send(dom, ports.near, pattern, length, NULL, 0));
    niso_bytes data;
    OK(niso_message_event_get_data(dom, receive(dom, ports.far), &data));
    CHECK_EQ(data.len, length);
    CHECK(memcmp(data.ptr, pattern, length) == 0);
  }
}

CASE(an_empty_message_may_have_any_pointer_and_arrives_with_one) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_send(dom, ports.near, NULL, 0, NULL, 0));
  OK(niso_message_port_send(dom, ports.near, (const uint8_t*)1, 0, (const niso_handle*)8, 0));
  for (int i = 0; i < 2; i++) {
    niso_bytes data;
    OK(niso_message_event_get_data(dom, receive(dom, ports.far), &data));
    CHECK(data.len == 0 && data.ptr != NULL);
  }
}

typedef struct {
  niso_handle event;
  niso_bytes data;
} loan;

static void read_data(void* pointer, niso_dom* dom, niso_handle event) {
  loan* lent = pointer;
  lent->event = event;
  OK(niso_message_event_get_data(dom, event, &lent->data));
}

static void read_and_retain(void* lent, niso_dom* dom, niso_handle event) {
  read_data(lent, dom, event);
  OK(niso_retain(dom, event));
}

CASE(bytes_read_in_a_callback_last_as_long_as_the_retained_event) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  loan lent;
  OK(niso_message_port_set_onmessage(dom, ports.far, read_and_retain, &lent, NULL));
  send_text(dom, ports.near, "the first message");
  drain(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, NULL, NULL, NULL));
  for (int i = 0; i < 1000; i++) {
    send_text(dom, ports.near, "one that could take its place");
    drain(dom);
  }
  OK(niso_dom_close(dom));
  churn();
  CHECK(has_text(lent.data, "the first message"));
}

static void close_and_read_again(void* port, niso_dom* dom, niso_handle event) {
  niso_bytes data;
  OK(niso_message_event_get_data(dom, event, &data));
  OK(niso_message_port_close(dom, *(niso_handle*)port));
  churn();
  trace("%.*s", (int)data.len, (const char*)data.ptr);
}

CASE(bytes_last_through_a_callback_that_closes_the_port) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, close_and_read_again, &ports.far, NULL));
  send_text(dom, ports.near, "intact");
  drain(dom);
  CHECK_TRACE("intact");
}

static const char original[] = "the data that the event was made with";

static niso_handle new_message_event(niso_dom* dom) {
  niso_message_event_init init = NISO_MESSAGE_EVENT_INIT_DEFAULTS;
  init.data = (niso_bytes){BYTES(original)};
  niso_handle event;
  OK(niso_message_event_new(dom, TEXT("message"), &init, &event));
  return event;
}

static void replace_data(niso_dom* dom, niso_handle event) {
  OK(niso_message_event_init_message_event(dom, event, TEXT("x"), false, false, BYTES("new"), TEXT(""), TEXT(""), 0, NULL, 0));
  churn();
}

CASE(lent_bytes_outlast_a_reset_of_the_event) {
  niso_dom* dom = new_dom();
  loan lent;
  read_data(&lent, dom, new_message_event(dom));
  replace_data(dom, lent.event);
  CHECK(has_text(lent.data, original));
}

static void check_bytes_outlast_a_reset(int32_t (*dispatch)(niso_dom*, niso_handle, niso_handle, bool*)) {
  niso_dom* dom = new_dom();
  niso_handle target = new_target(dom);
  loan lent;
  bool not_cancelled;
  OK(niso_event_target_add_event_listener(dom, target, TEXT("message"), read_data, &lent, NULL, NULL));
  OK(dispatch(dom, target, new_message_event(dom), &not_cancelled));
  replace_data(dom, lent.event);
  CHECK(has_text(lent.data, original));
}

CASE(bytes_read_in_a_dispatch_outlast_a_reset_of_the_event) { check_bytes_outlast_a_reset(niso_event_target_dispatch_event); }

CASE(bytes_read_from_a_fired_event_outlast_its_reset) { check_bytes_outlast_a_reset(niso_event_target_fire_event); }

static void run_other_dom(void* other, niso_dom* dom, niso_handle event) {
  niso_bytes data;
  FAILS(NISO_TYPE_ERROR, "another dom", niso_message_event_get_data(other, event, &data));
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_message_event_get_data(dom, event, NULL));
  trace_event(NULL, dom, event);
  drain(other);
  trace_event(NULL, dom, event);
}

CASE(nested_callbacks_each_read_their_own_data) {
  niso_dom *outer = new_dom(), *inner = new_dom();
  pair ports = new_pair_across(outer, inner);
  OK(niso_message_port_set_onmessage(outer, ports.near, run_other_dom, inner, NULL));
  trace_port(inner, ports.far);
  send_text(outer, ports.near, "inner");
  send_text(inner, ports.far, "outer");
  drain(outer);
  CHECK_TRACE("outer inner outer");
}
