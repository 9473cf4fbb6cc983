// Code generated from the IDL by `make generate`. DO NOT EDIT.

// ---- Status ----

/// The release that these declarations are from.
pub const NISO_VERSION: &str = "0.1.0";

unsafe extern "C" {
    /// Returns the release of the library that is loaded, which may be a later one. The string is static.
    pub fn niso_version() -> *const c_char;
}

/// The call succeeded.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_OK: i32 = 0;

/// An argument is NULL, stale, of another dom or of the wrong type.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_TYPE_ERROR: i32 = 1;

/// The dom, object or ticket cannot do this now.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_INVALID_STATE_ERROR: i32 = 2;

/// Something cannot be transferred, serialized or deserialized.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_DATA_CLONE_ERROR: i32 = 3;

/// A limit of niso or of the system was reached.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_QUOTA_EXCEEDED_ERROR: i32 = 4;

/// Another thread is using the dom.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_BUSY_ERROR: i32 = 5;

/// niso cannot work here, as in the child of a fork.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_NOT_SUPPORTED_ERROR: i32 = 6;

/// niso caught a fault of its own.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_INTERNAL_ERROR: i32 = 7;

/// A target origin is not a valid URL, or a text is not JSON.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_SYNTAX_ERROR: i32 = 8;

/// Nothing listens at a path, or its folder is missing.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_NOT_FOUND_ERROR: i32 = 9;

/// The system denies access to a path.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_NOT_ALLOWED_ERROR: i32 = 10;

/// Another process did not take what was sent to it in time.
///
/// What a function that can fail returns. The numbers never change, but statuses may be added.
pub const NISO_TIMEOUT_ERROR: i32 = 11;

unsafe extern "C" {
    /// Returns a status's name, such as "DataCloneError". The string is static.
    ///
    /// What a function that can fail returns. The numbers never change, but statuses may be added.
    pub fn niso_status_name(status: i32) -> *const c_char;

    /// Returns this thread's last failure in a sentence, or "". It is valid until the thread's next one.
    ///
    /// What a function that can fail returns. The numbers never change, but statuses may be added.
    pub fn niso_last_error() -> *const c_char;
}

/// The status says all that there is to act on.
///
/// A reason tells apart failures that share a status, where a program would treat them differently. The
/// numbers never change, but reasons may be added.
pub const NISO_REASON_NONE: u32 = 0;

/// A send failed with NISO_QUOTA_EXCEEDED_ERROR because it would pass the queue limit. Waiting for the
/// receiver cures that.
///
/// A reason tells apart failures that share a status, where a program would treat them differently. The
/// numbers never change, but reasons may be added.
pub const NISO_REASON_QUEUE_FULL: u32 = 1;

/// Starts the sentence of a failure whose reason is NISO_REASON_QUEUE_FULL.
///
/// A reason tells apart failures that share a status, where a program would treat them differently. The
/// numbers never change, but reasons may be added.
pub const NISO_QUEUE_FULL: &str = "the queue is full";

unsafe extern "C" {
    /// Returns the reason for the failure that niso_last_error describes, or NISO_REASON_NONE if the thread
    /// has had none.
    ///
    /// A reason tells apart failures that share a status, where a program would treat them differently. The
    /// numbers never change, but reasons may be added.
    pub fn niso_last_error_reason() -> u32;
}

// ---- Limits ----

/// The most bytes in a message, or in any string or bytes that a dom is given: 1 GiB.
pub const NISO_MAX_MESSAGE_SIZE: usize = 1073741824;

/// The most ports in a transfer list, and the most attachments of a message: 2^20 of each.
pub const NISO_MAX_TRANSFER_LENGTH: usize = 1048576;

/// The most elements in any list that a dom is given: 2^25. A longer list is not read at all.
pub const NISO_MAX_LIST_LENGTH: usize = 33554432;

/// The most messages that one call of niso_message_port_receive_batch takes.
pub const NISO_MAX_RECEIVE_BATCH: usize = 4096;

/// How many containers may enclose a structured value.
pub const NISO_MAX_VALUE_DEPTH: usize = 10000;

/// The most bytes in a serialized value: one less than 2 GiB. That is more than a message can carry.
pub const NISO_MAX_VALUE_SIZE: usize = 2147483647;

/// How many bytes a dom lets wait for one receiver, unless its options say otherwise: 1 GiB.
pub const NISO_DEFAULT_QUEUE_LIMIT: u64 = 1073741824;

/// How many bytes a waiting message counts for beyond its own, so that empty messages add up too.
pub const NISO_MESSAGE_OVERHEAD: u64 = 8;

/// How many milliseconds a flush waits for other processes, unless it is told otherwise.
pub const NISO_DEFAULT_FLUSH_TIMEOUT_MS: i32 = 5000;

// ---- Basic types ----

