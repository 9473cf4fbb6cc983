/* Code generated from the IDL by `make generate`. DO NOT EDIT. */

/*
 * niso: the web's messaging layer. Link with -lniso.
 *
 * Status    A function that returns int32_t returns NISO_OK or a failure. A failed call changes
 *           nothing, and leaves its out parameters alone; niso_last_error says what was wrong. Besides
 *           its own failures, any call with a dom can fail with NISO_INVALID_STATE_ERROR (the dom was
 *           freed), NISO_BUSY_ERROR (another thread is using it), NISO_QUOTA_EXCEEDED_ERROR (a string or
 *           bytes above 1 GiB, or a list above 2^25 elements, which is then not read at all) or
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

/* The release that this header is from. */
#define NISO_VERSION "0.1.0"

/* Returns the release of the library that is loaded, which may be a later one. The string is static. */
const char* niso_version(void);

/* ---- Status ---- */

#define NISO_OK 0 /* the call succeeded. */
#define NISO_TYPE_ERROR 1 /* an argument is NULL, stale, of another dom or of the wrong type. */
#define NISO_INVALID_STATE_ERROR 2 /* the dom, object or ticket cannot do this now. */
#define NISO_DATA_CLONE_ERROR 3 /* something cannot be transferred, serialized or deserialized. */
#define NISO_QUOTA_EXCEEDED_ERROR 4 /* a limit of niso or of the system was reached. */
#define NISO_BUSY_ERROR 5 /* another thread is using the dom. */
#define NISO_NOT_SUPPORTED_ERROR 6 /* niso cannot work here, as in the child of a fork. */
#define NISO_INTERNAL_ERROR 7 /* niso caught a fault of its own. */
#define NISO_SYNTAX_ERROR 8 /* a target origin is not a valid URL, or a text is not JSON. */
#define NISO_NOT_FOUND_ERROR 9 /* nothing listens at a path, or that its folder is missing. */
#define NISO_NOT_ALLOWED_ERROR 10 /* the system denies access to a path. */
#define NISO_TIMEOUT_ERROR 11 /* another process did not take what was sent to it in time. */

/* Returns a status's name, such as "DataCloneError". The string is static. */
const char* niso_status_name(int32_t status);

/* Returns this thread's last failure in a sentence, or "". It is valid until the thread's next one. */
const char* niso_last_error(void);

/* ---- Basic types ---- */

/* One global scope and its task queue. The pointer is never reused for another dom. */
typedef struct niso_dom niso_dom;

/* An object of one dom; 0 is null. It is below 2^53, so a double can hold it. */
typedef uint64_t niso_handle;

/* An empty list that niso makes has a NULL ptr. Bytes and strings do not. */
typedef struct { niso_handle* ptr; size_t len; } niso_handles;
typedef struct { const uint8_t* ptr; size_t len; } niso_bytes;

/* One that niso makes also ends in a NUL, which len does not count. */
typedef struct { const char* ptr; size_t len; } niso_string;

/* As the length of a string: it ends at its first NUL. */
#define NISO_AUTO_LENGTH SIZE_MAX

/* Says that niso is done with some userdata. It may release handles. */
typedef void (*niso_drop_fn)(void* userdata);

/* Something of the host's that travels with a message by reference. drop may be NULL. */
typedef struct { void* userdata; niso_drop_fn drop; } niso_attachment;
typedef struct { niso_attachment* ptr; size_t len; } niso_attachments;

/* Each frees what niso wrote to an out parameter, and empties it. Each accepts NULL. A list of handles
 * or attachments is freed without what it lists. Bytes that are only lent must not be freed. */
void niso_handles_free(niso_handles* list);
void niso_attachments_free(niso_attachments* list);
void niso_string_free(niso_string* string);
void niso_bytes_free(niso_bytes* bytes);

/* ---- Handles ---- */

/* Adds a reference to a handle, which the caller must release.
 * Fails with NISO_TYPE_ERROR if the handle is not valid. */
int32_t niso_retain(niso_dom* dom, niso_handle self);

/* Gives up a reference. It is safe from any thread. What it frees is freed at once on the thread that
 * used the dom last; from any other thread, that becomes a task of the dom.
 * Fails with NISO_TYPE_ERROR if the handle is not valid, or is only borrowed. */
