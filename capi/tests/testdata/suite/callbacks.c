// Userdata, and the promise that drop runs exactly once. In the trace, "~a" is the drop of "a".
#include "fixture.h"

static const struct {
  int32_t (*set)(niso_dom*, niso_handle, niso_event_handler_non_null_fn, void*, niso_drop_fn);
  int32_t (*get)(niso_dom*, niso_handle, void**);
  const char* type;
} attributes[] = {
    {niso_message_port_set_onmessage, niso_message_port_get_onmessage, "message"},
    {niso_message_port_set_onmessageerror, niso_message_port_get_onmessageerror, "messageerror"},
    {niso_message_port_set_onclose, niso_message_port_get_onclose, "close"},
};

#define EACH_ATTRIBUTE(i) for (size_t i = 0; i < COUNT(attributes); i++)

static void* userdata_of(size_t attribute, niso_dom* dom, niso_handle port) {
  void* userdata = &userdata;
  OK(attributes[attribute].get(dom, port, &userdata));
  return userdata;
}

static int32_t listen_as(char* word, niso_dom* dom, niso_handle target) {
  return niso_event_target_add_event_listener(dom, target, TEXT("ping"), trace_word, word, trace_drop, NULL);
}

CASE(each_attribute_hears_its_own_type_and_yields_its_userdata) {
  niso_dom* dom = new_dom();
  niso_handle port = new_pair(dom).near;
  EACH_ATTRIBUTE(i) {
    CHECK(userdata_of(i, dom, port) == NULL);
    OK(attributes[i].set(dom, port, trace_word, (void*)attributes[i].type, NULL));
  }
  EACH_ATTRIBUTE(i) {
    CHECK(userdata_of(i, dom, port) == attributes[i].type);
    dispatch_new(dom, port, attributes[i].type);
    CHECK_TRACE(attributes[i].type);
  }
}

CASE(a_replaced_or_cleared_handler_is_dropped_before_the_setter_returns) {
  EACH_ATTRIBUTE(i) {
    niso_dom* dom = new_dom();
    niso_handle port = new_pair(dom).near;
    OK(attributes[i].set(dom, port, trace_word, "a", trace_drop));
    CHECK_TRACE("");
    OK(attributes[i].set(dom, port, trace_word, "b", trace_drop));
    CHECK_TRACE("~a");
    OK(attributes[i].set(dom, port, NULL, NULL, NULL));
    CHECK_TRACE("~b");
    CHECK(userdata_of(i, dom, port) == NULL);
    OK(niso_dom_free(dom));
    CHECK_TRACE("");
  }
}

CASE(setting_the_same_handler_again_drops_once_for_each_time) {
  niso_dom* dom = new_dom();
  niso_handle port = new_pair(dom).near;
  char word[] = "a";
  for (int i = 0; i < 2; i++) OK(niso_message_port_set_onmessage(dom, port, trace_word, word, trace_drop));
  CHECK_TRACE("~a");
  OK(niso_dom_free(dom));
  CHECK_TRACE("~a");
}

CASE(userdata_given_with_a_null_function_is_dropped_at_once) {
  niso_dom* dom = new_dom();
  niso_handle port = new_pair(dom).near;
  EACH_ATTRIBUTE(i) {
    OK(attributes[i].set(dom, port, NULL, "a", trace_drop));
    CHECK_TRACE("~a");
    CHECK(userdata_of(i, dom, port) == NULL);
  }
  OK(niso_event_target_add_event_listener(dom, port, TEXT("ping"), NULL, "b", trace_drop, NULL));
  CHECK_TRACE("~b");
  OK(niso_dom_free(dom));
  CHECK_TRACE("");
}

static void check_refused(int32_t status, const char* words, niso_dom* dom, niso_handle self) {
  EACH_ATTRIBUTE(i) {
    FAILS(status, words, attributes[i].set(dom, self, trace_word, "a", trace_drop));
    FAILS(status, words, attributes[i].set(dom, self, NULL, "b", trace_drop));
    CHECK_TRACE("~a ~b");
  }
  FAILS(status, words, listen_as("c", dom, self));
  CHECK_TRACE("~c");
}

CASE(a_callback_refused_for_its_handle_is_dropped) {
  niso_dom *dom = new_dom(), *other = new_dom();
  pair ports = new_pair(dom);
  OK(niso_release(dom, ports.far));
  check_refused(NISO_TYPE_ERROR, "self is null", dom, 0);
  check_refused(NISO_TYPE_ERROR, "stale", dom, ports.far);
  check_refused(NISO_TYPE_ERROR, "another dom", other, ports.near);
  check_refused(NISO_TYPE_ERROR, "has the type Event", dom, new_event(dom, "x"));
  OK(niso_dom_free(dom));
  OK(niso_dom_free(other));
  CHECK_TRACE("");
}

