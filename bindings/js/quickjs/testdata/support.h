// What the test programs share.
#pragma once
#include <niso_quickjs.h>
#include <quickjs-libc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), _Exit(1)))
#define OK(call) CHECK((call) == NISO_OK)

static inline JSValue must(JSContext* ctx, JSValue value) {
  if (JS_IsException(value)) js_std_dump_error(ctx), fflush(NULL), _Exit(1);
  return value;
}

static inline JSValue evaluate(JSContext* ctx, const char* source) { return must(ctx, JS_Eval(ctx, source, strlen(source), "test.js", 0)); }

static inline void set_global(JSContext* ctx, const char* name, JSValue value) {
  JSValue global = JS_GetGlobalObject(ctx);
  CHECK(JS_SetPropertyStr(ctx, global, name, must(ctx, value)) > 0);
  JS_FreeValue(ctx, global);
}

// A worker's URL is its source, except that "missing" has none.
static inline void run_inline_worker(void* userdata, JSContext* ctx, const char* url) {
  if (userdata) set_global(ctx, "userdata", JS_NewString(ctx, userdata));
  if (!strcmp(url, "never started")) return;
  if (niso_quickjs_start_worker(ctx, strcmp(url, "missing") ? url : NULL, strlen(url), "worker.js") < 0) return;
  while (niso_quickjs_is_alive(ctx))
    if (niso_quickjs_run(ctx, -1) < 0) niso_quickjs_report_exception(ctx);
}

// JS_FreeRuntime asserts that no object is left.
static inline void free_all(JSContext* ctx) {
  JSRuntime* runtime = JS_GetRuntime(ctx);
  JS_FreeContext(ctx);
  JS_FreeRuntime(runtime);
}

static inline niso_dom* new_channel(niso_handle* port1, niso_handle* port2, niso_dom* dom) {
  niso_handle channel;
  if (!dom) OK(niso_dom_new(NULL, &dom));
  OK(niso_message_channel_new(dom, &channel));
  OK(niso_message_channel_get_port1(dom, channel, port1));
  OK(niso_message_channel_get_port2(dom, channel, port2));
  return dom;
}

static inline JSValue give_port(JSContext* ctx, niso_dom* dom, niso_handle port) {
  uint64_t ticket;
  OK(niso_message_port_export(dom, port, &ticket));
  return must(ctx, niso_quickjs_import_port(ctx, ticket));
}

static inline niso_handle take_port(JSContext* ctx, niso_dom* dom, JSValueConst port) {
  uint64_t ticket;
  niso_handle taken;
  CHECK(niso_quickjs_export_port(ctx, port, &ticket) == 0);
  OK(niso_message_port_import(dom, ticket, &taken));
  return taken;
}

static inline niso_bytes receive(niso_dom* dom, niso_handle port) {
  niso_handle event;
  niso_bytes data;
  OK(niso_message_port_receive(dom, port, &event));
  OK(niso_message_event_get_data(dom, event, &data));
  return data;
}
