//! What a dom shares with its objects: the C pointer, a caught panic, and the tasks to wake.

use crate::backpressure::Waiters;
use crate::dom::milliseconds;
use crate::error::{Result, check};
use crate::{DomOptions, sys};
use std::any::Any;
use std::cell::Cell;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::{mem, ptr, thread};

const DEFAULT_QUEUE_LIMIT: u64 = 1 << 30;

/// The `Dom` alone decides when the C dom is freed, so a handler that holds a port makes no lasting
/// cycle. Objects may outlive it: the pointer is never reused, and their calls then fail.
#[derive(Default)]
pub(crate) struct Scope {
    raw: Cell<*mut sys::niso_dom>,
    pub(crate) closed: Cell<bool>,
    pub(crate) queue_limit: Cell<u64>,
    pub(crate) waiters: Waiters,
    /// How many callbacks are running.
    depth: Cell<usize>,
    /// The `Dom` was dropped inside a callback, where it cannot be freed.
    orphaned: Cell<bool>,
    panic: Cell<Option<Box<dyn Any + Send>>>,
    /// One of the two above may be set. It keeps the usual call to a single test.
    unsettled: Cell<bool>,
    /// The only field that other threads touch.
    waiting: Waiting,
}

#[derive(Default)]
struct Waiting(Mutex<Vec<Waker>>);

impl Waiting {
    fn lock(&self) -> MutexGuard<'_, Vec<Waker>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake_all(&self) {
        let wakers = mem::take(&mut *self.lock());
        wakers.into_iter().for_each(Waker::wake);
    }
}

impl Scope {
    pub(crate) fn new(options: &DomOptions) -> Result<Rc<Self>> {
        let scope = Rc::new(Self::default());
        scope.queue_limit.set(options.queue_limit.unwrap_or(DEFAULT_QUEUE_LIMIT).max(1));
        let options = sys::niso_dom_options {
            origin: sys::niso_string { ptr: options.origin.as_ptr().cast(), len: options.origin.len() },
            no_close_events: options.no_close_events,
            no_spin: options.no_spin,
            // To the library, 0 is the default.
            flush_timeout_ms: options.flush_timeout.map_or(0, |timeout| milliseconds(timeout).max(1).unsigned_abs()),
            queue_limit: scope.queue_limit.get(),
            userdata: Rc::as_ptr(&scope).cast_mut().cast(),
            wake: Some(wake),
            after_task: Some(after_task),
            ..sys::NISO_DOM_OPTIONS_DEFAULTS
        };
        let mut raw = ptr::null_mut();
        // SAFETY: the options outlive the call, and the scope frees the dom before its own memory goes.
        check(unsafe { sys::niso_dom_new(&options, &mut raw) })?;
        scope.raw.set(raw);
        Ok(scope)
    }

    #[inline]
    pub(crate) fn raw(&self) -> *mut sys::niso_dom {
        self.raw.get()
    }

    /// Takes a call's status, and resumes a panic that one of its callbacks caught.
    #[inline]
    pub(crate) fn check(&self, code: i32) -> Result<()> {
        let result = check(code);
        if self.unsettled.get() {
            self.settle();
        }
        result
    }

    #[cold]
    fn settle(&self) {
        if self.depth.get() == 0 && self.orphaned.take() {
            // SAFETY: no callback is running, so nothing that the dom lent is in use.
            unsafe { sys::niso_dom_free(self.raw()) };
            self.wake_streams();
        }
        self.unsettled.set(self.orphaned.get());
        // A second panic from a destructor would abort, so the one under way wins.
        if let Some(payload) = self.panic.take().filter(|_| !thread::panicking()) {
            panic::resume_unwind(payload);
        }
    }

    /// Runs the user's code beneath Go frames, which a panic must not unwind. The first panic is kept.
    pub(crate) fn guard(&self, callback: impl FnOnce()) {
        let earlier = self.panic.take();
        self.depth.set(self.depth.get() + 1);
        let caught = panic::catch_unwind(AssertUnwindSafe(callback)).err();
        self.depth.set(self.depth.get() - 1);
        if let Some(payload) = earlier.or(caught) {
            self.panic.set(Some(payload));
            self.unsettled.set(true);
        }
    }

    /// Frees the dom, now or else when the call that is running its callbacks returns.
    pub(crate) fn free(&self) {
        self.closed.set(true);
        self.orphaned.set(true);
        self.settle();
    }

    pub(crate) fn run(&self, timeout_ms: i32) -> Result<usize> {
        let mut ran = 0;
        // SAFETY: `ran` is writable.
        self.check(unsafe { sys::niso_dom_run(self.raw(), timeout_ms, &mut ran) })?;
        Ok(ran)
    }

    pub(crate) fn run_one(&self) -> Result<bool> {
        let mut ran = 0;
        // SAFETY: `ran` is writable.
        self.check(unsafe { sys::niso_dom_run_one(self.raw(), &mut ran) })?;
        Ok(ran > 0)
    }

    pub(crate) fn spin(&self) -> Result<bool> {
        let mut ready = false;
        // SAFETY: `ready` is writable.
        self.check(unsafe { sys::niso_dom_spin(self.raw(), &mut ready) })?;
        if ready {
            // The library sends no wake for the tasks that a spin finds.
            self.wake_streams();
        }
        Ok(ready)
    }

    /// Wakes a task once, when the dom next has work.
    pub(crate) fn wake_when_ready(&self, waker: &Waker) {
        let mut waiting = self.waiting.lock();
        if !waiting.iter().any(|other| other.will_wake(waker)) {
            waiting.push(waker.clone());
        }
    }

    pub(crate) fn wake_streams(&self) {
        self.waiting.wake_all();
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        if self.orphaned.get() {
            // SAFETY: every handler holds the scope, so none is left to run.
            unsafe { sys::niso_dom_free(self.raw()) };
        }
    }
}

unsafe extern "C" fn wake(scope: *mut c_void) {
    // SAFETY: the scope outlives the dom's callbacks. This runs on any thread, so it borrows only the
    // field that is `Sync`.
    let waiting = unsafe { &(*scope.cast::<Scope>()).waiting };
    // This is the sender's call, which has no use for the receiver's panic. The hook has reported it.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| waiting.wake_all()));
}

/// Ends a run at the task that panicked, so that later messages stay queued.
unsafe extern "C" fn after_task(scope: *mut c_void, _: *mut sys::niso_dom) -> bool {
    // SAFETY: the scope outlives the dom's callbacks, and a run is on the scope's thread.
    !unsafe { &*scope.cast::<Scope>() }.unsettled.get()
}
