//! A port that can move between threads, as a spawned task does.

use crate::backpressure::Wait;
use crate::slot::Slot;
use crate::stream::{Payload, block_on};
use crate::value::Cargo;
use crate::{AsyncMessage, Attachment, Batch, Dom, Error, MessagePort, Messages, Result, Status, Ticket};
use futures_core::Stream;
use serde::Serialize;
use serde::de::DeserializeOwned;
#[cfg(unix)]
use std::os::fd::OwnedFd;
use std::path::Path;
use std::pin::Pin;
#[cfg(unix)]
use std::process::{Child, Command};
use std::task::{Context, Poll};
use std::time::Duration;
use std::{future, thread};

/// A port with a dom of its own, which makes it `Send`. It is a `Stream` of its messages.
///
/// The ports that it sends and receives are [`Ticket`]s. Dropping it closes the port, and never waits: what it has
/// sent goes on being written, and is flushed when the process exits normally.
#[derive(Debug)]
pub struct AsyncPort {
    messages: Messages,
    pub(crate) port: MessagePort,
    dom: Dom,
}

// SAFETY: a dom may move between threads. Every `Rc` that leads to this one is inside the struct or its
// own listeners: no method hands out an object of the dom, or gives it a closure of the user's.
unsafe impl Send for AsyncPort {}

impl AsyncPort {
    /// Uses up a ticket. Bytes that are no value are an `Err` item of the stream.
    pub fn new(ticket: Ticket) -> Result<Self> {
        Self::open(ticket, Payload::Values)
    }

    /// Is [`new`](Self::new) for a port that receives any bytes.
    pub fn for_bytes(ticket: Ticket) -> Result<Self> {
        Self::open(ticket, Payload::Bytes)
    }

    /// Makes both ends of a new channel.
    pub fn pair() -> Result<(Self, Self)> {
        let dom = Dom::without_flush_on_drop()?;
        let channel = crate::MessageChannel::new(&dom)?;
        Ok((Self::new(channel.port1.export()?)?, Self::new(channel.port2.export()?)?))
    }

    /// Makes a port of a connected Unix stream socket, as [`MessagePort::from_fd`] does.
    #[cfg(unix)]
    pub fn from_fd(socket: impl Into<OwnedFd>) -> Result<Self> {
        let dom = Dom::without_flush_on_drop()?;
        let port = MessagePort::from_fd(&dom, socket)?;
        Self::own(dom, port, Payload::Values)
    }

    /// Connects to the server at a path, as [`connect`](crate::connect) does. It never waits.
    pub fn connect(path: impl AsRef<Path>) -> Result<Self> {
        let dom = Dom::without_flush_on_drop()?;
        let port = crate::connect(&dom, path)?;
        Self::own(dom, port, Payload::Values)
    }

    /// Waits for a server to appear, as [`connect_within`](crate::connect_within) does, without blocking the thread.
    pub async fn connect_within(path: impl AsRef<Path>, timeout: Duration) -> Result<Self> {
        let (path, (report, outcome)) = (path.as_ref().to_owned(), Slot::pair());
        let connect = move || {
            let dom = Dom::without_flush_on_drop()?;
            let port = crate::connect_within(&dom, path, timeout)?;
            Self::own(dom, port, Payload::Values)
        };
        // The crate has no executor's timer, so a thread does the waiting.
        let started = thread::Builder::new().spawn(move || report.fill(connect()));
        started.map_err(|error| Error::new(Status::QuotaExceededError, error))?;
        outcome.await
    }

    /// Starts a child with a port to it, as [`spawn`](crate::spawn) does.
    #[cfg(unix)]
    pub fn spawn(command: &mut Command) -> Result<(Child, Self)> {
        let dom = Dom::without_flush_on_drop()?;
        let (child, port) = crate::spawn(&dom, command)?;
        Ok((child, Self::own(dom, port, Payload::Values)?))
    }

