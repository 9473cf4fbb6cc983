// The line to the harness, output, the clock and UTF-8.
#include <stdlib.h>
#include <time.h>

#include "host.h"

static FILE* open_file(JSContext* ctx, JSValueConst name, const char* mode) {
  const char* path = JS_ToCString(ctx, name);
  FILE* file = path ? fopen(path, mode) : NULL;
  if (!file) die("the line to the harness");
  JS_FreeCString(ctx, path);
  return file;
}

static JSValue write_line(JSContext* ctx, FILE* file, JSValueConst value) {
  const char* text = JS_ToCString(ctx, value);
  if (!text) return JS_EXCEPTION;
  bool written = fprintf(file, "%s\n", text) >= 0 && fflush(file) == 0;
  JS_FreeCString(ctx, text);
  return written ? JS_UNDEFINED : JS_ThrowInternalError(ctx, "the harness has gone");
}

NATIVE(open_line) {
  thread_of(ctx)->calls = open_file(ctx, arguments[0], "we");
  thread_of(ctx)->answers = open_file(ctx, arguments[1], "re");
  return JS_UNDEFINED;
}

NATIVE(call_harness) {
  if (JS_IsException(write_line(ctx, thread_of(ctx)->calls, arguments[0]))) return JS_EXCEPTION;
  char* line = NULL;
  ssize_t length = getline(&line, &(size_t){0}, thread_of(ctx)->answers);
  JSValue answer = length < 0 ? JS_ThrowInternalError(ctx, "the harness has gone") : JS_NewStringLen(ctx, line, (size_t)length);
  free(line);
  return answer;
}

NATIVE(print) { return write_line(ctx, stdout, arguments[0]); }

NATIVE(now) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return JS_NewFloat64(ctx, (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6);
}

NATIVE(encode_utf8) {
  size_t length;
  const char* text = JS_ToCStringLen(ctx, &length, arguments[0]);
  JSValue buffer = text ? JS_NewArrayBufferCopy(ctx, (const uint8_t*)text, length) : JS_EXCEPTION;
  JS_FreeCString(ctx, text);
  return buffer;
}

NATIVE(decode_utf8) {
  size_t length;
  const uint8_t* bytes = JS_GetArrayBuffer(ctx, &length, arguments[0]);
  return bytes ? JS_NewStringLen(ctx, (const char*)bytes, length) : JS_EXCEPTION;
}

#ifdef QUICKJS_NG
NATIVE(describe_engine) { return JS_NewString(ctx, JS_GetVersion()); }
#else
// The heading of this report is the only place where Bellard's QuickJS tells its version.
NATIVE(describe_engine) {
  char* text;
  size_t length;
  FILE* stream = open_memstream(&text, &length);
  if (!stream) return JS_ThrowOutOfMemory(ctx);
  JSMemoryUsage usage;
  JS_ComputeMemoryUsage(JS_GetRuntime(ctx), &usage);
  JS_DumpMemoryUsage(stream, &usage, NULL);
  fclose(stream);
  JSValue report = JS_NewStringLen(ctx, text, length);
  free(text);
  return report;
}
#endif

void define_system_functions(JSContext* ctx, JSValueConst native) {
  define_function(ctx, native, "openLine", open_line, 2);
  define_function(ctx, native, "callHarness", call_harness, 1);
  define_function(ctx, native, "print", print, 1);
  define_function(ctx, native, "now", now, 0);
  define_function(ctx, native, "encodeUtf8", encode_utf8, 1);
  define_function(ctx, native, "decodeUtf8", decode_utf8, 1);
  define_function(ctx, native, "describeEngine", describe_engine, 0);
}
