/* Code generated from the IDL by `make generate`. DO NOT EDIT. */

/*
 * niso: the web's messaging layer. Link with -lniso.
 *
 * Status    A function that returns int32_t returns NISO_OK or a failure. A failed call changes
 *           nothing, and leaves its out parameters alone; niso_last_error says what was wrong. Besides
 *           its own failures, any call with a dom can fail with NISO_INVALID_STATE_ERROR (the dom was
 *           freed), NISO_BUSY_ERROR (another thread is using it), NISO_QUOTA_EXCEEDED_ERROR (a string or
 *           bytes above NISO_MAX_MESSAGE_SIZE, or a list above NISO_MAX_LIST_LENGTH) or
 *           NISO_NOT_SUPPORTED_ERROR (this is the child of a fork, or a struct sets an unknown field).
 * Handles   They are counted, and one object has one handle. Release each one that is written to an
 *           out parameter. Arguments are borrowed, so a port that you transfer is still yours to
 *           release. A handle given to a callback is borrowed until that returns, unless retained.
 * Strings   They are UTF-8, passed as a pointer and a length, which may be NISO_AUTO_LENGTH.
 * Structs   One that starts with struct_size can grow. Start from its NISO_..._DEFAULTS.
 * Callbacks They may call niso, except to run or free their dom. They must return: an exception,
 *           panic or longjmp must not pass through niso.
 * Threads   One thread at a time uses a dom, and it may move between threads. Only niso_dom_wake and
 *           niso_release are safe from any thread at any time, as is what takes no dom.
 */
#ifndef NISO_H
#define NISO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Status ---- */

/* The release that these declarations are from. */
#define NISO_VERSION "0.1.0"

/* Returns the release of the library that is loaded, which may be a later one. The string is static. */
const char* niso_version(void);

/* What a function that can fail returns. The numbers never change, but statuses may be added. */

/* The call succeeded. */
#define NISO_OK 0
/* An argument is NULL, stale, of another dom or of the wrong type. */
#define NISO_TYPE_ERROR 1
/* The dom, object or ticket cannot do this now. */
#define NISO_INVALID_STATE_ERROR 2
/* Something cannot be transferred, serialized or deserialized. */
#define NISO_DATA_CLONE_ERROR 3
/* A limit of niso or of the system was reached. */
#define NISO_QUOTA_EXCEEDED_ERROR 4
/* Another thread is using the dom. */
#define NISO_BUSY_ERROR 5
/* niso cannot work here, as in the child of a fork. */
#define NISO_NOT_SUPPORTED_ERROR 6
/* niso caught a fault of its own. */
#define NISO_INTERNAL_ERROR 7
/* A target origin is not a valid URL, or a text is not JSON. */
#define NISO_SYNTAX_ERROR 8
/* Nothing listens at a path, or its folder is missing. */
#define NISO_NOT_FOUND_ERROR 9
/* The system denies access to a path. */
#define NISO_NOT_ALLOWED_ERROR 10
/* Another process did not take what was sent to it in time. */
#define NISO_TIMEOUT_ERROR 11

/* Returns a status's name, such as "DataCloneError". The string is static. */
const char* niso_status_name(int32_t status);

/* Returns this thread's last failure in a sentence, or "". It is valid until the thread's next one. */
const char* niso_last_error(void);

/* A reason tells apart failures that share a status, where a program would treat them differently. The
 * numbers never change, but reasons may be added. */

/* The status says all that there is to act on. */
#define NISO_REASON_NONE 0
/* A send failed with NISO_QUOTA_EXCEEDED_ERROR because it would pass the queue limit. Waiting for the
 * receiver cures that. */
#define NISO_REASON_QUEUE_FULL 1
/* Starts the sentence of a failure whose reason is NISO_REASON_QUEUE_FULL. */
#define NISO_QUEUE_FULL "the queue is full"

/* Returns the reason for the failure that niso_last_error describes, or NISO_REASON_NONE if the thread
 * has had none. */
uint32_t niso_last_error_reason(void);

/* ---- Limits ---- */

/* The most bytes in a message, or in any string or bytes that a dom is given: 1 GiB. */
#define NISO_MAX_MESSAGE_SIZE 1073741824
/* The most ports in a transfer list, and the most attachments of a message: 2^20 of each. */
#define NISO_MAX_TRANSFER_LENGTH 1048576
/* The most elements in any list that a dom is given: 2^25. A longer list is not read at all. */
#define NISO_MAX_LIST_LENGTH 33554432
/* The most messages that one call of niso_message_port_receive_batch takes. */
#define NISO_MAX_RECEIVE_BATCH 4096
/* How many containers may enclose a structured value. */
#define NISO_MAX_VALUE_DEPTH 10000
/* The most bytes in a serialized value: one less than 2 GiB. That is more than a message can carry. */
#define NISO_MAX_VALUE_SIZE 2147483647
/* How many bytes a dom lets wait for one receiver, unless its options say otherwise: 1 GiB. */
#define NISO_DEFAULT_QUEUE_LIMIT 1073741824
/* How many bytes a waiting message counts for beyond its own, so that empty messages add up too. */
#define NISO_MESSAGE_OVERHEAD 8
/* How many milliseconds a flush waits for other processes, unless it is told otherwise. */
#define NISO_DEFAULT_FLUSH_TIMEOUT_MS 5000

/* ---- Basic types ---- */

/* One global scope and its task queue. The pointer is never reused for another dom. */
typedef struct niso_dom niso_dom;

/* An object of one dom; 0 is null. It is below 2^53, so a double can hold it. */
typedef uint64_t niso_handle;

/* A list of handles. An empty one that niso makes has a NULL ptr. */
typedef struct niso_handles {
  niso_handle* ptr;
  size_t len;
} niso_handles;

/* A buffer. One that niso makes never has a NULL ptr, even if it is empty. */
typedef struct niso_bytes {
  const uint8_t* ptr;
  size_t len;
} niso_bytes;

/* UTF-8 text. One that niso makes has a ptr even if it is empty, and ends in a NUL, which len does not
 * count. */
typedef struct niso_string {
  const char* ptr;
  size_t len;
} niso_string;

/* Says that niso is done with some userdata. It may release handles. */
typedef void (*niso_drop_fn)(void* userdata);

/* Something that travels with a message by reference: the host's own, for which drop may be NULL, or a
 * hold on one of niso's. */
typedef struct niso_attachment {
  void* userdata;
  niso_drop_fn drop;
} niso_attachment;

/* A list of attachments. An empty one that niso makes has a NULL ptr. */
typedef struct niso_attachments {
  niso_attachment* ptr;
  size_t len;
} niso_attachments;

/* As the length of a string: it ends at its first NUL. */
#define NISO_AUTO_LENGTH SIZE_MAX

/* Each of these frees what niso wrote to an out parameter, and empties it. Each accepts NULL. */

/* Frees the list, and does not release its handles. */
void niso_handles_free(niso_handles* list);

/* Frees the list, and does not drop its attachments. */
void niso_attachments_free(niso_attachments* list);

/* Frees the text. */
void niso_string_free(niso_string* string);

/* Frees the bytes. Those that are only lent must not be freed. */
void niso_bytes_free(niso_bytes* bytes);

/* ---- Handles ---- */

/* Adds a reference to a handle, which the caller must release.
 * Fails with NISO_TYPE_ERROR: The handle is not valid. */
int32_t niso_retain(niso_dom* dom, niso_handle self);

/* Gives up a reference. It is safe from any thread. What it frees is freed at once on the thread that
 * used the dom last; from any other thread, that becomes a task of the dom.
 * Fails with NISO_TYPE_ERROR: The handle is not valid, or is only borrowed. */
int32_t niso_release(niso_dom* dom, niso_handle self);

/* Yields the name of the object's most derived interface, such as "MessagePort". The string is static.
 * Fails with NISO_TYPE_ERROR: The handle is not valid. */
int32_t niso_interface_name(niso_dom* dom, niso_handle self, const char** out);

/* ---- Doms ---- */

/* Asks the host to run the dom. It is called when tasks become ready, on the thread that caused them,
 * and when a run leaves tasks behind; wakes in between are merged. It must only signal the host's
 * loop: it cannot run or free any dom. */
typedef void (*niso_wake_fn)(void* userdata);

/* Says that an object has begun, or ceased, to stay alive for its listeners' sake, so that a binding
 * can keep or free its wrapper. The handle is borrowed. The last calls may come from niso_dom_free,
 * when only niso_release still works. */
typedef void (*niso_keep_alive_fn)(void* userdata, niso_dom* dom, niso_handle target, bool alive);

/* A message that is about to fire. The handles are borrowed, and the data is lent with the event. */
typedef struct niso_delivery {
  niso_handle event;
  niso_handle target;
  niso_bytes data;
  size_t port_count;
  size_t attachment_count;
  double time_stamp;
  /* There is a listener, and none is `once`. So the first may deserialize instead, which spares a
   * binding one call into its language, and use niso_message_event_reject if that fails. */
  bool can_reject_later;
} niso_delivery;

/* Sees each message before its listeners do. If it returns false, the message is dropped, its ports
 * are closed, and messageerror fires instead. */
typedef bool (*niso_deserialize_fn)(void* userdata, niso_dom* dom, const niso_delivery* delivery);

/* Gets an ErrorEvent that no listener handled and that has no parent to go on to. target is the dom's
 * global scope or, if it has none, the worker that the error came from. The handles are borrowed. */
typedef void (*niso_report_error_fn)(void* userdata, niso_dom* dom, niso_handle target, niso_handle event);

/* Is called after each task of a run, which is when a script engine drains its microtasks. If it
 * returns false, the run ends there, and leaves the other tasks for the next. */
typedef bool (*niso_after_task_fn)(void* userdata, niso_dom* dom);

/* How a dom is set up. */
typedef struct niso_dom_options {
  size_t struct_size;
  /* Scopes the dom's broadcasts and its window, as in "https://example.com". "null" is an opaque origin
   * equal to no other, and "null:" with any suffix is one equal to that same string. Doms that leave it
   * empty share an origin. */
  niso_string origin;
  /* Is passed to the callbacks below. Each may be NULL, and none is called once niso_dom_free has
   * returned. */
  void* userdata;
  niso_wake_fn wake;
  niso_keep_alive_fn keep_alive;
  niso_deserialize_fn deserialize;
  niso_report_error_fn report_error;
  niso_after_task_fn after_task;
  /* Ports fire no close event, which would tell a script when its collector ran. */
  bool no_close_events;
  /* The dom sleeps as soon as it has no task. Otherwise it first looks for one for a fraction of a
   * millisecond, as long as that has been paying off. */
  bool no_spin;
  /* The parts of a message that niso_moved_new has made are left out of an event's data, and follow its
   * other attachments. */
  bool takes_moved;
  uint8_t reserved[1];
  /* How long niso_dom_free waits for other processes to take what the dom has sent. 0 means
   * NISO_DEFAULT_FLUSH_TIMEOUT_MS. */
  uint32_t flush_timeout_ms;
  /* How many bytes the dom's sends let wait for one receiver, counting NISO_MESSAGE_OVERHEAD more for
   * each message. Past that a send fails with NISO_QUOTA_EXCEEDED_ERROR and the reason
   * NISO_REASON_QUEUE_FULL. An empty queue takes any message. The dom also stops reading from another
   * process once that much waits for one of its ports. 0 means NISO_DEFAULT_QUEUE_LIMIT. */
  uint64_t queue_limit;
} niso_dom_options;
#define NISO_DOM_OPTIONS_DEFAULTS {sizeof(niso_dom_options), {NULL, 0}, NULL, NULL, NULL, NULL, NULL, NULL, false, false, false, {0}, 0, 0}

