//! Channels and their ports.

use crate::object::Object;
use crate::scope::Scope;
use crate::stream::{self, Payload};
use crate::value::{Cargo, Outgoing, Route};
use crate::{Attachment, Dom, Error, Event, EventTarget, MessageEvent, Messages, Result, Status, Ticket, send, sys};
use serde::Serialize;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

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
        Self::of(&dom.scope)
    }

    pub(crate) fn of(scope: &Rc<Scope>) -> Result<Self> {
        // SAFETY: `out` is writable.
        let channel = Object::make(scope, |dom, out| unsafe { sys::niso_message_channel_new(dom, out) })?;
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
#[derive(Clone, Eq, PartialEq)]
pub struct MessagePort {
    target: EventTarget,
}

impl MessagePort {
    pub(crate) fn new(object: Object) -> Self {
        Self { target: EventTarget(object) }
    }

    /// Sends a value, and transfers each port and ticket in it. It never waits.
    pub fn post_message<T: Serialize + ?Sized>(&self, message: &T) -> Result<()> {
        self.post_message_with_transfer(message, &[])
    }

    /// Is [`post_message`](Self::post_message) with ports that come first in the receiver's `ports`,
    /// whether or not the value holds them.
    pub fn post_message_with_transfer<T: Serialize + ?Sized>(&self, message: &T, transfer: &[&Self]) -> Result<()> {
        self.post(message, &transfer.iter().map(|port| Cargo::Port(port)).collect::<Vec<_>>())
    }

    pub(crate) fn post<T: Serialize + ?Sized>(&self, message: &T, transfer: &[Cargo]) -> Result<()> {
        Outgoing::with(message, Route::Port(self), transfer, |message, cargo| self.send_cargo(message, cargo))
    }

    /// Sends a copy of the bytes as they are. It never waits.
    #[inline]
    pub fn send_bytes(&self, message: &[u8]) -> Result<()> {
        self.send(message, &[], &[])
    }

    /// Is [`send_bytes`](Self::send_bytes) with ports to transfer.
    pub fn send_bytes_with_transfer(&self, message: &[u8], transfer: &[&Self]) -> Result<()> {
        self.send_bytes_with_attachments(message, transfer, &[])
    }

    /// Is [`send_bytes_with_transfer`](Self::send_bytes_with_transfer) with shared buffers and descriptors, which stay
    /// the caller's too.
    pub fn send_bytes_with_attachments(
        &self,
        message: &[u8],
        transfer: &[&Self],
        attachments: &[Attachment],
    ) -> Result<()> {
        self.transfer(transfer, |handles| self.send(message, handles, attachments))
    }

    /// Is [`send_bytes`](Self::send_bytes) without the copy, for a `Vec<u8>`, an `Arc<[u8]>` or the like. The buffer
    /// is dropped on any thread once nothing looks at it, or at once if the send fails.
    pub fn send_owned<B: AsRef<[u8]> + Send + 'static>(&self, buffer: B) -> Result<()> {
        send::hand_over(self.object(), buffer, &[])
    }

    fn transfer(&self, ports: &[&Self], send: impl FnOnce(&[sys::niso_handle]) -> Result<()>) -> Result<()> {
        if !ports.iter().all(|port| self.shares_dom(port.object())) {
            return Err(Error::new(Status::TypeError, "a port in the transfer list belongs to another dom"));
        }
        send(&ports.iter().map(|port| port.as_raw()).collect::<Vec<_>>())?;
        ports.iter().try_for_each(|port| port.end_streams())
    }

    /// A ticket becomes a port for the send, and stays good if that fails.
    pub(crate) fn send_cargo(&self, message: Outgoing, cargo: &[Cargo]) -> Result<()> {
        let mut ports = Vec::with_capacity(cargo.len());
        let loaded = cargo.iter().try_for_each(|item| {
            ports.push(match item {
                Cargo::Port(port) => (*port).clone(),
                Cargo::Ticket(ticket) => ticket.redeem(&self.object().scope)?,
            });
            Ok(())
        });
        let send = |handles: &[_]| message.send(self.object(), handles);
        let sent = loaded.and_then(|()| self.transfer(&ports.iter().collect::<Vec<_>>(), send));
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
    fn send(&self, message: &[u8], transfer: &[sys::niso_handle], attachments: &[Attachment]) -> Result<()> {
        let message = sys::niso_bytes { ptr: message.as_ptr(), len: message.len() };
        // SAFETY: the segment is a slice.
        unsafe { send::to_port(self.object(), &[message], transfer, attachments) }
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
        self.end_streams()
    }

    /// Detaches the port, and returns a ticket that moves it to any thread or binding of the process.
    pub fn export(&self) -> Result<Ticket> {
        let ticket = Ticket::from_raw(self.object().get(sys::niso_message_port_export)?);
        self.end_streams()?;
        Ok(ticket)
    }

    /// Uses up a ticket and returns its port, with its backlog, not yet started.
    pub fn import(dom: &Dom, ticket: Ticket) -> Result<Self> {
        ticket.redeem(&dom.scope)
    }

    /// Whether no message can come any more, because this port has closed or moved, or has taken the last message of
    /// a peer that closed. It does not matter whether `close` has fired, or under which owner.
    pub(crate) fn is_exhausted(&self) -> Result<bool> {
        let (this, mut found) = (self.object(), 0);
        // SAFETY: `found` is writable.
        this.scope.check(unsafe { sys::niso_message_port_wait(this.dom(), this.handle, 0, &mut found) })?;
        Ok(found == sys::NISO_MESSAGE_PORT_WAIT_CLOSED)
    }

    /// Is for a port that has just closed or moved, which gives its dom no task.
    pub(crate) fn end_streams(&self) -> Result<()> {
        let scope = &self.object().scope;
        if scope.no_close_events.get() {
            return stream::end(self);
        }
        scope.wake_streams();
        Ok(())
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

impl fmt::Debug for MessagePort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.object().fmt(f)
    }
}
