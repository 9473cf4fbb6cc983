//! Channels and their ports.

use crate::object::Object;
use crate::stream::{self, CloseWatch, Payload};
use crate::value::{Cargo, Encoded};
use crate::{Dom, Error, Event, EventTarget, MessageEvent, Messages, Result, Status, Ticket, sys, to_value};
use serde::Serialize;
use std::fmt;
use std::ops::Deref;

/// A pair of entangled ports.
#[derive(Debug)]
pub struct MessageChannel {
    /// The first port.
    pub port1: MessagePort,
    /// The second port.
    pub port2: MessagePort,
}

impl MessageChannel {
    /// Makes a channel whose ports are not yet started.
    pub fn new(dom: &Dom) -> Result<Self> {
        // SAFETY: `out` is writable.
        let channel = Object::make(&dom.scope, |dom, out| unsafe { sys::niso_message_channel_new(dom, out) })?;
        let port = |getter| -> Result<_> {
            Ok(MessagePort::new(channel.get_object(getter)?.expect("a channel has two ports")))
        };
        Ok(Self {
            port1: port(sys::niso_message_channel_get_port1)?,
            port2: port(sys::niso_message_channel_get_port2)?,
        })
    }
}

/// One end of a channel. A clone is the same port.
///
/// Dropping the last clone closes the port, unless it is listening: then it lives until its peer closes,
/// or until the peer is dropped in the same dom too and neither has a message.
#[derive(Clone)]
pub struct MessagePort {
    target: EventTarget,
    pub(crate) close_watch: CloseWatch,
}

impl MessagePort {
    pub(crate) fn new(object: Object) -> Self {
        Self { target: EventTarget(object), close_watch: CloseWatch::default() }
    }

    /// Sends a value, and transfers each port and ticket in it. It never waits.
    pub fn post_message<T: Serialize + ?Sized>(&self, message: &T) -> Result<()> {
        self.post_message_with_transfer(message, &[])
    }

    /// Is [`post_message`](Self::post_message) with ports that come first in the receiver's `ports`,
    /// whether or not the value holds them.
    pub fn post_message_with_transfer<T: Serialize + ?Sized>(&self, message: &T, transfer: &[&Self]) -> Result<()> {
        let value = to_value(message)?;
        let mut cargo: Vec<_> = transfer.iter().map(|port| Cargo::Port(port)).collect();
        let bytes = Encoded::new(&value, Some((self, &mut cargo)))?;
        self.send_cargo(&bytes, &cargo)
    }

    /// Sends a copy of the bytes as they are. It never waits.
    #[inline]
    pub fn send_bytes(&self, message: &[u8]) -> Result<()> {
        self.send(message, &[])
    }

    /// Is [`send_bytes`](Self::send_bytes) with ports to transfer.
    pub fn send_bytes_with_transfer(&self, message: &[u8], transfer: &[&Self]) -> Result<()> {
        if !transfer.iter().all(|port| self.shares_dom(port.object())) {
            return Err(Error::new(Status::TypeError, "a port in the transfer list belongs to another dom"));
        }
        self.send(message, &transfer.iter().map(|port| port.as_raw()).collect::<Vec<_>>())?;
        transfer.iter().try_for_each(|port| stream::end(port))
    }

    /// A ticket becomes a port for the send, and stays good if that fails.
    pub(crate) fn send_cargo(&self, message: &[u8], cargo: &[Cargo]) -> Result<()> {
        let mut ports = Vec::with_capacity(cargo.len());
        let loaded = cargo.iter().try_for_each(|item| {
            ports.push(match item {
                Cargo::Port(port) => (*port).clone(),
                Cargo::Ticket(ticket) => ticket.redeem(&self.object().scope)?,
            });
            Ok(())
        });
        let sent = loaded.and_then(|()| self.send_bytes_with_transfer(message, &ports.iter().collect::<Vec<_>>()));
        if sent.is_err() {
            for (item, port) in cargo.iter().zip(&ports) {
                if let Cargo::Ticket(ticket) = item {
                    ticket.restore(port.export()?);
                }
            }
        }
        sent
    }

