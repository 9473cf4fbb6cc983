//! The owner of objects and their task queue.

use crate::error::{Result, check};
use crate::scope::Scope;
use crate::{sys, system};
use std::rc::Rc;
use std::time::Duration;
use std::{fmt, future};

/// One global scope and its task queue. Give each thread that sends or receives a dom of its own.
///
/// Dropping it closes its ports, drops their handlers, and [flushes](Self::flush). Objects that outlive it
/// fail with [`InvalidStateError`](crate::Status::InvalidStateError).
pub struct Dom {
    pub(crate) scope: Rc<Scope>,
}

/// Sets up a [`Dom`].
#[derive(Clone, Debug, Default)]
pub struct DomOptions {
    /// Scopes the dom's broadcasts, as in `https://example.com`. Doms that leave it empty share an origin.
    pub origin: String,
    /// Ports fire no `close` event, so their streams do not end when the peer closes.
    pub no_close_events: bool,
    /// The dom sleeps as soon as it has no task. Otherwise it first looks for one for a moment,
    /// as long as that has been paying off.
    pub no_spin: bool,
    /// How long dropping the dom waits for other processes to take what it has sent. `None` means 5 seconds.
    /// With zero it does not wait, which suits a dom on an executor. The writing goes on either way.
    pub flush_timeout: Option<Duration>,
    /// How many bytes the dom's sends let wait for one receiver. `None` means 1 GiB. An empty queue takes any message.
    pub queue_limit: Option<u64>,
}

impl Dom {
    /// Makes a dom with the default options.
    pub fn new() -> Result<Self> {
        Self::with_options(&DomOptions::default())
    }

    /// Makes a dom.
    pub fn with_options(options: &DomOptions) -> Result<Self> {
        Ok(Self { scope: Scope::new(options, false)? })
    }

    /// Makes a dom that may be dropped on an executor, since that does not wait for other processes.
    pub(crate) fn without_flush_on_drop() -> Result<Self> {
        let dom = Self { scope: Scope::new(&DomOptions::default(), true)? };
        dom.scope.skips_flush.set(true);
        Ok(dom)
    }

    /// Waits up to `timeout` (`None`: without end) for a first task, runs the tasks that are ready then,
    /// and returns their number. It fails inside one of the dom's handlers.
    ///
    /// # Panics
    ///
    /// Resumes the panic of a handler. The tasks behind that one wait for the next run.
    pub fn run(&self, timeout: Option<Duration>) -> Result<usize> {
        self.scope.run(timeout.map_or(-1, milliseconds))
    }

    /// Is [`run`](Self::run) without waiting.
    pub fn run_ready(&self) -> Result<usize> {
        self.scope.run(0)
    }

    /// Runs at most one task, without waiting, and says whether there was one.
    pub fn run_one(&self) -> Result<bool> {
        self.scope.run_one()
    }

    /// Is for a loop of your own, to call just before that sleeps. It writes out what waits to go to other
    /// processes, and looks briefly for tasks. If it returns true, run the dom instead of sleeping.
    pub fn spin(&self) -> Result<bool> {
        self.scope.spin()
    }

    /// Waits until what the dom has sent to other processes has left this one, and would survive its end.
    /// After `timeout` (`None`: the dom's own) it fails with a `TimeoutError`, and the writing goes on.
    pub fn flush(&self, timeout: Option<Duration>) -> Result<()> {
        // SAFETY: it takes no pointer but the dom's.
        check(unsafe { sys::niso_message_port_flush(self.scope.raw(), timeout.map_or(-1, milliseconds)) })
    }

    /// Is [`flush`](Self::flush) for any executor, without a timeout. It does not run the dom. If the future is
    /// dropped, the writing goes on.
    pub async fn flush_async(&self) -> Result<()> {
        future::poll_fn(|context| self.scope.poll_flush(context.waker())).await
    }

    /// Closes the dom's ports and ends their streams. Later calls succeed and deliver nothing.
    pub fn close(&self) -> Result<()> {
        // SAFETY: it takes no pointer but the dom's.
        self.scope.check(unsafe { sys::niso_dom_close(self.scope.raw()) })?;
        self.scope.closed.set(true);
        self.scope.wake_streams();
        Ok(())
    }

    /// A descriptor that polls readable while tasks are ready. Poll it level-triggered; do not read it.
    /// It is a `BorrowedFd`, or on Windows the `BorrowedHandle` of an event to wait for.
    pub fn fd(&self) -> Result<system::Borrowed<'_>> {
        let mut fd = -1;
        // SAFETY: `fd` is writable.
        check(unsafe { sys::niso_dom_fd(self.scope.raw(), &mut fd) })?;
        // SAFETY: it stays open until the dom is freed, which the borrow of `self` prevents.
        Ok(unsafe { system::borrow(fd) })
    }

    /// Something with which another thread can end a waiting run.
    pub fn waker(&self) -> DomWaker {
        DomWaker(self.scope.raw())
    }

    /// The dom for the functions of [`sys`]. It stays this value's to free.
    pub fn as_raw(&self) -> *mut sys::niso_dom {
        self.scope.raw()
    }
}

/// Rounds up, so that a short wait does not become none.
pub(crate) fn milliseconds(timeout: Duration) -> i32 {
    timeout.as_nanos().div_ceil(1_000_000).try_into().unwrap_or(i32::MAX)
}

impl Drop for Dom {
    fn drop(&mut self) {
        self.scope.free();
    }
}

impl fmt::Debug for Dom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Dom").field(&self.as_raw()).finish()
    }
}

/// Ends a waiting [`Dom::run`] from any thread.
#[derive(Clone, Debug)]
pub struct DomWaker(*mut sys::niso_dom);

// SAFETY: the pointer only goes to `niso_dom_wake`, which is safe from any thread at any time.
unsafe impl Send for DomWaker {}
// SAFETY: as above.
unsafe impl Sync for DomWaker {}

impl DomWaker {
    /// Makes a waiting run return, or else keeps the next from waiting. It does nothing once the dom is gone.
    pub fn wake(&self) {
        // SAFETY: a dom's pointer is never reused, so a freed one is only refused.
        unsafe { sys::niso_dom_wake(self.0) };
    }
}
