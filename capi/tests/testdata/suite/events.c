// The functions of EventTarget, Event and MessageEvent.
#include "fixture.h"

static niso_dom* dom;
static niso_handle target;

static void set_up(void) {
  dom = new_dom();
  target = new_target(dom);
}

static bool flag(int32_t (*get)(niso_dom*, niso_handle, bool*), niso_handle event) {
  bool from_false = false, from_true = true;
  OK(get(dom, event, &from_false));
  OK(get(dom, event, &from_true));
  CHECK_EQ(from_false, from_true);
  return from_true;
}

static niso_handle object(int32_t (*get)(niso_dom*, niso_handle, niso_handle*), niso_handle event) {
  niso_handle handle = UNTOUCHED;
  OK(get(dom, event, &handle));
  if (handle) OK(niso_release(dom, handle));
  return handle;
}

static bool says(int32_t (*get)(niso_dom*, niso_handle, niso_string*), niso_handle event, const char* text) {
  niso_string string;
  OK(get(dom, event, &string));
  bool equal = string.len == strlen(text) && strcmp(string.ptr, text) == 0;
  niso_string_free(&string);
  CHECK(string.ptr == NULL && string.len == 0);
  return equal;
}

static uint16_t phase(niso_handle event) {
  uint16_t value = 0xffff;
  OK(niso_event_get_event_phase(dom, event, &value));
  return value;
}

static void listen_with(niso_event_listener_fn listener, char* word, niso_add_event_listener_options options) {
  options.struct_size = sizeof options;
  OK(niso_event_target_add_event_listener(dom, target, TEXT("ping"), listener, word, NULL, &options));
}

static const niso_add_event_listener_options plain, capture = {.capture = true}, passive = {.passive = true};

CASE(a_new_event_has_the_defaults) {
  set_up();
  niso_handle event = new_event(dom, "ping");
  CHECK(says(niso_event_get_type, event, "ping"));
  CHECK(!flag(niso_event_get_bubbles, event) && !flag(niso_event_get_cancelable, event));
  CHECK(!flag(niso_event_get_composed, event) && !flag(niso_event_get_is_trusted, event));
  CHECK(!flag(niso_event_get_cancel_bubble, event) && !flag(niso_event_get_default_prevented, event));
  CHECK(flag(niso_event_get_return_value, event));
  CHECK_EQ(object(niso_event_get_target, event), 0);
  CHECK_EQ(phase(event), NISO_EVENT_NONE);
  double stamp = -1;
  OK(niso_event_get_time_stamp(dom, event, &stamp));
  CHECK(stamp >= 0);
}

CASE(each_flag_of_event_init_reaches_its_own_getter) {
  set_up();
  for (int set = 0; set < 3; set++) {
    niso_event_init init = {sizeof init, set == 0, set == 1, set == 2, {0}};
    niso_handle event;
    OK(niso_event_new(dom, TEXT("ping"), &init, &event));
    CHECK_EQ(flag(niso_event_get_bubbles, event), init.bubbles);
    CHECK_EQ(flag(niso_event_get_cancelable, event), init.cancelable);
    CHECK_EQ(flag(niso_event_get_composed, event), init.composed);
  }
}

CASE(a_string_is_read_by_its_length_and_may_hold_a_nul) {
  set_up();
  niso_handle event;
  niso_string type;
  OK(niso_event_new(dom, "\xc3\xa9\0b and more", 4, NULL, &event));
  OK(niso_event_get_type(dom, event, &type));
  CHECK(type.len == 4 && memcmp(type.ptr, "\xc3\xa9\0b", 5) == 0);
  niso_string_free(&type);
  OK(niso_event_new(dom, NULL, 0, NULL, &event));
  CHECK(says(niso_event_get_type, event, ""));
}

static void inspect_dispatch(void* word, niso_dom* own, niso_handle event) {
  CHECK_EQ(phase(event), NISO_EVENT_AT_TARGET);
  CHECK_EQ(object(niso_event_get_target, event), target);
  CHECK_EQ(object(niso_event_get_src_element, event), target);
  CHECK_EQ(object(niso_event_get_current_target, event), target);
  niso_handles path;
  OK(niso_event_composed_path(own, event, &path));
  CHECK(path.len == 1 && path.ptr[0] == target);
  OK(niso_release(own, path.ptr[0]));
  niso_handles_free(&path);
  bool untouched = true;
  FAILS(NISO_INVALID_STATE_ERROR, "being dispatched", niso_event_target_dispatch_event(own, target, event, &untouched));
  CHECK(untouched);
  trace_word(word, own, event);
}

CASE(an_event_is_at_its_target_only_during_a_dispatch) {
  set_up();
  listen_with(inspect_dispatch, "inspected", plain);
  niso_handle event = new_event(dom, "ping");
  bool not_cancelled = false;
  OK(niso_event_target_dispatch_event(dom, target, event, &not_cancelled));
  CHECK(not_cancelled);
  CHECK_TRACE("inspected");
  CHECK_EQ(phase(event), NISO_EVENT_NONE);
  CHECK_EQ(object(niso_event_get_target, event), target);
  CHECK_EQ(object(niso_event_get_current_target, event), 0);
  niso_handles path;
  OK(niso_event_composed_path(dom, event, &path));
  CHECK_EQ(path.len, 0);
}

