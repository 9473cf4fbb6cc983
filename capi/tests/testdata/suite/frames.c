// Frames: further doms that share a dom's thread, tasks and handles.
#include "fixture.h"

CASE(a_frame_shares_its_doms_handles_and_tasks_in_order) {
  niso_dom *dom = new_dom(), *frame = new_frame(dom, "https://a.test");
  pair own = new_pair(dom), across = new_pair_across(dom, frame);
  trace_port(frame, own.far);
  trace_port(dom, across.far);
  niso_dom* runners[] = {dom, frame};
  for (size_t i = 0; i < COUNT(runners); i++) {
    send_text(dom, across.near, "a");
    send_text(dom, own.near, "b");
    send_text(frame, across.near, "c");
    CHECK(is_readable(runners[i]));
    CHECK_EQ(run_ready(runners[i]), 3);
    CHECK_TRACE("a b c");
  }
  CHECK(!is_valid(new_frame(new_dom(), ""), own.near));
}

CASE(an_object_sends_with_the_origin_of_the_frame_that_made_it) {
  niso_dom *dom = new_dom_at("https://a.test"), *frame = new_frame(dom, "https://b.test");
  niso_handle window = new_window(dom);
  OK(niso_window_set_onmessage(dom, window, trace_origin, NULL, NULL));
  OK(niso_window_proxy_send(dom, find_window(frame, dom, window), NULL, 0, TEXT("*"), NULL, 0));
  OK(niso_window_send(frame, window, NULL, 0, TEXT("*"), NULL, 0));
  drain(dom);
  CHECK_TRACE("[https://b.test] [https://a.test]");
}

static void trace_wake(void* word) { trace("%s", (const char*)word); }

CASE(a_frame_reads_no_close_events_but_keeps_its_doms_callbacks) {
  niso_dom *dom = new_dom_with((niso_dom_options){.wake = trace_wake, .userdata = "dom"}), *frame;
  niso_dom_options options = {.struct_size = sizeof options, .wake = trace_wake, .userdata = "frame", .no_close_events = true};
  OK(niso_dom_new_frame(dom, &options, &frame));
  pair ports = new_pair(frame);
  trace_port(frame, ports.far);
  send_text(frame, ports.near, "a");
  OK(niso_message_port_close(frame, ports.near));
  drain(frame);
  CHECK_TRACE("dom a");
}

CASE(freeing_a_frame_closes_its_ports_and_leaves_their_handles_to_the_dom) {
  niso_dom *dom = new_dom(), *frame = new_frame(dom, ""), *nested = new_frame(frame, "");
  pair ports = new_pair_across(dom, frame);
  trace_port(dom, ports.near);
  OK(niso_message_port_set_onmessage(frame, ports.far, trace_event, "handler", trace_drop));
  send_text(dom, ports.near, "dropped");
  OK(niso_dom_free(frame));
  drain(nested);
  CHECK_TRACE("<close>");
  OK(niso_release(dom, ports.far));
  CHECK_TRACE("~handler");
}

CASE(freeing_a_dom_frees_its_frames_and_drops_their_callbacks) {
  niso_dom *dom = new_dom(), *frame = new_frame(new_frame(dom, ""), "");
  niso_handle window = new_window(frame);
  OK(niso_window_set_onmessage(frame, window, trace_event, "handler", trace_drop));
  OK(niso_release(frame, window));
  CHECK_TRACE("");
  OK(niso_dom_free(dom));
  CHECK_TRACE("~handler");
  FAILS(NISO_INVALID_STATE_ERROR, "freed", niso_dom_free(frame));
}

static void use_frame(void* frame, niso_dom* dom, niso_handle event) {
  FAILS(NISO_INVALID_STATE_ERROR, "callback", niso_dom_run(frame, 0, NULL));
  FAILS(NISO_INVALID_STATE_ERROR, "callback", niso_dom_free(frame));
  OK(niso_dom_close(frame));
  trace_event(NULL, new_frame(dom, ""), event);
}

CASE(a_callback_can_make_use_and_close_frames_but_not_run_or_free_them) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, use_frame, new_frame(dom, ""), NULL));
  send_text(dom, ports.near, "a");
  send_text(dom, ports.near, "b");
  drain(dom);
  CHECK_TRACE("a b");
}

static void read_through_frame(void* frame, niso_dom* dom, niso_handle event) {
  static int calls;
  (void)dom;
  if (++calls % 3 == 0) trace_event(NULL, frame, event);
}

CASE(a_frame_knows_the_current_event_of_its_doms_series) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, read_through_frame, new_frame(dom, ""), NULL));
  for (char text[] = "a"; text[0] <= 'g'; text[0]++) send_text(dom, ports.near, text);
  CHECK_EQ(run_ready(dom), 7);
  CHECK_TRACE("c f");
}

CASE(a_frame_is_busy_while_its_dom_waits_and_can_wake_it) {
  niso_dom *dom = new_dom(), *frame;
  OK(niso_dom_new_frame(dom, NULL, &frame));
  pthread_t runner = start_waiting_run(dom, NULL);
  FAILS(NISO_BUSY_ERROR, "another thread", niso_dom_close(frame));
  OK(niso_dom_wake(frame));
  join_thread(runner);
}
