//! What a dom shares with its objects: the C pointer, a caught panic, and the tasks to wake.

use crate::dom::milliseconds;
use crate::error::{Result, check};
use crate::senders::Senders;
use crate::slot::lock;
use crate::{DomOptions, exit, sys};
use std::any::Any;
use std::cell::Cell;
use std::collections::HashSet;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard};
use std::task::{Poll, Waker};
use std::time::Duration;
use std::{mem, ptr, thread};

/// The `Dom` alone decides when the C dom is freed, so a handler that holds a port makes no lasting
/// cycle. Objects may outlive it: the pointer is never reused, and their calls then fail.
#[derive(Default)]
pub(crate) struct Scope {
    raw: Cell<*mut sys::niso_dom>,
    pub(crate) closed: Cell<bool>,
    pub(crate) no_close_events: Cell<bool>,
    pub(crate) queue_limit: Cell<u64>,
    /// Freeing the dom does not wait for other processes.
    pub(crate) skips_flush: Cell<bool>,
    /// The latest event without ports or attachments, if the dom notes that. Nobody then has to ask the library for them.
    pub(crate) last_plain_event: Cell<sys::niso_handle>,
    pub(crate) senders: Senders,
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
struct Waiting(Mutex<Wakers>);

/// Each task's waker once, oldest first.
#[derive(Default)]
struct Wakers {
    list: Vec<Waker>,
    /// The addresses that tell those after the first apart. A lone task so pays for no hashing.
    known: HashSet<(usize, usize)>,
}

impl Wakers {
    fn add(&mut self, waker: &Waker) {
        let identity = |waker: &Waker| (waker.data().addr(), ptr::from_ref(waker.vtable()).addr());
        match self.list.first() {
            None => self.list.push(waker.clone()),
            Some(first) if first.will_wake(waker) || self.known.contains(&identity(waker)) => {}
            Some(_) => {
                // Only the clone keeps its address from becoming another task's.
                let kept = waker.clone();
                self.known.insert(identity(&kept));
                self.list.push(kept);
            }
        }
    }
}

impl Waiting {
    fn lock(&self) -> MutexGuard<'_, Wakers> {
        lock(&self.0)
    }

    fn wake_all(&self) {
        let wakers = mem::take(&mut *self.lock());
        wakers.list.into_iter().for_each(Waker::wake);
    }
}

impl Scope {
    pub(crate) fn new(options: &DomOptions, notes_plain_events: bool) -> Result<Rc<Self>> {
        let scope = Rc::new(Self::default());
        scope.no_close_events.set(options.no_close_events);
        scope.skips_flush.set(options.flush_timeout == Some(Duration::ZERO));
        scope.queue_limit.set(options.queue_limit.unwrap_or(sys::NISO_DEFAULT_QUEUE_LIMIT).max(1));
        let options = sys::niso_dom_options {
            origin: sys::niso_string { ptr: options.origin.as_ptr().cast(), len: options.origin.len() },
            no_close_events: options.no_close_events,
            no_spin: options.no_spin,
            // To the library, 0 is the default.
            flush_timeout_ms: options.flush_timeout.map_or(0, |timeout| milliseconds(timeout).max(1).unsigned_abs()),
            queue_limit: scope.queue_limit.get(),
            userdata: Rc::as_ptr(&scope).cast_mut().cast(),
            wake: Some(wake),
            deserialize: notes_plain_events.then_some(note_delivery),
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
            unsafe { self.free_now() };
            self.wake_streams();
        }
        self.unsettled.set(self.orphaned.get());
        // A second panic from a destructor would abort, so the one under way wins.
        if let Some(payload) = self.panic.take().filter(|_| !thread::panicking()) {
            panic::resume_unwind(payload);
        }
    }

    /// Runs the user's code beneath the library's frames, which a panic must not unwind. The first panic is kept.
    /// It is held here meanwhile, so that a call made by the callback, or by a fiber that it yields to, does not resume it.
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

    /// # Safety
    ///
    /// None of the dom's callbacks may be running.
    unsafe fn free_now(&self) {
        let free = if self.skips_flush.get() { sys::niso_dom_free_without_flush } else { sys::niso_dom_free };
        if self.skips_flush.get() && self.is_flushed() == Ok(false) {
            exit::arm(); // the channel may have been made by another binding
        }
        // SAFETY: the caller vouches for it.
        unsafe { free(self.raw()) };
    }

    /// Whether what the dom has sent has left the process. If not, the dom is woken when it has.
    fn is_flushed(&self) -> Result<bool> {
        let mut flushed = false;
        // SAFETY: `flushed` is writable.
        check(unsafe { sys::niso_dom_poll_flush(self.raw(), &mut flushed) })?;
        Ok(flushed)
    }

    pub(crate) fn poll_flush(&self, waker: &Waker) -> Poll<Result<()>> {
        // Before looking, so that a wake which comes after the look finds the waker.
        self.wake_when_ready(waker);
        if self.is_flushed()? { Poll::Ready(Ok(())) } else { Poll::Pending }
    }

    pub(crate) fn set_queue_limit(&self, limit: u64) -> Result<()> {
        let limit = limit.max(1); // to the library, 0 is the default
        // SAFETY: it takes no pointer but the dom's.
        self.check(unsafe { sys::niso_message_port_set_queue_limit(self.raw(), limit) })?;
        self.queue_limit.set(limit);
        Ok(())
    }

    pub(crate) fn run(&self, timeout_ms: i32) -> Result<usize> {
        let mut ran = 0;
        // SAFETY: `ran` is writable.
        let status = unsafe { sys::niso_dom_run(self.raw(), timeout_ms, &mut ran) };
        if timeout_ms != 0 && ran > 0 {
            // The library sends no wake for the tasks that a run finds while it spins.
            self.wake_streams();
        }
        self.check(status)?;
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
        self.waiting.lock().add(waker);
    }

    pub(crate) fn wake_streams(&self) {
        self.waiting.wake_all();
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        if self.orphaned.get() {
            // SAFETY: every handler holds the scope, so none is left to run.
            unsafe { self.free_now() };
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

unsafe extern "C" fn note_delivery(
    scope: *mut c_void,
    _: *mut sys::niso_dom,
    delivery: *const sys::niso_delivery,
) -> bool {
    // SAFETY: the scope outlives the dom's callbacks, a run is on the scope's thread, and the delivery is lent for this call.
    let (scope, delivery) = unsafe { (&*scope.cast::<Scope>(), &*delivery) };
    let is_plain = delivery.port_count == 0 && delivery.attachment_count == 0;
    scope.last_plain_event.set(if is_plain { delivery.event } else { 0 });
    true
}

/// Ends a run at the task that panicked, so that later messages stay queued.
unsafe extern "C" fn after_task(scope: *mut c_void, _: *mut sys::niso_dom) -> bool {
    // SAFETY: the scope outlives the dom's callbacks, and a run is on the scope's thread.
    !unsafe { &*scope.cast::<Scope>() }.unsettled.get()
}