CASE(capture_listeners_run_first_and_are_removed_by_the_same_flag) {
  set_up();
  char first[] = "first";
  listen_with(trace_word, "second", plain);
  listen_with(trace_word, first, capture);
  OK(niso_event_target_remove_event_listener(dom, target, TEXT("ping"), trace_word, first, NULL));
  OK(niso_event_target_remove_event_listener(dom, target, TEXT("ping"), NULL, first, NULL));
  dispatch_new(dom, target, "other");
  dispatch_new(dom, target, "ping");
  CHECK_TRACE("first second");
  niso_event_listener_options options = {sizeof options, true, {0}};
  OK(niso_event_target_remove_event_listener(dom, target, TEXT("ping"), trace_word, first, &options));
  dispatch_new(dom, target, "ping");
  CHECK_TRACE("second");
}

static void cancel(void* unused, niso_dom* own, niso_handle event) {
  (void)unused;
  OK(niso_event_prevent_default(own, event));
  trace("%d", flag(niso_event_get_default_prevented, event));
}

CASE(only_a_listener_that_is_not_passive_can_cancel) {
  set_up();
  listen_with(cancel, "passive", passive);
  CHECK(dispatch_new(dom, target, "ping"));
  listen_with(cancel, "active", plain);
  CHECK(!dispatch_new(dom, target, "ping"));
  CHECK_TRACE("0 0 1");
}

static void stop(void* how, niso_dom* own, niso_handle event) {
  OK(strcmp(how, "now") == 0 ? niso_event_stop_immediate_propagation(own, event) : niso_event_stop_propagation(own, event));
  CHECK(flag(niso_event_get_cancel_bubble, event));
}

static const char* heard_after_stop(char* how) {
  set_up();
  listen_with(stop, how, capture);
  listen_with(trace_word, "same-pass", capture);
  listen_with(trace_word, "next-pass", plain);
  dispatch_new(dom, target, "ping");
  return take_trace();
}

CASE(stop_propagation_ends_the_pass_and_stop_immediate_at_once) {
  CHECK_STR(heard_after_stop("later"), "same-pass");
  CHECK_STR(heard_after_stop("now"), "");
}

CASE(the_legacy_setters_set_flags_and_init_event_resets_them) {
  set_up();
  niso_handle event = new_event(dom, "old");
  OK(niso_event_init_event(dom, event, TEXT("new"), false, true));
  CHECK(says(niso_event_get_type, event, "new"));
  OK(niso_event_set_return_value(dom, event, false));
  OK(niso_event_set_cancel_bubble(dom, event, true));
  CHECK(!flag(niso_event_get_return_value, event) && flag(niso_event_get_cancel_bubble, event));
  OK(niso_event_init_event(dom, event, TEXT("new"), true, false));
  CHECK(flag(niso_event_get_return_value, event) && !flag(niso_event_get_cancel_bubble, event));
  CHECK(flag(niso_event_get_bubbles, event) && !flag(niso_event_get_cancelable, event));
}

static void check_message(niso_handle event, const char* data, const char* origin, const char* id, niso_handle source) {
  niso_bytes bytes;
  OK(niso_message_event_get_data(dom, event, &bytes));
  CHECK(has_text(bytes, data));
  CHECK(says(niso_message_event_get_origin, event, origin));
  CHECK(says(niso_message_event_get_last_event_id, event, id));
  CHECK_EQ(object(niso_message_event_get_source, event), source);
}

CASE(a_delivered_message_is_trusted_and_has_no_origin_or_source) {
  set_up();
  pair ports = new_pair(dom);
  send_text(dom, ports.near, "data");
  niso_handle event = receive(dom, ports.far);
  check_message(event, "data", "", "", 0);
  CHECK(flag(niso_event_get_is_trusted, event));
  CHECK_EQ(object(niso_event_get_target, event), ports.far);
}

CASE(a_message_event_reports_what_it_was_made_or_reset_with) {
  set_up();
  pair ports = new_pair(dom);
  niso_message_event_init init = NISO_MESSAGE_EVENT_INIT_DEFAULTS;
  init.composed = true;
  init.data = (niso_bytes){BYTES("data")};
  init.origin = (niso_string){TEXT("origin")};
  init.last_event_id = (niso_string){"id, cut", 2};
  init.source = ports.near;
  init.ports = (niso_handles){&ports.far, 1};
  niso_handle event;
  OK(niso_message_event_new(dom, TEXT("made"), &init, &event));
  check_message(event, "data", "origin", "id", ports.near);
  CHECK_EQ(only_port_of(dom, event), ports.far);
  CHECK(flag(niso_event_get_composed, event));

  OK(niso_message_event_init_message_event(dom, event, TEXT("reset"), true, false, BYTES("d"), TEXT("o"), TEXT("i"),
                                           ports.far, &ports.near, 1));
  check_message(event, "d", "o", "i", ports.far);
  CHECK_EQ(only_port_of(dom, event), ports.near);
  CHECK(says(niso_event_get_type, event, "reset"));
  CHECK(flag(niso_event_get_bubbles, event) && !flag(niso_event_get_cancelable, event));
}
