// What the programs share that are lists of cases, each of which runs in a process of its own.
#pragma once
#include "../native/engines.h"
#include "support.h"

static niso_quickjs_options options = NISO_QUICKJS_OPTIONS_DEFAULTS;

static inline JSContext* installed_in(JSRuntime* runtime) {
  JSContext* ctx = JS_NewContext(runtime);
  CHECK(niso_quickjs_install(ctx, &options) == 0);
  return ctx;
}

static inline JSContext* installed(void) { return installed_in(JS_NewRuntime()); }
static inline void run(JSContext* ctx, const char* source) { JS_FreeValue(ctx, evaluate(ctx, source)); }

static inline void run_until_idle(JSContext* ctx) {
  while (niso_quickjs_is_alive(ctx))
    if (niso_quickjs_run(ctx, -1) < 0) must(ctx, JS_EXCEPTION);
}

static inline void expect_text(JSContext* ctx, JSValue value, const char* expected, bool is_part) {
  const char* text = JS_ToCString(ctx, value);
  if (is_part ? !strstr(text, expected) : strcmp(text, expected)) fprintf(stderr, "expected %s, but got %s\n", expected, text), _Exit(1);
  JS_FreeCString(ctx, text);
  JS_FreeValue(ctx, value);
}

static inline void expect(JSContext* ctx, const char* expression, const char* expected) { expect_text(ctx, evaluate(ctx, expression), expected, false); }
#define THROWS(failed, message) (CHECK(failed), expect_text(ctx, JS_GetException(ctx), message, true))

typedef struct {
  const char* name;
  void (*run)(void);
} named_case;
#define CASE(name) {#name, name}

static inline int run_case(const named_case* cases, size_t count, int argc, char** argv) {
  for (size_t i = 0; i < count; i++) {
    if (argc == 1) puts(cases[i].name);
    else if (!strcmp(argv[1], cases[i].name)) return cases[i].run(), 0;
  }
  return argc != 1;
}
