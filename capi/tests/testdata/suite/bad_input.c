// Bad arguments other than the dom, self and out, which every_function.c covers.
#include "fixture.h"

static niso_dom* dom;
static pair line, cargo;

static void set_up(void) {
  dom = new_dom();
  line = new_pair(dom);
  cargo = new_pair(dom);
  trace_port(dom, line.far);
  trace_port(dom, cargo.far);
}

static void check_nothing_changed(void) {
  send_text(dom, line.near, "line");
  send_text(dom, cargo.near, "cargo");
  drain(dom);
  CHECK_TRACE("line cargo");
}

CASE(a_null_pointer_with_a_length_is_refused_by_name) {
  set_up();
  niso_handle event = UNTOUCHED;
  niso_handles moved = {NULL, UNTOUCHED};
  FAILS(NISO_TYPE_ERROR, "message is NULL", niso_message_port_send(dom, line.near, NULL, 1, &cargo.far, 1));
  FAILS(NISO_TYPE_ERROR, "transfer is NULL", niso_message_port_send(dom, line.near, BYTES("no"), NULL, 1));
  FAILS(NISO_TYPE_ERROR, "attachments is NULL",
        niso_message_port_send_with_attachments(dom, line.near, BYTES("no"), &cargo.far, 1, NULL, 1));
  FAILS(NISO_TYPE_ERROR, "ports is NULL", niso_message_port_transfer_here(dom, NULL, 1, &moved));
  FAILS(NISO_TYPE_ERROR, "type is NULL", niso_event_new(dom, NULL, 1, NULL, &event));
  FAILS(NISO_TYPE_ERROR, "type is NULL", niso_event_new(dom, NULL, NISO_AUTO_LENGTH, NULL, &event));
  niso_message_event_init init = NISO_MESSAGE_EVENT_INIT_DEFAULTS;
  init.origin = (niso_string){NULL, 1};
  FAILS(NISO_TYPE_ERROR, "origin is NULL", niso_message_event_new(dom, TEXT("x"), &init, &event));
  CHECK(event == UNTOUCHED && moved.len == UNTOUCHED);
  check_nothing_changed();
}

CASE(transfer_here_with_a_null_out_moves_nothing) {
  set_up();
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_message_port_transfer_here(dom, &cargo.far, 1, NULL));
  check_nothing_changed();
}

CASE(a_length_above_one_gib_is_refused_without_reading) {
  set_up();
  void* memory = unreadable();
  const size_t lengths[] = {((size_t)1 << 30) + 1, (size_t)1 << 32, (size_t)1 << 63, SIZE_MAX};
  niso_handle event = UNTOUCHED;
  niso_handles moved = {NULL, UNTOUCHED};
  for (size_t i = 0; i < COUNT(lengths); i++) {
    size_t length = lengths[i];
    FAILS(NISO_QUOTA_EXCEEDED_ERROR, "bytes, above the limit of 1073741824",
          niso_message_port_send(dom, line.near, memory, length, &cargo.far, 1));
    FAILS(NISO_QUOTA_EXCEEDED_ERROR, "transfer has", niso_message_port_send(dom, line.near, BYTES("no"), memory, length));
    FAILS(NISO_QUOTA_EXCEEDED_ERROR, "attachments has",
          niso_message_port_send_with_attachments(dom, line.near, BYTES("no"), &cargo.far, 1, memory, length));
    FAILS(NISO_QUOTA_EXCEEDED_ERROR, "ports has", niso_message_port_transfer_here(dom, memory, length, &moved));
    niso_message_event_init init = NISO_MESSAGE_EVENT_INIT_DEFAULTS;
    init.data = (niso_bytes){memory, length};
    FAILS(NISO_QUOTA_EXCEEDED_ERROR, "data has", niso_message_event_new(dom, TEXT("x"), &init, &event));
    if (length != NISO_AUTO_LENGTH) FAILS(NISO_QUOTA_EXCEEDED_ERROR, "type has", niso_event_new(dom, memory, length, NULL, &event));
  }
  CHECK(event == UNTOUCHED && moved.len == UNTOUCHED);
  check_nothing_changed();
}

CASE(a_bad_handle_in_a_list_is_refused_by_its_index) {
  set_up();
  niso_handle stale = new_pair(dom).near;
  OK(niso_release(dom, stale));
  const niso_handle faults[] = {0, stale, new_pair(new_dom()).near, new_target(dom), UINT64_MAX};
  niso_handles moved = {NULL, UNTOUCHED};
  for (size_t i = 0; i < COUNT(faults); i++) {
    niso_handle list[] = {cargo.far, faults[i]};
    FAILS(NISO_TYPE_ERROR, "transfer[1]", niso_message_port_send(dom, line.near, BYTES("no"), list, 2));
    FAILS(NISO_TYPE_ERROR, "ports[1]", niso_message_port_transfer_here(dom, list, 2, &moved));
  }
  CHECK_EQ(moved.len, UNTOUCHED);
  check_nothing_changed();
}

CASE(a_wrongly_typed_handle_is_refused_with_both_types) {
  set_up();
  niso_bytes data;
  bool not_cancelled;
  FAILS(NISO_TYPE_ERROR, "self has the type EventTarget, but must be MessagePort", niso_message_port_start(dom, new_target(dom)));
  FAILS(NISO_TYPE_ERROR, "self has the type Event, but must be MessageEvent",
        niso_message_event_get_data(dom, new_event(dom, "message"), &data));
  FAILS(NISO_TYPE_ERROR, "event has the type MessagePort, but must be Event",
        niso_event_target_dispatch_event(dom, line.far, line.near, &not_cancelled));
  check_nothing_changed();
}

CASE(a_dispatch_with_a_null_out_calls_no_listener) {
  set_up();
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_event_target_dispatch_event(dom, line.far, new_event(dom, "close"), NULL));
  check_nothing_changed();
}

CASE(a_refused_reset_leaves_the_event_as_it_was) {
  set_up();
  niso_handle event;
  OK(niso_message_event_new(dom, TEXT("old"), NULL, &event));
  FAILS(NISO_TYPE_ERROR, "source has the type",
        niso_message_event_init_message_event(dom, event, TEXT("new"), true, true, NULL, 0, NULL, 0, NULL, 0, event, NULL, 0));
  trace_event(NULL, dom, event);
  CHECK_TRACE("<old>");
}
