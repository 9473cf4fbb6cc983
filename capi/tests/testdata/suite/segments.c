// A large buffer in a value is sent from where it lies, and read and kept where it arrives.
#include "fixture.h"

enum { LARGE = 1 << 20 };

static const uint8_t* pattern(void) {
  static uint8_t bytes[LARGE];
  for (size_t i = 0; i < LARGE; i++) bytes[i] = i % 251;
  return bytes;
}

static niso_value view_of(size_t len) { return (niso_value){.type = NISO_VALUE_VIEW, .as.bytes = {pattern(), len}}; }

static niso_segments encode(niso_value value) {
  niso_segments segments;
  OK(niso_value_encode_segments(&value, &segments));
  return segments;
}

static niso_bytes data_of(niso_dom* dom, niso_handle event) {
  niso_bytes data;
  OK(niso_message_event_get_data(dom, event, &data));
  return data;
}

static bool lies_in(niso_bytes part, niso_bytes whole) { return (uintptr_t)part.ptr - (uintptr_t)whole.ptr < whole.len; }

// Returns the contents of a message that is a large view.
static niso_bytes contents_of(niso_bytes message) {
  niso_value* root;
  OK(niso_value_decode_in_place(message.ptr, message.len, &root));
  niso_bytes contents = root->as.bytes;
  niso_value_free(root);
  CHECK(lies_in(contents, message) && (uintptr_t)contents.ptr % 8 == 0);
  CHECK(contents.len == LARGE && memcmp(contents.ptr, pattern(), LARGE) == 0);
  return contents;
}

static void send_view(niso_dom* dom, niso_handle port) {
  niso_segments segments = encode(view_of(LARGE));
  OK(niso_message_port_send_segments(dom, port, segments.ptr, segments.len, NULL, 0, NULL, 0));
  niso_segments_free(&segments);
}

static uint8_t* keep(niso_dom* dom, niso_handle event, niso_bytes bytes, niso_attachment* hold) {
  niso_attachment_info info;
  OK(niso_dom_keep(dom, event, bytes.ptr, bytes.len, hold));
  OK(niso_attachment_describe(hold, &info));
  CHECK(info.kind == NISO_ATTACHMENT_KEPT && info.fd == -1 && info.len == bytes.len && info.ptr);
  return info.ptr;
}

// Sends messages of the same size, which would get the kept memory if that were free.
static void check_lasts(const uint8_t* kept, niso_attachment* hold) {
  static const uint8_t zeros[LARGE + 16];
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  for (int i = 0; i < 8; i++) OK(niso_message_port_send(dom, ports.near, zeros, sizeof zeros, NULL, 0));
  churn();
  CHECK(memcmp(kept, pattern(), LARGE) == 0);
  niso_attachment_drop(hold);
}

CASE(only_a_large_buffer_is_a_segment_and_stays_in_place) {
  niso_value items[] = {view_of(NISO_MIN_SEGMENT - 1), view_of(NISO_MIN_SEGMENT), {.type = NISO_VALUE_BUFFER, .as.bytes = {pattern() + 1, 99999}}};
  niso_segments segments = encode((niso_value){.type = NISO_VALUE_ARRAY, .as.items = {items, 3}});
  CHECK_EQ(segments.len, 5);
  CHECK(segments.ptr[1].ptr == pattern() && segments.ptr[3].ptr == pattern() + 1);
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_send_segments(dom, ports.near, segments.ptr, segments.len, NULL, 0, NULL, 0));
  niso_segments_free(&segments);
  CHECK(segments.ptr == NULL && segments.len == 0);

  niso_bytes data = data_of(dom, receive(dom, ports.far));
  niso_value *in_place, *copied;
  OK(niso_value_decode_in_place(data.ptr, data.len, &in_place));
  OK(niso_value_decode(data.ptr, data.len, &copied));
  for (size_t i = 0; i < COUNT(items); i++) {
    niso_bytes got = in_place->as.items.ptr[i].as.bytes;
    CHECK(got.len == items[i].as.bytes.len && memcmp(got.ptr, items[i].as.bytes.ptr, got.len) == 0);
    CHECK_EQ((uintptr_t)got.ptr % 8, 0);
    CHECK_EQ(lies_in(got, data), i > 0);
    CHECK(!lies_in(copied->as.items.ptr[i].as.bytes, data));
  }
  niso_value_free(in_place);
  niso_value_free(copied);
}

CASE(a_small_value_is_one_segment_with_the_usual_bytes) {
  for (size_t len = 200; len < 300; len++) {  // around the size of the wrapper's spare block
    niso_value value = view_of(len);
    niso_segments segments = encode(value);
    niso_bytes bytes;
    OK(niso_value_encode(&value, &bytes));
    CHECK(segments.len == 1 && segments.ptr[0].len == bytes.len && memcmp(segments.ptr[0].ptr, bytes.ptr, bytes.len) == 0);
    niso_segments_free(&segments);
    niso_bytes_free(&bytes);
  }
}

