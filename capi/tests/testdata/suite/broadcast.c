// Broadcast channels, within a dom and across threads.
#include "fixture.h"

static niso_handle listening(niso_dom* dom, const char* name, niso_event_handler_non_null_fn handler, void* userdata) {
  niso_handle channel = new_broadcast(dom, name);
  OK(niso_broadcast_channel_set_onmessage(dom, channel, handler, userdata, NULL));
  return channel;
}

CASE(a_broadcast_reaches_the_other_channels_of_its_name_oldest_first) {
  niso_dom* dom = new_dom();
  OK(niso_release(dom, listening(dom, "news", trace_word, "old")));
  niso_handle sender = listening(dom, "news", trace_word, "sender");
  listening(dom, "weather", trace_word, "weather");
  listening(dom, "news", trace_event, NULL);
  OK(niso_broadcast_channel_send(dom, sender, BYTES("a")));
  OK(niso_broadcast_channel_send(dom, sender, BYTES("b")));
  drain(dom);
  CHECK_TRACE("old a old b");
  niso_string name;
  OK(niso_broadcast_channel_get_name(dom, sender, &name));
  CHECK_STR(name.ptr, "news");
  niso_string_free(&name);
}

static void broadcast_from(void* origin) {
  niso_dom* dom = new_dom_at(origin);
  OK(niso_broadcast_channel_send(dom, new_broadcast(dom, "news"), NULL, 0));
  OK(niso_dom_free(dom));
}

CASE(a_broadcast_crosses_threads_but_not_origins) {
  niso_dom* dom = new_dom_at("https://a.test");
  listening(dom, "news", trace_origin, NULL);
  on_another_thread(broadcast_from, "https://b.test");
  on_another_thread(broadcast_from, "");
  CHECK(!is_readable(dom));
  on_another_thread(broadcast_from, "https://A.test:443/page");
  drain(dom);
  CHECK_TRACE("[https://a.test]");
}

CASE(a_closed_broadcast_channel_drops_its_queue_and_refuses_to_send) {
  niso_dom* dom = new_dom();
  niso_handle channel = listening(dom, "news", trace_event, NULL);
  OK(niso_broadcast_channel_send(dom, new_broadcast(dom, "news"), BYTES("queued")));
  OK(niso_broadcast_channel_close(dom, channel));
  CHECK(!is_readable(dom));
  bool closed;
  OK(niso_broadcast_channel_get_closed(dom, channel, &closed));
  CHECK(closed);
  FAILS(NISO_INVALID_STATE_ERROR, "closed", niso_broadcast_channel_send(dom, channel, NULL, 0));
  FAILS(NISO_INVALID_STATE_ERROR, "closed",
        niso_broadcast_channel_send_with_attachments(dom, channel, NULL, 0, &(niso_attachment){"refused", trace_drop}, 1));
  CHECK_TRACE("~refused");
}

CASE(receivers_share_a_broadcasts_bytes_and_attachments_until_the_last_is_done) {
  niso_dom* doms[] = {new_dom(), new_dom()};
  niso_handle channels[] = {new_broadcast(doms[0], "news"), new_broadcast(doms[1], "news")}, events[2];
  niso_bytes data[2];
  OK(niso_broadcast_channel_send_with_attachments(doms[0], new_broadcast(doms[0], "news"), BYTES("stored once"),
                                                  &(niso_attachment){"shared", trace_drop}, 1));
  for (int i = 0; i < 2; i++) {
    niso_attachments attachments;
    OK(niso_broadcast_channel_receive(doms[i], channels[i], &events[i]));
    OK(niso_message_event_get_data(doms[i], events[i], &data[i]));
    OK(niso_message_event_get_attachments(doms[i], events[i], &attachments));
    CHECK(attachments.len == 1 && attachments.ptr[0].drop == trace_drop);
    niso_attachments_free(&attachments);
  }
  CHECK(data[0].ptr == data[1].ptr && (uintptr_t)data[0].ptr % 8 == 0);
  OK(niso_dom_free(doms[0]));
  churn();
  CHECK(has_text(data[1], "stored once"));
  CHECK_TRACE("");
  OK(niso_release(doms[1], events[1]));
  CHECK_TRACE("~shared");
  OK(niso_broadcast_channel_receive(doms[1], channels[1], &events[1]));
  CHECK_EQ(events[1], 0);
}