/// One global scope and its task queue. The pointer is never reused for another dom.
#[repr(C)]
pub struct niso_dom {
    _opaque: [u8; 0],
    _foreign: core::marker::PhantomData<(*mut u8, core::marker::PhantomPinned)>,
}

/// An object of one dom; 0 is null. It is below 2^53, so a double can hold it.
pub type niso_handle = u64;

/// A list of handles. An empty one that niso makes has a NULL ptr.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_handles {
    pub ptr: *mut niso_handle,
    pub len: usize,
}

/// A buffer. One that niso makes never has a NULL ptr, even if it is empty.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_bytes {
    pub ptr: *const u8,
    pub len: usize,
}

/// UTF-8 text. One that niso makes has a ptr even if it is empty, and ends in a NUL, which len does not
/// count.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_string {
    pub ptr: *const c_char,
    pub len: usize,
}

/// Says that niso is done with some userdata. It may release handles.
pub type niso_drop_fn = Option<unsafe extern "C" fn(userdata: *mut c_void)>;

/// Something that travels with a message by reference: the host's own, for which drop may be NULL, or a
/// hold on one of niso's.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_attachment {
    pub userdata: *mut c_void,
    pub drop: niso_drop_fn,
}

/// A list of attachments. An empty one that niso makes has a NULL ptr.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_attachments {
    pub ptr: *mut niso_attachment,
    pub len: usize,
}

/// As the length of a string: it ends at its first NUL.
pub const NISO_AUTO_LENGTH: usize = usize::MAX;

unsafe extern "C" {
    /// Frees the list, and does not release its handles.
    ///
    /// Each of these frees what niso wrote to an out parameter, and empties it. Each accepts NULL.
    pub fn niso_handles_free(list: *mut niso_handles);

    /// Frees the list, and does not drop its attachments.
    ///
    /// Each of these frees what niso wrote to an out parameter, and empties it. Each accepts NULL.
    pub fn niso_attachments_free(list: *mut niso_attachments);

    /// Frees the text.
    ///
    /// Each of these frees what niso wrote to an out parameter, and empties it. Each accepts NULL.
    pub fn niso_string_free(string: *mut niso_string);

    /// Frees the bytes. Those that are only lent must not be freed.
    ///
    /// Each of these frees what niso wrote to an out parameter, and empties it. Each accepts NULL.
    pub fn niso_bytes_free(bytes: *mut niso_bytes);
}

// ---- Handles ----

unsafe extern "C" {
    /// Adds a reference to a handle, which the caller must release.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The handle is not valid.
    pub fn niso_retain(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// Gives up a reference. It is safe from any thread. What it frees is freed at once on the thread that
    /// used the dom last; from any other thread, that becomes a task of the dom.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The handle is not valid, or is only borrowed.
    pub fn niso_release(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// Yields the name of the object's most derived interface, such as "MessagePort". The string is static.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The handle is not valid.
    pub fn niso_interface_name(dom: *mut niso_dom, self_: niso_handle, out: *mut *const c_char) -> i32;
}

// ---- Doms ----

/// Asks the host to run the dom. It is called when tasks become ready, on the thread that caused them,
/// and when a run leaves tasks behind; wakes in between are merged. It must only signal the host's
/// loop: it cannot run or free any dom.
pub type niso_wake_fn = Option<unsafe extern "C" fn(userdata: *mut c_void)>;

/// Says that an object has begun, or ceased, to stay alive for its listeners' sake, so that a binding
/// can keep or free its wrapper. The handle is borrowed. The last calls may come from niso_dom_free,
/// when only niso_release still works.
pub type niso_keep_alive_fn = Option<unsafe extern "C" fn(userdata: *mut c_void, dom: *mut niso_dom, target: niso_handle, alive: bool)>;

/// A message that is about to fire. The handles are borrowed, and the data is lent with the event.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_delivery {
    pub event: niso_handle,
    pub target: niso_handle,
    pub data: niso_bytes,
    pub port_count: usize,
    pub attachment_count: usize,
    pub time_stamp: f64,
    /// There is a listener, and none is `once`. So the first may deserialize instead, which spares a
    /// binding one call into its language, and use niso_message_event_reject if that fails.
    pub can_reject_later: bool,
}

/// Sees each message before its listeners do. If it returns false, the message is dropped, its ports
/// are closed, and messageerror fires instead.
pub type niso_deserialize_fn = Option<unsafe extern "C" fn(userdata: *mut c_void, dom: *mut niso_dom, delivery: *const niso_delivery) -> bool>;

/// Gets an ErrorEvent that no listener handled and that has no parent to go on to. target is the dom's
/// global scope or, if it has none, the worker that the error came from. The handles are borrowed.
pub type niso_report_error_fn = Option<unsafe extern "C" fn(userdata: *mut c_void, dom: *mut niso_dom, target: niso_handle, event: niso_handle)>;

/// Is called after each task of a run, which is when a script engine drains its microtasks. If it
/// returns false, the run ends there, and leaves the other tasks for the next.
pub type niso_after_task_fn = Option<unsafe extern "C" fn(userdata: *mut c_void, dom: *mut niso_dom) -> bool>;

/// How a dom is set up.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_dom_options {
    pub struct_size: usize,
    /// Scopes the dom's broadcasts and its window, as in "https://example.com". "null" is an opaque origin
    /// equal to no other, and "null:" with any suffix is one equal to that same string. Doms that leave it
    /// empty share an origin.
    pub origin: niso_string,
    /// Is passed to the callbacks below. Each may be NULL, and none is called once niso_dom_free has
    /// returned.
    pub userdata: *mut c_void,
    pub wake: niso_wake_fn,
    pub keep_alive: niso_keep_alive_fn,
    pub deserialize: niso_deserialize_fn,
    pub report_error: niso_report_error_fn,
    pub after_task: niso_after_task_fn,
    /// Ports fire no close event, which would tell a script when its collector ran.
    pub no_close_events: bool,
    /// The dom sleeps as soon as it has no task. Otherwise it first looks for one for a fraction of a
    /// millisecond, as long as that has been paying off.
    pub no_spin: bool,
    /// The parts of a message that niso_moved_new has made are left out of an event's data, and follow its
    /// other attachments.
    pub takes_moved: bool,
    pub reserved: [u8; 1],
    /// How long niso_dom_free waits for other processes to take what the dom has sent. 0 means
    /// NISO_DEFAULT_FLUSH_TIMEOUT_MS.
    pub flush_timeout_ms: u32,
    /// How many bytes the dom's sends let wait for one receiver, counting NISO_MESSAGE_OVERHEAD more for
    /// each message. Past that a send fails with NISO_QUOTA_EXCEEDED_ERROR and the reason
    /// NISO_REASON_QUEUE_FULL. An empty queue takes any message. The dom also stops reading from another
    /// process once that much waits for one of its ports. 0 means NISO_DEFAULT_QUEUE_LIMIT.
    pub queue_limit: u64,
}

