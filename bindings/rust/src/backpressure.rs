//! Waiting until a port's peer has taken what was sent.

use crate::object::Object;
use crate::scope::Scope;
use crate::stream::{TASKS_PER_POLL, block_on};
use crate::value::Encoded;
use crate::{MessagePort, Result, sys, to_value};
use serde::Serialize;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker, ready};

/// What the library counts for a message beyond its bytes.
const MESSAGE_OVERHEAD: u64 = 8;

impl MessagePort {
    /// The bytes that the peer has yet to take, with 8 more for each message. It is 0 once either end has closed.
    pub fn buffered_amount(&self) -> Result<u64> {
        self.object().get(sys::niso_message_port_get_buffered_amount)
    }

    /// Has a run of the dom call `callback` once the [buffered amount](Self::buffered_amount) is at most `mark`.
    /// The port stays alive until then. It replaces a callback that is still waiting.
    pub fn on_drain(&self, mark: u64, callback: impl FnOnce() + 'static) -> Result<()> {
        let place = Place::new(self.object(), Waiter { mark: Some(mark), waker: None, sends: false });
        let mut pending = Some((place, callback));
        self.set_handler("drain", move |event| {
            // The event may be for another waiter's mark.
            if let Ok(Some(port)) = event.0.get_object(sys::niso_event_get_target)
                && let Some((place, callback)) = pending.take_if(|_| watch(&port).is_ok_and(|amount| amount <= mark))
            {
                drop(place);
                callback();
            }
        })?;
        watch(self.object()).map(drop)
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
        let (value, mut cargo) = (to_value(message)?, Vec::new());
        let bytes = Encoded::new(&value, Some((self, &mut cargo)))?;
        Offer::of(self.send_cargo(&bytes, &cargo), &bytes)
    }

    pub(crate) fn offer_bytes(&self, message: &[u8]) -> Result<Offer> {
        Offer::of(self.send_bytes(message), message)
    }
}

pub(crate) enum Offer {
    Sent,
    NeedsRoom(u64),
}

impl Offer {
    fn of(sent: Result<()>, message: &[u8]) -> Result<Self> {
        match sent {
            Err(error) if error.is_queue_full() => Ok(Self::NeedsRoom(message.len() as u64 + MESSAGE_OVERHEAD)),
            sent => sent.map(|()| Self::Sent),
        }
    }
}

/// Whoever waits on a dom's ports, by port and then by age. The library keeps only one mark for each port.
#[derive(Default)]
pub(crate) struct Waiters {
    all: RefCell<BTreeMap<(sys::niso_handle, u64), Waiter>>,
    last_number: Cell<u64>,
}

struct Waiter {
    /// A send has none until it is its turn.
    mark: Option<u64>,
    /// A callback has none.
    waker: Option<Waker>,
    sends: bool,
}

impl Waiters {
    fn of_port<T>(
        &self,
        port: sys::niso_handle,
        read: impl FnOnce(&mut dyn Iterator<Item = (u64, &Waiter)>) -> T,
    ) -> T {
        read(&mut self.all.borrow().range((port, 0)..=(port, u64::MAX)).map(|(key, waiter)| (key.1, waiter)))
    }

    fn first_sender(&self, port: sys::niso_handle) -> Option<(u64, Waker)> {
        self.of_port(port, |waiters| {
            waiters
                .filter(|(_, waiter)| waiter.sends)
                .find_map(|(number, waiter)| Some((number, waiter.waker.clone()?)))
        })
    }
}

/// Wakes the tasks whose mark is reached, asks for an event at the next mark, and returns the buffered amount.
fn watch(port: &Object) -> Result<u64> {
    let amount = port.get(sys::niso_message_port_get_buffered_amount)?;
    let (mut next, mut reached) = (None, Vec::new());
    port.scope.waiters.of_port(port.handle, |waiters| {
        for (_, Waiter { mark, waker, .. }) in waiters {
            match waker {
                Some(waker) if *mark >= Some(amount) => reached.push(waker.clone()),
                _ => next = next.max(*mark),
            }
        }
    });
    reached.into_iter().for_each(Waker::wake);
    next.map_or(Ok(()), |mark| watch_drain(port, mark)).map(|()| amount)
}

