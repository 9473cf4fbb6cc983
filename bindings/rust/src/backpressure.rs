//! Waiting until a port's peer has taken what was sent.

use crate::handler::{self, Handler};
use crate::object::Object;
use crate::senders::Place;
use crate::stream::{TASKS_PER_POLL, block_on};
use crate::value::{Outgoing, Route};
use crate::{MessagePort, Result, sys};
use serde::Serialize;
use std::future::poll_fn;
use std::rc::{Rc, Weak};
use std::task::{Poll, Waker, ready};

impl MessagePort {
    /// The bytes that the peer has yet to take, with 8 more for each message. It is 0 once either end has closed.
    pub fn buffered_amount(&self) -> Result<u64> {
        self.object().get(sys::niso_message_port_get_buffered_amount)
    }

    /// Has a run of the dom call `callback` once the [buffered amount](Self::buffered_amount) is at most `mark`.
    /// The port stays alive until then. It replaces a callback that is still waiting.
    pub fn on_drain(&self, mark: u64, callback: impl FnOnce() + 'static) -> Result<()> {
        let (this, mut pending) = (self.object(), Some(callback));
        self.set_handler("drain", move |event| {
            // The program can dispatch an event of this type too.
            let due = pending.take_if(|_| event.is_trusted() == Ok(true));
            if let Some(callback) = due {
                callback();
            }
        })?;
        // SAFETY: it takes no pointer but the dom's.
        this.scope.check(unsafe { sys::niso_message_port_watch_drain(this.dom(), this.handle, mark) })
    }

    /// Waits until the [buffered amount](Self::buffered_amount) is at most `mark`. Polling it runs the dom.
    pub async fn drained(&self, mark: u64) -> Result<()> {
        let mut wait = Wait::new(self);
        poll_fn(|context| wait.poll_drained(mark, context.waker())).await
    }

    /// Is [`drained`](Self::drained) for a thread with no executor.
    pub fn blocking_drained(&self, mark: u64) -> Result<()> {
        let mut wait = Wait::new(self);
        block_on(&self.object().scope, |waker| wait.poll_drained(mark, waker))
    }

    /// Is [`post_message`](Self::post_message), but waits for room in a full queue, behind the sends that wait
    /// already. Polling it runs the dom. If the future is dropped, nothing is sent or transferred.
    pub async fn post_message_async<T: Serialize + ?Sized>(&self, message: &T) -> Result<()> {
        let mut wait = Wait::new(self);
        poll_fn(|context| wait.poll_send(context.waker(), |port| port.offer_value(message))).await
    }

    /// Is [`post_message_async`](Self::post_message_async) for bytes that are sent as they are.
    pub async fn send_bytes_async(&self, message: &[u8]) -> Result<()> {
        let mut wait = Wait::new(self);
        poll_fn(|context| wait.poll_send(context.waker(), |port| port.offer_bytes(message))).await
    }

    pub(crate) fn offer_value<T: Serialize + ?Sized>(&self, message: &T) -> Result<Offer> {
        Outgoing::with(message, Route::Port(self), &[], |message, cargo| {
            let len = message.len();
            Offer::of(self.send_cargo(message, cargo), len)
        })
    }

    pub(crate) fn offer_bytes(&self, message: &[u8]) -> Result<Offer> {
        Offer::of(self.send_bytes(message), message.len())
    }
}

pub(crate) enum Offer {
    Sent,
    NeedsRoom(u64),
}

impl Offer {
    fn of(sent: Result<()>, len: usize) -> Result<Self> {
        match sent {
            Err(error) if error.is_queue_full() => Ok(Self::NeedsRoom(len as u64 + sys::NISO_MESSAGE_OVERHEAD)),
            sent => sent.map(|()| Self::Sent),
        }
    }
}

/// One of the library's drain waiters, which is removed when this is dropped. Calling it does nothing: it is there
/// to give the dom a task at the mark, and that wakes whoever polls the dom.
struct DrainWaiter<'p>(&'p Object, Weak<Handler>);

