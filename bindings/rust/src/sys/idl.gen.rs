// Code generated from the IDL by `make generate`. DO NOT EDIT.

/// `callback interface EventListener { undefined handleEvent(Event event); };`
///
/// Is called for an event. Its arguments are borrowed until it returns.
pub type niso_event_listener_fn = Option<unsafe extern "C" fn(userdata: *mut c_void, dom: *mut niso_dom, event: niso_handle)>;

/// `[LegacyTreatNonObjectAsNull] callback EventHandlerNonNull = any (Event event);`
///
/// Is called for an event, from an attribute such as `onmessage`. Its arguments are borrowed until it
/// returns.
pub type niso_event_handler_non_null_fn = Option<unsafe extern "C" fn(userdata: *mut c_void, dom: *mut niso_dom, event: niso_handle)>;

/// `dictionary AddEventListenerOptions`
///
/// Says how a listener is called.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_add_event_listener_options {
    pub struct_size: usize,
    /// The listener runs ahead of those without `capture`.
    pub capture: bool,
    /// The listener cannot cancel the event.
    pub passive: bool,
    /// The listener is removed before its first call.
    pub once: bool,
    pub reserved: [u8; 5],
}

/// A `niso_add_event_listener_options` with every default.
pub const NISO_ADD_EVENT_LISTENER_OPTIONS_DEFAULTS: niso_add_event_listener_options = niso_add_event_listener_options {
    struct_size: size_of::<niso_add_event_listener_options>(),
    capture: false,
    passive: false,
    once: false,
    reserved: [0; 5],
};

/// `dictionary EventListenerOptions`
///
/// Says which listener is meant.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_event_listener_options {
    pub struct_size: usize,
    /// The listener runs ahead of those without `capture`.
    pub capture: bool,
    pub reserved: [u8; 7],
}

/// A `niso_event_listener_options` with every default.
pub const NISO_EVENT_LISTENER_OPTIONS_DEFAULTS: niso_event_listener_options = niso_event_listener_options {
    struct_size: size_of::<niso_event_listener_options>(),
    capture: false,
    reserved: [0; 7],
};

/// `dictionary EventInit`
///
/// Sets up a new event.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_event_init {
    pub struct_size: usize,
    /// Is reported back, and has no other effect.
    pub bubbles: bool,
    /// A listener can cancel the event.
    pub cancelable: bool,
    /// Is reported back, and has no other effect.
    pub composed: bool,
    pub reserved: [u8; 5],
}

/// A `niso_event_init` with every default.
pub const NISO_EVENT_INIT_DEFAULTS: niso_event_init = niso_event_init {
    struct_size: size_of::<niso_event_init>(),
    bubbles: false,
    cancelable: false,
    composed: false,
    reserved: [0; 5],
};

/// `dictionary CustomEventInit`
///
/// Sets up a new custom event.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_custom_event_init {
    pub struct_size: usize,
    /// Is reported back, and has no other effect.
    pub bubbles: bool,
    /// A listener can cancel the event.
    pub cancelable: bool,
    /// Is reported back, and has no other effect.
    pub composed: bool,
    /// The data.
    pub detail: niso_bytes,
}

/// A `niso_custom_event_init` with every default.
pub const NISO_CUSTOM_EVENT_INIT_DEFAULTS: niso_custom_event_init = niso_custom_event_init {
    struct_size: size_of::<niso_custom_event_init>(),
    bubbles: false,
    cancelable: false,
    composed: false,
    detail: niso_bytes { ptr: core::ptr::null(), len: 0 },
};

/// `dictionary ListenOptions`
///
/// Says whom a server admits, and what they may send.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_listen_options {
    pub struct_size: usize,
    /// Admits processes of other users too.
    pub any_user: bool,
    /// The most bytes in a message that a client may send, on its connection or on a port that it has sent
    /// through that. A larger one closes that channel before it is read. 0 leaves only the limit of 1 GiB.
    pub max_message_size: u32,
    /// How many connections may be open at once, accepted or not. A further client's port closes at once,
    /// and its `failure` says why. 0 means no limit.
    pub max_connections: u32,
    pub reserved: [u8; 4],
}

/// A `niso_listen_options` with every default.
pub const NISO_LISTEN_OPTIONS_DEFAULTS: niso_listen_options = niso_listen_options {
    struct_size: size_of::<niso_listen_options>(),
    any_user: false,
    max_message_size: 0,
    max_connections: 0,
    reserved: [0; 4],
};

/// `dictionary MessageEventInit`
///
/// Sets up a new message event.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_message_event_init {
    pub struct_size: usize,
    /// Is reported back, and has no other effect.
    pub bubbles: bool,
    /// A listener can cancel the event.
    pub cancelable: bool,
    /// Is reported back, and has no other effect.
    pub composed: bool,
    /// The message.
    pub data: niso_bytes,
    /// The sender's origin.
    pub origin: niso_string,
    /// Is reported back, and has no other effect.
    pub last_event_id: niso_string,
    /// The sender.
    pub source: niso_handle,
    /// The ports to list. They are not transferred.
    pub ports: niso_handles,
}

/// A `niso_message_event_init` with every default.
pub const NISO_MESSAGE_EVENT_INIT_DEFAULTS: niso_message_event_init = niso_message_event_init {
    struct_size: size_of::<niso_message_event_init>(),
    bubbles: false,
    cancelable: false,
    composed: false,
    data: niso_bytes { ptr: core::ptr::null(), len: 0 },
    origin: niso_string { ptr: c"".as_ptr(), len: 0 },
    last_event_id: niso_string { ptr: c"".as_ptr(), len: 0 },
    source: 0,
    ports: niso_handles { ptr: core::ptr::null_mut(), len: 0 },
};

/// `dictionary ErrorEventInit`
///
/// Sets up a new error event.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_error_event_init {
    pub struct_size: usize,
    /// Is reported back, and has no other effect.
    pub bubbles: bool,
    /// A listener can cancel the event.
    pub cancelable: bool,
    /// Is reported back, and has no other effect.
    pub composed: bool,
    /// A description of the error.
    pub message: niso_string,
    /// The script in which it happened.
    pub filename: niso_string,
    /// The line at which it happened.
    pub lineno: u32,
    /// The column at which it happened.
    pub colno: u32,
    /// What was thrown.
    pub error: niso_bytes,
}

/// A `niso_error_event_init` with every default.
pub const NISO_ERROR_EVENT_INIT_DEFAULTS: niso_error_event_init = niso_error_event_init {
    struct_size: size_of::<niso_error_event_init>(),
    bubbles: false,
    cancelable: false,
    composed: false,
    message: niso_string { ptr: c"".as_ptr(), len: 0 },
    filename: niso_string { ptr: c"".as_ptr(), len: 0 },
    lineno: 0,
    colno: 0,
    error: niso_bytes { ptr: core::ptr::null(), len: 0 },
};

// ---- EventTarget ----