fn watch_drain(port: &Object, mark: u64) -> Result<()> {
    // SAFETY: it takes no pointer but the dom's.
    port.scope.check(unsafe { sys::niso_message_port_watch_drain(port.dom(), port.handle, mark) })
}

/// An entry of [`Waiters`], which is removed when this is dropped. It does not keep its port alive.
struct Place(Rc<Scope>, (sys::niso_handle, u64));

impl Place {
    fn new(port: &Object, waiter: Waiter) -> Self {
        let waiters = &port.scope.waiters;
        waiters.last_number.set(waiters.last_number.get() + 1);
        let place = Self(port.scope.clone(), (port.handle, waiters.last_number.get()));
        place.set(waiter);
        place
    }

    fn set(&self, waiter: Waiter) {
        let _replaced = self.0.waiters.all.borrow_mut().insert(self.1, waiter);
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let Self(scope, key) = self;
        let removed = scope.waiters.all.borrow_mut().remove(key);
        if removed.is_some_and(|waiter| waiter.sends)
            && let Some((_, next)) = scope.waiters.first_sender(key.0)
        {
            next.wake();
        }
    }
}

/// One task's wait for a mark, or for room to send.
pub(crate) struct Wait<'p> {
    port: &'p MessagePort,
    place: Option<Place>,
    /// The amount at which a refused send fits.
    fits_at: Option<u64>,
    /// The port is started, and its messages are to stay in its queue while this runs the dom.
    holds_messages: bool,
    watching: bool,
}

impl<'p> Wait<'p> {
    fn new(port: &'p MessagePort) -> Self {
        Self { port, place: None, fits_at: None, holds_messages: false, watching: false }
    }

    pub(crate) fn holding_messages(port: &'p MessagePort) -> Self {
        let mut wait = Self::new(port);
        wait.holds_messages = true;
        wait
    }

    pub(crate) fn poll_drained(&mut self, mark: u64, waker: &Waker) -> Poll<Result<()>> {
        let port = self.port.object();
        // Before looking, so that an event which comes after the last look finds the waker.
        port.scope.wake_when_ready(waker);
        for _ in 0..TASKS_PER_POLL {
            if self.port.buffered_amount()? <= mark {
                return Poll::Ready(Ok(()));
            }
            if self.holds_messages && !self.watching {
                self.port.pause()?;
            }
            self.watching = true;
            self.enlist(Waiter { mark: Some(mark), waker: Some(waker.clone()), sends: self.fits_at.is_some() });
            watch(port)?;
            if !port.scope.run_one()? {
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
        let Object { scope, handle, .. } = self.port.object();
        let own_number = self.place.as_ref().map(|Place(_, key)| key.1);
        if scope.waiters.first_sender(*handle).is_some_and(|(first, _)| Some(first) != own_number) {
            self.enlist(Waiter { mark: None, waker: Some(waker.clone()), sends: true });
            return Poll::Pending;
        }
        loop {
            if let Some(mark) = self.fits_at {
                ready!(self.poll_drained(mark, waker))?;
            }
            match offer(self.port)? {
                Offer::Sent => return Poll::Ready(Ok(())),
                Offer::NeedsRoom(room) => self.fits_at = Some(scope.queue_limit.get().saturating_sub(room)),
            }
        }
    }

    fn enlist(&mut self, waiter: Waiter) {
        match &self.place {
            Some(place) => place.set(waiter),
            None => self.place = Some(Place::new(self.port.object(), waiter)),
        }
    }
}

impl Drop for Wait<'_> {
    fn drop(&mut self) {
        self.place = None;
        if !self.watching {
            return;
        }
        // Both fail only if the dom is freed. A watch that nobody needs would keep the port alive, so it is set off.
        let port = self.port.object();
        if port.scope.waiters.of_port(port.handle, |waiters| waiters.next().is_none()) {
            let _ = watch_drain(port, u64::MAX);
        }
        if self.holds_messages {
            let _ = self.port.start();
        }
    }
}
