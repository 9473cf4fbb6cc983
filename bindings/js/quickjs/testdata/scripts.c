// Runs each test of a script in a runtime of its own, which it frees with whatever the test has left open.
//   scripts FILE...
// The files are evaluated in order, and the first is harness.js.
#include <fcntl.h>

#include "support.h"

#define FUNCTION(name) static JSValue name(JSContext* ctx, JSValueConst self, int count, JSValueConst* arguments)
#pragma GCC diagnostic ignored "-Wunused-parameter"

// A FinalizationRegistry hears of a cycle only in the collection after the one that freed it.
FUNCTION(gc) { return JS_RunGC(JS_GetRuntime(ctx)), JS_RunGC(JS_GetRuntime(ctx)), JS_UNDEFINED; }
FUNCTION(module) { return niso_quickjs_module(ctx); }

FUNCTION(readText) {
  size_t length;
  const char* path = JS_ToCString(ctx, arguments[0]);
  char* bytes = (char*)js_load_file(ctx, &length, path);
  CHECK(bytes);
  JSValue text = JS_NewStringLen(ctx, bytes, length);
  js_free(ctx, bytes);
  JS_FreeCString(ctx, path);
  return text;
}

// The mappings of shared buffers in this process.
FUNCTION(countMappings) {
  int found = 0;
  char line[4096];
  FILE* maps = fopen("/proc/self/maps", "r");
  while (fgets(line, sizeof line, maps)) found += strstr(line, "niso-buffer") != NULL;
  fclose(maps);
  return JS_NewInt32(ctx, found);
}

FUNCTION(isOpen) { return JS_NewBool(ctx, fcntl(JS_VALUE_GET_INT(arguments[0]), F_GETFD) >= 0); }

// The bytes that QuickJS itself has allocated.
FUNCTION(heapSize) {
  JSMemoryUsage usage;
  JS_ComputeMemoryUsage(JS_GetRuntime(ctx), &usage);
  return JS_NewInt64(ctx, usage.malloc_size);
}

// bytesAt(port) takes the port, and returns the bytes of its first message.
FUNCTION(bytesAt) {
  niso_dom* dom;
  OK(niso_dom_new(NULL, &dom));
  niso_bytes data = receive(dom, take_port(ctx, dom, arguments[0]));
  JSValue buffer = JS_NewArrayBufferCopy(ctx, data.ptr, data.len);
  OK(niso_dom_free(dom));
  return buffer;
}

// portWith(buffer, portCount) returns a port at which those bytes wait, with at most two ports.
FUNCTION(portWith) {
  niso_handle sender, receiver, carried[2];
  niso_dom* dom = new_channel(&carried[0], &carried[1], new_channel(&sender, &receiver, NULL));
  size_t length;
  const uint8_t* bytes = JS_GetArrayBuffer(ctx, &length, arguments[0]);
  OK(niso_message_port_send(dom, sender, bytes, length, carried, (size_t)JS_VALUE_GET_INT(arguments[1])));
  JSValue port = give_port(ctx, dom, receiver);
  OK(niso_dom_free(dom));
  return port;
}

static bool is_true(JSContext* ctx, const char* expression) { return JS_ToBool(ctx, evaluate(ctx, expression)); }

static bool run_test(int index, char** files) {
  JSContext* ctx = JS_NewContext(JS_NewRuntime());
  niso_quickjs_options options = NISO_QUICKJS_OPTIONS_DEFAULTS;
  options.run_worker = run_inline_worker;
  options.userdata = "from the embedder";
  CHECK(niso_quickjs_install(ctx, &options) == 0);
  js_std_add_helpers(ctx, 0, NULL);
#define DEFINE(name) set_global(ctx, #name, JS_NewCFunction(ctx, name, #name, 2))
  DEFINE(gc), DEFINE(module), DEFINE(readText), DEFINE(bytesAt), DEFINE(portWith), DEFINE(countMappings), DEFINE(isOpen), DEFINE(heapSize);
  set_global(ctx, "testIndex", JS_NewInt32(ctx, index));
  for (; *files; files++) {
    size_t length;
    char* source = (char*)js_load_file(ctx, &length, *files);
    CHECK(source);
    JS_FreeValue(ctx, must(ctx, JS_Eval(ctx, source, length, *files, 0)));
    js_free(ctx, source);
  }
  bool exists = is_true(ctx, "startTest()");
  while (exists && !is_true(ctx, "finished") && niso_quickjs_is_alive(ctx)) {
    if (niso_quickjs_run(ctx, -1) == 0) continue;
    set_global(ctx, "thrown", JS_GetException(ctx));
    evaluate(ctx, "onUncaught(thrown)");
  }
  if (exists) evaluate(ctx, "endTest()");
  fflush(stdout);
  free_all(ctx);
  return exists;
}

int main(int argc, char** argv) {
  for (int index = 0; run_test(index, argv + 1);) index++;
}