CASE(a_callback_refused_for_its_dom_is_dropped) {
  niso_dom* dom = new_dom();
  niso_handle port = new_pair(dom).near;
  check_refused(NISO_TYPE_ERROR, "dom is NULL", NULL, port);
  pthread_t runner = start_waiting_run(dom, NULL);
  check_refused(NISO_BUSY_ERROR, "another thread", dom, port);
  OK(niso_dom_wake(dom));
  join_thread(runner);
  OK(niso_dom_free(dom));
  check_refused(NISO_INVALID_STATE_ERROR, "freed", dom, port);
}

CASE(a_listener_refused_for_its_type_or_options_is_dropped) {
  niso_dom* dom = new_dom();
  niso_handle target = new_target(dom);
  niso_add_event_listener_options unsized = {0};
  FAILS(NISO_TYPE_ERROR, "type is NULL",
        niso_event_target_add_event_listener(dom, target, NULL, 4, trace_word, "a", trace_drop, NULL));
  FAILS(NISO_TYPE_ERROR, "struct_size",
        niso_event_target_add_event_listener(dom, target, TEXT("ping"), trace_word, "b", trace_drop, &unsized));
  dispatch_new(dom, target, "ping");
  OK(niso_dom_free(dom));
  CHECK_TRACE("~a ~b");
}

static void replace_self(void* word, niso_dom* dom, niso_handle event) {
  niso_handle port;
  OK(niso_event_get_target(dom, event, &port));
  OK(niso_message_port_set_onmessage(dom, port, trace_word, "next", trace_drop));
  OK(niso_release(dom, port));
  trace_word(word, dom, event);
}

CASE(a_running_handler_is_dropped_when_it_returns) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, replace_self, "first", trace_drop));
  send_text(dom, ports.near, "");
  send_text(dom, ports.near, "");
  drain(dom);
  OK(niso_dom_free(dom));
  CHECK_TRACE("first ~first next ~next");
}

CASE(a_duplicate_listener_is_dropped_and_the_first_stays) {
  niso_dom* dom = new_dom();
  niso_handle target = new_target(dom);
  char word[] = "a";
  OK(listen_as(word, dom, target));
  OK(listen_as(word, dom, target));
  CHECK_TRACE("~a");
  dispatch_new(dom, target, "ping");
  OK(niso_event_target_remove_event_listener(dom, target, TEXT("ping"), trace_word, word, NULL));
  CHECK_TRACE("a ~a");
  OK(niso_dom_free(dom));
  CHECK_TRACE("");
}

CASE(a_once_listener_is_dropped_after_its_call) {
  niso_dom* dom = new_dom();
  niso_handle target = new_target(dom);
  niso_add_event_listener_options once = NISO_ADD_EVENT_LISTENER_OPTIONS_DEFAULTS;
  once.once = true;
  OK(niso_event_target_add_event_listener(dom, target, TEXT("ping"), trace_word, "a", trace_drop, &once));
  dispatch_new(dom, target, "ping");
  CHECK_TRACE("a ~a");
  dispatch_new(dom, target, "ping");
  OK(niso_dom_free(dom));
  CHECK_TRACE("");
}

CASE(the_last_release_of_a_target_drops_its_listeners) {
  niso_dom* dom = new_dom();
  niso_handle target = new_target(dom);
  OK(listen_as("a", dom, target));
  OK(niso_release(dom, target));
  CHECK_TRACE("~a");
  OK(niso_dom_free(dom));
  CHECK_TRACE("");
}

CASE(freeing_a_dom_drops_callbacks_with_and_without_a_handle) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(listen_as("a", dom, new_target(dom)));
  OK(niso_message_port_set_onclose(dom, ports.near, trace_word, "a", trace_drop));
  OK(niso_message_port_set_onmessage(dom, ports.far, trace_word, "a", trace_drop));
  OK(niso_release(dom, ports.far));
  send_text(dom, ports.near, "never delivered");
  CHECK_TRACE("");
  OK(niso_dom_free(dom));
  CHECK_TRACE("~a ~a ~a");
}

static void trace_number(void* number, niso_dom* dom, niso_handle event) {
  (void)dom, (void)event;
  trace("%lld", (long long)(intptr_t)number);
}

static void trace_number_drop(void* number) { trace("~%lld", (long long)(intptr_t)number); }

CASE(userdata_need_not_be_an_address) {
  static const struct {
    uintptr_t userdata;
    const char* trace;
  } values[] = {{0, "0 ~0"}, {1, "1 ~1"}, {~(uintptr_t)0, "-1 ~-1"}, {0xc000000001, "824633720833 ~824633720833"}};
  niso_dom* dom = new_dom();
  pair ports[COUNT(values)];
  for (size_t i = 0; i < COUNT(values); i++) {
    ports[i] = new_pair(dom);
    OK(niso_message_port_set_onmessage(dom, ports[i].far, trace_number, (void*)values[i].userdata, trace_number_drop));
  }
  churn();
  for (size_t i = 0; i < COUNT(values); i++) {
    CHECK_EQ((uintptr_t)userdata_of(0, dom, ports[i].far), values[i].userdata);
    send_text(dom, ports[i].near, "");
    drain(dom);
    OK(niso_message_port_set_onmessage(dom, ports[i].far, NULL, NULL, NULL));
    CHECK_TRACE(values[i].trace);
  }
}