int32_t niso_release(niso_dom* dom, niso_handle self);

/* Yields the name of the object's most derived interface, such as "MessagePort". The string is static.
 * Fails with NISO_TYPE_ERROR if the handle is not valid. */
int32_t niso_interface_name(niso_dom* dom, niso_handle self, const char** out);

/* ---- Doms ---- */

/* Asks the host to run the dom. It is called when tasks become ready, on the thread that caused them,
 * and when a run leaves tasks behind; wakes in between are merged. It must only signal the host's
 * loop: it cannot run or free any dom. */
typedef void (*niso_wake_fn)(void* userdata);

/* Says that an object has begun, or ceased, to stay alive for its listeners' sake, so that a binding
 * can keep or free its wrapper. The handle is borrowed. The last calls may come from niso_dom_free, when
 * only niso_release still works. */
typedef void (*niso_keep_alive_fn)(void* userdata, niso_dom* dom, niso_handle target, bool alive);

/* A message that is about to fire. The handles are borrowed, and the data is lent with the event. */
typedef struct niso_delivery {
  niso_handle event;
  niso_handle target;
  niso_bytes data;
  size_t port_count;
  size_t attachment_count;
  double time_stamp;
  /* There is a listener, and none is `once`. So the first may deserialize instead, which spares a binding
   * one call into its language, and use niso_message_event_reject if that fails. */
  bool can_reject_later;
} niso_delivery;

/* Sees each message before its listeners do. If it returns false, the message is dropped, its ports
 * are closed, and messageerror fires instead. */
typedef bool (*niso_deserialize_fn)(void* userdata, niso_dom* dom, const niso_delivery* delivery);

/* Gets an ErrorEvent that no listener handled and that has no parent to go on to. target is the dom's
 * global scope or, if it has none, the worker that the error came from. The handles are borrowed. */
typedef void (*niso_report_error_fn)(void* userdata, niso_dom* dom, niso_handle target, niso_handle event);

/* Is called after each task of a run, which is when a script engine drains its microtasks. If it returns
 * false, the run ends there, and leaves the other tasks for the next. */
typedef bool (*niso_after_task_fn)(void* userdata, niso_dom* dom);

typedef struct niso_dom_options {
  size_t struct_size;
  /* Scopes the dom's broadcasts and its window, as in "https://example.com". "null" is an opaque origin
   * equal to no other, and "null:" with any suffix is one equal to that same string. Doms that leave it
   * empty share an origin. */
  niso_string origin;
  /* Is passed to the callbacks below. Each may be NULL, and none is called once niso_dom_free has returned. */
  void* userdata;
  niso_wake_fn wake;
  niso_keep_alive_fn keep_alive;
  niso_deserialize_fn deserialize;
  niso_report_error_fn report_error;
  niso_after_task_fn after_task;
  /* Ports fire no close event, which would tell a script when its collector ran. */
  bool no_close_events;
  /* The dom sleeps as soon as it has no task. Otherwise it first looks for one for a fraction of a millisecond,
   * as long as that has been paying off. */
  bool no_spin;
  uint8_t reserved[2];
  /* How long niso_dom_free waits for other processes to take what the dom has sent. 0 means 5000. */
  uint32_t flush_timeout_ms;
  /* How many bytes the dom's sends let wait for one receiver, counting 8 more for each message. Past that a send
   * fails with NISO_QUOTA_EXCEEDED_ERROR, and niso_last_error starts with NISO_QUEUE_FULL. An empty queue takes
   * any message. 0 means 1 GiB. */
  uint64_t queue_limit;
} niso_dom_options;
#define NISO_DOM_OPTIONS_DEFAULTS {sizeof(niso_dom_options), {NULL, 0}, NULL, NULL, NULL, NULL, NULL, NULL, false, false, {0}, 0, 0}
#define NISO_QUEUE_FULL "the queue is full"

/* Makes a dom, which the caller must free. options may be NULL.
 * Fails with NISO_TYPE_ERROR if out is NULL or struct_size is not set. */
int32_t niso_dom_new(const niso_dom_options* options, niso_dom** out);

