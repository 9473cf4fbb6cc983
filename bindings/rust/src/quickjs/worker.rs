//! A worker, as its own thread sees it.

use super::{Options, checked, raw, sys};
use rquickjs::{Context, Ctx, Result, Runtime};
use std::borrow::Cow;
use std::cell::Cell;
use std::ffi::{CStr, CString};
use std::marker::PhantomData;

/// A worker that a script has asked for. If it is dropped before its script has run, the parent gets an `error` event.
/// Drop it after its runtime, as a closure does with its argument.
pub struct Worker {
    raw: *mut sys::RawWorker,
    /// They start as the parent's, less `wake`, and can be changed before [`attach`](Self::attach).
    pub options: Options,
    not_sync: PhantomData<Cell<()>>,
}

// SAFETY: one thread at a time may use a worker.
unsafe impl Send for Worker {}

impl Worker {
    /// # Safety
    /// It takes over a worker that `spawn_worker` has been given.
    pub(super) unsafe fn from_raw(raw: *mut sys::RawWorker, mut options: Options) -> Self {
        options.wake = None;
        Self { raw, options, not_sync: PhantomData }
    }

    /// Its script's URL, as the parent wrote it.
    pub fn url(&self) -> Cow<'_, str> {
        // SAFETY: the string lasts until the worker is released.
        unsafe { CStr::from_ptr(sys::niso_quickjs_worker_url(self.raw)) }.to_string_lossy()
    }

    /// The name that the parent gave it.
    pub fn name(&self) -> Cow<'_, str> {
        // SAFETY: the string lasts until the worker is released.
        unsafe { CStr::from_ptr(sys::niso_quickjs_worker_name(self.raw)) }.to_string_lossy()
    }

    /// Whether its script is a module.
    pub fn is_module(&self) -> bool {
        // SAFETY: the worker has not been released.
        unsafe { sys::niso_quickjs_worker_is_module(self.raw) }
    }

    /// Is [`install`](super::install) for the context that is to be the worker's, which needs a runtime of its own.
    /// It sets that runtime's interrupt handler.
    pub fn attach(&self, ctx: &Ctx<'_>) -> Result<()> {
        // SAFETY: the context is locked, the worker has not been released, and the options last for the call.
        self.options.with_raw(ctx, |options| unsafe { sys::niso_quickjs_attach_worker(raw(ctx), self.raw, options) })
    }

    /// Has [`Options::load_script`] supply the modules that the script imports, in place of the runtime's loader.
    pub fn use_module_loader(&self, ctx: &Ctx<'_>) {
        // SAFETY: the context is locked.
        unsafe { sys::niso_quickjs_use_module_loader(raw(ctx)) }
    }

    /// Runs the script, and lets messages be delivered. `url` becomes its `location`. If the script does not parse, the
    /// worker closes, and this fails with the cause, which the parent's `error` event has too.
    pub fn start(&self, ctx: &Ctx<'_>, source: &str, url: &str) -> Result<()> {
        let (ended, url) = (format!("{source}\0"), CString::new(url)?);
        // SAFETY: the context is locked, and both strings end in a NUL.
        checked(unsafe { sys::niso_quickjs_start_worker(raw(ctx), ended.as_ptr().cast(), source.len(), url.as_ptr()) })
            .map(drop)
    }

    /// Gets the script from [`Options::load_script`] and starts it, unless that has been done, and runs the worker
    /// until it ends. It fails as [`start`](Self::start) does.
    pub fn run(&self, ctx: &Ctx<'_>) -> Result<()> {
        // SAFETY: the context is locked.
        checked(unsafe { sys::niso_quickjs_run_worker(raw(ctx)) }).map(drop)
    }

    /// The parent hears of any failure.
    pub(super) fn run_bare(self) {
        let _ = Runtime::new().and_then(|runtime| Context::full(&runtime)).and_then(|context| {
            context.with(|ctx| {
                self.attach(&ctx)?;
                self.use_module_loader(&ctx);
                self.run(&ctx)
            })
        });
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // SAFETY: this is its only release.
        unsafe { sys::niso_quickjs_release_worker(self.raw) }
    }
}