/* Makes a dom, which the caller must free. options may be NULL.
 * Fails with NISO_TYPE_ERROR: out is NULL, or struct_size is not set. */
int32_t niso_dom_new(const niso_dom_options* options, niso_dom** out);

/* Makes a second global scope on the dom's thread, with an origin and ports of its own. Of the options
 * it reads only origin and no_close_events. The two share their callbacks, their task queue and their
 * handles, so running either runs both. Freeing a frame closes it for good, while its objects last
 * until they are released. It is also freed with the dom that niso_dom_new made. */
int32_t niso_dom_new_frame(niso_dom* dom, const niso_dom_options* options, niso_dom** out);

/* Closes the dom's ports, drops what they had yet to deliver, and terminates its workers. Later calls
 * succeed and deliver nothing. */
int32_t niso_dom_close(niso_dom* dom);

/* Closes the dom, drops its callbacks and ends all of its handles. It waits for the dom's wake
 * callback to return on other threads, so do not hold a lock that this takes. Then it waits, for
 * flush_timeout_ms at most, until what the dom has sent to other processes has left this one.
 * Fails with NISO_INVALID_STATE_ERROR: It is called inside one of the dom's callbacks. */
int32_t niso_dom_free(niso_dom* dom);

/* Is niso_dom_free without the wait for other processes. What the dom has sent is written for as long
 * as this process lives, and niso_flush_all waits for it. */
int32_t niso_dom_free_without_flush(niso_dom* dom);

/* Is niso_message_port_flush for a thread that must not wait. It yields whether what the dom has sent
 * to other processes has left this one. If not, the dom's wake callback is called once it has, even if
 * no task is ready. */
int32_t niso_dom_poll_flush(niso_dom* dom, bool* out);

/* Waits up to timeout_ms (0: not at all, -1: without end) for a first task, runs the tasks that are
 * ready then, and writes their number to ran, which may be NULL. A closed dom does not wait.
 * Fails with NISO_INVALID_STATE_ERROR: It is called inside one of the dom's callbacks. With
 * NISO_TYPE_ERROR: The timeout is below -1. */
int32_t niso_dom_run(niso_dom* dom, int32_t timeout_ms, size_t* ran);

/* Runs at most one task, without waiting. It fails as niso_dom_run does. */
int32_t niso_dom_run_one(niso_dom* dom, size_t* ran);

/* Is for a host that has a loop of its own, to call just before that sleeps. It writes out what waits
 * to go to other processes, and looks for tasks as a waiting run would: briefly, and only if recent
 * waits were short. If it yields true, run the dom instead of sleeping; no wake may come for those
 * tasks. It fails as niso_dom_run does. */
int32_t niso_dom_spin(niso_dom* dom, bool* ready);

/* Makes a waiting run return, or else keeps the next one from waiting. It is safe from any thread. */
int32_t niso_dom_wake(niso_dom* dom);

/* Yields a descriptor that polls readable while tasks are ready, and only then. Poll it
 * level-triggered. It stays the dom's: do not read or close it. On Windows it is the handle of an
 * event, as an integer.
 * Fails with NISO_QUOTA_EXCEEDED_ERROR: The process is out of descriptors. */
int32_t niso_dom_fd(niso_dom* dom, int32_t* out);

/* Makes the dom's descriptor readable also while the other dom's is or would be, until either dom is
 * freed. So a loop can poll one descriptor for any number of doms, and the others need none. The key
 * is for niso_dom_fd_next_ready. Adding a dom again replaces its key. The call uses both doms.
 * Fails with NISO_TYPE_ERROR: other or key is NULL, or either dom is a frame. With
 * NISO_INVALID_STATE_ERROR: The descriptor would depend on itself. */
int32_t niso_dom_fd_add(niso_dom* dom, niso_dom* other, void* key);

/* Undoes niso_dom_fd_add, if there is anything to undo. The call uses both doms.
 * Fails with NISO_TYPE_ERROR: other is NULL. */
int32_t niso_dom_fd_remove(niso_dom* dom, niso_dom* other);

/* Yields the key of an added dom that makes the descriptor readable, or NULL. Further calls go round
 * all of those, and their cost does not grow with the doms that are idle. */
int32_t niso_dom_fd_next_ready(niso_dom* dom, void** out);

/* Keeps the dom's descriptor readable whether or not there are tasks, or ends that. It is for work of
 * the host's own. */
int32_t niso_dom_fd_force(niso_dom* dom, bool readable);

/* Describes the dom in JSON: its ports, their queues, what keeps each alive, its counters, and what is
 * alive in the process. Free out with niso_string_free. */
int32_t niso_dom_report(niso_dom* dom, niso_string* out);

/* ---- Batches ---- */

/* Sends each message in turn as niso_message_port_send would, with no ports, at a fraction of the
 * cost. If it fails, none is sent. */
int32_t niso_message_port_send_batch(niso_dom* dom, niso_handle self, const niso_bytes* messages, size_t messages_len);

/* Takes up to messages_len of the port's oldest messages without firing them, and yields their number.
 * It stops short of one that has ports or attachments, and at NISO_MAX_RECEIVE_BATCH. The bytes are
 * lent until the dom next runs or receives. If there are none and the port is started, it first waits
 * as niso_dom_run does, until the dom has any task. So after a result of 0, run the dom: that fires
 * whatever is next, such as close, or a message that has arrived since. Give the port a message
 * handler for those. With a timeout other than 0, it fails as niso_dom_run does. */
int32_t niso_message_port_receive_batch(niso_dom* dom, niso_handle self, int32_t timeout_ms, niso_bytes* messages, size_t messages_len, size_t* out);

/* ---- Structured values ---- */

/* A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
 * its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
 * added. */
enum {
  NISO_VALUE_UNDEFINED = 0,
  NISO_VALUE_NULL = 1,
  /* boolean */
  NISO_VALUE_BOOLEAN = 2,
  /* number */
  NISO_VALUE_NUMBER = 3,
  /* bytes: the magnitude, little-endian. subtype is 1 if it is negative. A decoded one has no high zero
   * bytes, so 0n is empty. */
  NISO_VALUE_BIGINT = 4,
  /* string: WTF-8, which is UTF-8 that may also encode lone surrogates. */
  NISO_VALUE_STRING = 5,
  /* number: whole milliseconds since 1970, within 8.64e15, or NaN if invalid */
  NISO_VALUE_DATE = 6,
  /* string: the source, which only JS checks. subtype has NISO_REGEXP_ flags. */
  NISO_VALUE_REGEXP = 7,
  /* items: the elements. It has no holes and no named properties. */
  NISO_VALUE_ARRAY = 8,
  /* items: key, value, key, value... Each key is a STRING, even "7". */
  NISO_VALUE_OBJECT = 9,
  /* items: key, value, key, value... */
  NISO_VALUE_MAP = 10,
  /* items: the members */
  NISO_VALUE_SET = 11,
  /* bytes: an ArrayBuffer */
  NISO_VALUE_BUFFER = 12,
  /* bytes: a typed array or DataView over the whole of a buffer that nothing else in the value uses.
   * subtype is a NISO_VIEW_ kind. Any other view is a SLICE. */
  NISO_VALUE_VIEW = 13,
  /* items: name, message, stack, and a fourth only if there is a cause. The name is the STRING "Error",
   * "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError" or "URIError". Message and
   * stack are each a STRING or UNDEFINED; when encoding, trailing ones may be left out. */
  NISO_VALUE_ERROR = 14,
  /* index: into the ports of the transfer list, or of the event. Check it against their number. A port
   * that appears twice is decoded as two PORT nodes, never as a REFERENCE. */
  NISO_VALUE_PORT = 15,
  /* index: the id of a node that starts earlier in depth-first order, which may enclose this one. */
  NISO_VALUE_REFERENCE = 16,
  /* items: one BOOLEAN, NUMBER, BIGINT or STRING, as in JS's Object(1). */
  NISO_VALUE_BOX = 17,
  /* An array with holes or named properties. items: its length as a NUMBER, then keys and values as in
   * an OBJECT, with the elements under "0", "1"... */
  NISO_VALUE_SPARSE_ARRAY = 18,
  /* items: a BUFFER with the contents and no id, then maxByteLength as a NUMBER. */
  NISO_VALUE_RESIZABLE_BUFFER = 19,
  /* A view of part of a buffer, such as a small Node Buffer, or of a shared or resizable one. subtype is
   * a NISO_VIEW_ kind. items: the buffer (a BUFFER, RESIZABLE_BUFFER or HOST_OBJECT, or a REFERENCE to
   * one), the byte offset as a NUMBER, and the byte length as a NUMBER, or UNDEFINED if the view tracks
   * the buffer's length. A decoded one lies within its buffer, unless that is a HOST_OBJECT. */
  NISO_VALUE_SLICE = 20,
  /* items: as in an ERROR, but with any name, a message that is a STRING, and no cause. */
  NISO_VALUE_DOM_EXCEPTION = 21,
  /* A type that JS added with registerType, such as Blob. items: its name as a STRING, then its data. */
  NISO_VALUE_HOST_OBJECT = 22
};

/* The subtype of a VIEW or SLICE. Elements are in the machine's byte order. */
enum {
  NISO_VIEW_UINT8 = 0,
  NISO_VIEW_INT8 = 1,
  NISO_VIEW_UINT8_CLAMPED = 2,
  NISO_VIEW_INT16 = 3,
  NISO_VIEW_UINT16 = 4,
  NISO_VIEW_INT32 = 5,
  NISO_VIEW_UINT32 = 6,
  NISO_VIEW_FLOAT16 = 7,
  NISO_VIEW_FLOAT32 = 8,
  NISO_VIEW_FLOAT64 = 9,
  NISO_VIEW_BIGINT64 = 10,
  NISO_VIEW_BIGUINT64 = 11,
  NISO_VIEW_DATA_VIEW = 12
};

/* The bits in the subtype of a REGEXP. */
enum {
  /* The flag g. */
  NISO_REGEXP_GLOBAL = 1,
  /* The flag i. */
  NISO_REGEXP_IGNORE_CASE = 2,
  /* The flag m. */
  NISO_REGEXP_MULTILINE = 4,
  /* The flag y. */
  NISO_REGEXP_STICKY = 8,
  /* The flag u. */
  NISO_REGEXP_UNICODE = 16,
  /* The flag s. */
  NISO_REGEXP_DOT_ALL = 32,
  /* The flag d. */
  NISO_REGEXP_HAS_INDICES = 128,
  /* The flag v. */
  NISO_REGEXP_UNICODE_SETS = 256
};

/* The names of niso's own HOST_OBJECT types. */

/* Shared memory. Its data is its index among the message's attachments, as a NUMBER. A SLICE may show
 * part of it. */
#define NISO_SHARED_BUFFER_NAME "SharedArrayBuffer"
/* A descriptor. Its data is its index among the message's attachments, as a NUMBER. */
#define NISO_DESCRIPTOR_NAME "niso.Descriptor"
/* An array of any rank. Its data is an ARRAY: the elements in row-major order as a VIEW or SLICE, the
 * shape as an ARRAY of NUMBERs, and only for booleans, which are bytes, the STRING "bool". A decoded
 * one's shape matches its elements. */
#define NISO_ND_ARRAY_NAME "niso.NDArray"
/* The most dimensions of such an array. */
#define NISO_MAX_RANK 64

typedef struct niso_value niso_value;

/* A list of nodes. len counts nodes, so it is twice the number of an OBJECT's or a MAP's entries. */
typedef struct niso_values {
  const niso_value* ptr;
  size_t len;
} niso_values;

