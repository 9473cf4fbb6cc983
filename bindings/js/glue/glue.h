// The C half of the JS binding that is the same for every engine. Each engine has a host.h, which
// defines host_value, and implements the host_ functions below.
#pragma once
#include <niso.h>

// One call from JS, or one callback into it. Memory from it lasts until it ends. After a failure its
// functions still return something harmless, so that only GLUE_TRY has to check.
typedef struct host_call host_call;

#include "host.h"

niso_dom* host_dom(host_call* call);  // the thread's own, of which each realm's is a frame
// Makes that dom, unless it exists, and returns a status. A host that makes its dom beforehand can leave this function out.
int32_t host_open_dom(host_call* call);
host_value host_argument(host_call* call, size_t index);
void* host_allocate(host_call* call, size_t size);
bool host_failed(host_call* call);
// Throws an Error with name as its code, and with one of the NISO_REASON_ numbers as its reason.
void host_throw_with_reason(host_call* call, const char* name, const char* message, uint32_t reason);

static inline void host_throw(host_call* call, const char* name, const char* message) {
  host_throw_with_reason(call, name, message, NISO_REASON_NONE);
}

bool host_is_null(host_call* call, host_value value);  // or undefined
bool host_to_bool(host_call* call, host_value value);
double host_to_number(host_call* call, host_value value);
niso_string host_to_string(host_call* call, host_value value);  // WTF-8, so that lone surrogates survive
niso_bytes host_to_bytes(host_call* call, host_value value);    // of a Uint8Array
niso_dom* host_to_dom(host_call* call, host_value value);
size_t host_length(host_call* call, host_value array);  // 0 for null
host_value host_element(host_call* call, host_value array, size_t index);

host_value host_nothing(host_call* call);
host_value host_null(host_call* call);
host_value host_from_bool(host_call* call, bool value);
host_value host_from_number(host_call* call, double value);
host_value host_from_string(host_call* call, niso_string value);
host_value host_from_bytes(host_call* call, niso_bytes value);  // a new Uint8Array
host_value host_lend_bytes(host_call* call, niso_bytes value);  // a Uint8Array, for one callback
host_value host_from_dom(host_call* call, niso_dom* dom);
host_value host_new_array(host_call* call);
void host_set_element(host_call* call, host_value array, size_t index, host_value element);

// Callbacks are numbered as in the array that JS connected with.
enum { GLUE_DROP_CALLBACK, GLUE_KEEP_ALIVE, GLUE_DESERIALIZE, GLUE_REPORT_ERROR, GLUE_READ_DATA, GLUE_FIRST_IDL_CALLBACK };
host_call* host_begin_callback(void);  // NULL if JS can no longer run
host_value host_invoke(host_call* call, size_t callback, size_t count, host_value* arguments);
void host_end_callback(host_call* call);

// Numbers that JS reads from a Float64Array, which is cheaper than passing each. ../src/shared.js explains them.
enum {
  GLUE_TASKS_DONE,
  GLUE_IS_BETWEEN_SCRIPTS,
  GLUE_EVENT,
  GLUE_TARGET,
  GLUE_TIME_STAMP,
  GLUE_LENGTH,
  GLUE_PORT_COUNT,
  GLUE_ATTACHMENT_COUNT,
  GLUE_IS_POSTPONED,
  GLUE_IS_CLEAN,
};

// The memory of that array, and of the bytes that follow it, into which a small message is copied.
enum { GLUE_INBOX_SIZE = 1 << 16 };
typedef struct {
  double numbers[16];
  uint8_t inbox[GLUE_INBOX_SIZE];
} glue_shared;

glue_shared* host_shared(void);  // of the thread that is inside a call

// An attachment's userdata is a number, under which JS keeps the value. The first is called when a send takes it
// over, and the second after that, on any thread.
void host_send_attachment(void* id);
void host_drop_attachment(void* id);

// A host can leave out these four, or the last two. It then has no descriptors, or no shared buffers, and large buffers are copied.
// The first takes over a hold, and makes an object that drops it when it is collected or its thread ends.
host_value host_from_hold(host_call* call, niso_attachment hold);
niso_attachment* host_to_hold(host_call* call, host_value value);  // NULL, with no failure, for any other value
// Takes over a hold, and makes a SharedArrayBuffer over a shared buffer, or an ArrayBuffer over kept or moved bytes. Null if it cannot.
host_value host_adopt(host_call* call, niso_attachment hold, const niso_attachment_info* info);
// Lends the hold of the SharedArrayBuffer that starts there, or returns NULL for an ordinary one.
const niso_attachment* host_find_shared_buffer(const uint8_t* bytes);

// ---- What the glue offers a host

typedef struct glue_function {
  const char* name;
  host_value (*function)(host_call* call);
} glue_function;

// Both end with a NULL name. The host makes each a property of the object that JS calls "native".
extern const glue_function glue_functions[], glue_idl_functions[];

// For the thread's dom, apart from wake and userdata, which are the host's.
niso_dom_options glue_dom_options(void);

// ---- What the generated glue uses

#define GLUE_TRY(call, attempt)                       \
  do {                                                \
    if (host_failed(call)) return host_nothing(call); \
    int32_t glue_status = (attempt);                  \
    if (glue_status == NISO_OK) break;                \
    glue_throw(call, glue_status);                    \
    return host_nothing(call);                        \
  } while (0)

void glue_throw(host_call* call, int32_t status);  // the failure of this thread's last call to niso
void glue_drop_callback(void* id);

// ---- holds.c

// In JS an attachment is a hold, or the host's number. That is 0 for one that another host has made.
niso_attachment glue_to_attachment(host_call* call, host_value value);
host_value glue_from_attachment(host_call* call, niso_attachment attachment);
// Readies attachments for the send that takes them over, unless the call has failed and there will be none.
void glue_hand_over(host_call* call, const niso_attachment* attachments, size_t count);

// These are among glue_functions.
host_value glue_shared_buffer_new(host_call* call);
host_value glue_descriptor_new(host_call* call);
host_value glue_hold_copy(host_call* call);
host_value glue_hold_drop(host_call* call);
host_value glue_hold_describe(host_call* call);
host_value glue_hold_to_buffer(host_call* call);
host_value glue_hold_from_buffer(host_call* call);
host_value glue_keep_bytes(host_call* call);
host_value glue_duplicate_descriptor(host_call* call);