/// A `niso_dom_options` with every default.
pub const NISO_DOM_OPTIONS_DEFAULTS: niso_dom_options = niso_dom_options {
    struct_size: size_of::<niso_dom_options>(),
    origin: niso_string { ptr: core::ptr::null(), len: 0 },
    userdata: core::ptr::null_mut(),
    wake: None,
    keep_alive: None,
    deserialize: None,
    report_error: None,
    after_task: None,
    no_close_events: false,
    no_spin: false,
    takes_moved: false,
    reserved: [0; 1],
    flush_timeout_ms: 0,
    queue_limit: 0,
};

unsafe extern "C" {
    /// Makes a dom, which the caller must free. options may be NULL.
    ///
    /// Fails with `NISO_TYPE_ERROR`: out is NULL, or struct_size is not set.
    pub fn niso_dom_new(options: *const niso_dom_options, out: *mut *mut niso_dom) -> i32;

    /// Makes a second global scope on the dom's thread, with an origin and ports of its own. Of the options
    /// it reads only origin and no_close_events. The two share their callbacks, their task queue and their
    /// handles, so running either runs both. Freeing a frame closes it for good, while its objects last
    /// until they are released. It is also freed with the dom that niso_dom_new made.
    pub fn niso_dom_new_frame(dom: *mut niso_dom, options: *const niso_dom_options, out: *mut *mut niso_dom) -> i32;

    /// Closes the dom's ports, drops what they had yet to deliver, and terminates its workers. Later calls
    /// succeed and deliver nothing.
    pub fn niso_dom_close(dom: *mut niso_dom) -> i32;

    /// Closes the dom, drops its callbacks and ends all of its handles. It waits for the dom's wake
    /// callback to return on other threads, so do not hold a lock that this takes. Then it waits, for
    /// flush_timeout_ms at most, until what the dom has sent to other processes has left this one.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: It is called inside one of the dom's callbacks.
    pub fn niso_dom_free(dom: *mut niso_dom) -> i32;

    /// Is niso_dom_free without the wait for other processes. What the dom has sent is written for as long
    /// as this process lives, and niso_flush_all waits for it.
    pub fn niso_dom_free_without_flush(dom: *mut niso_dom) -> i32;

    /// Is niso_message_port_flush for a thread that must not wait. It yields whether what the dom has sent
    /// to other processes has left this one. If not, the dom's wake callback is called once it has, even if
    /// no task is ready.
    pub fn niso_dom_poll_flush(dom: *mut niso_dom, out: *mut bool) -> i32;

    /// Waits up to timeout_ms (0: not at all, -1: without end) for a first task, runs the tasks that are
    /// ready then, and writes their number to ran, which may be NULL. A closed dom does not wait.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: It is called inside one of the dom's callbacks. With
    /// `NISO_TYPE_ERROR`: The timeout is below -1.
    pub fn niso_dom_run(dom: *mut niso_dom, timeout_ms: i32, ran: *mut usize) -> i32;

    /// Runs at most one task, without waiting. It fails as niso_dom_run does.
    pub fn niso_dom_run_one(dom: *mut niso_dom, ran: *mut usize) -> i32;

    /// Is for a host that has a loop of its own, to call just before that sleeps. It writes out what waits
    /// to go to other processes, and looks for tasks as a waiting run would: briefly, and only if recent
    /// waits were short. If it yields true, run the dom instead of sleeping; no wake may come for those
    /// tasks. It fails as niso_dom_run does.
    pub fn niso_dom_spin(dom: *mut niso_dom, ready: *mut bool) -> i32;

    /// Makes a waiting run return, or else keeps the next one from waiting. It is safe from any thread.
    pub fn niso_dom_wake(dom: *mut niso_dom) -> i32;

    /// Yields a descriptor that polls readable while tasks are ready, and only then. Poll it
    /// level-triggered. It stays the dom's: do not read or close it. On Windows it is the handle of an
    /// event, as an integer.
    ///
    /// Fails with `NISO_QUOTA_EXCEEDED_ERROR`: The process is out of descriptors.
    pub fn niso_dom_fd(dom: *mut niso_dom, out: *mut i32) -> i32;

    /// Makes the dom's descriptor readable also while the other dom's is or would be, until either dom is
    /// freed. So a loop can poll one descriptor for any number of doms, and the others need none. The key
    /// is for niso_dom_fd_next_ready. Adding a dom again replaces its key. The call uses both doms.
    ///
    /// Fails with `NISO_TYPE_ERROR`: other or key is NULL, or either dom is a frame. With
    /// `NISO_INVALID_STATE_ERROR`: The descriptor would depend on itself.
    pub fn niso_dom_fd_add(dom: *mut niso_dom, other: *mut niso_dom, key: *mut c_void) -> i32;

    /// Undoes niso_dom_fd_add, if there is anything to undo. The call uses both doms.
    ///
    /// Fails with `NISO_TYPE_ERROR`: other is NULL.
    pub fn niso_dom_fd_remove(dom: *mut niso_dom, other: *mut niso_dom) -> i32;

    /// Yields the key of an added dom that makes the descriptor readable, or NULL. Further calls go round
    /// all of those, and their cost does not grow with the doms that are idle.
    pub fn niso_dom_fd_next_ready(dom: *mut niso_dom, out: *mut *mut c_void) -> i32;

    /// Keeps the dom's descriptor readable whether or not there are tasks, or ends that. It is for work of
    /// the host's own.
    pub fn niso_dom_fd_force(dom: *mut niso_dom, readable: bool) -> i32;

    /// Describes the dom in JSON: its ports, their queues, what keeps each alive, its counters, and what is
    /// alive in the process. Free out with niso_string_free.
    pub fn niso_dom_report(dom: *mut niso_dom, out: *mut niso_string) -> i32;
}

