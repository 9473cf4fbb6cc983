//! The part of the header that no IDL describes. A test checks these declarations against it.

use core::ffi::{c_char, c_void};
use core::marker::{PhantomData, PhantomPinned};
use core::ptr;

/// The release that these declarations are from.
pub const NISO_VERSION: &str = env!("CARGO_PKG_VERSION");

/// One global scope and its task queue. It is opaque, and its pointer is never reused.
#[repr(C)]
pub struct niso_dom {
    _opaque: [u8; 0],
    _foreign: PhantomData<(*mut u8, PhantomPinned)>,
}

/// An object of one dom; 0 is null.
pub type niso_handle = u64;

/// As the length of a string: it ends at its first NUL.
pub const NISO_AUTO_LENGTH: usize = usize::MAX;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_handles {
    pub ptr: *mut niso_handle,
    pub len: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_bytes {
    pub ptr: *const u8,
    pub len: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_string {
    pub ptr: *const c_char,
    pub len: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_attachment {
    pub userdata: *mut c_void,
    pub drop: niso_drop_fn,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_attachments {
    pub ptr: *mut niso_attachment,
    pub len: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_delivery {
    pub event: niso_handle,
    pub target: niso_handle,
    pub data: niso_bytes,
    pub port_count: usize,
    pub attachment_count: usize,
    pub time_stamp: f64,
    pub can_reject_later: bool,
}

pub type niso_drop_fn = Option<unsafe extern "C" fn(userdata: *mut c_void)>;
pub type niso_wake_fn = Option<unsafe extern "C" fn(userdata: *mut c_void)>;
pub type niso_keep_alive_fn =
    Option<unsafe extern "C" fn(userdata: *mut c_void, dom: *mut niso_dom, target: niso_handle, alive: bool)>;
pub type niso_deserialize_fn =
    Option<unsafe extern "C" fn(userdata: *mut c_void, dom: *mut niso_dom, delivery: *const niso_delivery) -> bool>;
pub type niso_report_error_fn =
    Option<unsafe extern "C" fn(userdata: *mut c_void, dom: *mut niso_dom, target: niso_handle, event: niso_handle)>;
pub type niso_after_task_fn = Option<unsafe extern "C" fn(userdata: *mut c_void, dom: *mut niso_dom) -> bool>;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct niso_dom_options {
    pub struct_size: usize,
    pub origin: niso_string,
    pub userdata: *mut c_void,
    pub wake: niso_wake_fn,
    pub keep_alive: niso_keep_alive_fn,
    pub deserialize: niso_deserialize_fn,
    pub report_error: niso_report_error_fn,
    pub after_task: niso_after_task_fn,
    pub no_close_events: bool,
    pub no_spin: bool,
    pub reserved: [u8; 2],
    pub flush_timeout_ms: u32,
    pub queue_limit: u64,
}

pub const NISO_DOM_OPTIONS_DEFAULTS: niso_dom_options = niso_dom_options {
    struct_size: size_of::<niso_dom_options>(),
    origin: niso_string { ptr: ptr::null(), len: 0 },
    userdata: ptr::null_mut(),
    wake: None,
    keep_alive: None,
    deserialize: None,
    report_error: None,
    after_task: None,
    no_close_events: false,
    no_spin: false,
    reserved: [0; 2],
    flush_timeout_ms: 0,
    queue_limit: 0,
};

/// Starts the message of a send that failed because of `queue_limit`.
pub const NISO_QUEUE_FULL: &str = "the queue is full";

unsafe extern "C" {
    pub fn niso_version() -> *const c_char;
    pub fn niso_status_name(status: i32) -> *const c_char;
    pub fn niso_last_error() -> *const c_char;

    pub fn niso_handles_free(list: *mut niso_handles);
    pub fn niso_attachments_free(list: *mut niso_attachments);
    pub fn niso_string_free(string: *mut niso_string);
    pub fn niso_bytes_free(bytes: *mut niso_bytes);

    pub fn niso_retain(dom: *mut niso_dom, self_: niso_handle) -> i32;
    pub fn niso_release(dom: *mut niso_dom, self_: niso_handle) -> i32;
    pub fn niso_interface_name(dom: *mut niso_dom, self_: niso_handle, out: *mut *const c_char) -> i32;

    pub fn niso_dom_new(options: *const niso_dom_options, out: *mut *mut niso_dom) -> i32;
    pub fn niso_dom_new_frame(dom: *mut niso_dom, options: *const niso_dom_options, out: *mut *mut niso_dom) -> i32;
    pub fn niso_dom_close(dom: *mut niso_dom) -> i32;
    pub fn niso_dom_free(dom: *mut niso_dom) -> i32;
    pub fn niso_dom_run(dom: *mut niso_dom, timeout_ms: i32, ran: *mut usize) -> i32;
    pub fn niso_dom_run_one(dom: *mut niso_dom, ran: *mut usize) -> i32;
    pub fn niso_dom_spin(dom: *mut niso_dom, ready: *mut bool) -> i32;
    pub fn niso_dom_wake(dom: *mut niso_dom) -> i32;
    pub fn niso_dom_fd(dom: *mut niso_dom, out: *mut i32) -> i32;
    pub fn niso_dom_report(dom: *mut niso_dom, out: *mut niso_string) -> i32;

    pub fn niso_message_port_send_batch(
        dom: *mut niso_dom,
        self_: niso_handle,
        messages: *const niso_bytes,
        messages_len: usize,
    ) -> i32;
    pub fn niso_message_port_receive_batch(
        dom: *mut niso_dom,
        self_: niso_handle,
        timeout_ms: i32,
        messages: *mut niso_bytes,
        messages_len: usize,
        out: *mut usize,
    ) -> i32;

    pub fn niso_flush_all(timeout_ms: i32) -> i32;
    pub fn niso_adopt_signal_handlers();
}
