// The public functions for structured values that do more than forward a call.
#include <stdlib.h>

#include "_cgo_export.h"
#include "runtime.h"

// A small result goes into a spare block that is allocated here, which saves Go a call back into C.
enum { SPARE_BYTES = 256, SPARE_TREE = 768 };

int32_t niso_value_encode(const niso_value* value, niso_bytes* out) {
  void* spare = malloc(SPARE_BYTES);
  int32_t status = NISO_CALL(nisogo_value_encode, (uintptr_t)value, (uintptr_t)out, (uintptr_t)spare, spare ? SPARE_BYTES : 0);
  if (status != NISO_OK || out->ptr != spare) free(spare);
  return status;
}

int32_t niso_value_encode_segments(const niso_value* value, niso_segments* out) {
  void* spare = malloc(SPARE_BYTES);
  int32_t status = NISO_CALL(nisogo_value_encode_segments, (uintptr_t)value, (uintptr_t)out, (uintptr_t)spare, spare ? SPARE_BYTES : 0);
  if (status != NISO_OK || out->ptr != spare) free(spare);
  return status;
}

static int32_t decode(const uint8_t* bytes, size_t len, bool in_place, niso_value** out) {
  void* spare = malloc(SPARE_TREE);
  int32_t status = NISO_CALL(nisogo_value_decode, (uintptr_t)bytes, len, in_place, (uintptr_t)out, (uintptr_t)spare, spare ? SPARE_TREE : 0);
  if (status != NISO_OK || *out != spare) free(spare);
  return status;
}

int32_t niso_value_decode(const uint8_t* bytes, size_t len, niso_value** out) { return decode(bytes, len, false, out); }

int32_t niso_value_decode_in_place(const uint8_t* bytes, size_t len, niso_value** out) { return decode(bytes, len, true, out); }

void niso_value_free(niso_value* value) { free(value); }
