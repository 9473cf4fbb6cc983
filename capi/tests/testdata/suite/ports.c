// One case for each rule of ports. The core's own tests go into depth.
#include "fixture.h"

CASE(a_bad_transfer_list_is_refused_before_any_port_moves) {
  niso_dom* dom = new_dom();
  pair line = new_pair(dom), good = new_pair(dom), spent = new_pair(dom);
  niso_handles moved;
  OK(niso_message_port_transfer_here(dom, &spent.near, 1, &moved));
  niso_handles_free(&moved);
  OK(niso_message_port_close(dom, spent.far));
  const struct {
    niso_handle port;
    const char* words;
  } faults[] = {{good.far, "listed twice"}, {spent.near, "transferred already"}, {spent.far, "is closed"}};
  moved.len = UNTOUCHED;
  for (size_t i = 0; i < COUNT(faults); i++) {
    niso_handle list[] = {good.far, faults[i].port};
    FAILS(NISO_DATA_CLONE_ERROR, faults[i].words, niso_message_port_send(dom, line.near, BYTES("no"), list, 2));
    FAILS(NISO_DATA_CLONE_ERROR, faults[i].words, niso_message_port_transfer_here(dom, list, 2, &moved));
  }
  niso_handle with_sender[] = {good.far, line.near};
  FAILS(NISO_DATA_CLONE_ERROR, "itself", niso_message_port_send(dom, line.near, BYTES("no"), with_sender, 2));
  CHECK_EQ(moved.len, UNTOUCHED);
  trace_port(dom, line.far);
  trace_port(dom, good.far);
  send_text(dom, good.near, "unmoved");
  drain(dom);
  CHECK_TRACE("unmoved");
}

CASE(a_queue_travels_with_its_port_even_after_the_peer_closed) {
  niso_dom *home = new_dom(), *away = new_dom();
  pair line = new_pair_across(home, away), cargo = new_pair(home);
  send_text(home, cargo.near, "one");
  OK(niso_message_port_close(home, cargo.near));
  send_port(home, line.near, "", cargo.far);
  send_port(away, line.far, "", only_port_of(away, receive(away, line.far)));
  trace_port(home, only_port_of(home, receive(home, line.near)));
  drain(home);
  CHECK_TRACE("one <close>");
}

CASE(transfer_here_yields_unstarted_ports_in_order_and_detaches_the_old) {
  niso_dom* dom = new_dom();
  pair first = new_pair(dom), second = new_pair(dom);
  trace_port(dom, first.far);
  send_text(dom, first.near, "first");
  send_text(dom, second.near, "second");
  niso_handles moved;
  OK(niso_message_port_transfer_here(dom, (niso_handle[]){first.far, second.far}, 2, &moved));
  CHECK_EQ(moved.len, 2);
  OK(niso_message_port_start(dom, second.far));
  OK(niso_message_port_close(dom, second.far));
  CHECK_EQ(drain(dom), 0);
  trace_port(dom, moved.ptr[1]);
  trace_port(dom, moved.ptr[0]);
  drain(dom);
  CHECK_TRACE("second first");
  niso_handles_free(&moved);
}

CASE(a_null_onmessage_starts_a_port_and_a_listener_does_not) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_event_target_add_event_listener(dom, ports.far, TEXT("message"), trace_event, NULL, NULL, NULL));
  send_text(dom, ports.near, "waited");
  CHECK_EQ(drain(dom), 0);
  OK(niso_message_port_set_onmessage(dom, ports.far, NULL, NULL, NULL));
  drain(dom);
  CHECK_TRACE("waited");
}

CASE(a_handler_keeps_its_place_among_listeners_until_it_is_cleared) {
  niso_dom* dom = new_dom();
  niso_handle port = new_pair(dom).near;
  OK(niso_message_port_set_onmessage(dom, port, trace_word, "old", NULL));
  OK(niso_event_target_add_event_listener(dom, port, TEXT("message"), trace_word, "listener", NULL, NULL));
  OK(niso_message_port_set_onmessage(dom, port, trace_word, "handler", NULL));
  dispatch_new(dom, port, "message");
  CHECK_TRACE("handler listener");
  OK(niso_message_port_set_onmessage(dom, port, NULL, NULL, NULL));
  OK(niso_message_port_set_onmessage(dom, port, trace_word, "handler", NULL));
  dispatch_new(dom, port, "message");
  CHECK_TRACE("listener handler");
}

CASE(messages_arrive_in_posting_order_across_ports) {
  niso_dom *sender = new_dom(), *dom = new_dom();
  pair a = new_pair_across(sender, dom), b = new_pair_across(sender, dom);
  trace_port(dom, a.far);
  trace_port(dom, b.far);
  send_text(sender, b.near, "1");
  send_text(sender, a.near, "2");
  send_text(sender, b.near, "3");
  drain(dom);
  CHECK_TRACE("1 2 3");
}

CASE(after_its_own_close_only_a_started_port_delivers_its_queue) {
  niso_dom* dom = new_dom();
  pair started = new_pair(dom), unstarted = new_pair(dom);
  trace_port(dom, started.far);
  send_text(dom, started.near, "started");
  send_text(dom, unstarted.near, "unstarted");
  OK(niso_message_port_close(dom, started.far));
  OK(niso_message_port_close(dom, unstarted.far));
  trace_port(dom, unstarted.far);
  drain(dom);
  CHECK_TRACE("started");
}

CASE(close_fires_once_behind_the_messages_and_after_start) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onclose(dom, ports.far, trace_event, NULL, NULL));
  send_text(dom, ports.near, "last");
  OK(niso_message_port_close(dom, ports.near));
  OK(niso_message_port_close(dom, ports.near));
  OK(niso_release(dom, ports.near));
  CHECK_EQ(drain(dom), 0);
  trace_port(dom, ports.far);
  drain(dom);
  CHECK_TRACE("last <close>");
}

CASE(a_port_closes_when_the_message_that_carries_it_is_dropped) {
  niso_dom* dom = new_dom();
  pair line = new_pair(dom), cargo = new_pair(dom);
  trace_port(dom, cargo.near);
  send_port(dom, line.near, "", cargo.far);
  CHECK_EQ(drain(dom), 0);
  OK(niso_release(dom, line.far));
  drain(dom);
  CHECK_TRACE("<close>");
}

CASE(a_listening_port_lives_without_a_handle_until_its_peer_closes) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, trace_word, "heard", trace_drop));
  OK(niso_release(dom, ports.far));
  churn();
  send_text(dom, ports.near, "");
  OK(niso_release(dom, ports.near));
  CHECK_TRACE("");
  drain(dom);
  CHECK_TRACE("heard ~heard");
}

CASE(posting_on_a_closed_port_succeeds_and_closes_the_listed_ports) {
  niso_dom* dom = new_dom();
  pair line = new_pair(dom), cargo = new_pair(dom);
  OK(niso_message_port_close(dom, line.near));
  OK(niso_message_port_set_onmessage(dom, line.far, trace_event, NULL, NULL));
  trace_port(dom, cargo.near);
  send_port(dom, line.near, "lost", cargo.far);
  drain(dom);
  CHECK_TRACE("<close>");
}

CASE(sending_the_peer_through_a_port_delivers_nothing_and_closes_it) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  trace_port(dom, ports.near);
  trace_port(dom, ports.far);
  send_port(dom, ports.near, "lost", ports.far);
  drain(dom);
  CHECK_TRACE("<close>");
}