impl<'p> DrainWaiter<'p> {
    fn add(port: &'p Object, mark: u64) -> Result<Self> {
        let handler = Handler::new(&port.scope, |_| ());
        let waiter = Self(port, Rc::downgrade(&handler));
        // SAFETY: the userdata is what the two callbacks expect.
        port.scope.check(unsafe {
            sys::niso_message_port_add_drain_waiter(
                port.dom(),
                port.handle,
                mark,
                Some(handler::call),
                handler.into_userdata(),
                Some(handler::release),
            )
        })?;
        Ok(waiter)
    }

    fn is_waiting(&self) -> bool {
        self.1.strong_count() > 0
    }
}

impl Drop for DrainWaiter<'_> {
    fn drop(&mut self) {
        let Self(port, handler) = self;
        let userdata = handler.as_ptr().cast_mut().cast();
        // SAFETY: the userdata is only compared. It fails only if the dom is freed, which has dropped the waiter.
        unsafe { sys::niso_message_port_remove_drain_waiter(port.dom(), port.handle, Some(handler::call), userdata) };
    }
}

/// One task's wait for a mark, or for room to send.
pub(crate) struct Wait<'p> {
    port: &'p MessagePort,
    waiter: Option<DrainWaiter<'p>>,
    place: Option<Place>,
    /// The amount at which a refused send fits.
    fits_at: Option<u64>,
    /// The port is started, and its messages are to stay in its queue while this runs the dom.
    holds_messages: bool,
    has_paused: bool,
}

impl<'p> Wait<'p> {
    fn new(port: &'p MessagePort) -> Self {
        Self { port, waiter: None, place: None, fits_at: None, holds_messages: false, has_paused: false }
    }

    pub(crate) fn holding_messages(port: &'p MessagePort) -> Self {
        let mut wait = Self::new(port);
        wait.holds_messages = true;
        wait
    }

    pub(crate) fn poll_drained(&mut self, mark: u64, waker: &Waker) -> Poll<Result<()>> {
        let port = self.port.object();
        // Before looking, so that a task which comes after the last look finds the waker.
        port.scope.wake_when_ready(waker);
        for _ in 0..TASKS_PER_POLL {
            if self.port.buffered_amount()? <= mark {
                self.waiter = None;
                return Poll::Ready(Ok(()));
            }
            if self.holds_messages && !self.has_paused {
                self.port.pause()?;
                self.has_paused = true;
            }
            // More may have been sent since the last one was called.
            if !self.waiter.as_ref().is_some_and(DrainWaiter::is_waiting) {
                self.waiter = Some(DrainWaiter::add(port, mark)?);
            }
            let ran = port.scope.run_one()?;
            if !ran {
                return Poll::Pending;
            }
        }
        waker.wake_by_ref();
        Poll::Pending
    }

    pub(crate) fn poll_send(
        &mut self,
        waker: &Waker,
        offer: impl Fn(&MessagePort) -> Result<Offer>,
    ) -> Poll<Result<()>> {
        let port = self.port.object();
        if !Place::is_next(self.place.as_ref(), port) {
            Place::hold(&mut self.place, port, waker);
            return Poll::Pending;
        }
        loop {
            if let Some(mark) = self.fits_at {
                Place::hold(&mut self.place, port, waker);
                ready!(self.poll_drained(mark, waker))?;
            }
            let outcome = offer(self.port)?;
            match outcome {
                Offer::Sent => return Poll::Ready(Ok(())),
                Offer::NeedsRoom(room) => self.fits_at = Some(port.scope.queue_limit.get().saturating_sub(room)),
            }
        }
    }
}

impl Drop for Wait<'_> {
    fn drop(&mut self) {
        if self.has_paused {
            // It fails only if the dom is freed.
            let _ = self.port.start();
        }
    }
}