/* One node of a tree. */
struct niso_value {
  /* A NISO_VALUE_ type. */
  uint16_t type;
  /* 0 unless the type says otherwise. */
  uint16_t subtype;
  /* 0, or a number that is unique in the tree, by which a REFERENCE names this node. Primitives (the
   * types up to STRING) and references have none. A decoded node has one only if it is referred to. */
  uint32_t id;
  /* The contents of a node. Its type says which member holds them. */
  union {
    bool boolean;
    double number;
    niso_string string;
    niso_bytes bytes;
    niso_values items;
    uint32_t index;
  } as;
};

/* The bytes of a message, in pieces that follow each other. */
typedef struct niso_segments {
  const niso_bytes* ptr;
  size_t len;
} niso_segments;

/* These functions convert between serialized bytes and a tree, or JSON. They take no dom, and are safe
 * from any thread. A failure names its place in the value, as in `value.items[3].when`. */

/* The size from which a buffer in a value is not copied by the two functions below. */
#define NISO_MIN_SEGMENT 16384

/* Serializes a tree, which it only reads. A string's length may be NISO_AUTO_LENGTH. As in JS, the
 * receiver keeps the last of two equal keys. Free out with niso_bytes_free.
 * Fails with NISO_TYPE_ERROR: An argument is NULL, or a node breaks the rules above. With
 * NISO_DATA_CLONE_ERROR: The tree nests deeper than NISO_MAX_VALUE_DEPTH, as one that points to itself
 * does, or the bytes would pass NISO_MAX_VALUE_SIZE. */
int32_t niso_value_encode(const niso_value* value, niso_bytes* out);

/* Deserializes bytes into a tree that follows the rules above and does not point into them. Its
 * strings end in a NUL, and its bytes are aligned to 8. Free it with niso_value_free.
 * Fails with NISO_DATA_CLONE_ERROR: The bytes are not a serialized value. With NISO_TYPE_ERROR: out is
 * NULL. */
int32_t niso_value_decode(const uint8_t* bytes, size_t len, niso_value** out);

/* Is niso_value_encode for niso_message_port_send_segments and its like. Each buffer of at least
 * NISO_MIN_SEGMENT bytes is a segment that points to the tree's own bytes, and starts at a multiple of
 * 8 in the message. With no such buffer there is one segment. Free out with niso_segments_free. */
int32_t niso_value_encode_segments(const niso_value* value, niso_segments* out);

/* Frees the list, and empties it. It accepts NULL. */
void niso_segments_free(niso_segments* list);

/* Is niso_value_decode, except that each BUFFER and VIEW of at least NISO_MIN_SEGMENT bytes points
 * into the given bytes. In a message that was sent as segments it is aligned to 8, and in another it
 * need not be. niso_dom_keep makes it last. */
int32_t niso_value_decode_in_place(const uint8_t* bytes, size_t len, niso_value** out);

/* Frees a whole decoded tree, given its root. It accepts NULL. */
void niso_value_free(niso_value* value);

/* Serializes the value that JSON text describes. len may be NISO_AUTO_LENGTH. Free out with
 * niso_bytes_free. It can also fail as niso_value_encode does.
 * Fails with NISO_SYNTAX_ERROR: The text is not JSON. With NISO_DATA_CLONE_ERROR: A number overflows a
 * double, or a double would change an integer. */
int32_t niso_value_from_json(const char* json, size_t len, niso_bytes* out);

/* Writes a serialized value as JSON. An object that appears twice is written twice, up to 64 MiB of
 * such repeats. Free out with niso_string_free. It can also fail as niso_value_decode does.
 * Fails with NISO_DATA_CLONE_ERROR: The value has a cycle, or anything but null, booleans, finite
 * numbers, strings, arrays and objects. */
int32_t niso_value_to_json(const uint8_t* bytes, size_t len, niso_string* out);

/* ---- Large data ---- */

/* The kinds of attachment. Each but the first is a hold on something whose holders niso counts. */
enum {
  /* The host's own userdata. It cannot leave its process. */
  NISO_ATTACHMENT_HOST = 0,
  /* Memory that every thread and process which holds it sees. */
  NISO_ATTACHMENT_SHARED_BUFFER = 1,
  /* An open file, socket or the like. */
  NISO_ATTACHMENT_DESCRIPTOR = 2,
  /* Bytes from niso_dom_keep. They cannot leave their process as an attachment, but can own a message
   * that is handed over. */
  NISO_ATTACHMENT_KEPT = 3,
  /* A part of a message that is not copied; see niso_moved_new. */
  NISO_ATTACHMENT_MOVED = 4
};

/* What an attachment holds. It is valid for as long as the attachment is. */
typedef struct niso_attachment_info {
  /* A NISO_ATTACHMENT_ kind. */
  uint32_t kind;
  /* The descriptor, or that of a shared buffer's memory, or else -1. It is lent: duplicate it to own
   * one. */
  int32_t fd;
  /* The memory of a shared buffer or of kept or moved bytes, to read and write. It is never NULL. */
  uint8_t* ptr;
  size_t len;
  /* These two are those of niso_moved_new. The owner is lent. */
  size_t offset;
  niso_attachment owner;
} niso_attachment_info;

/* These make and count holds. A send takes over the hold of each attachment, so retain one to go on
 * using it. An event only lends its attachments, so retain one to keep it. Two holds on one thing have
 * the same userdata. All but niso_dom_keep are safe from any thread. */

/* The most bytes in a shared buffer: 256 GiB. */
#define NISO_MAX_SHARED_BUFFER_SIZE 274877906944

/* Yields a hold on zeroed memory that starts on a page. It is freed when no thread, process or message
 * holds it.
 * Fails with NISO_QUOTA_EXCEEDED_ERROR: The size is above the limit, or the process is out of
 * descriptors or address space. With NISO_NOT_ALLOWED_ERROR: The system denies memfd_create, or where
 * there is none a temporary file. */
int32_t niso_shared_buffer_new(size_t size, niso_attachment* out);

/* Yields a hold on a duplicate of fd, which stays the caller's. The duplicate is closed with its last
 * holder. On Windows fd is a handle, and not a descriptor of the C library.
 * Fails with NISO_TYPE_ERROR: The descriptor is not open. With NISO_QUOTA_EXCEEDED_ERROR: The process
 * is out of descriptors. */
int32_t niso_descriptor_new(int32_t fd, niso_attachment* out);

/* Yields a hold on bytes of an event's data, or with an event of 0, of the dom's latest batch. The
 * holder may read and change them for as long as it likes, at the address that
 * niso_attachment_describe gives. That is where they were, unless they were broadcast or handed over,
 * or are of no message: those are copied, to an address that is aligned to 8.
 * Fails with NISO_QUOTA_EXCEEDED_ERROR: The process is too near its limit on memory for a copy. */
int32_t niso_dom_keep(niso_dom* dom, niso_handle event, const uint8_t* bytes, size_t len, niso_attachment* out);

/* Yields a hold on bytes that, as an attachment, are a part of the message: they belong at that offset
 * in the bytes that the send is given. Such attachments have to be in the order of their offsets, and
 * cannot be broadcast. They are not copied, and count towards no limit. A dom with takes_moved gets
 * them to read and change, so send them only once, and use them no more. For any other dom or process
 * they are copied into the message, which is a messageerror if that makes it larger than
 * NISO_MAX_MESSAGE_SIZE. Unless this fails, it takes over the owner, and drops that after the last
 * holder, on any thread. */
int32_t niso_moved_new(const uint8_t* bytes, size_t len, size_t offset, const niso_attachment* owner, niso_attachment* out);

/* Says what an attachment holds.
 * Fails with NISO_TYPE_ERROR: Its last holder has dropped it. */
int32_t niso_attachment_describe(const niso_attachment* attachment, niso_attachment_info* out);

/* Adds a hold, for which a copy of the struct then stands.
 * Fails with NISO_TYPE_ERROR: The attachment is the host's own, or its last holder has dropped it. */
int32_t niso_attachment_retain(const niso_attachment* attachment);

/* Calls an attachment's drop, which ends a hold, and empties the struct. It accepts NULL. */
void niso_attachment_drop(niso_attachment* attachment);

/* ---- Process ---- */

/* Waits until what every dom has sent to other processes has left this one, for timeout_ms at most, or
 * NISO_DEFAULT_FLUSH_TIMEOUT_MS if that is negative. Call it before exiting with doms that are not
 * freed. It is safe from any thread.
 * Fails with NISO_TIMEOUT_ERROR: Another process has not taken it all in time. */
int32_t niso_flush_all(int32_t timeout_ms);

/* Keeps a signal blocked on each thread while that runs niso's own code, though not while it waits for
 * tasks or is in a callback. It is for a handler that must run on the thread's own stack, as that of a
 * collector which scans it. niso does this by itself for Boehm's. From then on each call costs two
 * system calls more. It is safe from any thread.
 * Fails with NISO_TYPE_ERROR: The number is not that of a signal that can be blocked. */
int32_t niso_defer_signal(int32_t number);

/* Adds SA_ONSTACK to every signal handler that lacks it, except those of deferred signals. niso does
 * not need that. It cannot fail. */
void niso_adopt_signal_handlers(void);

/* ---- Types of the web's interfaces ---- */

typedef struct niso_add_event_listener_options niso_add_event_listener_options;
typedef struct niso_event_listener_options niso_event_listener_options;
typedef struct niso_event_init niso_event_init;
typedef struct niso_custom_event_init niso_custom_event_init;
typedef struct niso_listen_options niso_listen_options;
typedef struct niso_message_event_init niso_message_event_init;
typedef struct niso_error_event_init niso_error_event_init;

/* callback interface EventListener { undefined handleEvent(Event event); };
 * Is called for an event. Its arguments are borrowed until it returns. */
typedef void (*niso_event_listener_fn)(void* userdata, niso_dom* dom, niso_handle event);

/* [LegacyTreatNonObjectAsNull] callback EventHandlerNonNull = any (Event event);
 * Is called for an event, from an attribute such as `onmessage`. Its arguments are borrowed until it
 * returns. */
typedef void (*niso_event_handler_non_null_fn)(void* userdata, niso_dom* dom, niso_handle event);

/* dictionary AddEventListenerOptions
 * Says how a listener is called. */
struct niso_add_event_listener_options {
  size_t struct_size;
  /* The listener runs ahead of those without `capture`. */
  bool capture;
  /* The listener cannot cancel the event. */
  bool passive;
  /* The listener is removed before its first call. */
  bool once;
  uint8_t reserved[5];
};
#define NISO_ADD_EVENT_LISTENER_OPTIONS_DEFAULTS {sizeof(niso_add_event_listener_options), false, false, false, {0}}

/* dictionary EventListenerOptions
 * Says which listener is meant. */
struct niso_event_listener_options {
  size_t struct_size;
  /* The listener runs ahead of those without `capture`. */
  bool capture;
  uint8_t reserved[7];
};
#define NISO_EVENT_LISTENER_OPTIONS_DEFAULTS {sizeof(niso_event_listener_options), false, {0}}

/* dictionary EventInit
 * Sets up a new event. */
struct niso_event_init {
  size_t struct_size;
  /* Is reported back, and has no other effect. */
  bool bubbles;
  /* A listener can cancel the event. */
  bool cancelable;
  /* Is reported back, and has no other effect. */
  bool composed;
  uint8_t reserved[5];
};
#define NISO_EVENT_INIT_DEFAULTS {sizeof(niso_event_init), false, false, false, {0}}