unsafe extern "C" {
    /// `constructor();`
    ///
    /// Makes a target with no listeners.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_target_new(dom: *mut niso_dom, out: *mut niso_handle) -> i32;

    /// `undefined addEventListener(DOMString type, EventListener? callback, optional
    /// (AddEventListenerOptions or boolean) options = {});`
    ///
    /// Appends a listener for events of a type. It has no effect if the same listener is there already for
    /// that type and `capture`. It does not start a port. `callback_fn` may be NULL. `options` may be NULL,
    /// for the defaults.
    ///
    /// Ownership: Takes over the userdata: `callback_drop`, unless NULL, runs once, also if the call fails.
    /// Borrows `type` and `options` until it returns.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_target_add_event_listener(dom: *mut niso_dom, self_: niso_handle, type_: *const c_char, type_len: usize, callback_fn: niso_event_listener_fn, callback_userdata: *mut c_void, callback_drop: niso_drop_fn, options: *const niso_add_event_listener_options) -> i32;

    /// `[NisoInternal] undefined addEventListenerUntil(DOMString type, EventListener? callback, AbortSignal
    /// signal, optional AddEventListenerOptions options = {});`
    ///
    /// Is `addEventListener` for a listener that is removed when the signal aborts. It has no effect if
    /// that has happened. `callback_fn` may be NULL. `options` may be NULL, for the defaults.
    ///
    /// Ownership: Takes over the userdata: `callback_drop`, unless NULL, runs once, also if the call fails.
    /// Borrows `type`, `signal` and `options` until it returns.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_target_add_event_listener_until(dom: *mut niso_dom, self_: niso_handle, type_: *const c_char, type_len: usize, callback_fn: niso_event_listener_fn, callback_userdata: *mut c_void, callback_drop: niso_drop_fn, signal: niso_handle, options: *const niso_add_event_listener_options) -> i32;

    /// `undefined removeEventListener(DOMString type, [NisoBorrowed] EventListener? callback, optional
    /// (EventListenerOptions or boolean) options = {});`
    ///
    /// Removes a listener, if it is there. A dispatch in progress no longer calls it. `callback_fn` may be
    /// NULL. `options` may be NULL, for the defaults.
    ///
    /// Ownership: `callback_fn` and `callback_userdata` are only compared. Borrows `type` and `options`
    /// until it returns.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_target_remove_event_listener(dom: *mut niso_dom, self_: niso_handle, type_: *const c_char, type_len: usize, callback_fn: niso_event_listener_fn, callback_userdata: *mut c_void, options: *const niso_event_listener_options) -> i32;

    /// `[NisoCursor] boolean dispatchEvent(Event event);`
    ///
    /// Calls the listeners for an event now, and yields false if one of them cancelled it.
    ///
    /// Ownership: Borrows `event` until it returns.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The event is being dispatched already, or is uninitialized.
    /// With `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_target_dispatch_event(dom: *mut niso_dom, self_: niso_handle, event: niso_handle, out: *mut bool) -> i32;

    /// `[NisoInternal, NisoCursor] boolean fireEvent(Event event);`
    ///
    /// Is `dispatchEvent` for the embedder's own events, which are trusted.
    ///
    /// Ownership: Borrows `event` until it returns.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The event is being dispatched already, or is uninitialized.
    /// With `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_target_fire_event(dom: *mut niso_dom, self_: niso_handle, event: niso_handle, out: *mut bool) -> i32;

    /// `[NisoInternal] unsigned long listenerCount(DOMString type);`
    ///
    /// Yields how many listeners a type of event has, counting a handler attribute.
    ///
    /// Ownership: Borrows `type` until it returns.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_target_listener_count(dom: *mut niso_dom, self_: niso_handle, type_: *const c_char, type_len: usize, out: *mut u32) -> i32;

    /// `[NisoInternal] undefined removeAllListeners(DOMString type);`
    ///
    /// Removes the listeners of a type of event, and clears its handler attribute.
    ///
    /// Ownership: Borrows `type` until it returns.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_target_remove_all_listeners(dom: *mut niso_dom, self_: niso_handle, type_: *const c_char, type_len: usize) -> i32;

    /// `[NisoInternal] undefined setEventHandler(DOMString type, EventHandler handler);`
    ///
    /// Sets or clears the handler attribute for any type of event, such as one that the embedder adds.
    /// `handler_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `handler_drop`, unless NULL, runs once, also if the call fails.
    /// Borrows `type` until it returns.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_target_set_event_handler(dom: *mut niso_dom, self_: niso_handle, type_: *const c_char, type_len: usize, handler_fn: niso_event_handler_non_null_fn, handler_userdata: *mut c_void, handler_drop: niso_drop_fn) -> i32;
}

// ---- Event ----

/// The event is not being dispatched.
pub const NISO_EVENT_NONE: u16 = 0;

/// Does not occur, since targets form no tree.
pub const NISO_EVENT_CAPTURING_PHASE: u16 = 1;

/// The event is being dispatched.
pub const NISO_EVENT_AT_TARGET: u16 = 2;

/// Does not occur, since targets form no tree.
pub const NISO_EVENT_BUBBLING_PHASE: u16 = 3;

unsafe extern "C" {
    /// `constructor(DOMString type, optional EventInit eventInitDict = {});`
    ///
    /// Makes an event to dispatch. `event_init_dict` may be NULL, for the defaults.
    ///
    /// Ownership: Borrows `type` and `event_init_dict` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_new(dom: *mut niso_dom, type_: *const c_char, type_len: usize, event_init_dict: *const niso_event_init, out: *mut niso_handle) -> i32;

    /// `readonly attribute DOMString type;`
    ///
    /// The name that listeners are registered under.
    ///
    /// Ownership: Free `*out` with `niso_string_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_type(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_string) -> i32;

    /// `readonly attribute EventTarget? target;`
    ///
    /// Where the event is or was last dispatched.
    ///
    /// Ownership: Release `*out` unless it is 0.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_target(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handle) -> i32;

    /// `readonly attribute EventTarget? srcElement;`
    ///
    /// The legacy name of `target`.
    ///
    /// Ownership: Release `*out` unless it is 0.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_src_element(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handle) -> i32;

    /// `readonly attribute EventTarget? currentTarget;`
    ///
    /// The target during a dispatch, and null at other times.
    ///
    /// Ownership: Release `*out` unless it is 0.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_current_target(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handle) -> i32;

    /// `sequence<EventTarget> composedPath();`
    ///
    /// Yields the target alone during a dispatch, and nothing at other times.
    ///
    /// Ownership: Release each handle in `*out`. Free `*out` with `niso_handles_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_composed_path(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handles) -> i32;

    /// `readonly attribute unsigned short eventPhase;`
    ///
    /// `AT_TARGET` during a dispatch, and `NONE` at other times.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_event_phase(dom: *mut niso_dom, self_: niso_handle, out: *mut u16) -> i32;

    /// `undefined stopPropagation();`
    ///
    /// Lets the listeners with the current `capture` finish, and calls no others.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_stop_propagation(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `attribute boolean cancelBubble;`
    ///
    /// Whether propagation was stopped. Setting it to true stops it.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_cancel_bubble(dom: *mut niso_dom, self_: niso_handle, out: *mut bool) -> i32;

    /// `attribute boolean cancelBubble;`
    ///
    /// Whether propagation was stopped. Setting it to true stops it.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_set_cancel_bubble(dom: *mut niso_dom, self_: niso_handle, value: bool) -> i32;

    /// `undefined stopImmediatePropagation();`
    ///
    /// Calls no further listener.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_stop_immediate_propagation(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `readonly attribute boolean bubbles;`
    ///
    /// The flag that the event was made with.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_bubbles(dom: *mut niso_dom, self_: niso_handle, out: *mut bool) -> i32;

    /// `readonly attribute boolean cancelable;`
    ///
    /// Whether the event can be cancelled.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_cancelable(dom: *mut niso_dom, self_: niso_handle, out: *mut bool) -> i32;

    /// `attribute boolean returnValue;`
    ///
    /// The opposite of `defaultPrevented`. Setting it to false cancels the event.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_return_value(dom: *mut niso_dom, self_: niso_handle, out: *mut bool) -> i32;

    /// `attribute boolean returnValue;`
    ///
    /// The opposite of `defaultPrevented`. Setting it to false cancels the event.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_set_return_value(dom: *mut niso_dom, self_: niso_handle, value: bool) -> i32;

    /// `undefined preventDefault();`
    ///
    /// Cancels the event, if it is cancelable and the listener is not passive.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_prevent_default(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `readonly attribute boolean defaultPrevented;`
    ///
    /// Whether the event was cancelled.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_default_prevented(dom: *mut niso_dom, self_: niso_handle, out: *mut bool) -> i32;

    /// `readonly attribute boolean composed;`
    ///
    /// The flag that the event was made with.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_composed(dom: *mut niso_dom, self_: niso_handle, out: *mut bool) -> i32;

    /// `[LegacyUnforgeable] readonly attribute boolean isTrusted;`
    ///
    /// Whether niso fired the event, as opposed to a call of `dispatchEvent`.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_is_trusted(dom: *mut niso_dom, self_: niso_handle, out: *mut bool) -> i32;

    /// `readonly attribute DOMHighResTimeStamp timeStamp;`
    ///
    /// Milliseconds from the dom's creation to the event's. A message's event dates from the start of the
    /// run that delivers it.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_get_time_stamp(dom: *mut niso_dom, self_: niso_handle, out: *mut f64) -> i32;

    /// `undefined initEvent(DOMString type, optional boolean bubbles = false, optional boolean cancelable =
    /// false);`
    ///
    /// Resets the event's type, flags and target. It has no effect during a dispatch.
    ///
    /// Ownership: Borrows `type` until it returns.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_init_event(dom: *mut niso_dom, self_: niso_handle, type_: *const c_char, type_len: usize, bubbles: bool, cancelable: bool) -> i32;

    /// `[NisoInternal] undefined uninitialize();`
    ///
    /// Keeps the event from being dispatched until it is reset, as `document.createEvent` does.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_event_uninitialize(dom: *mut niso_dom, self_: niso_handle) -> i32;
}