/* Makes a second global scope on the dom's thread, with an origin and ports of its own. Of the options it
 * reads only origin and no_close_events. The two share their callbacks, their task queue and their handles, so
 * running either runs both. Freeing a frame closes it for good, while its objects last until they are
 * released. It is also freed with the dom that niso_dom_new made. */
int32_t niso_dom_new_frame(niso_dom* dom, const niso_dom_options* options, niso_dom** out);

/* Closes the dom's ports, drops what they had yet to deliver, and terminates its workers. Later calls
 * succeed and deliver nothing. */
int32_t niso_dom_close(niso_dom* dom);

/* Closes the dom, drops its callbacks and ends all of its handles. It waits for the dom's wake callback
 * to return on other threads, so do not hold a lock that this takes. Then it waits, for flush_timeout_ms at
 * most, until what the dom has sent to other processes has left this one.
 * Fails with NISO_INVALID_STATE_ERROR inside one of the dom's callbacks. */
int32_t niso_dom_free(niso_dom* dom);

/* Waits up to timeout_ms (0: not at all, -1: without end) for a first task, runs the tasks that are
 * ready then, and writes their number to ran, which may be NULL. A closed dom does not wait.
 * Fails with NISO_INVALID_STATE_ERROR inside one of the dom's callbacks, and with NISO_TYPE_ERROR for
 * a timeout below -1. */
int32_t niso_dom_run(niso_dom* dom, int32_t timeout_ms, size_t* ran);

/* Runs at most one task, without waiting. It fails as niso_dom_run does. */
int32_t niso_dom_run_one(niso_dom* dom, size_t* ran);

/* Is for a host that has a loop of its own, to call just before that sleeps. It writes out what waits to go to
 * other processes, and looks for tasks as a waiting run would: briefly, and only if recent waits were short.
 * If it yields true, run the dom instead of sleeping; no wake may come for those tasks. It fails as
 * niso_dom_run does. */
int32_t niso_dom_spin(niso_dom* dom, bool* ready);

/* Makes a waiting run return, or else keeps the next one from waiting. It is safe from any thread. */
int32_t niso_dom_wake(niso_dom* dom);

/* Yields a descriptor that polls readable while tasks are ready, and only then. Poll it level-triggered.
 * It stays the dom's: do not read or close it.
 * Fails with NISO_QUOTA_EXCEEDED_ERROR if the process is out of descriptors. */
int32_t niso_dom_fd(niso_dom* dom, int32_t* out);

/* Describes the dom in JSON: its ports, their queues, what keeps each alive, its counters, and what is alive in the
 * process. Free out with niso_string_free. */
int32_t niso_dom_report(niso_dom* dom, niso_string* out);

/* ---- Batches ---- */

/* Sends each message in turn as niso_message_port_send would, with no ports, at a fraction of the cost. If it
 * fails, none is sent. */
int32_t niso_message_port_send_batch(niso_dom* dom, niso_handle self, const niso_bytes* messages, size_t messages_len);

/* Takes up to messages_len of the port's oldest messages without firing them, and yields their number. It stops
 * short of one that has ports or attachments. The bytes are lent until the dom next runs or
 * receives. If there are none and the port is started, it first waits as niso_dom_run does, until the dom has any
 * task. So after a result of 0, run the dom: that fires whatever is next, such as close, or a message that has
 * arrived since. Give the port a message handler for those.
 * With a timeout other than 0, it fails as niso_dom_run does. */
int32_t niso_message_port_receive_batch(niso_dom* dom, niso_handle self, int32_t timeout_ms, niso_bytes* messages, size_t messages_len, size_t* out);

/* ---- Structured values ---- */

/*
 * A message's bytes may hold a JS value. These functions convert between such bytes and a tree of
 * niso_value, or JSON. They take no dom, and are safe from any thread. A failure names its place in
 * the value, as in "value.items[3].when".
 *
 * Each type names the member of `as` that it uses. The numbers never change, but types may be added.
 */
