// Checking and keeping the embedder's options.
#include <stdlib.h>
#include <string.h>

#include "glue.h"

int read_options(JSContext* ctx, const niso_quickjs_options* given, niso_quickjs_options* out) {
  *out = (niso_quickjs_options)NISO_QUICKJS_OPTIONS_DEFAULTS;
  if (!given) return 0;
  // A program that was built with an older header has no more than that.
  if (given->struct_size < offsetof(niso_quickjs_options, globals))
    return JS_ThrowTypeError(ctx, "the options' struct_size is too small; start from NISO_QUICKJS_OPTIONS_DEFAULTS"), -1;
  memcpy(out, given, given->struct_size < sizeof *out ? given->struct_size : sizeof *out);
  out->struct_size = sizeof *out;
  if (out->no_globals && (out->globals || out->is_window)) return JS_ThrowTypeError(ctx, "no_globals rules out globals and is_window"), -1;
  return out->globals ? check_globals(ctx, out->globals) : 0;
}

bool copy_options(const niso_quickjs_options* from, niso_quickjs_options* to) {
  *to = *from;
  to->origin = from->origin ? strdup(from->origin) : NULL;
  to->globals = from->globals ? strdup(from->globals) : NULL;
  return !to->origin == !from->origin && !to->globals == !from->globals;
}

void free_options(niso_quickjs_options* options) {
  free((char*)options->origin);
  free((char*)options->globals);
}
