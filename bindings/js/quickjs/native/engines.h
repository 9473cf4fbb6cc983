// Where quickjs-ng's API differs from that of Bellard's QuickJS. classes.c has the one larger difference.
#pragma once
#include <quickjs.h>
#include <stdbool.h>

#ifdef QUICKJS_NG

typedef JSContext* interrupted;  // what an interrupt handler is given
typedef bool engine_bool;
#define IS_SAME(ctx, a, b) JS_IsStrictEqual(ctx, a, b)

// A whole number gets the engine's tag for integers, which its fast paths ask for.
static inline JSValue new_number(JSContext* ctx, double number) { return JS_NewNumber(ctx, number); }

static inline bool is_immutable(JSValueConst buffer) { return JS_IsImmutableArrayBuffer(buffer) > 0; }

// A buffer over memory that the engine does not free. The runtime's functions count the holders of a shared one.
static inline JSValue new_buffer_over(JSContext* ctx, uint8_t* bytes, size_t length, bool is_shared) {
  return JS_NewArrayBuffer(ctx, bytes, length, 0, NULL, NULL, is_shared);
}

static inline void make_exception_uncatchable(JSContext* ctx) {
  JSValue error = JS_GetException(ctx);
  JS_SetUncatchableError(ctx, error);
  JS_Throw(ctx, error);
}

#else

typedef JSRuntime* interrupted;
typedef JS_BOOL engine_bool;
#define IS_SAME(ctx, a, b) JS_StrictEq(ctx, a, b)

static inline JSValue new_number(JSContext* ctx, double number) { return JS_NewFloat64(ctx, number); }

static inline bool is_immutable(JSValueConst buffer) { return (void)buffer, false; }

static inline JSValue new_buffer_over(JSContext* ctx, uint8_t* bytes, size_t length, bool is_shared) {
  return JS_NewArrayBuffer(ctx, bytes, length, NULL, NULL, is_shared);
}

static inline void make_exception_uncatchable(JSContext* ctx) { JS_SetUncatchableException(ctx, true); }

#endif

static inline void drop_exception(JSContext* ctx) { JS_FreeValue(ctx, JS_GetException(ctx)); }

// For an object that is known to be of one of niso's classes.
static inline void* opaque_of(JSValueConst object) { return JS_GetAnyOpaque(object, &(JSClassID){0}); }