enum {
  NISO_VALUE_UNDEFINED = 0,
  NISO_VALUE_NULL = 1,
  NISO_VALUE_BOOLEAN = 2, /* boolean */
  NISO_VALUE_NUMBER = 3,  /* number */
  /* bytes: the magnitude, little-endian. subtype is 1 if it is negative. A decoded one has no high
   * zero bytes, so 0n is empty. */
  NISO_VALUE_BIGINT = 4,
  /* string: WTF-8, which is UTF-8 that may also encode lone surrogates. */
  NISO_VALUE_STRING = 5,
  NISO_VALUE_DATE = 6,    /* number: whole milliseconds since 1970, within 8.64e15, or NaN if invalid */
  NISO_VALUE_REGEXP = 7,  /* string: the source, which only JS checks. subtype has NISO_REGEXP_ flags. */
  NISO_VALUE_ARRAY = 8,   /* items: the elements. It has no holes and no named properties. */
  NISO_VALUE_OBJECT = 9,  /* items: key, value, key, value... Each key is a STRING, even "7". */
  NISO_VALUE_MAP = 10,    /* items: key, value, key, value... */
  NISO_VALUE_SET = 11,    /* items: the members */
  NISO_VALUE_BUFFER = 12, /* bytes: an ArrayBuffer */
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
  NISO_REGEXP_GLOBAL = 1,        /* g */
  NISO_REGEXP_IGNORE_CASE = 2,   /* i */
  NISO_REGEXP_MULTILINE = 4,     /* m */
  NISO_REGEXP_STICKY = 8,        /* y */
  NISO_REGEXP_UNICODE = 16,      /* u */
  NISO_REGEXP_DOT_ALL = 32,      /* s */
  NISO_REGEXP_HAS_INDICES = 128, /* d */
  NISO_REGEXP_UNICODE_SETS = 256 /* v */
};

typedef struct niso_value niso_value;

/* len counts nodes, so it is twice the number of an OBJECT's or a MAP's entries. */
typedef struct { const niso_value* ptr; size_t len; } niso_values;

struct niso_value {
  uint16_t type;    /* a NISO_VALUE_ type */
  uint16_t subtype; /* 0 unless the type says otherwise */
  /* 0, or a number that is unique in the tree, by which a REFERENCE names this node. Primitives (the
   * types up to STRING) and references have none. A decoded node has one only if it is referred to. */
  uint32_t id;
  union {
    bool boolean;
    double number;
    niso_string string;
    niso_bytes bytes;
    niso_values items;
    uint32_t index;
  } as;
};

/* Serializes a tree, which it only reads. A string's length may be NISO_AUTO_LENGTH. As in JS, the
 * receiver keeps the last of two equal keys. Free out with niso_bytes_free.
 * Fails with NISO_TYPE_ERROR if an argument is NULL or a node breaks the rules above, and with
 * NISO_DATA_CLONE_ERROR if the tree nests more than 10,000 levels deep (as one that points to itself
 * does) or the bytes would reach 2 GiB. */
int32_t niso_value_encode(const niso_value* value, niso_bytes* out);

/* Deserializes bytes into a tree that follows the rules above and does not point into them. Its strings
 * end in a NUL, and its bytes are aligned to 8. Free it with niso_value_free.
 * Fails with NISO_DATA_CLONE_ERROR if the bytes are not a serialized value, and with NISO_TYPE_ERROR
 * if out is NULL. */
int32_t niso_value_decode(const uint8_t* bytes, size_t len, niso_value** out);

/* Frees a whole decoded tree, given its root. It accepts NULL. */
void niso_value_free(niso_value* value);

/* Serializes the value that JSON text describes. len may be NISO_AUTO_LENGTH. Free out with
 * niso_bytes_free.
 * Fails with NISO_SYNTAX_ERROR if the text is not JSON, with NISO_DATA_CLONE_ERROR for a number that
 * overflows a double or an integer that a double would change, and otherwise as niso_value_encode does. */
int32_t niso_value_from_json(const char* json, size_t len, niso_bytes* out);

/* Writes a serialized value as JSON. An object that appears twice is written twice, up to 64 MiB of such
 * repeats. Free out with niso_string_free.
 * Fails as niso_value_decode does, and with NISO_DATA_CLONE_ERROR for a cycle, or anything but null,
 * booleans, finite numbers, strings, arrays and objects. */
int32_t niso_value_to_json(const uint8_t* bytes, size_t len, niso_string* out);

/* ---- The process ---- */