/* dictionary CustomEventInit
 * Sets up a new custom event. */
struct niso_custom_event_init {
  size_t struct_size;
  /* Is reported back, and has no other effect. */
  bool bubbles;
  /* A listener can cancel the event. */
  bool cancelable;
  /* Is reported back, and has no other effect. */
  bool composed;
  /* The data. */
  niso_bytes detail;
};
#define NISO_CUSTOM_EVENT_INIT_DEFAULTS {sizeof(niso_custom_event_init), false, false, false, {NULL, 0}}

/* dictionary ListenOptions
 * Says whom a server admits, and what they may send. */
struct niso_listen_options {
  size_t struct_size;
  /* Admits processes of other users too. */
  bool any_user;
  /* The most bytes in a message that a client may send, on its connection or on a port that it has sent
   * through that. A larger one closes that channel before it is read. 0 leaves only the limit of 1 GiB. */
  uint32_t max_message_size;
  /* How many connections may be open at once, accepted or not. A further client's port closes at once,
   * and its `failure` says why. 0 means no limit. */
  uint32_t max_connections;
  uint8_t reserved[4];
};
#define NISO_LISTEN_OPTIONS_DEFAULTS {sizeof(niso_listen_options), false, 0, 0, {0}}

/* dictionary MessageEventInit
 * Sets up a new message event. */
struct niso_message_event_init {
  size_t struct_size;
  /* Is reported back, and has no other effect. */
  bool bubbles;
  /* A listener can cancel the event. */
  bool cancelable;
  /* Is reported back, and has no other effect. */
  bool composed;
  /* The message. */
  niso_bytes data;
  /* The sender's origin. */
  niso_string origin;
  /* Is reported back, and has no other effect. */
  niso_string last_event_id;
  /* The sender. */
  niso_handle source;
  /* The ports to list. They are not transferred. */
  niso_handles ports;
};
#define NISO_MESSAGE_EVENT_INIT_DEFAULTS {sizeof(niso_message_event_init), false, false, false, {NULL, 0}, {"", 0}, {"", 0}, 0, {NULL, 0}}

/* dictionary ErrorEventInit
 * Sets up a new error event. */
struct niso_error_event_init {
  size_t struct_size;
  /* Is reported back, and has no other effect. */
  bool bubbles;
  /* A listener can cancel the event. */
  bool cancelable;
  /* Is reported back, and has no other effect. */
  bool composed;
  /* A description of the error. */
  niso_string message;
  /* The script in which it happened. */
  niso_string filename;
  /* The line at which it happened. */
  uint32_t lineno;
  /* The column at which it happened. */
  uint32_t colno;
  /* What was thrown. */
  niso_bytes error;
};
#define NISO_ERROR_EVENT_INIT_DEFAULTS {sizeof(niso_error_event_init), false, false, false, {"", 0}, {"", 0}, 0, 0, {NULL, 0}}

/* ---- EventTarget ---- */

/* [Exposed=*] interface EventTarget
 * Keeps listeners and dispatches events to them. */

/* constructor();
 *
 * Makes a target with no listeners.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_target_new(niso_dom* dom, niso_handle* out);

/* undefined addEventListener(DOMString type, EventListener? callback, optional
 * (AddEventListenerOptions or boolean) options = {});
 *
 * Appends a listener for events of a type. It has no effect if the same listener is there already for
 * that type and `capture`. It does not start a port. `callback_fn` may be NULL. `options` may be NULL,
 * for the defaults.
 *
 * Ownership: Takes over the userdata: `callback_drop`, unless NULL, runs once, also if the call fails.
 * Borrows `type` and `options` until it returns.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_target_add_event_listener(niso_dom* dom, niso_handle self, const char* type, size_t type_len, niso_event_listener_fn callback_fn, void* callback_userdata, niso_drop_fn callback_drop, const niso_add_event_listener_options* options);

/* [NisoInternal] undefined addEventListenerUntil(DOMString type, EventListener? callback, AbortSignal
 * signal, optional AddEventListenerOptions options = {});
 *
 * Is `addEventListener` for a listener that is removed when the signal aborts. It has no effect if
 * that has happened. `callback_fn` may be NULL. `options` may be NULL, for the defaults.
 *
 * Ownership: Takes over the userdata: `callback_drop`, unless NULL, runs once, also if the call fails.
 * Borrows `type`, `signal` and `options` until it returns.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_target_add_event_listener_until(niso_dom* dom, niso_handle self, const char* type, size_t type_len, niso_event_listener_fn callback_fn, void* callback_userdata, niso_drop_fn callback_drop, niso_handle signal, const niso_add_event_listener_options* options);

/* undefined removeEventListener(DOMString type, [NisoBorrowed] EventListener? callback, optional
 * (EventListenerOptions or boolean) options = {});
 *
 * Removes a listener, if it is there. A dispatch in progress no longer calls it. `callback_fn` may be
 * NULL. `options` may be NULL, for the defaults.
 *
 * Ownership: `callback_fn` and `callback_userdata` are only compared. Borrows `type` and `options`
 * until it returns.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_target_remove_event_listener(niso_dom* dom, niso_handle self, const char* type, size_t type_len, niso_event_listener_fn callback_fn, void* callback_userdata, const niso_event_listener_options* options);

/* [NisoCursor] boolean dispatchEvent(Event event);
 *
 * Calls the listeners for an event now, and yields false if one of them cancelled it.
 *
 * Ownership: Borrows `event` until it returns.
 * Fails with NISO_INVALID_STATE_ERROR: The event is being dispatched already, or is uninitialized.
 * With NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_target_dispatch_event(niso_dom* dom, niso_handle self, niso_handle event, bool* out);

/* [NisoInternal, NisoCursor] boolean fireEvent(Event event);
 *
 * Is `dispatchEvent` for the embedder's own events, which are trusted.
 *
 * Ownership: Borrows `event` until it returns.
 * Fails with NISO_INVALID_STATE_ERROR: The event is being dispatched already, or is uninitialized.
 * With NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_target_fire_event(niso_dom* dom, niso_handle self, niso_handle event, bool* out);

/* [NisoInternal] unsigned long listenerCount(DOMString type);
 *
 * Yields how many listeners a type of event has, counting a handler attribute.
 *
 * Ownership: Borrows `type` until it returns.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_target_listener_count(niso_dom* dom, niso_handle self, const char* type, size_t type_len, uint32_t* out);

/* [NisoInternal] undefined removeAllListeners(DOMString type);
 *
 * Removes the listeners of a type of event, and clears its handler attribute.
 *
 * Ownership: Borrows `type` until it returns.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_target_remove_all_listeners(niso_dom* dom, niso_handle self, const char* type, size_t type_len);

/* [NisoInternal] undefined setEventHandler(DOMString type, EventHandler handler);
 *
 * Sets or clears the handler attribute for any type of event, such as one that the embedder adds.
 * `handler_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `handler_drop`, unless NULL, runs once, also if the call fails.
 * Borrows `type` until it returns.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_target_set_event_handler(niso_dom* dom, niso_handle self, const char* type, size_t type_len, niso_event_handler_non_null_fn handler_fn, void* handler_userdata, niso_drop_fn handler_drop);

/* ---- Event ---- */

/* [Exposed=*] interface Event
 * Tells listeners that something happened. */

/* The event is not being dispatched. */
#define NISO_EVENT_NONE 0

/* Does not occur, since targets form no tree. */
#define NISO_EVENT_CAPTURING_PHASE 1

/* The event is being dispatched. */
#define NISO_EVENT_AT_TARGET 2

/* Does not occur, since targets form no tree. */
#define NISO_EVENT_BUBBLING_PHASE 3

/* constructor(DOMString type, optional EventInit eventInitDict = {});
 *
 * Makes an event to dispatch. `event_init_dict` may be NULL, for the defaults.
 *
 * Ownership: Borrows `type` and `event_init_dict` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_new(niso_dom* dom, const char* type, size_t type_len, const niso_event_init* event_init_dict, niso_handle* out);

/* readonly attribute DOMString type;
 *
 * The name that listeners are registered under.
 *
 * Ownership: Free `*out` with `niso_string_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_type(niso_dom* dom, niso_handle self, niso_string* out);

/* readonly attribute EventTarget? target;
 *
 * Where the event is or was last dispatched.
 *
 * Ownership: Release `*out` unless it is 0.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_target(niso_dom* dom, niso_handle self, niso_handle* out);

/* readonly attribute EventTarget? srcElement;
 *
 * The legacy name of `target`.
 *
 * Ownership: Release `*out` unless it is 0.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_src_element(niso_dom* dom, niso_handle self, niso_handle* out);

/* readonly attribute EventTarget? currentTarget;
 *
 * The target during a dispatch, and null at other times.
 *
 * Ownership: Release `*out` unless it is 0.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_current_target(niso_dom* dom, niso_handle self, niso_handle* out);

/* sequence<EventTarget> composedPath();
 *
 * Yields the target alone during a dispatch, and nothing at other times.
 *
 * Ownership: Release each handle in `*out`. Free `*out` with `niso_handles_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_composed_path(niso_dom* dom, niso_handle self, niso_handles* out);

/* readonly attribute unsigned short eventPhase;
 *
 * `AT_TARGET` during a dispatch, and `NONE` at other times.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_event_phase(niso_dom* dom, niso_handle self, uint16_t* out);

/* undefined stopPropagation();
 *
 * Lets the listeners with the current `capture` finish, and calls no others.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_stop_propagation(niso_dom* dom, niso_handle self);

/* attribute boolean cancelBubble;
 *
 * Whether propagation was stopped. Setting it to true stops it.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_cancel_bubble(niso_dom* dom, niso_handle self, bool* out);

/* attribute boolean cancelBubble;
 *
 * Whether propagation was stopped. Setting it to true stops it.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_set_cancel_bubble(niso_dom* dom, niso_handle self, bool value);

/* undefined stopImmediatePropagation();
 *
 * Calls no further listener.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_stop_immediate_propagation(niso_dom* dom, niso_handle self);

/* readonly attribute boolean bubbles;
 *
 * The flag that the event was made with.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_bubbles(niso_dom* dom, niso_handle self, bool* out);

/* readonly attribute boolean cancelable;
 *
 * Whether the event can be cancelled.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_cancelable(niso_dom* dom, niso_handle self, bool* out);

/* attribute boolean returnValue;
 *
 * The opposite of `defaultPrevented`. Setting it to false cancels the event.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_return_value(niso_dom* dom, niso_handle self, bool* out);

/* attribute boolean returnValue;
 *
 * The opposite of `defaultPrevented`. Setting it to false cancels the event.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_set_return_value(niso_dom* dom, niso_handle self, bool value);

/* undefined preventDefault();
 *
 * Cancels the event, if it is cancelable and the listener is not passive.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_prevent_default(niso_dom* dom, niso_handle self);

/* readonly attribute boolean defaultPrevented;
 *
 * Whether the event was cancelled.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_default_prevented(niso_dom* dom, niso_handle self, bool* out);

/* readonly attribute boolean composed;
 *
 * The flag that the event was made with.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_composed(niso_dom* dom, niso_handle self, bool* out);

/* [LegacyUnforgeable] readonly attribute boolean isTrusted;
 *
 * Whether niso fired the event, as opposed to a call of `dispatchEvent`.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_is_trusted(niso_dom* dom, niso_handle self, bool* out);

/* readonly attribute DOMHighResTimeStamp timeStamp;
 *
 * Milliseconds from the dom's creation to the event's. A message's event dates from the start of the
 * run that delivers it.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_get_time_stamp(niso_dom* dom, niso_handle self, double* out);

/* undefined initEvent(DOMString type, optional boolean bubbles = false, optional boolean cancelable =
 * false);
 *
 * Resets the event's type, flags and target. It has no effect during a dispatch.
 *
 * Ownership: Borrows `type` until it returns.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_init_event(niso_dom* dom, niso_handle self, const char* type, size_t type_len, bool bubbles, bool cancelable);

/* [NisoInternal] undefined uninitialize();
 *
 * Keeps the event from being dispatched until it is reset, as `document.createEvent` does.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_uninitialize(niso_dom* dom, niso_handle self);

/* ---- CustomEvent ---- */

