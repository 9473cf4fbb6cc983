//! An [`AsyncPort`] as a receiver and any number of senders.

use crate::backpressure::Offer;
use crate::slot::lock;
use crate::{AsyncMessage, AsyncPort, MessagePort, Result};
use futures_core::Stream;
use serde::Serialize;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

#[derive(Debug)]
struct Shared {
    port: AsyncPort,
    /// A sender that waits for room has to run the dom, and pauses the port so that its messages stay queued.
    is_paused: bool,
    receiver: Option<Waker>,
}

impl AsyncPort {
    /// Lets one task receive while any others send. The port closes when all the halves are dropped.
    pub fn split(self) -> (PortSender, PortReceiver) {
        let shared = Arc::new(Mutex::new(Shared { port: self, is_paused: false, receiver: None }));
        (PortSender(shared.clone()), PortReceiver(shared))
    }
}

/// The sending half of an [`AsyncPort`]. A clone sends on the same port.
#[derive(Clone, Debug)]
pub struct PortSender(Arc<Mutex<Shared>>);

impl PortSender {
    /// Is [`AsyncPort::post_message`].
    pub fn post_message<T: Serialize + ?Sized>(&self, message: &T) -> Result<()> {
        lock(&self.0).port.post_message(message)
    }

    /// Is [`AsyncPort::send_bytes`].
    pub fn send_bytes(&self, message: &[u8]) -> Result<()> {
        lock(&self.0).port.send_bytes(message)
    }

    /// Is [`AsyncPort::post_message_async`]. Senders that wait together go on in any order.
    pub async fn post_message_async<T: Serialize + ?Sized>(&self, message: &T) -> Result<()> {
        poll_fn(|context| lock(&self.0).poll_send(context.waker(), |port| port.offer_value(message))).await
    }

    /// Is [`AsyncPort::send_bytes_async`].
    pub async fn send_bytes_async(&self, message: &[u8]) -> Result<()> {
        poll_fn(|context| lock(&self.0).poll_send(context.waker(), |port| port.offer_bytes(message))).await
    }

    /// Closes the port for all the halves. The peer still gets what was sent.
    pub fn close(&self) -> Result<()> {
        let mut shared = lock(&self.0);
        shared.resume()?;
        shared.port.port.close()
    }
}

impl Shared {
    fn poll_send(&mut self, waker: &Waker, offer: impl Fn(&MessagePort) -> Result<Offer>) -> Poll<Result<()>> {
        let port = &self.port.port;
        let Offer::NeedsRoom(room) = offer(port)? else { return Poll::Ready(Ok(())) };
        let scope = &port.object().scope;
        let mark = scope.queue_limit.get().saturating_sub(room);
        port.pause()?;
        self.is_paused = true;
        scope.wake_when_ready(waker);
        // A dom wakes its tasks only when it goes from no work to some.
        while scope.run_one()? {}
        port.on_drain(mark, || ())?;
        self.receiver.take().into_iter().for_each(Waker::wake);
        Poll::Pending
    }

    fn resume(&mut self) -> Result<()> {
        if std::mem::take(&mut self.is_paused) { self.port.port.start() } else { Ok(()) }
    }
}

/// The receiving half of an [`AsyncPort`], and a `Stream` of its messages.
#[derive(Debug)]
pub struct PortReceiver(Arc<Mutex<Shared>>);

impl PortReceiver {
    /// Is [`AsyncPort::recv`].
    pub async fn recv(&mut self) -> Option<Result<AsyncMessage>> {
        poll_fn(|context| Pin::new(&mut *self).poll_next(context)).await
    }
}

impl Stream for PortReceiver {
    type Item = Result<AsyncMessage>;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        let mut shared = lock(&self.0);
        shared.resume()?;
        let item = Pin::new(&mut shared.port).poll_next(context);
        shared.receiver = item.is_pending().then(|| context.waker().clone());
        item
    }
}
