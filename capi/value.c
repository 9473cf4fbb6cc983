// The public functions for structured values.
#include <stdlib.h>

#include "_cgo_export.h"
#include "runtime.h"

int32_t niso_value_encode(const niso_value* value, niso_bytes* out) {
  return NISO_CALL(nisogo_value_encode, (uintptr_t)value, (uintptr_t)out);
}

int32_t niso_value_decode(const uint8_t* bytes, size_t len, niso_value** out) {
  return NISO_CALL(nisogo_value_decode, (uintptr_t)bytes, len, (uintptr_t)out);
}

void niso_value_free(niso_value* value) { free(value); }

int32_t niso_value_from_json(const char* json, size_t len, niso_bytes* out) {
  return NISO_CALL(nisogo_value_from_json, (uintptr_t)json, len, (uintptr_t)out);
}

int32_t niso_value_to_json(const uint8_t* bytes, size_t len, niso_string* out) {
  return NISO_CALL(nisogo_value_to_json, (uintptr_t)bytes, len, (uintptr_t)out);
}