    #[inline]
    fn send(&self, message: &[u8], transfer: &[sys::niso_handle]) -> Result<()> {
        let this = self.object();
        // SAFETY: both slices outlive the call.
        this.scope.check(unsafe {
            sys::niso_message_port_send(
                this.dom(),
                this.handle,
                message.as_ptr(),
                message.len(),
                transfer.as_ptr(),
                transfer.len(),
            )
        })
    }

    /// Sets the handler of messages, and starts the port. Bytes that are no value fire `messageerror` instead.
    pub fn on_message(&self, handler: impl FnMut(&MessageEvent) + 'static) -> Result<()> {
        self.set_handler("message", MessageEvent::value_listener(handler))?;
        self.start()
    }

    /// Is [`on_message`](Self::on_message) for any bytes, and replaces that handler.
    pub fn on_bytes(&self, handler: impl FnMut(&MessageEvent) + 'static) -> Result<()> {
        self.set_handler("message", MessageEvent::listener(handler))?;
        self.start()
    }

    /// Sets the handler of `messageerror` events, which stand for messages that did not decode.
    pub fn on_message_error(&self, handler: impl FnMut(&Event) + 'static) -> Result<()> {
        self.set_handler("messageerror", handler)
    }

    /// Sets the handler of the `close` event, which fires once, behind the last message of a peer that closed.
    pub fn on_close(&self, handler: impl FnMut(&Event) + 'static) -> Result<()> {
        self.set_handler("close", handler)
    }

    /// Starts the port, and streams its values until either end closes. A `messageerror` is an `Err` item.
    pub fn messages(&self) -> Result<Messages> {
        Messages::of_port(self, Payload::Values)
    }

    /// Is [`messages`](Self::messages) for any bytes.
    pub fn byte_messages(&self) -> Result<Messages> {
        Messages::of_port(self, Payload::Bytes)
    }

    /// Takes the oldest message, if there is one, without firing an event or waiting.
    pub fn try_recv(&self) -> Result<Option<MessageEvent>> {
        self.object().get_object(sys::niso_message_port_receive)?.map(Event).map(MessageEvent::owning).transpose()
    }

    /// Begins the delivery of messages, the backlog first.
    pub fn start(&self) -> Result<()> {
        self.object().call(sys::niso_message_port_start)
    }

    /// Holds messages back until the next [`start`](Self::start).
    pub fn pause(&self) -> Result<()> {
        self.object().call(sys::niso_message_port_pause)
    }

    /// Ends the channel. The peer fires `close` behind the messages sent so far.
    pub fn close(&self) -> Result<()> {
        self.object().call(sys::niso_message_port_close)?;
        stream::end(self)
    }

    /// Detaches the port, and returns a ticket that moves it to any thread or binding of the process.
    pub fn export(&self) -> Result<Ticket> {
        let ticket = Ticket::from_raw(self.object().get(sys::niso_message_port_export)?);
        stream::end(self)?;
        Ok(ticket)
    }

    /// Uses up a ticket and returns its port, with its backlog, not yet started.
    pub fn import(dom: &Dom, ticket: Ticket) -> Result<Self> {
        ticket.redeem(&dom.scope)
    }

    #[inline]
    pub(crate) fn object(&self) -> &Object {
        &self.target.0
    }
}

impl Deref for MessagePort {
    type Target = EventTarget;

    fn deref(&self) -> &EventTarget {
        &self.target
    }
}

impl PartialEq for MessagePort {
    fn eq(&self, other: &Self) -> bool {
        self.target == other.target
    }
}

impl Eq for MessagePort {}

impl fmt::Debug for MessagePort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.object().fmt(f)
    }
}
