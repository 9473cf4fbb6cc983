// The names, signatures, layouts and numbers that outside programs are written against. A changed
// signature fails to compile, and a missing function fails to link.
#include "fixture.h"

#define HAS_TYPE(expression, ...) _Static_assert(_Generic((expression), __VA_ARGS__: 1, default: 0), #expression)

HAS_TYPE((niso_dom*)0, struct niso_dom*);
HAS_TYPE((niso_handle)0, uint64_t);
HAS_TYPE((niso_handles){0}.ptr, niso_handle*);
HAS_TYPE((niso_handles){0}.len, size_t);
HAS_TYPE((niso_bytes){0}.ptr, const uint8_t*);
HAS_TYPE((niso_bytes){0}.len, size_t);
HAS_TYPE((niso_event_handler_non_null_fn)0, void (*)(void*, niso_dom*, niso_handle));
HAS_TYPE((niso_drop_fn)0, void (*)(void*));
_Static_assert(offsetof(niso_handles, ptr) == 0 && sizeof(niso_handles) == 2 * sizeof(size_t), "niso_handles");
_Static_assert(offsetof(niso_bytes, ptr) == 0 && sizeof(niso_bytes) == 2 * sizeof(size_t), "niso_bytes");

// These two took the place of padding, so the struct is as large as before they came.
#define OPTION_AT(field) (offsetof(niso_dom_options, field) - offsetof(niso_dom_options, no_close_events))
_Static_assert(OPTION_AT(no_spin) == 1 && OPTION_AT(flush_timeout_ms) == 4, "niso_dom_options");

#define FIXED(result, name, ...)                          \
  do {                                                    \
    result (*volatile typed)(__VA_ARGS__) = name;         \
    CHECK(typed != NULL);                                 \
  } while (0)

CASE(the_fixed_functions_have_their_signatures) {
  FIXED(int32_t, niso_message_port_send, niso_dom*, niso_handle, const uint8_t*, size_t, const niso_handle*, size_t);
  FIXED(int32_t, niso_message_port_transfer_here, niso_dom*, const niso_handle*, size_t, niso_handles*);
  FIXED(int32_t, niso_message_port_start, niso_dom*, niso_handle);
  FIXED(int32_t, niso_message_port_close, niso_dom*, niso_handle);
  FIXED(int32_t, niso_message_port_get_onmessage, niso_dom*, niso_handle, void**);
  FIXED(int32_t, niso_message_port_get_onmessageerror, niso_dom*, niso_handle, void**);
  FIXED(int32_t, niso_message_port_get_onclose, niso_dom*, niso_handle, void**);
  FIXED(int32_t, niso_message_port_set_onmessage, niso_dom*, niso_handle, niso_event_handler_non_null_fn, void*, niso_drop_fn);
  FIXED(int32_t, niso_message_port_set_onmessageerror, niso_dom*, niso_handle, niso_event_handler_non_null_fn, void*, niso_drop_fn);
  FIXED(int32_t, niso_message_port_set_onclose, niso_dom*, niso_handle, niso_event_handler_non_null_fn, void*, niso_drop_fn);

  FIXED(int32_t, niso_message_channel_new, niso_dom*, niso_handle*);
  FIXED(int32_t, niso_message_channel_get_port1, niso_dom*, niso_handle, niso_handle*);
  FIXED(int32_t, niso_message_channel_get_port2, niso_dom*, niso_handle, niso_handle*);
  FIXED(int32_t, niso_message_event_get_data, niso_dom*, niso_handle, niso_bytes*);
  FIXED(int32_t, niso_message_event_get_ports, niso_dom*, niso_handle, niso_handles*);

  FIXED(int32_t, niso_message_port_export, niso_dom*, niso_handle, uint64_t*);
  FIXED(int32_t, niso_message_port_import, niso_dom*, uint64_t, niso_handle*);
  FIXED(int32_t, niso_message_port_from_fd, niso_dom*, int32_t, niso_handle*);

  FIXED(int32_t, niso_dom_new, const niso_dom_options*, niso_dom**);
  FIXED(int32_t, niso_dom_close, niso_dom*);
  FIXED(int32_t, niso_dom_free, niso_dom*);
  FIXED(int32_t, niso_dom_run, niso_dom*, int32_t, size_t*);
  FIXED(int32_t, niso_dom_run_one, niso_dom*, size_t*);
  FIXED(int32_t, niso_dom_wake, niso_dom*);
  FIXED(int32_t, niso_dom_fd, niso_dom*, int32_t*);

  FIXED(int32_t, niso_retain, niso_dom*, niso_handle);
  FIXED(int32_t, niso_release, niso_dom*, niso_handle);
  FIXED(void, niso_handles_free, niso_handles*);
  FIXED(const char*, niso_status_name, int32_t);
  FIXED(const char*, niso_last_error, void);
}

#define PINNED(status, number, name)           \
  _Static_assert(status == number, #status);   \
  CHECK_STR(niso_status_name(number), name)

CASE(statuses_have_their_pinned_numbers_and_names) {
  PINNED(NISO_OK, 0, "OK");
  PINNED(NISO_TYPE_ERROR, 1, "TypeError");
  PINNED(NISO_INVALID_STATE_ERROR, 2, "InvalidStateError");
  PINNED(NISO_DATA_CLONE_ERROR, 3, "DataCloneError");
  PINNED(NISO_QUOTA_EXCEEDED_ERROR, 4, "QuotaExceededError");
  PINNED(NISO_BUSY_ERROR, 5, "BusyError");
  PINNED(NISO_NOT_SUPPORTED_ERROR, 6, "NotSupportedError");
  PINNED(NISO_INTERNAL_ERROR, 7, "InternalError");
  PINNED(NISO_SYNTAX_ERROR, 8, "SyntaxError");
  PINNED(NISO_NOT_FOUND_ERROR, 9, "NotFoundError");
  PINNED(NISO_NOT_ALLOWED_ERROR, 10, "NotAllowedError");
  PINNED(NISO_TIMEOUT_ERROR, 11, "TimeoutError");
}

CASE(an_unknown_status_still_has_a_name) {
  CHECK_STR(niso_status_name(-1), "UnknownError");
  CHECK_STR(niso_status_name(INT32_MAX), "UnknownError");
}
