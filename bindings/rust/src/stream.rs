//! Messages as a `Stream`, for any executor.

use crate::scope::Scope;
use crate::{Error, Event, EventTarget, Listener, MessageChannel, MessageEvent, MessagePort, Result, Status};
use futures_core::Stream;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::{fmt, future};

/// A handler of this type, which never fires, records that the program has closed a target, where every clone and
/// every later stream finds it. It is for broadcast channels, servers, and ports that must not learn of a peer's close.
const ENDED: &str = "niso:ended";

/// How many of the dom's tasks one poll runs before it lets the executor's other tasks go.
pub(crate) const TASKS_PER_POLL: usize = 64;

thread_local! {
    pub(crate) static THIS_THREAD: Waker = Arc::new(Unparker(thread::current())).into();
}

struct Unparker(Thread);

impl Wake for Unparker {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Polls something that runs the dom, and sleeps in between.
pub(crate) fn block_on<T>(scope: &Scope, mut poll: impl FnMut(&Waker) -> Poll<T>) -> T {
    let waker = THIS_THREAD.with(Waker::clone);
    loop {
        match poll(&waker) {
            Poll::Ready(outcome) => return outcome,
            Poll::Pending if scope.spin() == Ok(true) => {}
            Poll::Pending => thread::park(),
        }
    }
}

/// Ends the target's streams, behind whatever it still delivers.
pub(crate) fn end(target: &EventTarget) -> Result<()> {
    target.set_handler(ENDED, |_| ())?;
    target.0.scope.wake_streams();
    Ok(())
}

/// A listener that is removed when this is dropped.
struct Subscription(EventTarget, Listener);

impl Subscription {
    fn new(target: &EventTarget, kind: &str, listener: impl FnMut(&Event) + 'static) -> Result<Self> {
        Ok(Self(target.clone(), target.add_event_listener(kind, listener)?))
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        // It fails only if the dom is freed, which has dropped the listener.
        let _ = self.0.remove_event_listener(&self.1);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Payload {
    Values,
    Bytes,
}

/// The messages of a port or a broadcast channel.
///
/// Polling it runs the dom, so other handlers of that dom fire too, and their panics come out of the poll.
/// If a channel to another process breaks, the last item is an `Err` with the cause.
/// It takes one message at a time. Dropping it pauses a port, whose later messages stay queued.
pub struct Messages {
    target: EventTarget,
    port: Option<MessagePort>,
    listeners: Vec<Subscription>,
    fired: Rc<Fired>,
}

/// What has fired and is yet to be yielded. It grows only while something else runs the dom.
#[derive(Default)]
struct Fired {
    items: RefCell<VecDeque<Result<MessageEvent>>>,
    /// Why the `messageerror` that is about to fire does.
    rejection: Cell<Option<Error>>,
    over: Cell<bool>,
    /// The task that will set `over` is queued.
    ending: Cell<bool>,
    failure_taken: Cell<bool>,
}

impl Messages {
    fn silent(target: &EventTarget) -> Self {
        Self { target: target.clone(), port: None, listeners: Vec::new(), fired: Rc::default() }
    }

    pub(crate) fn of_server(server: &EventTarget) -> Result<Self> {
        let mut this = Self::silent(server);
        let fired = this.fired.clone();
        let on_connect = MessageEvent::listener(move |event| fired.items.borrow_mut().push_back(Ok(event.clone())));
        this.listeners.push(Subscription::new(server, "connect", on_connect)?);
        Ok(this)
    }

    pub(crate) fn of_target(target: &EventTarget, payload: Payload) -> Result<Self> {
        let mut this = Self::silent(target);
        let fired = this.fired.clone();
        let on_message = MessageEvent::listener(move |event| {
            if payload == Payload::Values
                && let Err(error) = event.tree()
            {
                fired.rejection.set(Some(error));
                return event.reject();
            }
            fired.items.borrow_mut().push_back(Ok(event.clone()));
        });
        this.listeners.push(Subscription::new(target, "message", on_message)?);

        let fired = this.fired.clone();
        this.listeners.push(Subscription::new(target, "messageerror", move |event| {
            let unknown = || Error::new(Status::DataCloneError, "a message could not be deserialized");
            let error = fired.rejection.take().or_else(|| event.failure()).unwrap_or_else(unknown);
            fired.items.borrow_mut().push_back(Err(error));
        })?);
        Ok(this)
    }

    pub(crate) fn of_port(port: &MessagePort, payload: Payload) -> Result<Self> {
        let mut this = Self::of_target(port, payload)?;
        let fired = this.fired.clone();
        this.listeners.push(Subscription::new(port, "close", move |_| fired.over.set(true))?);
        port.start()?;
        this.port = Some(port.clone());
        Ok(this)
    }

    /// The next message, or `None` at the end. No message is lost if the future is dropped.
    pub async fn recv(&mut self) -> Option<Result<MessageEvent>> {
        future::poll_fn(|context| Pin::new(&mut *self).poll_next(context)).await
    }

    /// Is [`recv`](Self::recv) for a thread with no executor.
    pub fn blocking_recv(&mut self) -> Option<Result<MessageEvent>> {
        // A waiting run would fire the whole backlog, which then could no longer travel with the port.
        block_on(&self.target.0.scope, |waker| self.advance(waker))
    }

    /// Runs the dom's tasks, and stops at the first that gives this stream something to say.
    fn advance(&self, waker: &Waker) -> Poll<Option<Result<MessageEvent>>> {
        let scope = &self.target.0.scope;
        // Before looking, so that a message which comes after the last look finds the waker.
        scope.wake_when_ready(waker);
        for _ in 0..TASKS_PER_POLL {
            let item = self.fired.items.borrow_mut().pop_front();
            if item.is_some() || self.fired.over.get() || scope.closed.get() {
                return Poll::Ready(item.or_else(|| self.take_failure().map(Err)));
            }
            let progress = scope.run_one().and_then(|ran| Ok(ran || self.notice_end()?));
            match progress {
                Ok(true) => {}
                Ok(false) => return Poll::Pending,
                Err(error) => return Poll::Ready(Some(Err(error))),
            }
        }
        // A dom that is never idle must not hide the end. If this fails, the dom is freed, which the next poll finds.
        let _ = self.notice_end();
        waker.wake_by_ref();
        Poll::Pending
    }

    /// A broken channel says why, once, so that its end is not taken for a plain close.
    fn take_failure(&self) -> Option<Error> {
        let port = self.port.as_ref().filter(|_| !self.fired.failure_taken.replace(true))?;
        Some(Error::new(Status::InvalidStateError, port.failure().ok()??))
    }

    /// Looks for an end that no event tells of: the target has closed or moved, or fired `close` before this
    /// stream was made. If it finds one, it queues a task that ends the stream, and returns true. As a task, the end
    /// comes behind what is queued already, which may include a `close` event for the port's handlers.
    fn notice_end(&self) -> Result<bool> {
        if self.fired.ending.get() || !self.has_ended()? {
            return Ok(false);
        }
        let (MessageChannel { port1, port2 }, fired) = (MessageChannel::of(&self.target.0.scope)?, self.fired.clone());
        port2.on_bytes(move |_| fired.over.set(true))?;
        port1.send_bytes(&[])?;
        port2.close()?; // it still delivers that message
        self.fired.ending.set(true);
        Ok(true)
    }

    fn has_ended(&self) -> Result<bool> {
        match &self.port {
            Some(port) if !self.target.0.scope.no_close_events.get() => port.is_exhausted(),
            _ => self.target.listens_to(ENDED),
        }
    }
}

impl Stream for Messages {
    type Item = Result<MessageEvent>;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        self.advance(context.waker())
    }
}

impl Drop for Messages {
    fn drop(&mut self) {
        self.listeners.clear();
        if let Some(port) = &self.port
            && port.listens_to("message") == Ok(false)
        {
            let _ = port.pause();
        }
    }
}

impl fmt::Debug for Messages {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Messages").field(&self.target).finish()
    }
}