// ---- Batches ----

unsafe extern "C" {
    /// Sends each message in turn as niso_message_port_send would, with no ports, at a fraction of the
    /// cost. If it fails, none is sent.
    pub fn niso_message_port_send_batch(dom: *mut niso_dom, self_: niso_handle, messages: *const niso_bytes, messages_len: usize) -> i32;

    /// Takes up to messages_len of the port's oldest messages without firing them, and yields their number.
    /// It stops short of one that has ports or attachments, and at NISO_MAX_RECEIVE_BATCH. The bytes are
    /// lent until the dom next runs or receives. If there are none and the port is started, it first waits
    /// as niso_dom_run does, until the dom has any task. So after a result of 0, run the dom: that fires
    /// whatever is next, such as close, or a message that has arrived since. Give the port a message
    /// handler for those. With a timeout other than 0, it fails as niso_dom_run does.
    pub fn niso_message_port_receive_batch(dom: *mut niso_dom, self_: niso_handle, timeout_ms: i32, messages: *mut niso_bytes, messages_len: usize, out: *mut usize) -> i32;
}

// ---- Structured values ----

/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_UNDEFINED: u16 = 0;

/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_NULL: u16 = 1;

/// boolean
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_BOOLEAN: u16 = 2;

/// number
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_NUMBER: u16 = 3;

/// bytes: the magnitude, little-endian. subtype is 1 if it is negative. A decoded one has no high zero
/// bytes, so 0n is empty.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_BIGINT: u16 = 4;

/// string: WTF-8, which is UTF-8 that may also encode lone surrogates.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_STRING: u16 = 5;