    /// Takes the port to this process's parent, as [`parent_port`](crate::parent_port) does.
    #[cfg(unix)]
    pub fn parent_port() -> Result<Option<Self>> {
        let dom = Dom::without_flush_on_drop()?;
        crate::parent_port(&dom)?.map(|port| Self::own(dom, port, Payload::Values)).transpose()
    }

    fn open(ticket: Ticket, payload: Payload) -> Result<Self> {
        let dom = Dom::without_flush_on_drop()?;
        let port = MessagePort::import(&dom, ticket)?;
        Self::own(dom, port, payload)
    }

    fn own(dom: Dom, port: MessagePort, payload: Payload) -> Result<Self> {
        Ok(Self { messages: Messages::of_port(&port, payload)?, port, dom })
    }

    /// Sets how many bytes the port lets wait for its peer, as
    /// [`DomOptions::queue_limit`](crate::DomOptions::queue_limit) does.
    pub fn with_queue_limit(self, limit: u64) -> Result<Self> {
        self.dom.scope.set_queue_limit(limit)?;
        Ok(self)
    }

    /// Is [`post_message`](Self::post_message), but waits for room in a full queue. If the future is dropped,
    /// nothing is sent or transferred.
    pub async fn post_message_async<T: Serialize + ?Sized>(&mut self, message: &T) -> Result<()> {
        let mut wait = SoleWait::new(self);
        future::poll_fn(|context| wait.get().poll_send(context.waker(), |port| port.offer_value(message))).await
    }

    /// Is [`post_message_async`](Self::post_message_async) for bytes that are sent as they are.
    pub async fn send_bytes_async(&mut self, message: &[u8]) -> Result<()> {
        let mut wait = SoleWait::new(self);
        future::poll_fn(|context| wait.get().poll_send(context.waker(), |port| port.offer_bytes(message))).await
    }

    /// The bytes that the peer has yet to take, as [`MessagePort::buffered_amount`] says.
    pub fn buffered_amount(&self) -> Result<u64> {
        self.port.buffered_amount()
    }

    /// Waits until the [buffered amount](Self::buffered_amount) is at most `mark`.
    pub async fn drained(&mut self, mark: u64) -> Result<()> {
        let mut wait = SoleWait::new(self);
        future::poll_fn(|context| wait.get().poll_drained(mark, context.waker())).await
    }

    /// Is [`drained`](Self::drained) for a thread with no executor.
    pub fn blocking_drained(&mut self, mark: u64) -> Result<()> {
        let mut wait = Wait::holding_messages(&self.port);
        block_on(&self.dom.scope, |waker| wait.poll_drained(mark, waker))
    }

    /// Describes the port's dom, as [`Dom::report`] does.
    pub fn report<T: DeserializeOwned>(&self) -> Result<T> {
        self.dom.report()
    }

    /// Sends a value, and transfers each ticket in it. It never waits.
    pub fn post_message<T: Serialize + ?Sized>(&self, message: &T) -> Result<()> {
        self.port.post_message(message)
    }

    /// Is [`post_message`](Self::post_message) with tickets that come first in the receiver's `ports`.
    pub fn post_message_with_transfer<T: Serialize + ?Sized>(&self, message: &T, transfer: &[&Ticket]) -> Result<()> {
        self.port.post(message, &transfer.iter().map(|ticket| Cargo::Ticket(ticket)).collect::<Vec<_>>())
    }

    /// Sends a copy of the bytes as they are. It never waits.
    pub fn send_bytes(&self, message: &[u8]) -> Result<()> {
        self.port.send_bytes(message)
    }

    /// Is [`send_bytes`](Self::send_bytes) with shared buffers and descriptors, which stay the caller's too.
    pub fn send_bytes_with_attachments(&self, message: &[u8], attachments: &[Attachment]) -> Result<()> {
        self.port.send_bytes_with_attachments(message, &[], attachments)
    }