/* [Exposed=*] interface CustomEvent : Event
 * An event with data of the program's choice. The functions of Event take it too. */

/* constructor(DOMString type, optional CustomEventInit eventInitDict = {});
 *
 * Makes an event to dispatch. `event_init_dict` may be NULL, for the defaults.
 *
 * Ownership: Borrows `type` and `event_init_dict` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_custom_event_new(niso_dom* dom, const char* type, size_t type_len, const niso_custom_event_init* event_init_dict, niso_handle* out);

/* readonly attribute any detail;
 *
 * The data.
 *
 * Ownership: `*out` is lent for as long as `self` is valid.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_custom_event_get_detail(niso_dom* dom, niso_handle self, niso_bytes* out);

/* undefined initCustomEvent(DOMString type, optional boolean bubbles = false, optional boolean
 * cancelable = false, optional any detail = null);
 *
 * Resets the whole event. It has no effect during a dispatch.
 *
 * Ownership: Borrows `type` and `detail` until it returns.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_custom_event_init_custom_event(niso_dom* dom, niso_handle self, const char* type, size_t type_len, bool bubbles, bool cancelable, const uint8_t* detail, size_t detail_len);

/* ---- AbortController ---- */

/* [Exposed=*] interface AbortController
 * Aborts its signal. It keeps that alive. */

/* constructor();
 *
 * Makes a controller whose signal has not aborted.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_abort_controller_new(niso_dom* dom, niso_handle* out);

/* [SameObject] readonly attribute AbortSignal signal;
 *
 * What to hand to the work that may have to stop.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_abort_controller_get_signal(niso_dom* dom, niso_handle self, niso_handle* out);

/* [NisoCursor] undefined abort(optional any reason);
 *
 * Aborts the signal and those that follow it, and then fires `abort` at each. A second call has no
 * effect. `reason` may be NULL.
 *
 * Ownership: Borrows `reason` until it returns.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_abort_controller_abort(niso_dom* dom, niso_handle self, const uint8_t* reason, size_t reason_len);

/* ---- AbortSignal ---- */

/* [Exposed=*] interface AbortSignal : EventTarget
 * Says whether some work is to stop, and fires `abort` when that begins to be so. The functions of
 * EventTarget take it too. */

/* [NewObject] static AbortSignal abort(optional any reason);
 *
 * Yields a signal that has aborted already. `reason` may be NULL.
 *
 * Ownership: Borrows `reason` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_abort_signal_abort(niso_dom* dom, const uint8_t* reason, size_t reason_len, niso_handle* out);

/* [NewObject] static AbortSignal timeout([EnforceRange] unsigned long long milliseconds);
 *
 * Yields a signal that aborts in a task, once the time has passed. Outside a script its reason is the
 * text `TimeoutError`. It stays alive until then, unless its dom closes.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_abort_signal_timeout(niso_dom* dom, uint64_t milliseconds, niso_handle* out);

/* [NewObject] static AbortSignal _any(sequence<AbortSignal> signals);
 *
 * Yields a signal that aborts with the first of these to do so, and for the same reason. It stays
 * alive while it has a listener and one of them is alive.
 *
 * Ownership: Borrows `signals` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_abort_signal_any(niso_dom* dom, const niso_handle* signals, size_t signals_len, niso_handle* out);

/* readonly attribute boolean aborted;
 *
 * Whether it has aborted.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_abort_signal_get_aborted(niso_dom* dom, niso_handle self, bool* out);

/* readonly attribute any reason;
 *
 * Why it has aborted.
 *
 * Ownership: `*out` is lent for as long as `self` is valid.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_abort_signal_get_reason(niso_dom* dom, niso_handle self, niso_bytes* out);

/* [NisoInternal] readonly attribute unsigned long long reasonId;
 *
 * A number that no other signal has. One from `any` has none of its own: it takes that of the signal
 * whose reason it gets, and has 0 until then. By this a binding finds a reason that it keeps in its
 * own language.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_abort_signal_get_reason_id(niso_dom* dom, niso_handle self, uint64_t* out);

/* [NisoEvent=Event] attribute EventHandler onabort;
 *
 * The handler of the `abort` event.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_abort_signal_get_onabort(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=Event] attribute EventHandler onabort;
 *
 * The handler of the `abort` event. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_abort_signal_set_onabort(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* ---- MessagePort ---- */

/* [Exposed=(Window,Worker), Transferable] interface MessagePort : EventTarget
 * One end of a channel. It sends messages to its peer, and fires an event for each one that it
 * receives, in order, once it has been started. The functions of EventTarget take it too. */

/* `wait` has found nothing: the time is up, or the dom was woken. */
#define NISO_MESSAGE_PORT_WAIT_NOTHING 0

/* `wait` has found a message for `receive`. */
#define NISO_MESSAGE_PORT_WAIT_MESSAGE 1

/* `wait` has found that no message can come any more. */
#define NISO_MESSAGE_PORT_WAIT_CLOSED 2

/* [NisoInternal, NisoLane] undefined send(ArrayBuffer message, sequence<MessagePort> transfer);
 *
 * Queues a copy of the message for the peer, and moves the listed ports with it, which leaves them
 * detached. It never waits. If this port is closed or detached, if the peer is closed, or if the peer
 * is in the list, the call succeeds, delivers nothing and closes the listed ports.
 *
 * Ownership: Borrows `message` and `transfer` until it returns.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds this port, a duplicate, or a detached or closed
 * port. With NISO_QUOTA_EXCEEDED_ERROR: The peer's queue is full, the message is above 1 GiB, or there
 * are no descriptors to take the ports to another process. With NISO_TYPE_ERROR: A pointer or handle
 * is not valid. */
int32_t niso_message_port_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len);

/* [NisoInternal] undefined sendWithAttachments(ArrayBuffer message, sequence<MessagePort> transfer,
 * sequence<object> attachments);
 *
 * Is `send` with attachments, which travel by reference, for what bytes cannot carry. They are dropped
 * with the message's event, or with the message if it is never delivered. Only shared buffers and
 * descriptors can go to another process; with any other, the message is a `messageerror` there.
 *
 * Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
 * fails. Borrows `message` and `transfer` until it returns.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds this port, a duplicate, or a detached or closed
 * port. With NISO_QUOTA_EXCEEDED_ERROR: The message is above 1 GiB. With NISO_TYPE_ERROR: A pointer or
 * handle is not valid. */
int32_t niso_message_port_send_with_attachments(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len);

/* [NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, sequence<MessagePort>
 * transfer, sequence<object> attachments);
 *
 * Is `sendWithAttachments` for a message in pieces, which are copied from where they lie.
 *
 * Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
 * fails. Borrows `segments` and `transfer` until it returns.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds this port, a duplicate, or a detached or closed
 * port. With NISO_QUOTA_EXCEEDED_ERROR: As for `send`. With NISO_TYPE_ERROR: A pointer or handle is
 * not valid. */
int32_t niso_message_port_send_segments(niso_dom* dom, niso_handle self, const niso_bytes* segments, size_t segments_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len);

/* [NisoInternal] undefined handOver(ArrayBuffer message, sequence<MessagePort> transfer,
 * sequence<object> owners);
 *
 * Is `send` without the copy. The bytes must not change until the owners are dropped, which happens
 * once, on any thread, when nothing looks at them any more. The receiver sees an ordinary message, at
 * that address.
 *
 * Ownership: Takes over each of `owners`: its drop runs once, on any thread, also if the call fails.
 * Borrows `message` and `transfer` until it returns.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds this port, a duplicate, or a detached or closed
 * port. With NISO_QUOTA_EXCEEDED_ERROR: As for `send`. With NISO_TYPE_ERROR: A pointer or handle is
 * not valid. */
int32_t niso_message_port_hand_over(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* owners, size_t owners_len);

/* [NisoInternal] static sequence<MessagePort> transferHere(sequence<MessagePort> ports);
 *
 * Moves each port's end and backlog to a new port, not yet started, and detaches the old one. This is
 * the transfer that `structuredClone` does.
 *
 * Ownership: Borrows `ports` until it returns. Release each handle in `*out`. Free `*out` with
 * `niso_handles_free`.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds a duplicate, or a detached or closed port. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_transfer_here(niso_dom* dom, const niso_handle* ports, size_t ports_len, niso_handles* out);

/* [NisoInternal] Ticket export();
 *
 * Detaches the port and yields a ticket, which moves it to a dom that it has no channel to yet. A
 * ticket is good once, on any thread, and keeps the channel open until it is used.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_DATA_CLONE_ERROR: The port is detached or closed. With NISO_TYPE_ERROR: A pointer or
 * handle is not valid. */
int32_t niso_message_port_export(niso_dom* dom, niso_handle self, uint64_t* out);

/* [NisoInternal] static MessagePort import(Ticket ticket);
 *
 * Uses up a ticket and yields its port, with its backlog, not yet started.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_INVALID_STATE_ERROR: The ticket has been used, or was never issued. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_import(niso_dom* dom, uint64_t ticket, niso_handle* out);

/* [NisoInternal] static undefined discardTicket(Ticket ticket);
 *
 * Uses up a ticket by closing its port, or ending its worker.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_INVALID_STATE_ERROR: The ticket has been used, or was never issued. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_discard_ticket(niso_dom* dom, uint64_t ticket);

/* [NisoInternal] static MessagePort fromFd(long fd);
 *
 * Takes over a connected Unix stream socket, and yields a port, not yet started. Its peer is the port
 * that the process at the other side makes in the same way. If this fails, the descriptor is still the
 * caller's.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_TYPE_ERROR: The descriptor is not a connected Unix stream socket. With
 * NISO_INVALID_STATE_ERROR: The descriptor is already niso's. With NISO_QUOTA_EXCEEDED_ERROR: The
 * process is out of descriptors. With NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_from_fd(niso_dom* dom, int32_t fd, niso_handle* out);

/* [NisoInternal] long toFd();
 *
 * Detaches the port, and yields a socket from which `fromFd` makes it again, in any process. The
 * caller owns the descriptor, which is closed on exec unless it is duplicated for the child.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_DATA_CLONE_ERROR: The port is detached or closed. With NISO_INVALID_STATE_ERROR: The
 * port's peer is in another process already. With NISO_QUOTA_EXCEEDED_ERROR: The process is out of
 * descriptors. With NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_to_fd(niso_dom* dom, niso_handle self, int32_t* out);

/* [NisoInternal] static DOMString describeFd(long fd, long childFd);
 *
 * Yields the value that the environment variable `NISO_PARENT_FD` should have in a child that inherits
 * `fd` under the number `childFd`.
 *
 * Ownership: Free `*out` with `niso_string_free`.
 * Fails with NISO_TYPE_ERROR: The descriptor is not a socket. With NISO_TYPE_ERROR: A pointer or
 * handle is not valid. */
int32_t niso_message_port_describe_fd(niso_dom* dom, int32_t fd, int32_t child_fd, niso_string* out);