/// number: whole milliseconds since 1970, within 8.64e15, or NaN if invalid
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_DATE: u16 = 6;

/// string: the source, which only JS checks. subtype has NISO_REGEXP_ flags.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_REGEXP: u16 = 7;

/// items: the elements. It has no holes and no named properties.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_ARRAY: u16 = 8;

/// items: key, value, key, value... Each key is a STRING, even "7".
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_OBJECT: u16 = 9;

/// items: key, value, key, value...
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_MAP: u16 = 10;

/// items: the members
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_SET: u16 = 11;

/// bytes: an ArrayBuffer
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_BUFFER: u16 = 12;

/// bytes: a typed array or DataView over the whole of a buffer that nothing else in the value uses.
/// subtype is a NISO_VIEW_ kind. Any other view is a SLICE.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_VIEW: u16 = 13;

/// items: name, message, stack, and a fourth only if there is a cause. The name is the STRING "Error",
/// "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError" or "URIError". Message and
/// stack are each a STRING or UNDEFINED; when encoding, trailing ones may be left out.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_ERROR: u16 = 14;

/// index: into the ports of the transfer list, or of the event. Check it against their number. A port
/// that appears twice is decoded as two PORT nodes, never as a REFERENCE.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_PORT: u16 = 15;

/// index: the id of a node that starts earlier in depth-first order, which may enclose this one.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_REFERENCE: u16 = 16;

/// items: one BOOLEAN, NUMBER, BIGINT or STRING, as in JS's Object(1).
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_BOX: u16 = 17;

/// An array with holes or named properties. items: its length as a NUMBER, then keys and values as in
/// an OBJECT, with the elements under "0", "1"...
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_SPARSE_ARRAY: u16 = 18;

/// items: a BUFFER with the contents and no id, then maxByteLength as a NUMBER.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_RESIZABLE_BUFFER: u16 = 19;

/// A view of part of a buffer, such as a small Node Buffer, or of a shared or resizable one. subtype is
/// a NISO_VIEW_ kind. items: the buffer (a BUFFER, RESIZABLE_BUFFER or HOST_OBJECT, or a REFERENCE to
/// one), the byte offset as a NUMBER, and the byte length as a NUMBER, or UNDEFINED if the view tracks
/// the buffer's length. A decoded one lies within its buffer, unless that is a HOST_OBJECT.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_SLICE: u16 = 20;

/// items: as in an ERROR, but with any name, a message that is a STRING, and no cause.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_DOM_EXCEPTION: u16 = 21;

/// A type that JS added with registerType, such as Blob. items: its name as a STRING, then its data.
///
/// A message's bytes may hold a JS value, which C sees as a tree of niso_value. These are the types of
/// its nodes. Each names the member of `as` that it uses. The numbers never change, but types may be
/// added.
pub const NISO_VALUE_HOST_OBJECT: u16 = 22;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_UINT8: u16 = 0;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_INT8: u16 = 1;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_UINT8_CLAMPED: u16 = 2;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_INT16: u16 = 3;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_UINT16: u16 = 4;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_INT32: u16 = 5;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_UINT32: u16 = 6;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_FLOAT16: u16 = 7;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_FLOAT32: u16 = 8;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_FLOAT64: u16 = 9;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_BIGINT64: u16 = 10;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_BIGUINT64: u16 = 11;

/// The subtype of a VIEW or SLICE. Elements are in the machine's byte order.
pub const NISO_VIEW_DATA_VIEW: u16 = 12;

/// The flag g.
///
/// The bits in the subtype of a REGEXP.
pub const NISO_REGEXP_GLOBAL: u16 = 1;

/// The flag i.
///
/// The bits in the subtype of a REGEXP.
pub const NISO_REGEXP_IGNORE_CASE: u16 = 2;

/// The flag m.
///
/// The bits in the subtype of a REGEXP.
pub const NISO_REGEXP_MULTILINE: u16 = 4;

/// The flag y.
///
/// The bits in the subtype of a REGEXP.
pub const NISO_REGEXP_STICKY: u16 = 8;

/// The flag u.
///
/// The bits in the subtype of a REGEXP.
pub const NISO_REGEXP_UNICODE: u16 = 16;

/// The flag s.
///
/// The bits in the subtype of a REGEXP.
pub const NISO_REGEXP_DOT_ALL: u16 = 32;

/// The flag d.
///
/// The bits in the subtype of a REGEXP.
pub const NISO_REGEXP_HAS_INDICES: u16 = 128;

/// The flag v.
///
/// The bits in the subtype of a REGEXP.
pub const NISO_REGEXP_UNICODE_SETS: u16 = 256;

/// Shared memory. Its data is its index among the message's attachments, as a NUMBER. A SLICE may show
/// part of it.
///
/// The names of niso's own HOST_OBJECT types.
pub const NISO_SHARED_BUFFER_NAME: &str = "SharedArrayBuffer";

