// A moved part of a message stays where it is for a dom that takes such parts, and is copied in for any other.
#include "fixture.h"

static const uint8_t part[] = {'b', 'c'};

static niso_attachment new_part(size_t offset) {
  niso_attachment hold;
  OK(niso_moved_new(part, sizeof part, offset, &(niso_attachment){"owner", trace_drop}, &hold));
  return hold;
}

static niso_handle send_and_receive(niso_dom* dom, niso_bytes* data, niso_attachments* attachments) {
  pair ports = new_pair(dom);
  niso_attachment hold = new_part(1);
  OK(niso_message_port_send_with_attachments(dom, ports.near, BYTES("ad"), NULL, 0, &hold, 1));
  CHECK_TRACE("");
  niso_handle event = receive(dom, ports.far);
  OK(niso_message_event_get_data(dom, event, data));
  OK(niso_message_event_get_attachments(dom, event, attachments));
  return event;
}

CASE(a_dom_that_takes_moved_parts_gets_them_in_place) {
  niso_dom* dom = new_dom_with((niso_dom_options){.takes_moved = true});
  niso_bytes data;
  niso_attachments attachments;
  niso_attachment_info info;
  niso_handle event = send_and_receive(dom, &data, &attachments);
  CHECK(has_text(data, "ad") && attachments.len == 1);
  OK(niso_attachment_describe(&attachments.ptr[0], &info));
  CHECK(info.kind == NISO_ATTACHMENT_MOVED && info.ptr == part && info.len == sizeof part && info.offset == 1);
  CHECK(info.owner.drop == trace_drop);
  niso_attachments_free(&attachments);
  CHECK_TRACE("");
  OK(niso_release(dom, event));
  CHECK_TRACE("~owner");
}

CASE(another_dom_gets_moved_parts_among_the_bytes) {
  niso_bytes data;
  niso_attachments attachments;
  send_and_receive(new_dom(), &data, &attachments);
  CHECK(has_text(data, "abcd") && attachments.len == 0);
  niso_attachments_free(&attachments);
  CHECK_TRACE("~owner");
}

CASE(a_refused_moved_part_is_dropped) {
  niso_dom* dom = new_dom();
  niso_attachment beyond = new_part(3), broadcast = new_part(0);
  FAILS(NISO_TYPE_ERROR, "offset", niso_message_port_send_with_attachments(dom, new_pair(dom).near, BYTES("ad"), NULL, 0, &beyond, 1));
  FAILS(NISO_TYPE_ERROR, "broadcast", niso_broadcast_channel_send_with_attachments(dom, new_broadcast(dom, "news"), BYTES("ad"), &broadcast, 1));
  CHECK_TRACE("~owner ~owner");
}

CASE(a_moved_part_needs_its_arguments) {
  niso_attachment hold, owner = {"owner", trace_drop};
  FAILS(NISO_TYPE_ERROR, "NULL", niso_moved_new(NULL, 1, 0, &owner, &hold));
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_moved_new(part, sizeof part, 0, &owner, NULL));
  CHECK_TRACE("");
}