/* [NisoInternal] static MessagePort? fromParent(DOMString value);
 *
 * Is `fromFd` for the value of `NISO_PARENT_FD`. It yields null if that is empty, or was meant for
 * another process, from which this one has only inherited the variable.
 *
 * Ownership: Borrows `value` until it returns. Release `*out` unless it is 0.
 * Fails with NISO_TYPE_ERROR: The value is not a descriptor's number, optionally with a colon and its
 * inode. With NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_from_parent(niso_dom* dom, const char* value, size_t value_len, niso_handle* out);

/* [NisoInternal] static PortServer listen(DOMString path, optional ListenOptions options = {});
 *
 * Yields a server, not yet started, at a path of at most 107 bytes. One that starts with `@` is an
 * abstract name, which has no file. A socket file that nobody listens on is replaced. `options` may be
 * NULL, for the defaults.
 *
 * Ownership: Borrows `path` and `options` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: The path is empty or too long, has a NUL in it, or is a network address
 * such as `127.0.0.1:5555`. With NISO_INVALID_STATE_ERROR: A server or another file is at the path.
 * With NISO_NOT_FOUND_ERROR: The path's folder does not exist. With NISO_NOT_ALLOWED_ERROR: The system
 * denies access to the path. With NISO_QUOTA_EXCEEDED_ERROR: The process is out of descriptors. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_listen(niso_dom* dom, const char* path, size_t path_len, const niso_listen_options* options, niso_handle* out);

/* [NisoInternal] static MessagePort connect(DOMString path);
 *
 * Yields a port, not yet started, whose peer goes to the server at a path. It does not wait for the
 * server.
 *
 * Ownership: Borrows `path` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: The path is empty or too long, has a NUL in it, or is a network address
 * such as `127.0.0.1:5555`. With NISO_NOT_FOUND_ERROR: Nothing listens at the path. With
 * NISO_NOT_ALLOWED_ERROR: The system denies access to the path. With NISO_QUOTA_EXCEEDED_ERROR: The
 * process is out of descriptors, or the server has too many connections waiting. With NISO_TYPE_ERROR:
 * A pointer or handle is not valid. */
int32_t niso_message_port_connect(niso_dom* dom, const char* path, size_t path_len, niso_handle* out);

/* [NisoInternal] static MessagePort connectWithin(DOMString path, long timeoutMs);
 *
 * Is `connect` for a server that may not be there yet. It tries again for as long as nothing listens
 * at the path, and for `timeoutMs` at most, unless that is -1. Waking the dom ends the wait.
 *
 * Ownership: Borrows `path` until it returns. Release `*out`.
 * Fails with NISO_NOT_FOUND_ERROR: Nothing has listened at the path in that time. With
 * NISO_TYPE_ERROR: The timeout is below -1, or the path is wrong. With NISO_TYPE_ERROR: A pointer or
 * handle is not valid. */
int32_t niso_message_port_connect_within(niso_dom* dom, const char* path, size_t path_len, int32_t timeout_ms, niso_handle* out);

/* [NisoInternal] static undefined flush(long timeoutMs);
 *
 * Waits until what the dom has sent to other processes has left this one, and would survive its end. A
 * negative timeout stands for the dom's own.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TIMEOUT_ERROR: Another process has not taken it all in time. It is still being
 * written. With NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_flush(niso_dom* dom, int32_t timeout_ms);

/* [NisoInternal] readonly attribute DOMString failure;
 *
 * Why the channel to another process broke, in a sentence. It is empty if that has not happened, if
 * the peer closed or ended between two messages, and once this port is closed or detached.
 *
 * Ownership: Free `*out` with `niso_string_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_get_failure(niso_dom* dom, niso_handle self, niso_string* out);

/* [NisoInternal] readonly attribute long long peerPid;
 *
 * The id of the process that connected, for a port that a server has handed out, or of the process
 * that listened, for one from `connect`. The system vouches for it, as of the moment of connecting. It
 * is -1 for any other port, for one that has been to another process since, and once this one is
 * closed or detached.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_get_peer_pid(niso_dom* dom, niso_handle self, int64_t* out);

/* [NisoInternal] readonly attribute boolean disconnected;
 *
 * Whether the channel has ended, at either side, so that a message would be delivered to nobody.
 * Messages that the peer sent before may still be waiting.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_get_disconnected(niso_dom* dom, niso_handle self, bool* out);

/* [NisoInternal] readonly attribute DOMString peerPlace;
 *
 * Where the peer is, as the dom's report names that. It stays "other process" once a peer that was
 * there has closed.
 *
 * Ownership: Free `*out` with `niso_string_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_get_peer_place(niso_dom* dom, niso_handle self, niso_string* out);

/* [NisoInternal] readonly attribute long long peerUid;
 *
 * The effective user id of the process that `peerPid` names, or -1.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_get_peer_uid(niso_dom* dom, niso_handle self, int64_t* out);

/* [NisoInternal] readonly attribute unsigned long long bufferedAmount;
 *
 * The bytes that were sent and that the peer has yet to take, wherever it is, with 8 more for each
 * message. If those messages take far more memory than that, as many with ports do, it is about half
 * of that memory. It is 0 once nothing can be sent. What another process has taken is known up to 5 ms
 * late.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_get_buffered_amount(niso_dom* dom, niso_handle self, uint64_t* out);

/* [NisoInternal] undefined watchDrain(unsigned long long mark);
 *
 * Has one `drain` event fired, in a task, as soon as `bufferedAmount` is at most the mark. The port
 * need not be started, and stays alive until then. A second call before the event replaces the mark.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_watch_drain(niso_dom* dom, niso_handle self, uint64_t mark);

/* [NisoInternal] undefined addDrainWaiter(unsigned long long mark, EventListener waiter);
 *
 * Has the waiter called once, in a task, as soon as `bufferedAmount` is at most the mark. It gets a
 * `drain` event that no listener sees. A port can have any number of waiters, and stays alive for
 * them. Those that are due together are called oldest first. Adding one that is waiting already
 * changes its mark, and makes it the newest. A `drain` event that is due fires before them.
 *
 * Ownership: Takes over the userdata: `waiter_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_add_drain_waiter(niso_dom* dom, niso_handle self, uint64_t mark, niso_event_listener_fn waiter_fn, void* waiter_userdata, niso_drop_fn waiter_drop);

/* [NisoInternal] undefined removeDrainWaiter([NisoBorrowed] EventListener waiter);
 *
 * Gives up a wait. It does nothing if the waiter is not waiting.
 *
 * Ownership: `waiter_fn` and `waiter_userdata` are only compared.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_remove_drain_waiter(niso_dom* dom, niso_handle self, niso_event_listener_fn waiter_fn, void* waiter_userdata);

/* [NisoInternal] static undefined setQueueLimit(unsigned long long bytes);
 *
 * Changes the `queue_limit` of the dom and its frames. 0 means 1 GiB.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_set_queue_limit(niso_dom* dom, uint64_t bytes);

/* [NisoInternal, NisoEvent=Event] attribute EventHandler ondrain;
 *
 * The handler of the `drain` events that `watchDrain` asks for.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_get_ondrain(niso_dom* dom, niso_handle self, void** out);

/* [NisoInternal, NisoEvent=Event] attribute EventHandler ondrain;
 *
 * The handler of the `drain` events that `watchDrain` asks for. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_set_ondrain(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* undefined start();
 *
 * Begins the delivery of messages, the backlog first. It has no effect on a closed or detached port.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_start(niso_dom* dom, niso_handle self);

/* [NisoInternal] undefined pause();
 *
 * Holds messages back until the next `start`. Unlike a port that was never started, a paused one fires
 * `close` as soon as no message is ahead of that.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_pause(niso_dom* dom, niso_handle self);

/* [NisoInternal] MessageEvent? receive();
 *
 * Takes the oldest message without firing it, whether or not the port is started, and yields null if
 * there is none. It does not wait, and does not call the dom's `deserialize`.
 *
 * Ownership: Release `*out` unless it is 0.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_receive(niso_dom* dom, niso_handle self, niso_handle* out);

/* [NisoInternal] unsigned short wait(long timeoutMs);
 *
 * Waits for this port alone, until it has a message or none can come, and yields one of the `WAIT_`
 * constants. A timeout of -1 has no end, and 0 only looks. It takes nothing and runs no task, and the
 * port need not be started. No message can come once the port is closed or detached, its dom is
 * ending, or its peer has closed and every message has been taken. That stays true after `close` has
 * fired, for every later owner too.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: The timeout is below -1. With NISO_INVALID_STATE_ERROR: The timeout is
 * not 0, and the call is inside one of the dom's callbacks. With NISO_TYPE_ERROR: A pointer or handle
 * is not valid. */
int32_t niso_message_port_wait(niso_dom* dom, niso_handle self, int32_t timeout_ms, uint16_t* out);

/* undefined close();
 *
 * Ends the channel. The peer fires `close` after the messages sent so far. This port still delivers
 * what it has queued if it was started, and drops that if not.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_close(niso_dom* dom, niso_handle self);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessage;
 *
 * The handler of `message` events. Setting it, even to null, starts the port.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_get_onmessage(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessage;
 *
 * The handler of `message` events. Setting it, even to null, starts the port. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_set_onmessage(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
 *
 * The handler of `messageerror` events, which stand for messages that could not be deserialized.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_get_onmessageerror(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
 *
 * The handler of `messageerror` events, which stand for messages that could not be deserialized.
 * `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_set_onmessageerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* [NisoEvent=Event] attribute EventHandler onclose;
 *
 * The handler of the `close` event, which fires once, after the last message of a peer that has
 * closed.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_get_onclose(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=Event] attribute EventHandler onclose;
 *
 * The handler of the `close` event, which fires once, after the last message of a peer that has
 * closed. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_set_onclose(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* ---- PortServer ---- */

/* interface PortServer : EventTarget
 * Listens at a path, and gets a port for each process that connects to it. The functions of
 * EventTarget take it too. */

/* undefined start();
 *
 * Begins firing `connect` events, first for the connections that are waiting.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_port_server_start(niso_dom* dom, niso_handle self);

/* MessagePort? accept();
 *
 * Takes the oldest connection without firing it, and yields null if there is none. It does not wait.
 *
 * Ownership: Release `*out` unless it is 0.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_port_server_accept(niso_dom* dom, niso_handle self, niso_handle* out);

/* undefined close();
 *
 * Stops listening, removes the socket's file, and closes the connections that are waiting. Ports that
 * the server has handed out stay open.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_port_server_close(niso_dom* dom, niso_handle self);

/* [NisoEvent=MessageEvent] attribute EventHandler onconnect;
 *
 * The handler of `connect` events, each with one port and no data. Setting it, even to null, starts
 * the server.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_port_server_get_onconnect(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=MessageEvent] attribute EventHandler onconnect;
 *
 * The handler of `connect` events, each with one port and no data. Setting it, even to null, starts
 * the server. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_port_server_set_onconnect(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* ---- MessageChannel ---- */

/* [Exposed=(Window,Worker)] interface MessageChannel
 * A pair of entangled ports. It keeps both alive. */

/* constructor();
 *
 * Makes a channel whose ports are not yet started.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_channel_new(niso_dom* dom, niso_handle* out);

/* [SameObject] readonly attribute MessagePort port1;
 *
 * The first port.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_channel_get_port1(niso_dom* dom, niso_handle self, niso_handle* out);

/* [SameObject] readonly attribute MessagePort port2;
 *
 * The second port.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_channel_get_port2(niso_dom* dom, niso_handle self, niso_handle* out);

/* ---- MessageEvent ---- */

/* [Exposed=(Window,Worker)] interface MessageEvent : Event
 * Delivers one message. It keeps its ports and its target alive. The functions of Event take it too. */