/// A descriptor. Its data is its index among the message's attachments, as a NUMBER.
///
/// The names of niso's own HOST_OBJECT types.
pub const NISO_DESCRIPTOR_NAME: &str = "niso.Descriptor";

/// An array of any rank. Its data is an ARRAY: the elements in row-major order as a VIEW or SLICE, the
/// shape as an ARRAY of NUMBERs, and only for booleans, which are bytes, the STRING "bool". A decoded
/// one's shape matches its elements.
///
/// The names of niso's own HOST_OBJECT types.
pub const NISO_ND_ARRAY_NAME: &str = "niso.NDArray";

/// The most dimensions of such an array.
///
/// The names of niso's own HOST_OBJECT types.
pub const NISO_MAX_RANK: usize = 64;

/// A list of nodes. len counts nodes, so it is twice the number of an OBJECT's or a MAP's entries.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_values {
    pub ptr: *const niso_value,
    pub len: usize,
}

/// The contents of a node. Its type says which member holds them.
#[repr(C)]
#[derive(Clone, Copy)]
pub union niso_value_as {
    pub boolean: bool,
    pub number: f64,
    pub string: niso_string,
    pub bytes: niso_bytes,
    pub items: niso_values,
    pub index: u32,
}

/// One node of a tree.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct niso_value {
    /// A NISO_VALUE_ type.
    pub type_: u16,
    /// 0 unless the type says otherwise.
    pub subtype: u16,
    /// 0, or a number that is unique in the tree, by which a REFERENCE names this node. Primitives (the
    /// types up to STRING) and references have none. A decoded node has one only if it is referred to.
    pub id: u32,
    pub as_: niso_value_as,
}

/// The bytes of a message, in pieces that follow each other.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_segments {
    pub ptr: *const niso_bytes,
    pub len: usize,
}

/// The size from which a buffer in a value is not copied by the two functions below.
///
/// These functions convert between serialized bytes and a tree, or JSON. They take no dom, and are safe
/// from any thread. A failure names its place in the value, as in `value.items[3].when`.
pub const NISO_MIN_SEGMENT: usize = 16384;

unsafe extern "C" {
    /// Serializes a tree, which it only reads. A string's length may be NISO_AUTO_LENGTH. As in JS, the
    /// receiver keeps the last of two equal keys. Free out with niso_bytes_free.
    ///
    /// Fails with `NISO_TYPE_ERROR`: An argument is NULL, or a node breaks the rules above. With
    /// `NISO_DATA_CLONE_ERROR`: The tree nests deeper than NISO_MAX_VALUE_DEPTH, as one that points to
    /// itself does, or the bytes would pass NISO_MAX_VALUE_SIZE.
    ///
    /// These functions convert between serialized bytes and a tree, or JSON. They take no dom, and are safe
    /// from any thread. A failure names its place in the value, as in `value.items[3].when`.
    pub fn niso_value_encode(value: *const niso_value, out: *mut niso_bytes) -> i32;

    /// Deserializes bytes into a tree that follows the rules above and does not point into them. Its
    /// strings end in a NUL, and its bytes are aligned to 8. Free it with niso_value_free.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The bytes are not a serialized value. With `NISO_TYPE_ERROR`:
    /// out is NULL.
    ///
    /// These functions convert between serialized bytes and a tree, or JSON. They take no dom, and are safe
    /// from any thread. A failure names its place in the value, as in `value.items[3].when`.
    pub fn niso_value_decode(bytes: *const u8, len: usize, out: *mut *mut niso_value) -> i32;

    /// Is niso_value_encode for niso_message_port_send_segments and its like. Each buffer of at least
    /// NISO_MIN_SEGMENT bytes is a segment that points to the tree's own bytes, and starts at a multiple of
    /// 8 in the message. With no such buffer there is one segment. Free out with niso_segments_free.
    ///
    /// These functions convert between serialized bytes and a tree, or JSON. They take no dom, and are safe
    /// from any thread. A failure names its place in the value, as in `value.items[3].when`.
    pub fn niso_value_encode_segments(value: *const niso_value, out: *mut niso_segments) -> i32;

    /// Frees the list, and empties it. It accepts NULL.
    ///
    /// These functions convert between serialized bytes and a tree, or JSON. They take no dom, and are safe
    /// from any thread. A failure names its place in the value, as in `value.items[3].when`.
    pub fn niso_segments_free(list: *mut niso_segments);

    /// Is niso_value_decode, except that each BUFFER and VIEW of at least NISO_MIN_SEGMENT bytes points
    /// into the given bytes. In a message that was sent as segments it is aligned to 8, and in another it
    /// need not be. niso_dom_keep makes it last.
    ///
    /// These functions convert between serialized bytes and a tree, or JSON. They take no dom, and are safe
    /// from any thread. A failure names its place in the value, as in `value.items[3].when`.
    pub fn niso_value_decode_in_place(bytes: *const u8, len: usize, out: *mut *mut niso_value) -> i32;

    /// Frees a whole decoded tree, given its root. It accepts NULL.
    ///
    /// These functions convert between serialized bytes and a tree, or JSON. They take no dom, and are safe
    /// from any thread. A failure names its place in the value, as in `value.items[3].when`.
    pub fn niso_value_free(value: *mut niso_value);

    /// Serializes the value that JSON text describes. len may be NISO_AUTO_LENGTH. Free out with
    /// niso_bytes_free. It can also fail as niso_value_encode does.
    ///
    /// Fails with `NISO_SYNTAX_ERROR`: The text is not JSON. With `NISO_DATA_CLONE_ERROR`: A number
    /// overflows a double, or a double would change an integer.
    ///
    /// These functions convert between serialized bytes and a tree, or JSON. They take no dom, and are safe
    /// from any thread. A failure names its place in the value, as in `value.items[3].when`.
    pub fn niso_value_from_json(json: *const c_char, len: usize, out: *mut niso_bytes) -> i32;

    /// Writes a serialized value as JSON. An object that appears twice is written twice, up to 64 MiB of
    /// such repeats. Free out with niso_string_free. It can also fail as niso_value_decode does.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The value has a cycle, or anything but null, booleans, finite
    /// numbers, strings, arrays and objects.
    ///
    /// These functions convert between serialized bytes and a tree, or JSON. They take no dom, and are safe
    /// from any thread. A failure names its place in the value, as in `value.items[3].when`.
    pub fn niso_value_to_json(bytes: *const u8, len: usize, out: *mut niso_string) -> i32;
}