/* Waits until what every dom has sent to other processes has left this one, for timeout_ms at most, or 5000 if that
 * is negative. Call it before exiting with doms that are not freed. It is safe from any thread.
 * Fails with NISO_TIMEOUT_ERROR if another process has not taken it all in time. */
int32_t niso_flush_all(int32_t timeout_ms);

/* Adds SA_ONSTACK to every signal handler that lacks it. Without that flag, a signal that arrives while
 * a thread is inside niso can abort the process. niso does this when it is loaded and whenever a dom is
 * made; call it after installing a handler later than that. It cannot fail. */
void niso_adopt_signal_handlers(void);

/* ---- Types from the IDL ---- */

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
 * Says whom a server admits. */
struct niso_listen_options {
  size_t struct_size;
  /* Admits processes of other users too. */
  bool any_user;
  uint8_t reserved[7];
};
#define NISO_LISTEN_OPTIONS_DEFAULTS {sizeof(niso_listen_options), false, {0}}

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

/* boolean dispatchEvent(Event event);
 *
 * Calls the listeners for an event now, and yields false if one of them cancelled it.
 *
 * Ownership: Borrows `event` until it returns.
 * Fails with NISO_INVALID_STATE_ERROR: The event is being dispatched already, or is uninitialized.
 * With NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_event_target_dispatch_event(niso_dom* dom, niso_handle self, niso_handle event, bool* out);

/* [NisoInternal] boolean fireEvent(Event event);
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

/* ---- MessagePort ---- */

/* [Exposed=(Window,Worker), Transferable] interface MessagePort : EventTarget
 * One end of a channel. It sends messages to its peer, and fires an event for each one that it
 * receives, in order, once it has been started. The functions of EventTarget take it too. */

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
 * with the message's event, or with the message if it is never delivered.
 *
 * Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
 * fails. Borrows `message` and `transfer` until it returns.
 * Fails with NISO_DATA_CLONE_ERROR: The list holds this port, a duplicate, or a detached or closed
 * port. With NISO_QUOTA_EXCEEDED_ERROR: The message is above 1 GiB. With NISO_TYPE_ERROR: A pointer or
 * handle is not valid. */
int32_t niso_message_port_send_with_attachments(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len);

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
 * Fails with NISO_TYPE_ERROR: The path is empty or too long, or has a NUL in it. With
 * NISO_INVALID_STATE_ERROR: A server or another file is at the path. With NISO_NOT_FOUND_ERROR: The
 * path's folder does not exist. With NISO_NOT_ALLOWED_ERROR: The system denies access to the path.
 * With NISO_QUOTA_EXCEEDED_ERROR: The process is out of descriptors. With NISO_TYPE_ERROR: A pointer
 * or handle is not valid. */
int32_t niso_message_port_listen(niso_dom* dom, const char* path, size_t path_len, const niso_listen_options* options, niso_handle* out);

/* [NisoInternal] static MessagePort connect(DOMString path);
 *
 * Yields a port, not yet started, whose peer goes to the server at a path. It does not wait for the
 * server.
 *
 * Ownership: Borrows `path` until it returns. Release `*out`.
 * Fails with NISO_TYPE_ERROR: The path is empty or too long, or has a NUL in it. With
 * NISO_NOT_FOUND_ERROR: Nothing listens at the path. With NISO_NOT_ALLOWED_ERROR: The system denies
 * access to the path. With NISO_QUOTA_EXCEEDED_ERROR: The process is out of descriptors, or the server
 * has too many connections waiting. With NISO_TYPE_ERROR: A pointer or handle is not valid. */
int32_t niso_message_port_connect(niso_dom* dom, const char* path, size_t path_len, niso_handle* out);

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

/* [NisoInternal] readonly attribute unsigned long long bufferedAmount;
 *
 * The bytes that were sent and that the peer has yet to take, wherever it is, with 8 more for each
 * message. It is 0 once nothing can be sent. What another process has taken is known up to 5 ms late.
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
 * thread, the oldest first. It needs no `start`. The functions of EventTarget take it too. */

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
 * Queues the message for each other channel. The bytes are copied once, however many receive them.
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

/* [NisoInternal] undefined reportException(ErrorEvent event);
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

/* [NisoInternal] undefined reportException(ErrorEvent event);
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