CASE(every_kind_of_sender_joins_segments) {
  const niso_bytes pieces[] = {{BYTES("se")}, {NULL, 0}, {BYTES("gments")}};
  niso_dom *dom = new_dom(), *inner = new_dom();
  pair ports = new_pair(dom);
  niso_handle window = new_window(dom), worker = new_worker(dom), scope = attach(inner, dom, worker);
  niso_handle targets[] = {ports.far, new_broadcast(dom, "news"), window, worker};
  for (size_t i = 0; i < COUNT(targets); i++)
    OK(niso_event_target_add_event_listener(dom, targets[i], TEXT("message"), trace_event, NULL, NULL, NULL));
  OK(niso_message_port_start(dom, ports.far));
  OK(niso_dedicated_worker_global_scope_set_onmessage(inner, scope, trace_event, NULL, NULL));
  OK(niso_dedicated_worker_global_scope_start(inner, scope));
  OK(niso_message_port_send_segments(dom, ports.near, pieces, 3, NULL, 0, NULL, 0));
  OK(niso_broadcast_channel_send_segments(dom, new_broadcast(dom, "news"), pieces, 3, NULL, 0));
  OK(niso_window_proxy_send_segments(dom, find_window(dom, dom, window), pieces, 3, TEXT("*"), NULL, 0, NULL, 0));
  OK(niso_dedicated_worker_global_scope_send_segments(inner, scope, pieces, 3, NULL, 0, NULL, 0));
  OK(niso_worker_send_segments(dom, worker, pieces, 3, NULL, 0, NULL, 0));
  drain(dom);
  drain(inner);
  CHECK_TRACE("segments segments segments segments segments");
}

CASE(no_segments_are_an_empty_message) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_send_segments(dom, ports.near, NULL, 0, NULL, 0, NULL, 0));
  CHECK_EQ(data_of(dom, receive(dom, ports.far)).len, 0);
}

CASE(bad_segments_are_refused) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  const niso_bytes missing[] = {{BYTES("a")}, {NULL, 1}}, huge[] = {{pattern(), NISO_MAX_MESSAGE_SIZE}, {pattern(), 1}};
  FAILS(NISO_TYPE_ERROR, "segments is NULL", niso_message_port_send_segments(dom, ports.near, NULL, 1, NULL, 0, NULL, 0));
  FAILS(NISO_TYPE_ERROR, "NULL", niso_message_port_send_segments(dom, ports.near, missing, 2, NULL, 0, NULL, 0));
  FAILS(NISO_QUOTA_EXCEEDED_ERROR, "limit", niso_message_port_send_segments(dom, ports.near, huge, 2, NULL, 0, NULL, 0));
  trace_port(dom, ports.far);
  CHECK_EQ(drain(dom), 0);
}

CASE(the_conversions_for_segments_refuse_bad_arguments) {
  niso_segments segments = {NULL, UNTOUCHED};
  niso_value value = {.type = NISO_VALUE_BUFFER, .as.bytes = {NULL, LARGE}}, *root = &value;
  FAILS(NISO_TYPE_ERROR, "value is NULL", niso_value_encode_segments(NULL, &segments));
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_value_encode_segments(&value, NULL));
  FAILS(NISO_TYPE_ERROR, "value has a NULL pointer", niso_value_encode_segments(&value, &segments));
  FAILS(NISO_TYPE_ERROR, "bytes has a NULL pointer", niso_value_decode_in_place(NULL, 1, &root));
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_value_decode_in_place(BYTES("\xff\x0f_"), NULL));
  FAILS(NISO_DATA_CLONE_ERROR, "ends too early", niso_value_decode_in_place(BYTES("\xff\x0f" "B\x80\x80\x01"), &root));
  CHECK(segments.len == UNTOUCHED && root == &value);
  niso_segments_free(NULL);
}

CASE(an_nd_array_has_to_match_its_shape) {
  niso_value extents[] = {{.type = NISO_VALUE_NUMBER, .as.number = 2}, {.type = NISO_VALUE_NUMBER, .as.number = LARGE / 2}};
  niso_value parts[] = {view_of(LARGE), {.type = NISO_VALUE_ARRAY, .as.items = {extents, 2}}};
  niso_value host[] = {{.type = NISO_VALUE_STRING, .as.string = {TEXT(NISO_ND_ARRAY_NAME)}}, {.type = NISO_VALUE_ARRAY, .as.items = {parts, 2}}};
  niso_value array = {.type = NISO_VALUE_HOST_OBJECT, .as.items = {host, 2}};
  niso_segments segments = encode(array);
  CHECK(segments.len == 3 && segments.ptr[1].ptr == pattern());
  niso_segments_free(&segments);
  extents[0].as.number = 3;
  FAILS(NISO_TYPE_ERROR, "shape does not match", niso_value_encode_segments(&array, &segments));
}

