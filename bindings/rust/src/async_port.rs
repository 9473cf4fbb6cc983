//! A port that can move between threads, as a spawned task does.

use crate::stream::Payload;
use crate::value::{Cargo, Encoded, Tree};
use crate::{Dom, MessageEvent, MessagePort, Messages, Result, Ticket, Value, from_value, to_value};
use futures_core::Stream;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::{fmt, future};

/// A port with a dom of its own, which makes it `Send`. It is a `Stream` of its messages.
///
/// The ports that it sends and receives are [`Ticket`]s. Dropping it closes the port.
#[derive(Debug)]
pub struct AsyncPort {
    messages: Messages,
    port: MessagePort,
    _dom: Dom,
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
        let dom = Dom::new()?;
        let channel = crate::MessageChannel::new(&dom)?;
        Ok((Self::new(channel.port1.export()?)?, Self::new(channel.port2.export()?)?))
    }

    fn open(ticket: Ticket, payload: Payload) -> Result<Self> {
        let dom = Dom::new()?;
        let port = MessagePort::import(&dom, ticket)?;
        Ok(Self { messages: Messages::of_port(&port, payload)?, port, _dom: dom })
    }

    /// Sends a value, and transfers each ticket in it. It never waits.
    pub fn post_message<T: Serialize + ?Sized>(&self, message: &T) -> Result<()> {
        self.port.post_message(message)
    }

    /// Is [`post_message`](Self::post_message) with tickets that come first in the receiver's `ports`.
    pub fn post_message_with_transfer<T: Serialize + ?Sized>(&self, message: &T, transfer: &[&Ticket]) -> Result<()> {
        let value = to_value(message)?;
        let mut cargo: Vec<_> = transfer.iter().map(|ticket| Cargo::Ticket(ticket)).collect();
        let bytes = Encoded::new(&value, Some((&self.port, &mut cargo)))?;
        self.port.send_cargo(&bytes, &cargo)
    }

    /// Sends a copy of the bytes as they are. It never waits.
    pub fn send_bytes(&self, message: &[u8]) -> Result<()> {
        self.port.send_bytes(message)
    }

    /// The next message, or `None` once the peer has closed. No message is lost if the future is dropped.
    pub async fn recv(&mut self) -> Option<Result<AsyncMessage>> {
        future::poll_fn(move |context| Pin::new(&mut *self).poll_next(context)).await
    }

    /// Turns the port back into a ticket, with the messages that it has not yielded.
    pub fn export(self) -> Result<Ticket> {
        self.port.export()
    }
}

impl Stream for AsyncPort {
    type Item = Result<AsyncMessage>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        Pin::new(&mut self.messages).poll_next(context).map(|item| item.map(|event| AsyncMessage::new(&event?)))
    }
}

/// A message of an [`AsyncPort`]. It belongs to no dom.
#[derive(Clone)]
pub struct AsyncMessage {
    bytes: Arc<[u8]>,
    tree: Option<Arc<Tree>>,
    ports: Vec<Ticket>,
}

impl AsyncMessage {
    fn new(event: &MessageEvent) -> Result<Self> {
        let ports = event.ports()?.iter().map(MessagePort::export).collect::<Result<_>>()?;
        Ok(Self { bytes: event.kept_bytes(), tree: event.tree_if_decoded(), ports })
    }

    /// The message as a value, whose ports are [`Ticket`]s. If it does not fit `T`, the error names the place.
    pub fn data<T: DeserializeOwned>(&self) -> Result<T> {
        let ports = || Ok(self.ports.iter().cloned().map(Value::Ticket).collect());
        from_value(match &self.tree {
            Some(tree) => tree.to_value(&ports)?,
            None => Tree::decode(&self.bytes)?.to_value(&ports)?,
        })
    }

    /// The message as it was sent.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The ports that came with the message, in the order of the transfer list.
    pub fn ports(&self) -> &[Ticket] {
        &self.ports
    }
}

impl fmt::Debug for AsyncMessage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("AsyncMessage").field("len", &self.bytes.len()).field("ports", &self.ports).finish()
    }
}