// ---- Large data ----

/// The host's own userdata. It cannot leave its process.
///
/// The kinds of attachment. Each but the first is a hold on something whose holders niso counts.
pub const NISO_ATTACHMENT_HOST: u32 = 0;

/// Memory that every thread and process which holds it sees.
///
/// The kinds of attachment. Each but the first is a hold on something whose holders niso counts.
pub const NISO_ATTACHMENT_SHARED_BUFFER: u32 = 1;

/// An open file, socket or the like.
///
/// The kinds of attachment. Each but the first is a hold on something whose holders niso counts.
pub const NISO_ATTACHMENT_DESCRIPTOR: u32 = 2;

/// Bytes from niso_dom_keep. They cannot leave their process as an attachment, but can own a message
/// that is handed over.
///
/// The kinds of attachment. Each but the first is a hold on something whose holders niso counts.
pub const NISO_ATTACHMENT_KEPT: u32 = 3;

/// A part of a message that is not copied; see niso_moved_new.
///
/// The kinds of attachment. Each but the first is a hold on something whose holders niso counts.
pub const NISO_ATTACHMENT_MOVED: u32 = 4;

/// What an attachment holds. It is valid for as long as the attachment is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_attachment_info {
    /// A NISO_ATTACHMENT_ kind.
    pub kind: u32,
    /// The descriptor, or that of a shared buffer's memory, or else -1. It is lent: duplicate it to own
    /// one.
    pub fd: i32,
    /// The memory of a shared buffer or of kept or moved bytes, to read and write. It is never NULL.
    pub ptr: *mut u8,
    pub len: usize,
    /// These two are those of niso_moved_new. The owner is lent.
    pub offset: usize,
    pub owner: niso_attachment,
}

/// The most bytes in a shared buffer: 256 GiB.
///
/// These make and count holds. A send takes over the hold of each attachment, so retain one to go on
/// using it. An event only lends its attachments, so retain one to keep it. Two holds on one thing have
/// the same userdata. All but niso_dom_keep are safe from any thread.
pub const NISO_MAX_SHARED_BUFFER_SIZE: usize = 274877906944;