CASE(kept_bytes_stay_where_they_are_beyond_their_event_and_dom) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  send_view(dom, ports.near);
  niso_handle event = receive(dom, ports.far);
  niso_bytes contents = contents_of(data_of(dom, event));
  niso_attachment hold;
  CHECK(keep(dom, event, contents, &hold) == contents.ptr);
  OK(niso_release(dom, event));
  OK(niso_dom_free(dom));
  check_lasts(contents.ptr, &hold);
}

static void keep_contents(void* hold, niso_dom* dom, niso_handle event) {
  niso_bytes contents = contents_of(data_of(dom, event));
  CHECK(keep(dom, event, contents, hold) == contents.ptr);
}

CASE(a_listener_can_keep_bytes_of_its_borrowed_event) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  niso_attachment hold;
  niso_attachment_info info;
  OK(niso_message_port_set_onmessage(dom, ports.far, keep_contents, &hold, NULL));
  send_view(dom, ports.near);
  CHECK_EQ(drain(dom), 1);
  OK(niso_attachment_describe(&hold, &info));
  check_lasts(info.ptr, &hold);
}

CASE(kept_bytes_of_a_batch_outlast_it) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  send_text(dom, ports.near, "first");
  send_view(dom, ports.near);
  niso_bytes batch[2];
  size_t count;
  OK(niso_message_port_receive_batch(dom, ports.far, 0, batch, 2, &count));
  CHECK_EQ(count, 2);
  niso_bytes contents = contents_of(batch[1]);
  niso_attachment hold;
  CHECK(keep(dom, 0, contents, &hold) == contents.ptr);
  OK(niso_message_port_receive_batch(dom, ports.far, 0, batch, 2, &count));
  check_lasts(contents.ptr, &hold);
}

CASE(keeping_copies_what_others_may_be_reading) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  niso_handle hearer = new_broadcast(dom, "news"), events[3] = {0};
  new_broadcast(dom, "news");
  OK(niso_broadcast_channel_send(dom, new_broadcast(dom, "news"), pattern(), LARGE));
  OK(niso_broadcast_channel_receive(dom, hearer, &events[0]));
  OK(niso_message_port_hand_over(dom, ports.near, pattern(), LARGE, NULL, 0, NULL, 0));
  events[1] = await_message(dom, ports.far);
  for (size_t i = 0; i < COUNT(events); i++) {
    niso_bytes data = events[i] ? data_of(dom, events[i]) : (niso_bytes){pattern(), LARGE};
    niso_attachment hold;
    uint8_t* kept = keep(dom, events[i], (niso_bytes){data.ptr + 1, LARGE - 1}, &hold);
    CHECK((uintptr_t)kept % 8 == 0 && memcmp(kept, pattern() + 1, LARGE - 1) == 0);
    kept[0] = 0;
    CHECK_EQ(data.ptr[1], 1);
    niso_attachment_drop(&hold);
  }
}

CASE(kept_bytes_can_own_a_message_that_is_handed_on) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  send_view(dom, ports.near);
  niso_handle event = receive(dom, ports.far);
  niso_attachment hold;
  niso_bytes data = data_of(dom, event);
  keep(dom, event, data, &hold);
  OK(niso_release(dom, event));
  OK(niso_message_port_hand_over(dom, ports.far, data.ptr, data.len, NULL, 0, &hold, 1));
  event = receive(dom, ports.near);
  CHECK(lies_in(contents_of(data_of(dom, event)), data));
  OK(niso_release(dom, event));
  FAILS(NISO_TYPE_ERROR, "dropped by its last holder", niso_attachment_retain(&hold));
}

CASE(keep_refuses_bad_arguments_and_takes_no_bytes) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  send_text(dom, ports.near, "gone");
  niso_handle event = receive(dom, ports.far);
  niso_attachment hold = {NULL, NULL};
  FAILS(NISO_TYPE_ERROR, "bytes is NULL", niso_dom_keep(dom, event, NULL, 1, &hold));
  FAILS(NISO_TYPE_ERROR, "has the type", niso_dom_keep(dom, ports.far, BYTES("a"), &hold));
  OK(niso_release(dom, event));
  FAILS(NISO_TYPE_ERROR, "stale", niso_dom_keep(dom, event, BYTES("a"), &hold));
  CHECK(hold.drop == NULL);
  keep(dom, 0, (niso_bytes){NULL, 0}, &hold);
  niso_attachment_drop(&hold);
}

#ifndef _WIN32
FAULT(answer_with_a_view) {
  niso_dom* dom = new_dom();
  niso_handle port = parent_port(dom);
  contents_of(data_of(dom, await_message(dom, port)));
  send_view(dom, port);
}

CASE(a_large_buffer_from_another_process_is_aligned_and_kept_in_place) {
  niso_dom* dom = new_dom();
  pid_t child;
  niso_handle port = start_child(dom, "answer_with_a_view", &child);
  send_view(dom, port);
  niso_handle event = await_message(dom, port);
  niso_bytes contents = contents_of(data_of(dom, event));
  niso_attachment hold;
  CHECK(keep(dom, event, contents, &hold) == contents.ptr);
  await_success(child);
  OK(niso_dom_free(dom));
  check_lasts(contents.ptr, &hold);
}
#endif