/* constructor(DOMString type, optional MessageEventInit eventInitDict = {});
 *
 * Makes an event to dispatch. `event_init_dict` may be NULL, for the defaults.
 *
 * Ownership: Borrows `type` and `event_init_dict` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_event_new(niso_dom* dom, const char* type, size_t type_len, const niso_message_event_init* event_init_dict, niso_handle* out);

/* [NisoInline] readonly attribute any data;
 *
 * The message.
 *
 * Ownership: `*out` is lent for as long as `self` is valid.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_event_get_data(niso_dom* dom, niso_handle self, niso_bytes* out);

/* readonly attribute USVString origin;
 *
 * The sender's origin, which is empty for a port's message.
 *
 * Ownership: Free `*out` with `niso_string_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_event_get_origin(niso_dom* dom, niso_handle self, niso_string* out);

/* readonly attribute DOMString lastEventId;
 *
 * The string that the event was made with.
 *
 * Ownership: Free `*out` with `niso_string_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_event_get_last_event_id(niso_dom* dom, niso_handle self, niso_string* out);

/* readonly attribute MessageEventSource? source;
 *
 * The sender, which is null for a port's message.
 *
 * Ownership: Release `*out` unless it is 0.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_event_get_source(niso_dom* dom, niso_handle self, niso_handle* out);

/* readonly attribute FrozenArray<MessagePort> ports;
 *
 * The ports that came with the message, in the order of the transfer list.
 *
 * Ownership: Release each handle in `*out`. Free `*out` with `niso_handles_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_event_get_ports(niso_dom* dom, niso_handle self, niso_handles* out);

/* [NisoInternal] readonly attribute FrozenArray<object> attachments;
 *
 * The attachments that came with the message. They are dropped with the event.
 *
 * Ownership: Free `*out` with `niso_attachments_free`. The userdata in it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_event_get_attachments(niso_dom* dom, niso_handle self, niso_attachments* out);

/* [NisoInternal] undefined reject();
 *
 * Is for a listener that finds that it cannot deserialize the message. No further listener is called,
 * the ports are closed, and `messageerror` fires.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_INVALID_STATE_ERROR: The event is not a message that is being delivered. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_event_reject(niso_dom* dom, niso_handle self);

/* [NisoInternal] static MessageEvent restore(EventTarget target, USVString origin, DOMHighResTimeStamp
 * timeStamp);
 *
 * Makes an event in the state that a delivered one is in after its dispatch, without the message. With
 * it a binding can let go of each event, and get it back for the rare script that kept one.
 *
 * Ownership: Borrows `target` and `origin` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_event_restore(niso_dom* dom, niso_handle target, const char* origin, size_t origin_len, double time_stamp, niso_handle* out);

/* undefined initMessageEvent(DOMString type, optional boolean bubbles = false, optional boolean
 * cancelable = false, optional any data = null, optional USVString origin = "", optional DOMString
 * lastEventId = "", optional MessageEventSource? source = null, optional sequence<MessagePort> ports =
 * []);
 *
 * Resets the whole event, its flags and target too. It has no effect during a dispatch. `source` may
 * be 0.
 *
 * Ownership: Borrows `type`, `data`, `origin`, `last_event_id`, `source` and `ports` until it returns.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_event_init_message_event(niso_dom* dom, niso_handle self, const char* type, size_t type_len, bool bubbles, bool cancelable, const uint8_t* data, size_t data_len, const char* origin, size_t origin_len, const char* last_event_id, size_t last_event_id_len, niso_handle source, const niso_handle* ports, size_t ports_len);

/* ---- BroadcastChannel ---- */

/* [Exposed=(Window,Worker)] interface BroadcastChannel : EventTarget
 * Sends each message to every other open channel of the same name and origin in the process, on any
 * thread, the oldest first, and in the other processes of its group. It needs no `start`. If messages
 * from those are missing, it fires `messageerror` in their place, whose data is a sentence that says
 * why. The functions of EventTarget take it too. */

/* constructor(DOMString name);
 *
 * Makes a channel, scoped by its name and by the dom's origin.
 *
 * Ownership: Borrows `name` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_broadcast_channel_new(niso_dom* dom, const char* name, size_t name_len, niso_handle* out);

/* readonly attribute DOMString name;
 *
 * The name that the channel was made with.
 *
 * Ownership: Free `*out` with `niso_string_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_broadcast_channel_get_name(niso_dom* dom, niso_handle self, niso_string* out);

/* [NisoInternal] undefined send(ArrayBuffer message);
 *
 * Queues the message for each other channel. Above 512 bytes it is copied once, however many receive
 * it.
 *
 * Ownership: Borrows `message` until it returns.
 * Fails with NISO_INVALID_STATE_ERROR: The channel is closed. With NISO_TYPE_ERROR: A pointer or
 * handle is not valid. */
int32_t niso_broadcast_channel_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len);

/* [NisoInternal] undefined sendWithAttachments(ArrayBuffer message, sequence<object> attachments);
 *
 * Is `send` with attachments, which are dropped once every receiver is done with them.
 *
 * Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
 * fails. Borrows `message` until it returns.
 * Fails with NISO_INVALID_STATE_ERROR: The channel is closed. With NISO_TYPE_ERROR: A pointer or
 * handle is not valid. */
int32_t niso_broadcast_channel_send_with_attachments(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_attachment* attachments, size_t attachments_len);

/* [NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, sequence<object> attachments);
 *
 * Is `sendWithAttachments` for a message in pieces.
 *
 * Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
 * fails. Borrows `segments` until it returns.
 * Fails with NISO_INVALID_STATE_ERROR: The channel is closed. With NISO_TYPE_ERROR: A pointer or
 * handle is not valid. */
int32_t niso_broadcast_channel_send_segments(niso_dom* dom, niso_handle self, const niso_bytes* segments, size_t segments_len, const niso_attachment* attachments, size_t attachments_len);

/* [NisoInternal] MessageEvent? receive();
 *
 * Takes the oldest message without firing it, and yields null if there is none.
 *
 * Ownership: Release `*out` unless it is 0.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_broadcast_channel_receive(niso_dom* dom, niso_handle self, niso_handle* out);

/* undefined close();
 *
 * Drops what the channel has yet to deliver, and receives no more.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_broadcast_channel_close(niso_dom* dom, niso_handle self);

/* [NisoInternal] readonly attribute boolean closed;
 *
 * Whether sending would fail because the channel is closed.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_broadcast_channel_get_closed(niso_dom* dom, niso_handle self, bool* out);

/* [NisoInternal] static undefined joinGroup(DOMString name);
 *
 * Has the whole process share its broadcasts with the other processes of its user that are in the
 * group of that name. It leaves the group that it was in, and with an empty name joins none. Channels
 * that are open go along. A process that has not called this by the time of its first channel joins
 * the group that the variable `NISO_GROUP` names.
 *
 * Ownership: Borrows `name` until it returns.
 * Fails with NISO_NOT_ALLOWED_ERROR: The system denies access to `/tmp`, where groups meet. With
 * NISO_QUOTA_EXCEEDED_ERROR: The process is out of descriptors. With NISO_INVALID_STATE_ERROR: The
 * group's files cannot be made for another reason. With NISO_NOT_SUPPORTED_ERROR: The system is
 * Windows. With NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_broadcast_channel_join_group(niso_dom* dom, const char* name, size_t name_len);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessage;
 *
 * The handler of `message` events.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_broadcast_channel_get_onmessage(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessage;
 *
 * The handler of `message` events. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_broadcast_channel_set_onmessage(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
 *
 * The handler of `messageerror` events, which stand for messages that could not be deserialized.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_broadcast_channel_get_onmessageerror(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
 *
 * The handler of `messageerror` events, which stand for messages that could not be deserialized.
 * `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_broadcast_channel_set_onmessageerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* ---- Window ---- */

/* [Global=Window, Exposed=Window] interface Window : EventTarget
 * The global object of a document. Any dom can send to it through a `WindowProxy`. The functions of
 * EventTarget take it too. */

/* [NisoInternal] static Window createWindow();
 *
 * Makes a window the dom's global scope. It needs no `start`.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_INVALID_STATE_ERROR: The dom has a global scope already. With NISO_TYPE_ERROR: A
 * pointer or handle is not valid. */
int32_t niso_window_create_window(niso_dom* dom, niso_handle* out);

/* [NisoInternal] undefined send(ArrayBuffer message, USVString targetOrigin, sequence<MessagePort>
 * transfer);
 *
 * Queues a copy of the message for the window, from this object's dom. `targetOrigin` is `*` for any
 * origin, `/` for the sender's, or a URL. If the window's origin is another, it never sees the
 * message, and the listed ports are closed.
 *
 * Ownership: Borrows `message`, `target_origin` and `transfer` until it returns.
 * Fails with NISO_SYNTAX_ERROR: `targetOrigin` is not a valid absolute URL. With
 * NISO_DATA_CLONE_ERROR: The list holds a duplicate, or a detached or closed port. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const char* target_origin, size_t target_origin_len, const niso_handle* transfer, size_t transfer_len);

/* [NisoInternal] readonly attribute WindowID id;
 *
 * Names the window to every dom of the process.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_get_id(niso_dom* dom, niso_handle self, uint64_t* out);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessage;
 *
 * The handler of `message` events.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_get_onmessage(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessage;
 *
 * The handler of `message` events. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_set_onmessage(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
 *
 * The handler of `messageerror` events, which stand for messages that could not be deserialized.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_get_onmessageerror(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
 *
 * The handler of `messageerror` events, which stand for messages that could not be deserialized.
 * `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_set_onmessageerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* [NisoInternal, NisoCursor] undefined reportException(ErrorEvent event);
 *
 * Fires an event, of type `error`, for an error that a script did not catch. Unless a listener cancels
 * it, a worker's goes on to its parent, and any other to the dom's `report_error`.
 *
 * Ownership: Borrows `event` until it returns.
 * Fails with NISO_INVALID_STATE_ERROR: The event is being dispatched already. With NISO_TYPE_ERROR: A
 * pointer or handle is not valid. */
int32_t niso_window_report_exception(niso_dom* dom, niso_handle self, niso_handle event);

/* attribute EventHandler onerror;
 *
 * The handler of `error` events.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_get_onerror(niso_dom* dom, niso_handle self, void** out);

/* attribute EventHandler onerror;
 *
 * The handler of `error` events. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_set_onerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* ---- WindowProxy ---- */

/* [Exposed=Window, LegacyNoInterfaceObject] interface WindowProxy
 * How one dom refers to a window, which may be on any thread. It is the `source` of a window's
 * message. */

/* [NisoInternal] static WindowProxy findWindow(WindowID id);
 *
 * Yields the dom's proxy for a window. Messages to a window that is gone are discarded.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_TYPE_ERROR: No window has ever had the id. With NISO_TYPE_ERROR: A pointer or handle
 * is not valid. */
int32_t niso_window_proxy_find_window(niso_dom* dom, uint64_t id, niso_handle* out);

