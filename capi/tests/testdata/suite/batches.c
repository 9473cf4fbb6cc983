// Sending and receiving several messages in one call, and sending without a copy.
#include "fixture.h"

static niso_bytes text(const char* string) { return (niso_bytes){(const uint8_t*)string, strlen(string)}; }

CASE(a_batch_arrives_as_single_messages) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  trace_port(dom, ports.far);
  OK(niso_message_port_send_batch(dom, ports.near, (niso_bytes[]){text("a"), text("b")}, 2));
  OK(niso_message_port_send_batch(dom, ports.near, NULL, 0));
  FAILS(NISO_TYPE_ERROR, "messages[1] is NULL", niso_message_port_send_batch(dom, ports.near, (niso_bytes[]){text("c"), {NULL, 1}}, 2));
  OK(niso_message_port_send_batch(dom, new_pair(dom).near, (niso_bytes[]){{(const uint8_t*)1, 0}}, 1));  // as Rust spells no bytes
  CHECK_EQ(drain(dom), 2);
  CHECK_TRACE("a b");
}

CASE(a_received_batch_stops_short_of_ports_and_stays_valid) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  niso_bytes got[8];
  size_t count;
  trace_port(dom, ports.far);
  OK(niso_message_port_send_batch(dom, ports.near, (niso_bytes[]){text("a"), text("b"), text("c")}, 3));
  send_port(dom, ports.near, "port", new_pair(dom).near);
  OK(niso_message_port_close(dom, ports.near));

  OK(niso_message_port_receive_batch(dom, ports.far, -1, got, 1, &count));
  CHECK(count == 1 && has_text(got[0], "a"));
  OK(niso_message_port_receive_batch(dom, ports.far, -1, got, COUNT(got), &count));
  churn();
  CHECK(count == 2 && has_text(got[0], "b") && has_text(got[1], "c"));
  OK(niso_message_port_receive_batch(dom, ports.far, -1, got, COUNT(got), &count));
  CHECK_EQ(count, 0);
  drain(dom);
  CHECK_TRACE("port <close>");
}

CASE(bytes_that_are_handed_over_are_not_copied) {
  static const uint8_t bytes[] = "handed over";
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_hand_over(dom, ports.near, bytes, sizeof bytes, NULL, 0, &(niso_attachment){"owner", trace_drop}, 1));
  niso_handle event = receive(dom, ports.far);
  niso_bytes data;
  OK(niso_message_event_get_data(dom, event, &data));
  CHECK(data.ptr == bytes && data.len == sizeof bytes);
  CHECK_TRACE("");
  OK(niso_release(dom, event));
  CHECK_TRACE("~owner");

  OK(niso_message_port_close(dom, ports.far));
  OK(niso_message_port_hand_over(dom, ports.near, bytes, sizeof bytes, NULL, 0, &(niso_attachment){"unread", trace_drop}, 1));
  CHECK_TRACE("~unread");
}
