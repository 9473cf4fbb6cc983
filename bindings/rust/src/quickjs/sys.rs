//! What this module uses of `niso_quickjs.h`, which describes each item.

use rquickjs::qjs::{JSContext, JSValue};
use std::ffi::{c_char, c_int, c_void};

#[repr(C)]
pub struct RawWorker([u8; 0]);

#[repr(C)]
pub struct RawOptions {
    pub struct_size: usize,
    pub userdata: *mut c_void,
    pub wake: Option<unsafe extern "C" fn(*mut c_void)>,
    pub run_worker: Option<unsafe extern "C" fn(*mut c_void, *mut JSContext, *const c_char)>,
    pub origin: *const c_char,
    pub no_globals: bool,
    pub no_spin: bool,
    pub reserved: [u8; 6],
    pub globals: *const c_char,
    pub load_script: Option<unsafe extern "C" fn(*mut c_void, *mut JSContext, *const c_char) -> JSValue>,
    pub spawn_worker: Option<unsafe extern "C" fn(*mut c_void, *mut JSContext, *mut RawWorker) -> c_int>,
    pub is_window: bool,
    pub track_rejections: bool,
    pub no_shared_memory: bool,
    pub reserved_too: [u8; 5],
}

unsafe extern "C" {
    pub fn niso_quickjs_install(ctx: *mut JSContext, options: *const RawOptions) -> c_int;
    pub fn niso_quickjs_run(ctx: *mut JSContext, timeout_ms: i32) -> c_int;
    pub fn niso_quickjs_is_alive(ctx: *mut JSContext) -> bool;
    pub fn niso_quickjs_fd(ctx: *mut JSContext) -> c_int;
    pub fn niso_quickjs_spin(ctx: *mut JSContext) -> bool;
    pub fn niso_quickjs_report_exception(ctx: *mut JSContext);
    pub fn niso_quickjs_track_rejection(ctx: *mut JSContext, promise: JSValue, reason: JSValue, is_handled: bool);
    pub fn niso_quickjs_mark_uncloneable(ctx: *mut JSContext, constructor: JSValue) -> c_int;
    pub fn niso_quickjs_import_port(ctx: *mut JSContext, ticket: u64) -> JSValue;
    pub fn niso_quickjs_export_port(ctx: *mut JSContext, port: JSValue, ticket: *mut u64) -> c_int;
    pub fn niso_quickjs_module(ctx: *mut JSContext) -> JSValue;
    pub fn niso_quickjs_close(ctx: *mut JSContext);

    pub fn niso_quickjs_worker_url(worker: *const RawWorker) -> *const c_char;
    pub fn niso_quickjs_worker_name(worker: *const RawWorker) -> *const c_char;
    pub fn niso_quickjs_worker_is_module(worker: *const RawWorker) -> bool;
    pub fn niso_quickjs_attach_worker(ctx: *mut JSContext, worker: *mut RawWorker, options: *const RawOptions)
    -> c_int;
    pub fn niso_quickjs_release_worker(worker: *mut RawWorker);
    pub fn niso_quickjs_use_module_loader(ctx: *mut JSContext);
    pub fn niso_quickjs_run_worker(ctx: *mut JSContext) -> c_int;
    pub fn niso_quickjs_start_worker(
        ctx: *mut JSContext,
        source: *const c_char,
        length: usize,
        filename: *const c_char,
    ) -> c_int;
}
