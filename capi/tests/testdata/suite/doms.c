// Closing and freeing a dom, and the options that it is made with.
#include "fixture.h"

CASE(a_closed_dom_closes_its_ports_and_takes_calls_but_delivers_nothing) {
  niso_dom *dom = new_dom(), *other = new_dom();
  pair across = new_pair_across(dom, other);
  trace_port(dom, across.near);
  trace_port(other, across.far);
  send_text(other, across.far, "dropped");
  OK(niso_dom_close(dom));
  OK(niso_dom_close(dom));
  pair later = new_pair(dom);
  trace_port(dom, later.far);
  send_text(dom, later.near, "lost");
  send_text(dom, across.near, "lost");
  size_t ran = UNTOUCHED;
  OK(niso_dom_run(dom, -1, &ran));
  CHECK_EQ(ran, 0);
  drain(other);
  CHECK_TRACE("<close>");
  OK(niso_dom_free(dom));
}

static void close_own_dom(void* unused, niso_dom* dom, niso_handle event) {
  OK(niso_dom_close(dom));
  trace_event(unused, dom, event);
}

CASE(a_callback_may_close_its_dom) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, close_own_dom, NULL, NULL));
  send_text(dom, ports.near, "one");
  send_text(dom, ports.near, "two");
  drain(dom);
  CHECK_TRACE("one");
}

CASE(the_pointer_of_a_freed_dom_is_never_reused) {
  niso_dom* freed = new_dom();
  OK(niso_dom_free(freed));
  for (int i = 0; i < 1000; i++) {
    niso_dom* later = new_dom();
    CHECK(later != freed);
    FAILS(NISO_INVALID_STATE_ERROR, "freed", niso_dom_free(freed));
    if (i % 2) OK(niso_dom_free(later));
  }
}

CASE(no_close_events_silences_close_in_that_dom_alone) {
  niso_dom *quiet = new_dom_with((niso_dom_options){.no_close_events = true}), *other = new_dom();
  pair in = new_pair_across(other, quiet), out = new_pair_across(quiet, other);
  trace_port(quiet, in.far);
  trace_port(other, out.far);
  send_text(other, in.near, "last");
  OK(niso_message_port_close(other, in.near));
  OK(niso_message_port_close(quiet, out.near));
  drain(quiet);
  CHECK_TRACE("last");
  drain(other);
  CHECK_TRACE("<close>");
}

static void trace_keep_alive(void* expected, niso_dom* dom, niso_handle target, bool alive) {
  CHECK_EQ(target, *(niso_handle*)expected);
  CHECK(is_valid(dom, target));
  trace(alive ? "alive" : "free");
}

CASE(keep_alive_follows_start_listeners_and_the_peer) {
  pair ports;
  niso_dom* dom = new_dom_with((niso_dom_options){.userdata = &ports.far, .keep_alive = trace_keep_alive});
  ports = new_pair(dom);
  OK(niso_message_port_set_onclose(dom, ports.far, trace_event, NULL, NULL));
  CHECK_TRACE("");
  OK(niso_message_port_start(dom, ports.far));
  CHECK_TRACE("alive");
  OK(niso_message_port_set_onclose(dom, ports.far, NULL, NULL, NULL));
  CHECK_TRACE("free");
  trace_port(dom, ports.far);
  OK(niso_release(dom, ports.far));
  send_text(dom, ports.near, "last");
  OK(niso_message_port_close(dom, ports.near));
  CHECK_TRACE("alive");
  drain(dom);
  CHECK_TRACE("last <close> free");
}

static bool accept_good(void* port, niso_dom* dom, const niso_delivery* delivery) {
  niso_bytes data;
  OK(niso_message_event_get_data(dom, delivery->event, &data));
  CHECK(data.len == delivery->data.len && memcmp(data.ptr, delivery->data.ptr, data.len) == 0);
  CHECK_EQ(delivery->target, *(niso_handle*)port);
  if (delivery->port_count) OK(niso_release(dom, only_port_of(dom, delivery->event)));
  trace("saw(%zu,%zu)", delivery->port_count, delivery->attachment_count);
  return has_text(delivery->data, "good");
}

CASE(a_message_that_deserialize_refuses_fires_messageerror_and_loses_its_cargo) {
  pair line;
  niso_dom* dom = new_dom_with((niso_dom_options){.userdata = &line.far, .deserialize = accept_good});
  niso_dom* sender = new_dom();
  line = new_pair_across(sender, dom);
  pair cargo = new_pair(sender);
  trace_port(sender, cargo.near);
  trace_port(dom, line.far);
  niso_attachment attached[] = {{"a", trace_drop}, {NULL, NULL}};
  OK(niso_message_port_send_with_attachments(sender, line.near, BYTES("bad"), &cargo.far, 1, attached, 2));
  send_text(sender, line.near, "good");
  drain(dom);
  CHECK_TRACE("saw(1,2) <messageerror> ~a saw(0,0) good");
  drain(sender);
  CHECK_TRACE("<close>");
}