unsafe extern "C" {
    /// Yields a hold on zeroed memory that starts on a page. It is freed when no thread, process or message
    /// holds it.
    ///
    /// Fails with `NISO_QUOTA_EXCEEDED_ERROR`: The size is above the limit, or the process is out of
    /// descriptors or address space. With `NISO_NOT_ALLOWED_ERROR`: The system denies memfd_create, or
    /// where there is none a temporary file.
    ///
    /// These make and count holds. A send takes over the hold of each attachment, so retain one to go on
    /// using it. An event only lends its attachments, so retain one to keep it. Two holds on one thing have
    /// the same userdata. All but niso_dom_keep are safe from any thread.
    pub fn niso_shared_buffer_new(size: usize, out: *mut niso_attachment) -> i32;

    /// Yields a hold on a duplicate of fd, which stays the caller's. The duplicate is closed with its last
    /// holder. On Windows fd is a handle, and not a descriptor of the C library.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The descriptor is not open. With `NISO_QUOTA_EXCEEDED_ERROR`: The
    /// process is out of descriptors.
    ///
    /// These make and count holds. A send takes over the hold of each attachment, so retain one to go on
    /// using it. An event only lends its attachments, so retain one to keep it. Two holds on one thing have
    /// the same userdata. All but niso_dom_keep are safe from any thread.
    pub fn niso_descriptor_new(fd: i32, out: *mut niso_attachment) -> i32;

    /// Yields a hold on bytes of an event's data, or with an event of 0, of the dom's latest batch. The
    /// holder may read and change them for as long as it likes, at the address that
    /// niso_attachment_describe gives. That is where they were, unless they were broadcast or handed over,
    /// or are of no message: those are copied, to an address that is aligned to 8.
    ///
    /// Fails with `NISO_QUOTA_EXCEEDED_ERROR`: The process is too near its limit on memory for a copy.
    ///
    /// These make and count holds. A send takes over the hold of each attachment, so retain one to go on
    /// using it. An event only lends its attachments, so retain one to keep it. Two holds on one thing have
    /// the same userdata. All but niso_dom_keep are safe from any thread.
    pub fn niso_dom_keep(dom: *mut niso_dom, event: niso_handle, bytes: *const u8, len: usize, out: *mut niso_attachment) -> i32;

    /// Yields a hold on bytes that, as an attachment, are a part of the message: they belong at that offset
    /// in the bytes that the send is given. Such attachments have to be in the order of their offsets, and
    /// cannot be broadcast. They are not copied, and count towards no limit. A dom with takes_moved gets
    /// them to read and change, so send them only once, and use them no more. For any other dom or process
    /// they are copied into the message, which is a messageerror if that makes it larger than
    /// NISO_MAX_MESSAGE_SIZE. Unless this fails, it takes over the owner, and drops that after the last
    /// holder, on any thread.
    ///
    /// These make and count holds. A send takes over the hold of each attachment, so retain one to go on
    /// using it. An event only lends its attachments, so retain one to keep it. Two holds on one thing have
    /// the same userdata. All but niso_dom_keep are safe from any thread.
    pub fn niso_moved_new(bytes: *const u8, len: usize, offset: usize, owner: *const niso_attachment, out: *mut niso_attachment) -> i32;

    /// Says what an attachment holds.
    ///
    /// Fails with `NISO_TYPE_ERROR`: Its last holder has dropped it.
    ///
    /// These make and count holds. A send takes over the hold of each attachment, so retain one to go on
    /// using it. An event only lends its attachments, so retain one to keep it. Two holds on one thing have
    /// the same userdata. All but niso_dom_keep are safe from any thread.
    pub fn niso_attachment_describe(attachment: *const niso_attachment, out: *mut niso_attachment_info) -> i32;

    /// Adds a hold, for which a copy of the struct then stands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The attachment is the host's own, or its last holder has dropped it.
    ///
    /// These make and count holds. A send takes over the hold of each attachment, so retain one to go on
    /// using it. An event only lends its attachments, so retain one to keep it. Two holds on one thing have
    /// the same userdata. All but niso_dom_keep are safe from any thread.
    pub fn niso_attachment_retain(attachment: *const niso_attachment) -> i32;

    /// Calls an attachment's drop, which ends a hold, and empties the struct. It accepts NULL.
    ///
    /// These make and count holds. A send takes over the hold of each attachment, so retain one to go on
    /// using it. An event only lends its attachments, so retain one to keep it. Two holds on one thing have
    /// the same userdata. All but niso_dom_keep are safe from any thread.
    pub fn niso_attachment_drop(attachment: *mut niso_attachment);
}

// ---- Process ----

unsafe extern "C" {
    /// Waits until what every dom has sent to other processes has left this one, for timeout_ms at most, or
    /// NISO_DEFAULT_FLUSH_TIMEOUT_MS if that is negative. Call it before exiting with doms that are not
    /// freed. It is safe from any thread.
    ///
    /// Fails with `NISO_TIMEOUT_ERROR`: Another process has not taken it all in time.
    pub fn niso_flush_all(timeout_ms: i32) -> i32;

    /// Keeps a signal blocked on each thread while that runs niso's own code, though not while it waits for
    /// tasks or is in a callback. It is for a handler that must run on the thread's own stack, as that of a
    /// collector which scans it. niso does this by itself for Boehm's. From then on each call costs two
    /// system calls more. It is safe from any thread.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The number is not that of a signal that can be blocked.
    pub fn niso_defer_signal(number: i32) -> i32;

    /// Adds SA_ONSTACK to every signal handler that lacks it, except those of deferred signals. niso does
    /// not need that. It cannot fail.
    pub fn niso_adopt_signal_handlers();
}
