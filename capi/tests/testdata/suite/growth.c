// A struct that starts with its size may come from an older or a newer header.
#include "fixture.h"

static bool fires_close(const niso_dom_options* options) {
  niso_dom* dom;
  OK(niso_dom_new(options, &dom));
  pair ports = new_pair(dom);
  trace_port(dom, ports.far);
  OK(niso_message_port_close(dom, ports.near));
  drain(dom);
  return strcmp(take_trace(), "<close>") == 0;
}

CASE(default_dom_options_are_the_same_as_none) {
  niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
  CHECK_EQ(options.struct_size, sizeof options);
  CHECK(fires_close(&options) && fires_close(NULL));
}

CASE(fields_beyond_an_older_size_take_their_defaults) {
  niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
  options.no_close_events = true;
  CHECK(!fires_close(&options));
  options.struct_size = offsetof(niso_dom_options, no_close_events);
  CHECK(fires_close(&options));
}

CASE(a_newer_struct_is_accepted_unless_it_sets_a_field_that_is_unknown) {
  struct {
    niso_dom_options known;
    uint64_t future;
  } newer = {NISO_DOM_OPTIONS_DEFAULTS, 0};
  newer.known.struct_size = sizeof newer;
  newer.known.no_close_events = true;
  CHECK(!fires_close(&newer.known));
  newer.future = 1;
  niso_dom* dom = NULL;
  FAILS(NISO_NOT_SUPPORTED_ERROR, "this version", niso_dom_new(&newer.known, &dom));
  CHECK(dom == NULL);
}

CASE(a_struct_size_that_no_version_could_have_is_refused) {
  const size_t sizes[] = {0, 1, sizeof(size_t) + 1, 1 << 20, SIZE_MAX};
  niso_dom *dom = new_dom(), *made = NULL;
  niso_handle target = new_target(dom), out = UNTOUCHED;
  for (size_t i = 0; i < COUNT(sizes); i++) {
    FAILS(NISO_TYPE_ERROR, "struct_size", niso_dom_new(&(niso_dom_options){.struct_size = sizes[i]}, &made));
    FAILS(NISO_TYPE_ERROR, "struct_size", niso_event_new(dom, TEXT("x"), &(niso_event_init){.struct_size = sizes[i]}, &out));
    FAILS(NISO_TYPE_ERROR, "struct_size",
          niso_message_event_new(dom, TEXT("x"), &(niso_message_event_init){.struct_size = sizes[i]}, &out));
    FAILS(NISO_TYPE_ERROR, "struct_size",
          niso_event_target_remove_event_listener(dom, target, TEXT("x"), trace_word, NULL,
                                                  &(niso_event_listener_options){.struct_size = sizes[i]}));
  }
  CHECK(made == NULL && out == UNTOUCHED);
}

CASE(an_older_dictionary_is_not_read_past_its_size) {
  niso_dom* dom = new_dom();
  niso_message_event_init init;
  memset(&init, 0xff, sizeof init);
  init.struct_size = offsetof(niso_message_event_init, origin);
  init.bubbles = init.cancelable = init.composed = false;
  init.data = (niso_bytes){BYTES("old")};
  niso_handle event, source;
  OK(niso_message_event_new(dom, TEXT("message"), &init, &event));
  OK(niso_message_event_get_source(dom, event, &source));
  CHECK_EQ(source, 0);
  trace_event(NULL, dom, event);
  CHECK_TRACE("old");
}
