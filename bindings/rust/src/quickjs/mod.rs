//! The web's messaging for the scripts of an [`rquickjs`] context, with workers that can call Rust. It needs the
//! feature `rquickjs`.
//!
//! A function here that fails with [`rquickjs::Error::Exception`] leaves that pending, for [`Ctx::catch`].

mod options;
mod sys;
mod worker;

pub use options::Options;
pub use worker::Worker;

use crate::Ticket;
use rquickjs::{Ctx, Error, Object, Result, Value, qjs};
use std::ffi::c_int;
use std::os::fd::RawFd;
use std::time::Duration;

fn raw(ctx: &Ctx<'_>) -> *mut qjs::JSContext {
    ctx.as_raw().as_ptr()
}

fn checked(status: c_int) -> Result<c_int> {
    if status < 0 { Err(Error::Exception) } else { Ok(status) }
}

/// # Safety
/// The value is a new reference in that context, or an exception.
unsafe fn adopt<'js>(ctx: &Ctx<'js>, value: qjs::JSValue) -> Result<Value<'js>> {
    // SAFETY: as the caller promises.
    unsafe { if qjs::JS_IsException(value) { Err(Error::Exception) } else { Ok(Value::from_raw(ctx.clone(), value)) } }
}

/// Defines `MessageChannel`, `BroadcastChannel`, `structuredClone`, `EventTarget`, `AbortController`, `Worker` and
/// their kin. Call it before the runtime's first script. What it makes is freed with the runtime.
pub fn install(ctx: &Ctx<'_>, options: &Options) -> Result<()> {
    // SAFETY: the context is locked, and the options last for the call.
    options.with_raw(ctx, |options| unsafe { sys::niso_quickjs_install(raw(ctx), options) })
}

/// Runs pending jobs, waits for a first task until the timeout, if there is one, and runs the tasks that are ready
/// then. It fails with an error that no script has handled, one in each call, and can be called again.
pub fn run(ctx: &Ctx<'_>, timeout: Option<Duration>) -> Result<()> {
    let milliseconds = timeout.map_or(-1, |time| time.as_micros().div_ceil(1000).try_into().unwrap_or(i32::MAX));
    // SAFETY: the context is locked.
    checked(unsafe { sys::niso_quickjs_run(raw(ctx), milliseconds) }).map(drop)
}

/// Whether [`run`] has, or may get, anything to do. In a worker it is true until that has ended.
pub fn is_alive(ctx: &Ctx<'_>) -> bool {
    // SAFETY: the context is locked.
    unsafe { sys::niso_quickjs_is_alive(raw(ctx)) }
}

/// Is a whole event loop for a runtime that has no timers. It ends at the first error that no script has handled.
pub fn run_while_alive(ctx: &Ctx<'_>) -> Result<()> {
    while is_alive(ctx) {
        run(ctx, None)?;
    }
    Ok(())
}

/// A descriptor that polls readable while tasks are ready. It stays the context's: do not read or close it.
pub fn fd(ctx: &Ctx<'_>) -> Result<RawFd> {
    // SAFETY: the context is locked.
    checked(unsafe { sys::niso_quickjs_fd(raw(ctx)) })
}

/// Is for a loop of your own to call before it sleeps. If it returns true, run instead.
pub fn spin(ctx: &Ctx<'_>) -> bool {
    // SAFETY: the context is locked.
    unsafe { sys::niso_quickjs_spin(raw(ctx)) }
}

/// Takes the pending exception, such as a timer's, and reports it as uncaught: to `onerror`, from a worker on to its
/// parent, or else through the next [`run`].
pub fn report_exception(ctx: &Ctx<'_>) {
    // SAFETY: the context is locked.
    unsafe { sys::niso_quickjs_report_exception(raw(ctx)) }
}

/// Is for a rejection tracker of your own to call, in place of [`Options::track_rejections`].
pub fn track_rejection<'js>(ctx: &Ctx<'js>, promise: &Value<'js>, reason: &Value<'js>, is_handled: bool) {
    // SAFETY: the context is locked, and the values are its runtime's.
    unsafe { sys::niso_quickjs_track_rejection(raw(ctx), promise.as_raw(), reason.as_raw(), is_handled) }
}

/// Makes it a `DataCloneError` to clone an instance of a class that is written in JS. A Rust class needs no mark.
pub fn mark_uncloneable<'js>(ctx: &Ctx<'js>, constructor: &Value<'js>) -> Result<()> {
    // SAFETY: the context is locked, and the value is its runtime's.
    checked(unsafe { sys::niso_quickjs_mark_uncloneable(raw(ctx), constructor.as_raw()) }).map(drop)
}

/// Turns the ticket from [`MessagePort::export`](crate::MessagePort::export) into a script's `MessagePort`.
pub fn import_port<'js>(ctx: &Ctx<'js>, ticket: Ticket) -> Result<Value<'js>> {
    let number = ticket.into_raw();
    // SAFETY: the context is locked, and the function returns a new reference.
    unsafe { adopt(ctx, sys::niso_quickjs_import_port(raw(ctx), number)) }
        .inspect_err(|_| drop(Ticket::from_raw(number)))
}

/// Detaches a script's `MessagePort`, for [`MessagePort::import`](crate::MessagePort::import) on any thread.
pub fn export_port<'js>(ctx: &Ctx<'js>, port: &Value<'js>) -> Result<Ticket> {
    let mut number = 0;
    // SAFETY: the context is locked, the value is its runtime's, and `number` is writable.
    checked(unsafe { sys::niso_quickjs_export_port(raw(ctx), port.as_raw(), &mut number) })?;
    Ok(Ticket::from_raw(number))
}

/// An object with what is no standard global, such as `connect`, `listen`, `drained` and `createSharedBuffer`.
pub fn module<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    // SAFETY: the context is locked, and the function returns a new reference.
    unsafe { adopt(ctx, sys::niso_quickjs_module(raw(ctx))) }?.get()
}

/// Closes the context's ports and ends its workers now, where dropping it would leave that to the collector.
pub fn close(ctx: &Ctx<'_>) {
    // SAFETY: the context is locked.
    unsafe { sys::niso_quickjs_close(raw(ctx)) }
}
