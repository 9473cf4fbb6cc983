// The public functions for structured values.
#include <stdlib.h>

#include "runtime.h"

#define PENDING nisort_fail(NISO_NOT_SUPPORTED_ERROR, "values are not implemented")

int32_t niso_value_encode(const niso_value* value, niso_bytes* out) { return PENDING; }
int32_t niso_value_decode(const uint8_t* bytes, size_t len, niso_value** out) { return PENDING; }
int32_t niso_value_from_json(const char* json, size_t len, niso_bytes* out) { return PENDING; }
int32_t niso_value_to_json(const uint8_t* bytes, size_t len, niso_string* out) { return PENDING; }
void niso_value_free(niso_value* value) { free(value); }