static niso_dom* own_dom;

static void release_handle(void* handle) {
  OK(niso_release(own_dom, (niso_handle)(uintptr_t)handle));
  trace("released");
}

CASE(a_drop_may_release_the_object_that_is_being_set) {
  own_dom = new_dom();
  pair ports = new_pair(own_dom);
  OK(niso_message_port_set_onmessage(own_dom, ports.far, trace_number, (void*)(uintptr_t)ports.far, release_handle));
  OK(niso_message_port_set_onmessage(own_dom, ports.far, NULL, NULL, NULL));
  trace_port(own_dom, ports.near);
  drain(own_dom);
  CHECK_TRACE("released <close>");
}

CASE(a_drop_may_release_handles_while_the_dom_is_freed) {
  own_dom = new_dom();
  niso_handle earlier = new_target(own_dom), port = new_pair(own_dom).near, later = new_target(own_dom);
  OK(niso_message_port_set_onclose(own_dom, port, trace_number, (void*)(uintptr_t)earlier, release_handle));
  OK(niso_message_port_set_onmessage(own_dom, port, trace_number, (void*)(uintptr_t)later, release_handle));
  OK(niso_dom_free(own_dom));
  CHECK_TRACE("released released");
}

// Serves as a drop, and is called by the other kinds of callback.
static void try_to_run_and_free(void* word) {
  size_t ran = UNTOUCHED;
  FAILS(NISO_INVALID_STATE_ERROR, "callback", niso_dom_run(own_dom, -1, &ran));
  FAILS(NISO_INVALID_STATE_ERROR, "callback", niso_dom_run_one(own_dom, &ran));
  FAILS(NISO_INVALID_STATE_ERROR, "callback", niso_dom_free(own_dom));
  CHECK_EQ(ran, UNTOUCHED);
  trace("%s", (const char*)word);
}

static void try_from_listener(void* word, niso_dom* dom, niso_handle event) {
  (void)event;
  CHECK(dom == own_dom);
  try_to_run_and_free(word);
}

CASE(a_listener_cannot_run_or_free_its_dom) {
  own_dom = new_dom();
  pair ports = new_pair(own_dom);
  OK(niso_message_port_set_onmessage(own_dom, ports.far, try_from_listener, "refused", NULL));
  send_text(own_dom, ports.near, "");
  dispatch_new(own_dom, ports.far, "message");
  CHECK_TRACE("refused");
  CHECK_EQ(drain(own_dom), 1);
  CHECK_TRACE("refused");
  OK(niso_dom_free(own_dom));
}

CASE(a_drop_cannot_run_or_free_its_dom) {
  own_dom = new_dom();
  niso_handle port = new_pair(own_dom).near;
  OK(niso_message_port_set_onclose(own_dom, port, trace_word, "replaced", try_to_run_and_free));
  OK(niso_message_port_set_onclose(own_dom, port, trace_word, "released", try_to_run_and_free));
  OK(niso_release(own_dom, port));
  CHECK_TRACE("replaced released");
  OK(niso_dom_free(own_dom));
}

static void try_from_keep_alive(void* unused, niso_dom* dom, niso_handle target, bool alive) {
  (void)unused, (void)alive;
  try_from_listener("keep_alive", dom, target);
}

static bool try_from_deserialize(void* unused, niso_dom* dom, const niso_delivery* delivery) {
  (void)unused;
  try_from_listener("deserialize", dom, delivery->event);
  return true;
}

CASE(the_callbacks_in_its_options_cannot_run_or_free_a_dom) {
  own_dom = new_dom_with((niso_dom_options){
      .userdata = "wake", .wake = try_to_run_and_free, .keep_alive = try_from_keep_alive, .deserialize = try_from_deserialize});
  niso_dom* sender = new_dom();
  pair ports = new_pair_across(sender, own_dom);
  trace_port(own_dom, ports.far);
  send_text(sender, ports.near, "delivered");
  drain(own_dom);
  CHECK_TRACE("keep_alive wake deserialize delivered");
  OK(niso_dom_close(own_dom));  // or freeing the sender would wake it once more
}

static void free_other_dom(void* other, niso_dom* dom, niso_handle event) {
  OK(niso_dom_free(other));
  trace_event(NULL, dom, event);
}

CASE(a_callback_may_free_another_dom) {
  niso_dom *dom = new_dom(), *sender = new_dom();
  pair ports = new_pair_across(sender, dom);
  trace_port(dom, ports.far);
  OK(niso_message_port_set_onmessage(dom, ports.far, free_other_dom, sender, NULL));
  send_text(sender, ports.near, "last");
  drain(dom);
  CHECK_TRACE("last <close>");
}
