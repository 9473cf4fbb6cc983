//! How niso is installed in a context, and the callbacks by which it reaches Rust.

use super::sys::{RawOptions, RawWorker};
use super::{Worker, checked, raw};
use rquickjs::{Ctx, Error, Result, qjs};
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::{fs, io, ptr, thread};

type Load = dyn Fn(&str) -> io::Result<String> + Send + Sync;

/// How [`install`](super::install) sets up a context. Workers inherit all of it but `wake`.
#[derive(Clone, Default)]
pub struct Options {
    origin: Option<String>,
    globals: Option<String>,
    is_window: bool,
    track_rejections: bool,
    no_shared_memory: bool,
    no_spin: bool,
    pub(super) wake: Option<Arc<dyn Fn() + Send + Sync>>,
    load_script: Option<Arc<Load>>,
    run_worker: Option<Arc<dyn Fn(Worker) + Send + Sync>>,
}

/// QuickJS lets scripts use 1 MiB, and the engine's own frames are large in a debug build.
const STACK_SIZE: usize = 8 << 20;

impl Options {
    /// All globals, and workers that have only the language and niso, and whose URLs are paths of files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Scopes broadcasts, as in "https://example.com".
    pub fn origin(self, origin: &str) -> Self {
        Self { origin: Some(origin.into()), ..self }
    }

    /// Defines only these. If they leave out `Event` or `EventTarget` and you define your own, niso's objects are
    /// instances of that too.
    pub fn globals(self, names: &[&str]) -> Self {
        Self { globals: Some(names.join(" ")), ..self }
    }

    /// Makes the global an event target, with `self`, `onerror` and `onunhandledrejection`.
    pub fn window(self) -> Self {
        Self { is_window: true, ..self }
    }

    /// Fires `unhandledrejection` at a window or a worker. Unless a listener cancels that, a run fails with the reason.
    /// It replaces the runtime's rejection tracker.
    pub fn track_rejections(self) -> Self {
        Self { track_rejections: true, ..self }
    }

    /// Deletes `SharedArrayBuffer`. None can be sent or received.
    pub fn no_shared_memory(self) -> Self {
        Self { no_shared_memory: true, ..self }
    }

    /// Makes a run sleep as soon as it has no task, without first looking for one for a moment.
    pub fn no_spin(self) -> Self {
        Self { no_spin: true, ..self }
    }

    /// Asks your loop for a [`run`](super::run), from any thread. It must do no more than signal that loop.
    pub fn wake(self, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Some(Arc::new(wake)), ..self }
    }

    /// Supplies the source of a worker's script, and of what that imports, on the worker's thread. Without it URLs are
    /// paths of files, unless there is a `run_worker`: then nothing can be loaded.
    pub fn load_script(self, load: impl Fn(&str) -> io::Result<String> + Send + Sync + 'static) -> Self {
        Self { load_script: Some(Arc::new(load)), ..self }
    }

    /// Is called on a new thread for each worker. It makes a runtime and a context, adds what Rust offers there, and
    /// passes that to [`Worker::attach`].
    pub fn run_worker(self, run: impl Fn(Worker) + Send + Sync + 'static) -> Self {
        Self { run_worker: Some(Arc::new(run)), ..self }
    }

    /// Calls an installing function with the C form. Its callbacks use a copy of these, which lasts as long as the runtime.
    pub(super) fn with_raw(&self, ctx: &Ctx<'_>, install: impl FnOnce(&RawOptions) -> c_int) -> Result<()> {
        let origin = self.origin.as_deref().map(CString::new).transpose()?;
        let globals = self.globals.as_deref().map(CString::new).transpose()?;
        let userdata = Box::into_raw(Box::new(self.clone())).cast::<c_void>();
        // SAFETY: the context is locked. The engine calls the finalizer once, after it has freed every context.
        if unsafe { qjs::JS_AddRuntimeFinalizer(qjs::JS_GetRuntime(raw(ctx)), Some(free), userdata) } < 0 {
            // SAFETY: nothing else has the pointer.
            unsafe { free(ptr::null_mut(), userdata) };
            return Err(Error::Allocation);
        }
        let options = RawOptions {
            struct_size: size_of::<RawOptions>(),
            userdata,
            wake: self.wake.is_some().then_some(wake),
            run_worker: None,
            origin: origin.as_deref().map_or(ptr::null(), CStr::as_ptr),
            no_globals: false,
            no_spin: self.no_spin,
            reserved: [0; 6],
            globals: globals.as_deref().map_or(ptr::null(), CStr::as_ptr),
            load_script: (self.load_script.is_some() || self.run_worker.is_none()).then_some(load_script),
            spawn_worker: Some(spawn_worker),
            is_window: self.is_window,
            track_rejections: self.track_rejections,
            no_shared_memory: self.no_shared_memory,
            reserved_too: [0; 5],
        };
        checked(install(&options)).map(drop)
    }
}

// In each callback, userdata is the copy that `with_raw` has made.

unsafe extern "C" fn free(_: *mut qjs::JSRuntime, userdata: *mut c_void) {
    // SAFETY: see above.
    drop(unsafe { Box::from_raw(userdata.cast::<Options>()) });
}

unsafe extern "C" fn wake(userdata: *mut c_void) {
    // SAFETY: see above.
    if let Some(wake) = unsafe { &(*userdata.cast::<Options>()).wake } {
        // A panic has been printed by now, and has nowhere to go.
        let _ = catch_unwind(AssertUnwindSafe(|| wake()));
    }
}

unsafe extern "C" fn load_script(userdata: *mut c_void, ctx: *mut qjs::JSContext, url: *const c_char) -> qjs::JSValue {
    // SAFETY: see above. The URL ends in a NUL.
    let (options, name) = unsafe { (&*userdata.cast::<Options>(), CStr::from_ptr(url).to_string_lossy()) };
    let load = || options.load_script.as_ref().map_or_else(|| fs::read_to_string(&*name), |load| load(&name));
    match catch_unwind(AssertUnwindSafe(load)).unwrap_or_else(|_| Err(io::Error::other("load_script panicked"))) {
        // SAFETY: this thread is using the context, and the engine copies the text.
        Ok(source) => unsafe { qjs::JS_NewStringLen(ctx, source.as_ptr().cast(), source.len() as _) },
        Err(error) => {
            let cause = CString::new(error.to_string()).unwrap_or_default();
            // SAFETY: as above, and the format has its two strings.
            unsafe { qjs::JS_ThrowReferenceError(ctx, c"cannot read %s: %s".as_ptr(), url, cause.as_ptr()) }
        }
    }
}

unsafe extern "C" fn spawn_worker(userdata: *mut c_void, _: *mut qjs::JSContext, worker: *mut RawWorker) -> c_int {
    // SAFETY: see above. The worker is ours to release, since this returns 0.
    let worker = unsafe { Worker::from_raw(worker, (*userdata.cast::<Options>()).clone()) };
    let run = worker.options.run_worker.clone();
    // If there is no thread, dropping the worker gives the parent its error event.
    let _ = thread::Builder::new().name("niso worker".into()).stack_size(STACK_SIZE).spawn(move || match run {
        Some(run) => run(worker),
        None => worker.run_bare(),
    });
    0
}