// ---- CustomEvent ----

unsafe extern "C" {
    /// `constructor(DOMString type, optional CustomEventInit eventInitDict = {});`
    ///
    /// Makes an event to dispatch. `event_init_dict` may be NULL, for the defaults.
    ///
    /// Ownership: Borrows `type` and `event_init_dict` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_custom_event_new(dom: *mut niso_dom, type_: *const c_char, type_len: usize, event_init_dict: *const niso_custom_event_init, out: *mut niso_handle) -> i32;

    /// `readonly attribute any detail;`
    ///
    /// The data.
    ///
    /// Ownership: `*out` is lent for as long as `self` is valid.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_custom_event_get_detail(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_bytes) -> i32;

    /// `undefined initCustomEvent(DOMString type, optional boolean bubbles = false, optional boolean
    /// cancelable = false, optional any detail = null);`
    ///
    /// Resets the whole event. It has no effect during a dispatch.
    ///
    /// Ownership: Borrows `type` and `detail` until it returns.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_custom_event_init_custom_event(dom: *mut niso_dom, self_: niso_handle, type_: *const c_char, type_len: usize, bubbles: bool, cancelable: bool, detail: *const u8, detail_len: usize) -> i32;
}

// ---- AbortController ----

unsafe extern "C" {
    /// `constructor();`
    ///
    /// Makes a controller whose signal has not aborted.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_abort_controller_new(dom: *mut niso_dom, out: *mut niso_handle) -> i32;

    /// `[SameObject] readonly attribute AbortSignal signal;`
    ///
    /// What to hand to the work that may have to stop.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_abort_controller_get_signal(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handle) -> i32;

    /// `[NisoCursor] undefined abort(optional any reason);`
    ///
    /// Aborts the signal and those that follow it, and then fires `abort` at each. A second call has no
    /// effect. `reason` may be NULL.
    ///
    /// Ownership: Borrows `reason` until it returns.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_abort_controller_abort(dom: *mut niso_dom, self_: niso_handle, reason: *const u8, reason_len: usize) -> i32;
}

// ---- AbortSignal ----

unsafe extern "C" {
    /// `[NewObject] static AbortSignal abort(optional any reason);`
    ///
    /// Yields a signal that has aborted already. `reason` may be NULL.
    ///
    /// Ownership: Borrows `reason` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_abort_signal_abort(dom: *mut niso_dom, reason: *const u8, reason_len: usize, out: *mut niso_handle) -> i32;

    /// `[NewObject] static AbortSignal timeout([EnforceRange] unsigned long long milliseconds);`
    ///
    /// Yields a signal that aborts in a task, once the time has passed. Outside a script its reason is the
    /// text `TimeoutError`. It stays alive until then, unless its dom closes.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_abort_signal_timeout(dom: *mut niso_dom, milliseconds: u64, out: *mut niso_handle) -> i32;

    /// `[NewObject] static AbortSignal _any(sequence<AbortSignal> signals);`
    ///
    /// Yields a signal that aborts with the first of these to do so, and for the same reason. It stays
    /// alive while it has a listener and one of them is alive.
    ///
    /// Ownership: Borrows `signals` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_abort_signal_any(dom: *mut niso_dom, signals: *const niso_handle, signals_len: usize, out: *mut niso_handle) -> i32;

    /// `readonly attribute boolean aborted;`
    ///
    /// Whether it has aborted.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_abort_signal_get_aborted(dom: *mut niso_dom, self_: niso_handle, out: *mut bool) -> i32;

    /// `readonly attribute any reason;`
    ///
    /// Why it has aborted.
    ///
    /// Ownership: `*out` is lent for as long as `self` is valid.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_abort_signal_get_reason(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_bytes) -> i32;

    /// `[NisoInternal] readonly attribute unsigned long long reasonId;`
    ///
    /// A number that no other signal has. One from `any` has none of its own: it takes that of the signal
    /// whose reason it gets, and has 0 until then. By this a binding finds a reason that it keeps in its
    /// own language.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_abort_signal_get_reason_id(dom: *mut niso_dom, self_: niso_handle, out: *mut u64) -> i32;

    /// `[NisoEvent=Event] attribute EventHandler onabort;`
    ///
    /// The handler of the `abort` event.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_abort_signal_get_onabort(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=Event] attribute EventHandler onabort;`
    ///
    /// The handler of the `abort` event. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_abort_signal_set_onabort(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;
}

// ---- MessagePort ----

/// `wait` has found nothing: the time is up, or the dom was woken.
pub const NISO_MESSAGE_PORT_WAIT_NOTHING: u16 = 0;

/// `wait` has found a message for `receive`.
pub const NISO_MESSAGE_PORT_WAIT_MESSAGE: u16 = 1;

/// `wait` has found that no message can come any more.
pub const NISO_MESSAGE_PORT_WAIT_CLOSED: u16 = 2;

