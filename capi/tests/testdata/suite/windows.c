// Messages to windows: their target origin, and their origin and source.
#include "fixture.h"

CASE(a_window_sees_only_messages_for_its_origin) {
  niso_dom *from = new_dom_at("https://a.test"), *to = new_dom_at("https://b.test");
  niso_handle window = new_window(to), proxy = find_window(from, to, window);
  OK(niso_window_set_onmessage(to, window, trace_event, NULL, NULL));
  const char* targets[] = {"*", "/", "https://a.test", "https://b.test:443/x", "http://b.test", "about:blank"};
  for (size_t i = 0; i < COUNT(targets); i++) OK(niso_window_proxy_send(from, proxy, BYTES(targets[i]), TEXT(targets[i]), NULL, 0));
  OK(niso_window_send(to, window, BYTES("itself"), TEXT("/"), NULL, 0));
  drain(to);
  CHECK_TRACE("* https://b.test:443/x itself");
}

CASE(a_message_for_another_origin_closes_its_ports_and_drops_its_attachments) {
  niso_dom* dom = new_dom_at("https://a.test");
  niso_handle window = new_window(dom);
  pair ports = new_pair(dom);
  OK(niso_window_set_onmessage(dom, window, trace_event, NULL, NULL));
  trace_port(dom, ports.near);
  OK(niso_window_proxy_send_with_attachments(dom, find_window(dom, dom, window), BYTES("astray"), TEXT("https://b.test"),
                                             &ports.far, 1, &(niso_attachment){"attachment", trace_drop}, 1));
  CHECK_TRACE("");
  drain(dom);
  CHECK_TRACE("~attachment <close>");
}

CASE(a_target_origin_that_is_no_url_is_a_syntax_error) {
  niso_dom* dom = new_dom();
  niso_handle window = new_window(dom), proxy = find_window(dom, dom, window), port = new_pair(dom).near;
  FAILS(NISO_SYNTAX_ERROR, "\"a.test\"", niso_window_send(dom, window, NULL, 0, TEXT("a.test"), &port, 1));
  FAILS(NISO_SYNTAX_ERROR, "target origin", niso_window_proxy_check_target_origin(dom, proxy, NULL, 0));
  FAILS(NISO_SYNTAX_ERROR, "target origin",
        niso_window_proxy_send_with_attachments(dom, proxy, NULL, 0, TEXT("http://"), &port, 1, &(niso_attachment){"refused", trace_drop}, 1));
  CHECK_TRACE("~refused");
  CHECK(!is_readable(dom));
  OK(niso_window_send(dom, window, NULL, 0, TEXT("*"), &port, 1));
}

static void answer(void* unused, niso_dom* dom, niso_handle event) {
  trace_origin(unused, dom, event);
  niso_handle source;
  OK(niso_message_event_get_source(dom, event, &source));
  OK(niso_window_proxy_send(dom, source, NULL, 0, TEXT("https://a.test"), NULL, 0));
  OK(niso_release(dom, source));
}

static void check_source(void* proxy, niso_dom* dom, niso_handle event) {
  trace_origin(NULL, dom, event);
  niso_handle source;
  OK(niso_message_event_get_source(dom, event, &source));
  CHECK_EQ(source, *(niso_handle*)proxy);
}

static void drain_and_free(void* dom) {
  drain(dom);
  OK(niso_dom_free(dom));
}

CASE(a_window_on_another_thread_answers_through_the_source) {
  niso_dom *page = new_dom_at("https://a.test"), *popup = new_dom_at("null");
  niso_handle opened = new_window(popup), proxy = find_window(page, popup, opened);
  OK(niso_window_set_onmessage(popup, opened, answer, NULL, NULL));
  OK(niso_window_set_onmessage(page, new_window(page), check_source, &proxy, NULL));
  OK(niso_window_proxy_send(page, proxy, NULL, 0, TEXT("*"), NULL, 0));
  on_another_thread(drain_and_free, popup);
  drain(page);
  CHECK_TRACE("[https://a.test] [null]");
}

CASE(a_window_that_is_gone_is_still_found_and_one_that_never_was_is_not) {
  niso_dom *dom = new_dom(), *gone = new_dom();
  uint64_t id, found;
  niso_handle proxy;
  OK(niso_window_get_id(gone, new_window(gone), &id));
  FAILS(NISO_INVALID_STATE_ERROR, "global scope", niso_window_create_window(gone, &proxy));
  OK(niso_dom_free(gone));
  FAILS(NISO_TYPE_ERROR, "no window", niso_window_proxy_find_window(dom, id + 1, &proxy));
  OK(niso_window_proxy_find_window(dom, id, &proxy));
  OK(niso_window_proxy_get_id(dom, proxy, &found));
  CHECK_EQ(found, id);
  OK(niso_window_proxy_send_with_attachments(dom, proxy, NULL, 0, TEXT("*"), NULL, 0, &(niso_attachment){"discarded", trace_drop}, 1));
  CHECK_TRACE("~discarded");
}

static void report_to_host(void* place, niso_dom* dom, niso_handle window, niso_handle event) {
  CHECK(is_valid(dom, window));
  trace_error(place, dom, event);
}

CASE(a_windows_error_goes_to_its_listeners_and_then_to_report_error) {
  niso_dom* dom = new_dom_with((niso_dom_options){.report_error = report_to_host, .userdata = "host"});
  niso_handle window = new_window(dom);
  OK(niso_window_set_onerror(dom, window, trace_error, "window", NULL));
  OK(niso_window_report_exception(dom, window, new_error(dom, "boom")));
  CHECK_TRACE("window:boom host:boom");
  FAILS(NISO_TYPE_ERROR, "ErrorEvent", niso_window_report_exception(dom, window, new_event(dom, "error")));
}