/* [NisoInternal] undefined sendWithAttachments(ArrayBuffer message, USVString targetOrigin,
 * sequence<MessagePort> transfer, sequence<object> attachments);
 *
 * Is `send` with attachments.
 *
 * Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
 * fails. Borrows `message`, `target_origin` and `transfer` until it returns.
 * Fails with NISO_SYNTAX_ERROR: `targetOrigin` is not a valid absolute URL. With
 * NISO_DATA_CLONE_ERROR: The list holds a duplicate, or a detached or closed port. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_proxy_send_with_attachments(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const char* target_origin, size_t target_origin_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len);

/* [NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, USVString targetOrigin,
 * sequence<MessagePort> transfer, sequence<object> attachments);
 *
 * Is `sendWithAttachments` for a message in pieces.
 *
 * Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
 * fails. Borrows `segments`, `target_origin` and `transfer` until it returns.
 * Fails with NISO_SYNTAX_ERROR: `targetOrigin` is not a valid absolute URL. With
 * NISO_DATA_CLONE_ERROR: The list holds a duplicate, or a detached or closed port. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_proxy_send_segments(niso_dom* dom, niso_handle self, const niso_bytes* segments, size_t segments_len, const char* target_origin, size_t target_origin_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len);

/* [NisoInternal] undefined checkTargetOrigin(USVString targetOrigin);
 *
 * Fails as `send` would for this origin, so that a binding can tell before it serializes.
 *
 * Ownership: Borrows `target_origin` until it returns.
 * Fails with NISO_SYNTAX_ERROR: `targetOrigin` is not a valid absolute URL. With NISO_TYPE_ERROR: A
 * pointer or handle is not valid. */
int32_t niso_window_proxy_check_target_origin(niso_dom* dom, niso_handle self, const char* target_origin, size_t target_origin_len);

/* [NisoInternal] undefined send(ArrayBuffer message, USVString targetOrigin, sequence<MessagePort>
 * transfer);
 *
 * Queues a copy of the message for the window, from this object's dom. `targetOrigin` is `*` for any
 * origin, `/` for the sender's, or a URL. If the window's origin is another, it never sees the
 * message, and the listed ports are closed.
 *
 * Ownership: Borrows `message`, `target_origin` and `transfer` until it returns.
 * Fails with NISO_SYNTAX_ERROR: `targetOrigin` is not a valid absolute URL. With
 * NISO_DATA_CLONE_ERROR: The list holds a duplicate, or a detached or closed port. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_proxy_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const char* target_origin, size_t target_origin_len, const niso_handle* transfer, size_t transfer_len);

/* [NisoInternal] readonly attribute WindowID id;
 *
 * Names the window to every dom of the process.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_window_proxy_get_id(niso_dom* dom, niso_handle self, uint64_t* out);

/* ---- Worker ---- */

/* [Exposed=(Window,Worker)] interface Worker : EventTarget
 * The parent's side of a script that runs on another thread. The embedder supplies the thread. It
 * stays alive until its scope has ended. The functions of EventTarget take it too. */

/* [NisoInternal] static Worker createWorker(DOMString name);
 *
 * Makes a worker that has no thread yet. What is sent to it waits until its script has run.
 *
 * Ownership: Borrows `name` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_create_worker(niso_dom* dom, const char* name, size_t name_len, niso_handle* out);

/* [NisoInternal] readonly attribute Ticket ticket;
 *
 * What the worker's thread passes to `attach`.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_get_ticket(niso_dom* dom, niso_handle self, uint64_t* out);

/* [NisoInternal] readonly attribute DOMString failure;
 *
 * Why its script did not load, from the `error` event for that on. It is empty if the worker's thread
 * gave no cause.
 *
 * Ownership: Free `*out` with `niso_string_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_get_failure(niso_dom* dom, niso_handle self, niso_string* out);

/* undefined terminate();
 *
 * Drops the messages on their way in both directions, and closes the worker's dom as soon as its
 * current task is over. Interrupting that task is up to the embedder.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_terminate(niso_dom* dom, niso_handle self);

/* [NisoEvent=ErrorEvent] attribute EventHandler onerror;
 *
 * The handler of `error` events: an `ErrorEvent` for an error that the worker did not handle, or a
 * plain `Event` if its script did not load. Unless it is cancelled, an `ErrorEvent` is then reported
 * here.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_get_onerror(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=ErrorEvent] attribute EventHandler onerror;
 *
 * The handler of `error` events: an `ErrorEvent` for an error that the worker did not handle, or a
 * plain `Event` if its script did not load. Unless it is cancelled, an `ErrorEvent` is then reported
 * here. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_set_onerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* [NisoInternal] undefined send(ArrayBuffer message, sequence<MessagePort> transfer);
 *
 * Queues a copy of the message for the other side, as a port's `send` does.
 *
 * Ownership: Borrows `message` and `transfer` until it returns.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds a duplicate, or a detached or closed port. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len);

/* [NisoInternal] undefined sendWithAttachments(ArrayBuffer message, sequence<MessagePort> transfer,
 * sequence<object> attachments);
 *
 * Is `send` with attachments.
 *
 * Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
 * fails. Borrows `message` and `transfer` until it returns.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds a duplicate, or a detached or closed port. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_send_with_attachments(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len);

/* [NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, sequence<MessagePort>
 * transfer, sequence<object> attachments);
 *
 * Is `sendWithAttachments` for a message in pieces.
 *
 * Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
 * fails. Borrows `segments` and `transfer` until it returns.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds a duplicate, or a detached or closed port. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_send_segments(niso_dom* dom, niso_handle self, const niso_bytes* segments, size_t segments_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessage;
 *
 * The handler of `message` events.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_get_onmessage(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessage;
 *
 * The handler of `message` events. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_set_onmessage(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
 *
 * The handler of `messageerror` events, which stand for messages that could not be deserialized.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_get_onmessageerror(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
 *
 * The handler of `messageerror` events, which stand for messages that could not be deserialized.
 * `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_set_onmessageerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* ---- WorkerGlobalScope ---- */

/* [Exposed=Worker] interface WorkerGlobalScope : EventTarget
 * The global object of any kind of worker. The functions of EventTarget take it too. */

/* [NisoInternal, NisoCursor] undefined reportException(ErrorEvent event);
 *
 * Fires an event, of type `error`, for an error that a script did not catch. Unless a listener cancels
 * it, a worker's goes on to its parent, and any other to the dom's `report_error`.
 *
 * Ownership: Borrows `event` until it returns.
 * Fails with NISO_INVALID_STATE_ERROR: The event is being dispatched already. With NISO_TYPE_ERROR: A
 * pointer or handle is not valid. */
int32_t niso_worker_global_scope_report_exception(niso_dom* dom, niso_handle self, niso_handle event);

/* attribute EventHandler onerror;
 *
 * The handler of `error` events.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_global_scope_get_onerror(niso_dom* dom, niso_handle self, void** out);

/* attribute EventHandler onerror;
 *
 * The handler of `error` events. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_worker_global_scope_set_onerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* ---- DedicatedWorkerGlobalScope ---- */

/* [Global=Worker, Exposed=Worker] interface DedicatedWorkerGlobalScope : WorkerGlobalScope
 * A worker as its own thread sees it. The functions of WorkerGlobalScope take it too. */

/* [NisoInternal] static DedicatedWorkerGlobalScope attach(Ticket ticket);
 *
 * Uses up a worker's ticket, and makes the dom that worker's. Run its script, call `start`, and then
 * run the dom until the scope is `closing`.
 *
 * Ownership: Release `*out`.
 * Fails with NISO_INVALID_STATE_ERROR: The ticket has been used, or the dom has a global scope
 * already. With NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_attach(niso_dom* dom, uint64_t ticket, niso_handle* out);

/* [NisoInternal] undefined start();
 *
 * Says that the script has run, and begins the delivery of messages.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_start(niso_dom* dom, niso_handle self);

/* [NisoInternal] undefined fail();
 *
 * Says that the script could not be fetched or parsed. It fires `error` at the worker, and closes the
 * scope.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_fail(niso_dom* dom, niso_handle self);

/* [NisoInternal] undefined failWith(DOMString cause);
 *
 * Is `fail` with a cause, which becomes the worker's `failure`.
 *
 * Ownership: Borrows `cause` until it returns.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_fail_with(niso_dom* dom, niso_handle self, const char* cause, size_t cause_len);

/* [Replaceable] readonly attribute DOMString name;
 *
 * The name that the worker was made with.
 *
 * Ownership: Free `*out` with `niso_string_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_get_name(niso_dom* dom, niso_handle self, niso_string* out);

/* undefined close();
 *
 * Lets the current task finish, and send, and then closes the dom with all of its ports.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_close(niso_dom* dom, niso_handle self);

/* [NisoInternal] readonly attribute boolean closing;
 *
 * Whether the worker has been closed or terminated, so that its thread should end.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_get_closing(niso_dom* dom, niso_handle self, bool* out);

/* [NisoInternal] undefined send(ArrayBuffer message, sequence<MessagePort> transfer);
 *
 * Queues a copy of the message for the other side, as a port's `send` does.
 *
 * Ownership: Borrows `message` and `transfer` until it returns.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds a duplicate, or a detached or closed port. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len);

/* [NisoInternal] undefined sendWithAttachments(ArrayBuffer message, sequence<MessagePort> transfer,
 * sequence<object> attachments);
 *
 * Is `send` with attachments.
 *
 * Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
 * fails. Borrows `message` and `transfer` until it returns.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds a duplicate, or a detached or closed port. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_send_with_attachments(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len);

/* [NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, sequence<MessagePort>
 * transfer, sequence<object> attachments);
 *
 * Is `sendWithAttachments` for a message in pieces.
 *
 * Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
 * fails. Borrows `segments` and `transfer` until it returns.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds a duplicate, or a detached or closed port. With
 * NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_send_segments(niso_dom* dom, niso_handle self, const niso_bytes* segments, size_t segments_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessage;
 *
 * The handler of `message` events.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_get_onmessage(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessage;
 *
 * The handler of `message` events. `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_set_onmessage(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
 *
 * The handler of `messageerror` events, which stand for messages that could not be deserialized.
 *
 * Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_get_onmessageerror(niso_dom* dom, niso_handle self, void** out);

/* [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
 *
 * The handler of `messageerror` events, which stand for messages that could not be deserialized.
 * `value_fn` may be NULL.
 *
 * Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_dedicated_worker_global_scope_set_onmessageerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop);

/* ---- ErrorEvent ---- */

/* [Exposed=*] interface ErrorEvent : Event
 * Tells of an error that a script did not catch. The functions of Event take it too. */

/* constructor(DOMString type, optional ErrorEventInit eventInitDict = {});
 *
 * Makes an event to dispatch or to report. `event_init_dict` may be NULL, for the defaults.
 *
 * Ownership: Borrows `type` and `event_init_dict` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_error_event_new(niso_dom* dom, const char* type, size_t type_len, const niso_error_event_init* event_init_dict, niso_handle* out);

/* readonly attribute DOMString message;
 *
 * A description of the error.
 *
 * Ownership: Free `*out` with `niso_string_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_error_event_get_message(niso_dom* dom, niso_handle self, niso_string* out);

/* readonly attribute USVString filename;
 *
 * The script in which it happened.
 *
 * Ownership: Free `*out` with `niso_string_free`.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_error_event_get_filename(niso_dom* dom, niso_handle self, niso_string* out);

/* readonly attribute unsigned long lineno;
 *
 * The line at which it happened.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_error_event_get_lineno(niso_dom* dom, niso_handle self, uint32_t* out);

/* readonly attribute unsigned long colno;
 *
 * The column at which it happened.
 *
 * Ownership: Nothing changes hands.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_error_event_get_colno(niso_dom* dom, niso_handle self, uint32_t* out);

/* readonly attribute any error;
 *
 * What was thrown. It is empty once the error has left its worker.
 *
 * Ownership: `*out` is lent for as long as `self` is valid.
 * Fails with NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_error_event_get_error(niso_dom* dom, niso_handle self, niso_bytes* out);

#ifdef __cplusplus
}
#endif

#endif /* NISO_H */