unsafe extern "C" {
    /// `[NisoInternal, NisoLane] undefined send(ArrayBuffer message, sequence<MessagePort> transfer);`
    ///
    /// Queues a copy of the message for the peer, and moves the listed ports with it, which leaves them
    /// detached. It never waits. If this port is closed or detached, if the peer is closed, or if the peer
    /// is in the list, the call succeeds, delivers nothing and closes the listed ports.
    ///
    /// Ownership: Borrows `message` and `transfer` until it returns.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The list holds this port, a duplicate, or a detached or closed
    /// port. With `NISO_QUOTA_EXCEEDED_ERROR`: The peer's queue is full, the message is above 1 GiB, or
    /// there are no descriptors to take the ports to another process. With `NISO_TYPE_ERROR`: A pointer or
    /// handle is not valid.
    pub fn niso_message_port_send(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize, transfer: *const niso_handle, transfer_len: usize) -> i32;

    /// `[NisoInternal] undefined sendWithAttachments(ArrayBuffer message, sequence<MessagePort> transfer,
    /// sequence<object> attachments);`
    ///
    /// Is `send` with attachments, which travel by reference, for what bytes cannot carry. They are dropped
    /// with the message's event, or with the message if it is never delivered. Only shared buffers and
    /// descriptors can go to another process; with any other, the message is a `messageerror` there.
    ///
    /// Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
    /// fails. Borrows `message` and `transfer` until it returns.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The list holds this port, a duplicate, or a detached or closed
    /// port. With `NISO_QUOTA_EXCEEDED_ERROR`: The message is above 1 GiB. With `NISO_TYPE_ERROR`: A
    /// pointer or handle is not valid.
    pub fn niso_message_port_send_with_attachments(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize, transfer: *const niso_handle, transfer_len: usize, attachments: *const niso_attachment, attachments_len: usize) -> i32;

    /// `[NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, sequence<MessagePort>
    /// transfer, sequence<object> attachments);`
    ///
    /// Is `sendWithAttachments` for a message in pieces, which are copied from where they lie.
    ///
    /// Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
    /// fails. Borrows `segments` and `transfer` until it returns.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The list holds this port, a duplicate, or a detached or closed
    /// port. With `NISO_QUOTA_EXCEEDED_ERROR`: As for `send`. With `NISO_TYPE_ERROR`: A pointer or handle
    /// is not valid.
    pub fn niso_message_port_send_segments(dom: *mut niso_dom, self_: niso_handle, segments: *const niso_bytes, segments_len: usize, transfer: *const niso_handle, transfer_len: usize, attachments: *const niso_attachment, attachments_len: usize) -> i32;

    /// `[NisoInternal] undefined handOver(ArrayBuffer message, sequence<MessagePort> transfer,
    /// sequence<object> owners);`
    ///
    /// Is `send` without the copy. The bytes must not change until the owners are dropped, which happens
    /// once, on any thread, when nothing looks at them any more. The receiver sees an ordinary message, at
    /// that address.
    ///
    /// Ownership: Takes over each of `owners`: its drop runs once, on any thread, also if the call fails.
    /// Borrows `message` and `transfer` until it returns.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The list holds this port, a duplicate, or a detached or closed
    /// port. With `NISO_QUOTA_EXCEEDED_ERROR`: As for `send`. With `NISO_TYPE_ERROR`: A pointer or handle
    /// is not valid.
    pub fn niso_message_port_hand_over(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize, transfer: *const niso_handle, transfer_len: usize, owners: *const niso_attachment, owners_len: usize) -> i32;

    /// `[NisoInternal] static sequence<MessagePort> transferHere(sequence<MessagePort> ports);`
    ///
    /// Moves each port's end and backlog to a new port, not yet started, and detaches the old one. This is
    /// the transfer that `structuredClone` does.
    ///
    /// Ownership: Borrows `ports` until it returns. Release each handle in `*out`. Free `*out` with
    /// `niso_handles_free`.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The list holds a duplicate, or a detached or closed port. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_transfer_here(dom: *mut niso_dom, ports: *const niso_handle, ports_len: usize, out: *mut niso_handles) -> i32;

    /// `[NisoInternal] Ticket export();`
    ///
    /// Detaches the port and yields a ticket, which moves it to a dom that it has no channel to yet. A
    /// ticket is good once, on any thread, and keeps the channel open until it is used.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The port is detached or closed. With `NISO_TYPE_ERROR`: A
    /// pointer or handle is not valid.
    pub fn niso_message_port_export(dom: *mut niso_dom, self_: niso_handle, out: *mut u64) -> i32;

    /// `[NisoInternal] static MessagePort import(Ticket ticket);`
    ///
    /// Uses up a ticket and yields its port, with its backlog, not yet started.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The ticket has been used, or was never issued. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_import(dom: *mut niso_dom, ticket: u64, out: *mut niso_handle) -> i32;

    /// `[NisoInternal] static undefined discardTicket(Ticket ticket);`
    ///
    /// Uses up a ticket by closing its port, or ending its worker.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The ticket has been used, or was never issued. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_discard_ticket(dom: *mut niso_dom, ticket: u64) -> i32;

    /// `[NisoInternal] static MessagePort fromFd(long fd);`
    ///
    /// Takes over a connected Unix stream socket, and yields a port, not yet started. Its peer is the port
    /// that the process at the other side makes in the same way. If this fails, the descriptor is still the
    /// caller's.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The descriptor is not a connected Unix stream socket. With
    /// `NISO_INVALID_STATE_ERROR`: The descriptor is already niso's. With `NISO_QUOTA_EXCEEDED_ERROR`: The
    /// process is out of descriptors. With `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_from_fd(dom: *mut niso_dom, fd: i32, out: *mut niso_handle) -> i32;

    /// `[NisoInternal] long toFd();`
    ///
    /// Detaches the port, and yields a socket from which `fromFd` makes it again, in any process. The
    /// caller owns the descriptor, which is closed on exec unless it is duplicated for the child.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The port is detached or closed. With `NISO_INVALID_STATE_ERROR`:
    /// The port's peer is in another process already. With `NISO_QUOTA_EXCEEDED_ERROR`: The process is out
    /// of descriptors. With `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_to_fd(dom: *mut niso_dom, self_: niso_handle, out: *mut i32) -> i32;

    /// `[NisoInternal] static DOMString describeFd(long fd, long childFd);`
    ///
    /// Yields the value that the environment variable `NISO_PARENT_FD` should have in a child that inherits
    /// `fd` under the number `childFd`.
    ///
    /// Ownership: Free `*out` with `niso_string_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The descriptor is not a socket. With `NISO_TYPE_ERROR`: A pointer or
    /// handle is not valid.
    pub fn niso_message_port_describe_fd(dom: *mut niso_dom, fd: i32, child_fd: i32, out: *mut niso_string) -> i32;

    /// `[NisoInternal] static MessagePort? fromParent(DOMString value);`
    ///
    /// Is `fromFd` for the value of `NISO_PARENT_FD`. It yields null if that is empty, or was meant for
    /// another process, from which this one has only inherited the variable.
    ///
    /// Ownership: Borrows `value` until it returns. Release `*out` unless it is 0.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The value is not a descriptor's number, optionally with a colon and
    /// its inode. With `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_from_parent(dom: *mut niso_dom, value: *const c_char, value_len: usize, out: *mut niso_handle) -> i32;

    /// `[NisoInternal] static PortServer listen(DOMString path, optional ListenOptions options = {});`
    ///
    /// Yields a server, not yet started, at a path of at most 107 bytes. One that starts with `@` is an
    /// abstract name, which has no file. A socket file that nobody listens on is replaced. `options` may be
    /// NULL, for the defaults.
    ///
    /// Ownership: Borrows `path` and `options` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The path is empty or too long, has a NUL in it, or is a network
    /// address such as `127.0.0.1:5555`. With `NISO_INVALID_STATE_ERROR`: A server or another file is at
    /// the path. With `NISO_NOT_FOUND_ERROR`: The path's folder does not exist. With
    /// `NISO_NOT_ALLOWED_ERROR`: The system denies access to the path. With `NISO_QUOTA_EXCEEDED_ERROR`:
    /// The process is out of descriptors. With `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_listen(dom: *mut niso_dom, path: *const c_char, path_len: usize, options: *const niso_listen_options, out: *mut niso_handle) -> i32;

    /// `[NisoInternal] static MessagePort connect(DOMString path);`
    ///
    /// Yields a port, not yet started, whose peer goes to the server at a path. It does not wait for the
    /// server.
    ///
    /// Ownership: Borrows `path` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The path is empty or too long, has a NUL in it, or is a network
    /// address such as `127.0.0.1:5555`. With `NISO_NOT_FOUND_ERROR`: Nothing listens at the path. With
    /// `NISO_NOT_ALLOWED_ERROR`: The system denies access to the path. With `NISO_QUOTA_EXCEEDED_ERROR`:
    /// The process is out of descriptors, or the server has too many connections waiting. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_connect(dom: *mut niso_dom, path: *const c_char, path_len: usize, out: *mut niso_handle) -> i32;

    /// `[NisoInternal] static MessagePort connectWithin(DOMString path, long timeoutMs);`
    ///
    /// Is `connect` for a server that may not be there yet. It tries again for as long as nothing listens
    /// at the path, and for `timeoutMs` at most, unless that is -1. Waking the dom ends the wait.
    ///
    /// Ownership: Borrows `path` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_NOT_FOUND_ERROR`: Nothing has listened at the path in that time. With
    /// `NISO_TYPE_ERROR`: The timeout is below -1, or the path is wrong. With `NISO_TYPE_ERROR`: A pointer
    /// or handle is not valid.
    pub fn niso_message_port_connect_within(dom: *mut niso_dom, path: *const c_char, path_len: usize, timeout_ms: i32, out: *mut niso_handle) -> i32;

    /// `[NisoInternal] static undefined flush(long timeoutMs);`
    ///
    /// Waits until what the dom has sent to other processes has left this one, and would survive its end. A
    /// negative timeout stands for the dom's own.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TIMEOUT_ERROR`: Another process has not taken it all in time. It is still being
    /// written. With `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_flush(dom: *mut niso_dom, timeout_ms: i32) -> i32;

    /// `[NisoInternal] readonly attribute DOMString failure;`
    ///
    /// Why the channel to another process broke, in a sentence. It is empty if that has not happened, if
    /// the peer closed or ended between two messages, and once this port is closed or detached.
    ///
    /// Ownership: Free `*out` with `niso_string_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_get_failure(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_string) -> i32;

    /// `[NisoInternal] readonly attribute long long peerPid;`
    ///
    /// The id of the process that connected, for a port that a server has handed out, or of the process
    /// that listened, for one from `connect`. The system vouches for it, as of the moment of connecting. It
    /// is -1 for any other port, for one that has been to another process since, and once this one is
    /// closed or detached.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_get_peer_pid(dom: *mut niso_dom, self_: niso_handle, out: *mut i64) -> i32;

    /// `[NisoInternal] readonly attribute boolean disconnected;`
    ///
    /// Whether the channel has ended, at either side, so that a message would be delivered to nobody.
    /// Messages that the peer sent before may still be waiting.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_get_disconnected(dom: *mut niso_dom, self_: niso_handle, out: *mut bool) -> i32;

    /// `[NisoInternal] readonly attribute DOMString peerPlace;`
    ///
    /// Where the peer is, as the dom's report names that. It stays "other process" once a peer that was
    /// there has closed.
    ///
    /// Ownership: Free `*out` with `niso_string_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_get_peer_place(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_string) -> i32;

    /// `[NisoInternal] readonly attribute long long peerUid;`
    ///
    /// The effective user id of the process that `peerPid` names, or -1.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_get_peer_uid(dom: *mut niso_dom, self_: niso_handle, out: *mut i64) -> i32;

    /// `[NisoInternal] readonly attribute unsigned long long bufferedAmount;`
    ///
    /// The bytes that were sent and that the peer has yet to take, wherever it is, with 8 more for each
    /// message. If those messages take far more memory than that, as many with ports do, it is about half
    /// of that memory. It is 0 once nothing can be sent. What another process has taken is known up to 5 ms
    /// late.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_get_buffered_amount(dom: *mut niso_dom, self_: niso_handle, out: *mut u64) -> i32;

    /// `[NisoInternal] undefined watchDrain(unsigned long long mark);`
    ///
    /// Has one `drain` event fired, in a task, as soon as `bufferedAmount` is at most the mark. The port
    /// need not be started, and stays alive until then. A second call before the event replaces the mark.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_watch_drain(dom: *mut niso_dom, self_: niso_handle, mark: u64) -> i32;

    /// `[NisoInternal] undefined addDrainWaiter(unsigned long long mark, EventListener waiter);`
    ///
    /// Has the waiter called once, in a task, as soon as `bufferedAmount` is at most the mark. It gets a
    /// `drain` event that no listener sees. A port can have any number of waiters, and stays alive for
    /// them. Those that are due together are called oldest first. Adding one that is waiting already
    /// changes its mark, and makes it the newest. A `drain` event that is due fires before them.
    ///
    /// Ownership: Takes over the userdata: `waiter_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_add_drain_waiter(dom: *mut niso_dom, self_: niso_handle, mark: u64, waiter_fn: niso_event_listener_fn, waiter_userdata: *mut c_void, waiter_drop: niso_drop_fn) -> i32;

    /// `[NisoInternal] undefined removeDrainWaiter([NisoBorrowed] EventListener waiter);`
    ///
    /// Gives up a wait. It does nothing if the waiter is not waiting.
    ///
    /// Ownership: `waiter_fn` and `waiter_userdata` are only compared.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_remove_drain_waiter(dom: *mut niso_dom, self_: niso_handle, waiter_fn: niso_event_listener_fn, waiter_userdata: *mut c_void) -> i32;

    /// `[NisoInternal] static undefined setQueueLimit(unsigned long long bytes);`
    ///
    /// Changes the `queue_limit` of the dom and its frames. 0 means 1 GiB.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_set_queue_limit(dom: *mut niso_dom, bytes: u64) -> i32;

    /// `[NisoInternal, NisoEvent=Event] attribute EventHandler ondrain;`
    ///
    /// The handler of the `drain` events that `watchDrain` asks for.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_get_ondrain(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoInternal, NisoEvent=Event] attribute EventHandler ondrain;`
    ///
    /// The handler of the `drain` events that `watchDrain` asks for. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_set_ondrain(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;

    /// `undefined start();`
    ///
    /// Begins the delivery of messages, the backlog first. It has no effect on a closed or detached port.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_start(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `[NisoInternal] undefined pause();`
    ///
    /// Holds messages back until the next `start`. Unlike a port that was never started, a paused one fires
    /// `close` as soon as no message is ahead of that.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_pause(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `[NisoInternal] MessageEvent? receive();`
    ///
    /// Takes the oldest message without firing it, whether or not the port is started, and yields null if
    /// there is none. It does not wait, and does not call the dom's `deserialize`.
    ///
    /// Ownership: Release `*out` unless it is 0.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_receive(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handle) -> i32;

    /// `[NisoInternal] unsigned short wait(long timeoutMs);`
    ///
    /// Waits for this port alone, until it has a message or none can come, and yields one of the `WAIT_`
    /// constants. A timeout of -1 has no end, and 0 only looks. It takes nothing and runs no task, and the
    /// port need not be started. No message can come once the port is closed or detached, its dom is
    /// ending, or its peer has closed and every message has been taken. That stays true after `close` has
    /// fired, for every later owner too.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: The timeout is below -1. With `NISO_INVALID_STATE_ERROR`: The timeout
    /// is not 0, and the call is inside one of the dom's callbacks. With `NISO_TYPE_ERROR`: A pointer or
    /// handle is not valid.
    pub fn niso_message_port_wait(dom: *mut niso_dom, self_: niso_handle, timeout_ms: i32, out: *mut u16) -> i32;

    /// `undefined close();`
    ///
    /// Ends the channel. The peer fires `close` after the messages sent so far. This port still delivers
    /// what it has queued if it was started, and drops that if not.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_close(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessage;`
    ///
    /// The handler of `message` events. Setting it, even to null, starts the port.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_get_onmessage(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessage;`
    ///
    /// The handler of `message` events. Setting it, even to null, starts the port. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_set_onmessage(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessageerror;`
    ///
    /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_get_onmessageerror(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessageerror;`
    ///
    /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
    /// `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_set_onmessageerror(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;

    /// `[NisoEvent=Event] attribute EventHandler onclose;`
    ///
    /// The handler of the `close` event, which fires once, after the last message of a peer that has
    /// closed.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_get_onclose(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=Event] attribute EventHandler onclose;`
    ///
    /// The handler of the `close` event, which fires once, after the last message of a peer that has
    /// closed. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_port_set_onclose(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;
}

// ---- PortServer ----

unsafe extern "C" {
    /// `undefined start();`
    ///
    /// Begins firing `connect` events, first for the connections that are waiting.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_port_server_start(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `MessagePort? accept();`
    ///
    /// Takes the oldest connection without firing it, and yields null if there is none. It does not wait.
    ///
    /// Ownership: Release `*out` unless it is 0.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_port_server_accept(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handle) -> i32;

    /// `undefined close();`
    ///
    /// Stops listening, removes the socket's file, and closes the connections that are waiting. Ports that
    /// the server has handed out stay open.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_port_server_close(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onconnect;`
    ///
    /// The handler of `connect` events, each with one port and no data. Setting it, even to null, starts
    /// the server.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_port_server_get_onconnect(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onconnect;`
    ///
    /// The handler of `connect` events, each with one port and no data. Setting it, even to null, starts
    /// the server. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_port_server_set_onconnect(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;
}

// ---- MessageChannel ----

unsafe extern "C" {
    /// `constructor();`
    ///
    /// Makes a channel whose ports are not yet started.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_channel_new(dom: *mut niso_dom, out: *mut niso_handle) -> i32;

    /// `[SameObject] readonly attribute MessagePort port1;`
    ///
    /// The first port.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_channel_get_port1(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handle) -> i32;

    /// `[SameObject] readonly attribute MessagePort port2;`
    ///
    /// The second port.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_channel_get_port2(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handle) -> i32;
}

// ---- MessageEvent ----

unsafe extern "C" {
    /// `constructor(DOMString type, optional MessageEventInit eventInitDict = {});`
    ///
    /// Makes an event to dispatch. `event_init_dict` may be NULL, for the defaults.
    ///
    /// Ownership: Borrows `type` and `event_init_dict` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_event_new(dom: *mut niso_dom, type_: *const c_char, type_len: usize, event_init_dict: *const niso_message_event_init, out: *mut niso_handle) -> i32;

    /// `[NisoInline] readonly attribute any data;`
    ///
    /// The message.
    ///
    /// Ownership: `*out` is lent for as long as `self` is valid.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_event_get_data(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_bytes) -> i32;

    /// `readonly attribute USVString origin;`
    ///
    /// The sender's origin, which is empty for a port's message.
    ///
    /// Ownership: Free `*out` with `niso_string_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_event_get_origin(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_string) -> i32;

    /// `readonly attribute DOMString lastEventId;`
    ///
    /// The string that the event was made with.
    ///
    /// Ownership: Free `*out` with `niso_string_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_event_get_last_event_id(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_string) -> i32;

    /// `readonly attribute MessageEventSource? source;`
    ///
    /// The sender, which is null for a port's message.
    ///
    /// Ownership: Release `*out` unless it is 0.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_event_get_source(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handle) -> i32;

    /// `readonly attribute FrozenArray<MessagePort> ports;`
    ///
    /// The ports that came with the message, in the order of the transfer list.
    ///
    /// Ownership: Release each handle in `*out`. Free `*out` with `niso_handles_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_event_get_ports(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handles) -> i32;

    /// `[NisoInternal] readonly attribute FrozenArray<object> attachments;`
    ///
    /// The attachments that came with the message. They are dropped with the event.
    ///
    /// Ownership: Free `*out` with `niso_attachments_free`. The userdata in it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_event_get_attachments(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_attachments) -> i32;

    /// `[NisoInternal] undefined reject();`
    ///
    /// Is for a listener that finds that it cannot deserialize the message. No further listener is called,
    /// the ports are closed, and `messageerror` fires.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The event is not a message that is being delivered. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_event_reject(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `[NisoInternal] static MessageEvent restore(EventTarget target, USVString origin,
    /// DOMHighResTimeStamp timeStamp);`
    ///
    /// Makes an event in the state that a delivered one is in after its dispatch, without the message. With
    /// it a binding can let go of each event, and get it back for the rare script that kept one.
    ///
    /// Ownership: Borrows `target` and `origin` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_event_restore(dom: *mut niso_dom, target: niso_handle, origin: *const c_char, origin_len: usize, time_stamp: f64, out: *mut niso_handle) -> i32;

    /// `undefined initMessageEvent(DOMString type, optional boolean bubbles = false, optional boolean
    /// cancelable = false, optional any data = null, optional USVString origin = "", optional DOMString
    /// lastEventId = "", optional MessageEventSource? source = null, optional sequence<MessagePort> ports =
    /// []);`
    ///
    /// Resets the whole event, its flags and target too. It has no effect during a dispatch. `source` may
    /// be 0.
    ///
    /// Ownership: Borrows `type`, `data`, `origin`, `last_event_id`, `source` and `ports` until it returns.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_message_event_init_message_event(dom: *mut niso_dom, self_: niso_handle, type_: *const c_char, type_len: usize, bubbles: bool, cancelable: bool, data: *const u8, data_len: usize, origin: *const c_char, origin_len: usize, last_event_id: *const c_char, last_event_id_len: usize, source: niso_handle, ports: *const niso_handle, ports_len: usize) -> i32;
}

// ---- BroadcastChannel ----

unsafe extern "C" {
    /// `constructor(DOMString name);`
    ///
    /// Makes a channel, scoped by its name and by the dom's origin.
    ///
    /// Ownership: Borrows `name` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_broadcast_channel_new(dom: *mut niso_dom, name: *const c_char, name_len: usize, out: *mut niso_handle) -> i32;

    /// `readonly attribute DOMString name;`
    ///
    /// The name that the channel was made with.
    ///
    /// Ownership: Free `*out` with `niso_string_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_broadcast_channel_get_name(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_string) -> i32;

    /// `[NisoInternal] undefined send(ArrayBuffer message);`
    ///
    /// Queues the message for each other channel. Above 512 bytes it is copied once, however many receive
    /// it.
    ///
    /// Ownership: Borrows `message` until it returns.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The channel is closed. With `NISO_TYPE_ERROR`: A pointer or
    /// handle is not valid.
    pub fn niso_broadcast_channel_send(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize) -> i32;

    /// `[NisoInternal] undefined sendWithAttachments(ArrayBuffer message, sequence<object> attachments);`
    ///
    /// Is `send` with attachments, which are dropped once every receiver is done with them.
    ///
    /// Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
    /// fails. Borrows `message` until it returns.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The channel is closed. With `NISO_TYPE_ERROR`: A pointer or
    /// handle is not valid.
    pub fn niso_broadcast_channel_send_with_attachments(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize, attachments: *const niso_attachment, attachments_len: usize) -> i32;

    /// `[NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, sequence<object>
    /// attachments);`
    ///
    /// Is `sendWithAttachments` for a message in pieces.
    ///
    /// Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
    /// fails. Borrows `segments` until it returns.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The channel is closed. With `NISO_TYPE_ERROR`: A pointer or
    /// handle is not valid.
    pub fn niso_broadcast_channel_send_segments(dom: *mut niso_dom, self_: niso_handle, segments: *const niso_bytes, segments_len: usize, attachments: *const niso_attachment, attachments_len: usize) -> i32;

    /// `[NisoInternal] MessageEvent? receive();`
    ///
    /// Takes the oldest message without firing it, and yields null if there is none.
    ///
    /// Ownership: Release `*out` unless it is 0.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_broadcast_channel_receive(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_handle) -> i32;

    /// `undefined close();`
    ///
    /// Drops what the channel has yet to deliver, and receives no more.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_broadcast_channel_close(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `[NisoInternal] readonly attribute boolean closed;`
    ///
    /// Whether sending would fail because the channel is closed.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_broadcast_channel_get_closed(dom: *mut niso_dom, self_: niso_handle, out: *mut bool) -> i32;

    /// `[NisoInternal] static undefined joinGroup(DOMString name);`
    ///
    /// Has the whole process share its broadcasts with the other processes of its user that are in the
    /// group of that name. It leaves the group that it was in, and with an empty name joins none. Channels
    /// that are open go along. A process that has not called this by the time of its first channel joins
    /// the group that the variable `NISO_GROUP` names.
    ///
    /// Ownership: Borrows `name` until it returns.
    ///
    /// Fails with `NISO_NOT_ALLOWED_ERROR`: The system denies access to `/tmp`, where groups meet. With
    /// `NISO_QUOTA_EXCEEDED_ERROR`: The process is out of descriptors. With `NISO_INVALID_STATE_ERROR`: The
    /// group's files cannot be made for another reason. With `NISO_NOT_SUPPORTED_ERROR`: The system is
    /// Windows. With `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_broadcast_channel_join_group(dom: *mut niso_dom, name: *const c_char, name_len: usize) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessage;`
    ///
    /// The handler of `message` events.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_broadcast_channel_get_onmessage(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessage;`
    ///
    /// The handler of `message` events. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_broadcast_channel_set_onmessage(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessageerror;`
    ///
    /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_broadcast_channel_get_onmessageerror(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessageerror;`
    ///
    /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
    /// `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_broadcast_channel_set_onmessageerror(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;
}

// ---- Window ----

unsafe extern "C" {
    /// `[NisoInternal] static Window createWindow();`
    ///
    /// Makes a window the dom's global scope. It needs no `start`.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The dom has a global scope already. With `NISO_TYPE_ERROR`: A
    /// pointer or handle is not valid.
    pub fn niso_window_create_window(dom: *mut niso_dom, out: *mut niso_handle) -> i32;

    /// `[NisoInternal] undefined send(ArrayBuffer message, USVString targetOrigin, sequence<MessagePort>
    /// transfer);`
    ///
    /// Queues a copy of the message for the window, from this object's dom. `targetOrigin` is `*` for any
    /// origin, `/` for the sender's, or a URL. If the window's origin is another, it never sees the
    /// message, and the listed ports are closed.
    ///
    /// Ownership: Borrows `message`, `target_origin` and `transfer` until it returns.
    ///
    /// Fails with `NISO_SYNTAX_ERROR`: `targetOrigin` is not a valid absolute URL. With
    /// `NISO_DATA_CLONE_ERROR`: The list holds a duplicate, or a detached or closed port. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_send(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize, target_origin: *const c_char, target_origin_len: usize, transfer: *const niso_handle, transfer_len: usize) -> i32;

    /// `[NisoInternal] readonly attribute WindowID id;`
    ///
    /// Names the window to every dom of the process.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_get_id(dom: *mut niso_dom, self_: niso_handle, out: *mut u64) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessage;`
    ///
    /// The handler of `message` events.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_get_onmessage(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessage;`
    ///
    /// The handler of `message` events. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_set_onmessage(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessageerror;`
    ///
    /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_get_onmessageerror(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessageerror;`
    ///
    /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
    /// `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_set_onmessageerror(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;

    /// `[NisoInternal, NisoCursor] undefined reportException(ErrorEvent event);`
    ///
    /// Fires an event, of type `error`, for an error that a script did not catch. Unless a listener cancels
    /// it, a worker's goes on to its parent, and any other to the dom's `report_error`.
    ///
    /// Ownership: Borrows `event` until it returns.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The event is being dispatched already. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_report_exception(dom: *mut niso_dom, self_: niso_handle, event: niso_handle) -> i32;

    /// `attribute EventHandler onerror;`
    ///
    /// The handler of `error` events.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_get_onerror(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `attribute EventHandler onerror;`
    ///
    /// The handler of `error` events. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_set_onerror(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;
}

// ---- WindowProxy ----

unsafe extern "C" {
    /// `[NisoInternal] static WindowProxy findWindow(WindowID id);`
    ///
    /// Yields the dom's proxy for a window. Messages to a window that is gone are discarded.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: No window has ever had the id. With `NISO_TYPE_ERROR`: A pointer or
    /// handle is not valid.
    pub fn niso_window_proxy_find_window(dom: *mut niso_dom, id: u64, out: *mut niso_handle) -> i32;

    /// `[NisoInternal] undefined sendWithAttachments(ArrayBuffer message, USVString targetOrigin,
    /// sequence<MessagePort> transfer, sequence<object> attachments);`
    ///
    /// Is `send` with attachments.
    ///
    /// Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
    /// fails. Borrows `message`, `target_origin` and `transfer` until it returns.
    ///
    /// Fails with `NISO_SYNTAX_ERROR`: `targetOrigin` is not a valid absolute URL. With
    /// `NISO_DATA_CLONE_ERROR`: The list holds a duplicate, or a detached or closed port. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_proxy_send_with_attachments(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize, target_origin: *const c_char, target_origin_len: usize, transfer: *const niso_handle, transfer_len: usize, attachments: *const niso_attachment, attachments_len: usize) -> i32;

    /// `[NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, USVString targetOrigin,
    /// sequence<MessagePort> transfer, sequence<object> attachments);`
    ///
    /// Is `sendWithAttachments` for a message in pieces.
    ///
    /// Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
    /// fails. Borrows `segments`, `target_origin` and `transfer` until it returns.
    ///
    /// Fails with `NISO_SYNTAX_ERROR`: `targetOrigin` is not a valid absolute URL. With
    /// `NISO_DATA_CLONE_ERROR`: The list holds a duplicate, or a detached or closed port. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_proxy_send_segments(dom: *mut niso_dom, self_: niso_handle, segments: *const niso_bytes, segments_len: usize, target_origin: *const c_char, target_origin_len: usize, transfer: *const niso_handle, transfer_len: usize, attachments: *const niso_attachment, attachments_len: usize) -> i32;

    /// `[NisoInternal] undefined checkTargetOrigin(USVString targetOrigin);`
    ///
    /// Fails as `send` would for this origin, so that a binding can tell before it serializes.
    ///
    /// Ownership: Borrows `target_origin` until it returns.
    ///
    /// Fails with `NISO_SYNTAX_ERROR`: `targetOrigin` is not a valid absolute URL. With `NISO_TYPE_ERROR`:
    /// A pointer or handle is not valid.
    pub fn niso_window_proxy_check_target_origin(dom: *mut niso_dom, self_: niso_handle, target_origin: *const c_char, target_origin_len: usize) -> i32;

    /// `[NisoInternal] undefined send(ArrayBuffer message, USVString targetOrigin, sequence<MessagePort>
    /// transfer);`
    ///
    /// Queues a copy of the message for the window, from this object's dom. `targetOrigin` is `*` for any
    /// origin, `/` for the sender's, or a URL. If the window's origin is another, it never sees the
    /// message, and the listed ports are closed.
    ///
    /// Ownership: Borrows `message`, `target_origin` and `transfer` until it returns.
    ///
    /// Fails with `NISO_SYNTAX_ERROR`: `targetOrigin` is not a valid absolute URL. With
    /// `NISO_DATA_CLONE_ERROR`: The list holds a duplicate, or a detached or closed port. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_proxy_send(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize, target_origin: *const c_char, target_origin_len: usize, transfer: *const niso_handle, transfer_len: usize) -> i32;

    /// `[NisoInternal] readonly attribute WindowID id;`
    ///
    /// Names the window to every dom of the process.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_window_proxy_get_id(dom: *mut niso_dom, self_: niso_handle, out: *mut u64) -> i32;
}

// ---- Worker ----

unsafe extern "C" {
    /// `[NisoInternal] static Worker createWorker(DOMString name);`
    ///
    /// Makes a worker that has no thread yet. What is sent to it waits until its script has run.
    ///
    /// Ownership: Borrows `name` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_create_worker(dom: *mut niso_dom, name: *const c_char, name_len: usize, out: *mut niso_handle) -> i32;

    /// `[NisoInternal] readonly attribute Ticket ticket;`
    ///
    /// What the worker's thread passes to `attach`.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_get_ticket(dom: *mut niso_dom, self_: niso_handle, out: *mut u64) -> i32;

    /// `[NisoInternal] readonly attribute DOMString failure;`
    ///
    /// Why its script did not load, from the `error` event for that on. It is empty if the worker's thread
    /// gave no cause.
    ///
    /// Ownership: Free `*out` with `niso_string_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_get_failure(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_string) -> i32;

    /// `undefined terminate();`
    ///
    /// Drops the messages on their way in both directions, and closes the worker's dom as soon as its
    /// current task is over. Interrupting that task is up to the embedder.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_terminate(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `[NisoEvent=ErrorEvent] attribute EventHandler onerror;`
    ///
    /// The handler of `error` events: an `ErrorEvent` for an error that the worker did not handle, or a
    /// plain `Event` if its script did not load. Unless it is cancelled, an `ErrorEvent` is then reported
    /// here.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_get_onerror(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=ErrorEvent] attribute EventHandler onerror;`
    ///
    /// The handler of `error` events: an `ErrorEvent` for an error that the worker did not handle, or a
    /// plain `Event` if its script did not load. Unless it is cancelled, an `ErrorEvent` is then reported
    /// here. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_set_onerror(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;

    /// `[NisoInternal] undefined send(ArrayBuffer message, sequence<MessagePort> transfer);`
    ///
    /// Queues a copy of the message for the other side, as a port's `send` does.
    ///
    /// Ownership: Borrows `message` and `transfer` until it returns.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The list holds a duplicate, or a detached or closed port. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_send(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize, transfer: *const niso_handle, transfer_len: usize) -> i32;

    /// `[NisoInternal] undefined sendWithAttachments(ArrayBuffer message, sequence<MessagePort> transfer,
    /// sequence<object> attachments);`
    ///
    /// Is `send` with attachments.
    ///
    /// Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
    /// fails. Borrows `message` and `transfer` until it returns.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The list holds a duplicate, or a detached or closed port. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_send_with_attachments(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize, transfer: *const niso_handle, transfer_len: usize, attachments: *const niso_attachment, attachments_len: usize) -> i32;

    /// `[NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, sequence<MessagePort>
    /// transfer, sequence<object> attachments);`
    ///
    /// Is `sendWithAttachments` for a message in pieces.
    ///
    /// Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
    /// fails. Borrows `segments` and `transfer` until it returns.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The list holds a duplicate, or a detached or closed port. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_send_segments(dom: *mut niso_dom, self_: niso_handle, segments: *const niso_bytes, segments_len: usize, transfer: *const niso_handle, transfer_len: usize, attachments: *const niso_attachment, attachments_len: usize) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessage;`
    ///
    /// The handler of `message` events.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_get_onmessage(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessage;`
    ///
    /// The handler of `message` events. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_set_onmessage(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessageerror;`
    ///
    /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_get_onmessageerror(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessageerror;`
    ///
    /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
    /// `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_set_onmessageerror(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;
}

// ---- WorkerGlobalScope ----

unsafe extern "C" {
    /// `[NisoInternal, NisoCursor] undefined reportException(ErrorEvent event);`
    ///
    /// Fires an event, of type `error`, for an error that a script did not catch. Unless a listener cancels
    /// it, a worker's goes on to its parent, and any other to the dom's `report_error`.
    ///
    /// Ownership: Borrows `event` until it returns.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The event is being dispatched already. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_global_scope_report_exception(dom: *mut niso_dom, self_: niso_handle, event: niso_handle) -> i32;

    /// `attribute EventHandler onerror;`
    ///
    /// The handler of `error` events.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_global_scope_get_onerror(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `attribute EventHandler onerror;`
    ///
    /// The handler of `error` events. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_worker_global_scope_set_onerror(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;
}

// ---- DedicatedWorkerGlobalScope ----

unsafe extern "C" {
    /// `[NisoInternal] static DedicatedWorkerGlobalScope attach(Ticket ticket);`
    ///
    /// Uses up a worker's ticket, and makes the dom that worker's. Run its script, call `start`, and then
    /// run the dom until the scope is `closing`.
    ///
    /// Ownership: Release `*out`.
    ///
    /// Fails with `NISO_INVALID_STATE_ERROR`: The ticket has been used, or the dom has a global scope
    /// already. With `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_attach(dom: *mut niso_dom, ticket: u64, out: *mut niso_handle) -> i32;

    /// `[NisoInternal] undefined start();`
    ///
    /// Says that the script has run, and begins the delivery of messages.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_start(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `[NisoInternal] undefined fail();`
    ///
    /// Says that the script could not be fetched or parsed. It fires `error` at the worker, and closes the
    /// scope.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_fail(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `[NisoInternal] undefined failWith(DOMString cause);`
    ///
    /// Is `fail` with a cause, which becomes the worker's `failure`.
    ///
    /// Ownership: Borrows `cause` until it returns.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_fail_with(dom: *mut niso_dom, self_: niso_handle, cause: *const c_char, cause_len: usize) -> i32;

    /// `[Replaceable] readonly attribute DOMString name;`
    ///
    /// The name that the worker was made with.
    ///
    /// Ownership: Free `*out` with `niso_string_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_get_name(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_string) -> i32;

    /// `undefined close();`
    ///
    /// Lets the current task finish, and send, and then closes the dom with all of its ports.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_close(dom: *mut niso_dom, self_: niso_handle) -> i32;

    /// `[NisoInternal] readonly attribute boolean closing;`
    ///
    /// Whether the worker has been closed or terminated, so that its thread should end.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_get_closing(dom: *mut niso_dom, self_: niso_handle, out: *mut bool) -> i32;

    /// `[NisoInternal] undefined send(ArrayBuffer message, sequence<MessagePort> transfer);`
    ///
    /// Queues a copy of the message for the other side, as a port's `send` does.
    ///
    /// Ownership: Borrows `message` and `transfer` until it returns.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The list holds a duplicate, or a detached or closed port. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_send(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize, transfer: *const niso_handle, transfer_len: usize) -> i32;

    /// `[NisoInternal] undefined sendWithAttachments(ArrayBuffer message, sequence<MessagePort> transfer,
    /// sequence<object> attachments);`
    ///
    /// Is `send` with attachments.
    ///
    /// Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
    /// fails. Borrows `message` and `transfer` until it returns.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The list holds a duplicate, or a detached or closed port. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_send_with_attachments(dom: *mut niso_dom, self_: niso_handle, message: *const u8, message_len: usize, transfer: *const niso_handle, transfer_len: usize, attachments: *const niso_attachment, attachments_len: usize) -> i32;

    /// `[NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, sequence<MessagePort>
    /// transfer, sequence<object> attachments);`
    ///
    /// Is `sendWithAttachments` for a message in pieces.
    ///
    /// Ownership: Takes over each of `attachments`: its drop runs once, on any thread, also if the call
    /// fails. Borrows `segments` and `transfer` until it returns.
    ///
    /// Fails with `NISO_DATA_CLONE_ERROR`: The list holds a duplicate, or a detached or closed port. With
    /// `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_send_segments(dom: *mut niso_dom, self_: niso_handle, segments: *const niso_bytes, segments_len: usize, transfer: *const niso_handle, transfer_len: usize, attachments: *const niso_attachment, attachments_len: usize) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessage;`
    ///
    /// The handler of `message` events.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_get_onmessage(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessage;`
    ///
    /// The handler of `message` events. `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_set_onmessage(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessageerror;`
    ///
    /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
    ///
    /// Ownership: `*out` is the callback's userdata, or NULL; it stays niso's to drop.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_get_onmessageerror(dom: *mut niso_dom, self_: niso_handle, out: *mut *mut c_void) -> i32;

    /// `[NisoEvent=MessageEvent] attribute EventHandler onmessageerror;`
    ///
    /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
    /// `value_fn` may be NULL.
    ///
    /// Ownership: Takes over the userdata: `value_drop`, unless NULL, runs once, also if the call fails.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_dedicated_worker_global_scope_set_onmessageerror(dom: *mut niso_dom, self_: niso_handle, value_fn: niso_event_handler_non_null_fn, value_userdata: *mut c_void, value_drop: niso_drop_fn) -> i32;
}

// ---- ErrorEvent ----

unsafe extern "C" {
    /// `constructor(DOMString type, optional ErrorEventInit eventInitDict = {});`
    ///
    /// Makes an event to dispatch or to report. `event_init_dict` may be NULL, for the defaults.
    ///
    /// Ownership: Borrows `type` and `event_init_dict` until it returns. Release `*out`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_error_event_new(dom: *mut niso_dom, type_: *const c_char, type_len: usize, event_init_dict: *const niso_error_event_init, out: *mut niso_handle) -> i32;

    /// `readonly attribute DOMString message;`
    ///
    /// A description of the error.
    ///
    /// Ownership: Free `*out` with `niso_string_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_error_event_get_message(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_string) -> i32;

    /// `readonly attribute USVString filename;`
    ///
    /// The script in which it happened.
    ///
    /// Ownership: Free `*out` with `niso_string_free`.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_error_event_get_filename(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_string) -> i32;

    /// `readonly attribute unsigned long lineno;`
    ///
    /// The line at which it happened.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_error_event_get_lineno(dom: *mut niso_dom, self_: niso_handle, out: *mut u32) -> i32;

    /// `readonly attribute unsigned long colno;`
    ///
    /// The column at which it happened.
    ///
    /// Ownership: Nothing changes hands.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_error_event_get_colno(dom: *mut niso_dom, self_: niso_handle, out: *mut u32) -> i32;

    /// `readonly attribute any error;`
    ///
    /// What was thrown. It is empty once the error has left its worker.
    ///
    /// Ownership: `*out` is lent for as long as `self` is valid.
    ///
    /// Fails with `NISO_TYPE_ERROR`: A pointer or handle is not valid.
    pub fn niso_error_event_get_error(dom: *mut niso_dom, self_: niso_handle, out: *mut niso_bytes) -> i32;
}