    /// Sends each value as a message of its own, as [`MessagePort::post_batch`] does.
    pub fn post_batch<T: Serialize>(&self, messages: impl IntoIterator<Item = T>) -> Result<()> {
        self.port.post_batch(messages)
    }

    /// Sends a copy of each message, as [`MessagePort::send_bytes_batch`] does.
    pub fn send_bytes_batch(&self, messages: &[impl AsRef<[u8]>]) -> Result<()> {
        self.port.send_bytes_batch(messages)
    }

    /// Sends a buffer without copying it, as [`MessagePort::send_owned`] does.
    pub fn send_owned(&self, buffer: impl AsRef<[u8]> + Send + 'static) -> Result<()> {
        self.port.send_owned(buffer)
    }

    /// Takes messages that are ready, as [`MessagePort::try_recv_batch`] does. After an empty batch, await
    /// [`recv`](Self::recv).
    pub fn try_recv_batch(&mut self, limit: usize) -> Result<Batch> {
        self.port.try_recv_batch(limit)
    }

    /// The next message, or `None` once the peer has closed. No message is lost if the future is dropped.
    pub async fn recv(&mut self) -> Option<Result<AsyncMessage>> {
        future::poll_fn(move |context| Pin::new(&mut *self).poll_next(context)).await
    }

    /// Turns the port back into a ticket, with the messages that it has not yielded. What it has sent goes on
    /// being written, but a flush by the next owner may not wait for that.
    pub fn export(self) -> Result<Ticket> {
        self.port.export()
    }

    /// Turns the port into a socket, as [`MessagePort::to_fd`] does. If that fails, the port stays usable.
    #[cfg(unix)]
    pub fn to_fd(&self) -> Result<OwnedFd> {
        self.port.to_fd()
    }

    /// Blocks the thread until what the port has sent has left this process, as [`Dom::flush`] does.
    pub fn flush(&self, timeout: Option<Duration>) -> Result<()> {
        self.dom.flush(timeout)
    }

    /// Waits until what the port has sent has left this process, and would survive its end. For a timeout, use
    /// your executor's: if the future is dropped, the writing goes on.
    pub async fn flush_async(&mut self) -> Result<()> {
        future::poll_fn(move |context| self.poll_flush(context)).await
    }

    /// A closure that named the dom would capture only that, which is not `Send`.
    fn poll_flush(&mut self, context: &Context) -> Poll<Result<()>> {
        self.dom.scope.poll_flush(context.waker())
    }

    /// Closes the port, and waits as [`flush_async`](Self::flush_async) does. Dropping the future drops the port.
    pub async fn close(mut self) -> Result<()> {
        self.port.close()?;
        self.flush_async().await
    }

    /// Why the channel to another process broke, as [`MessagePort::failure`] says.
    pub fn failure(&self) -> Result<Option<String>> {
        self.port.failure()
    }

    /// The process at the other side of a connection, as [`MessagePort::peer_pid`] says.
    pub fn peer_pid(&self) -> Result<Option<u32>> {
        self.port.peer_pid()
    }

    /// The user of that process, as [`MessagePort::peer_uid`] says.
    pub fn peer_uid(&self) -> Result<Option<u32>> {
        self.port.peer_uid()
    }
}

/// A wait that has its port to itself, and so can move between threads with it.
struct SoleWait<'p>(Wait<'p>);

// SAFETY: it is made of a `&mut AsyncPort`, so nothing else reaches the dom while it lives.
unsafe impl Send for SoleWait<'_> {}

impl<'p> SoleWait<'p> {
    fn new(port: &'p mut AsyncPort) -> Self {
        Self(Wait::holding_messages(&port.port))
    }

    /// A closure that named the field would capture only that, which is not `Send`.
    fn get(&mut self) -> &mut Wait<'p> {
        &mut self.0
    }
}

impl Stream for AsyncPort {
    type Item = Result<AsyncMessage>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        Pin::new(&mut self.messages).poll_next(context).map(|item| item.map(|event| AsyncMessage::new(&event?)))
    }
}
