//! Named channels with any number of listeners.

use crate::batch::lend;
use crate::object::Object;
use crate::stream::{self, Payload};
use crate::value::{Outgoing, Route};
use crate::{Attachment, Dom, Event, EventTarget, MessageEvent, Messages, Result, exit, send, sys};
use serde::Serialize;
use std::ops::Deref;

/// Has the whole process share its broadcasts with the other processes of its user that are in the group of that name.
/// An empty name is no group. A process that has not called this by the time of its first channel joins the group that
/// the variable `NISO_GROUP` names.
pub fn join_group(dom: &Dom, name: &str) -> Result<()> {
    // SAFETY: the name outlives the call.
    dom.scope
        .check(unsafe { sys::niso_broadcast_channel_join_group(dom.scope.raw(), name.as_ptr().cast(), name.len()) })
}

/// Sends each message to every other open channel of the same name and origin, in the process and its [group](join_group).
///
/// Dropping the last clone closes the channel, unless it is listening: then it lives as long as its dom.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct BroadcastChannel(EventTarget);

impl BroadcastChannel {
    /// Makes a channel, scoped by its name and by the dom's origin.
    pub fn new(dom: &Dom, name: &str) -> Result<Self> {
        exit::arm(); // the environment may have put the process in a group
        // SAFETY: the name outlives the call, and `out` is writable.
        let new =
            |dom, out: &mut _| unsafe { sys::niso_broadcast_channel_new(dom, name.as_ptr().cast(), name.len(), out) };
        Ok(Self(EventTarget(Object::make(&dom.scope, new)?)))
    }

    /// The name that the channel was made with.
    pub fn name(&self) -> Result<String> {
        self.object().get_string(sys::niso_broadcast_channel_get_name)
    }

    /// Sends a value, which cannot hold ports. It fails if the channel is closed.
    pub fn post_message<T: Serialize + ?Sized>(&self, message: &T) -> Result<()> {
        Outgoing::with(message, Route::Broadcast, &[], |message, _| message.broadcast(self.object()))
    }

    /// Sends a copy of the bytes as they are. It fails if the channel is closed.
    pub fn send_bytes(&self, message: &[u8]) -> Result<()> {
        self.send_bytes_with_attachments(message, &[])
    }

    /// Is [`send_bytes`](Self::send_bytes) with shared buffers and descriptors, which stay the caller's too.
    pub fn send_bytes_with_attachments(&self, message: &[u8], attachments: &[Attachment]) -> Result<()> {
        // SAFETY: the segment is a slice.
        unsafe { send::broadcast(self.object(), &[lend(message)], attachments) }
    }

    /// Sets the handler of messages. Bytes that are no value fire `messageerror` instead.
    pub fn on_message(&self, handler: impl FnMut(&MessageEvent) + 'static) -> Result<()> {
        self.set_handler("message", MessageEvent::value_listener(handler))
    }

    /// Is [`on_message`](Self::on_message) for any bytes, and replaces that handler.
    pub fn on_bytes(&self, handler: impl FnMut(&MessageEvent) + 'static) -> Result<()> {
        self.set_handler("message", MessageEvent::listener(handler))
    }

    /// Sets the handler of `messageerror` events, which stand for messages that did not decode, or that are missing.
    /// [`Event::failure`] tells those apart.
    pub fn on_message_error(&self, handler: impl FnMut(&Event) + 'static) -> Result<()> {
        self.set_handler("messageerror", handler)
    }

    /// Streams the channel's values until it is closed. A `messageerror` is an `Err` item.
    pub fn messages(&self) -> Result<Messages> {
        Messages::of_target(self, Payload::Values)
    }

    /// Is [`messages`](Self::messages) for any bytes.
    pub fn byte_messages(&self) -> Result<Messages> {
        Messages::of_target(self, Payload::Bytes)
    }

    /// Takes the oldest message, if there is one, without firing an event or waiting. It fails once in the place of
    /// messages that are missing.
    pub fn try_recv(&self) -> Result<Option<MessageEvent>> {
        let event = self.object().get_object(sys::niso_broadcast_channel_receive)?.map(Event);
        event.map(|event| event.failure().map_or_else(|| MessageEvent::owning(event), Err)).transpose()
    }

    /// Drops what the channel has yet to deliver, and receives no more.
    pub fn close(&self) -> Result<()> {
        self.object().call(sys::niso_broadcast_channel_close)?;
        stream::end(self)
    }

    fn object(&self) -> &Object {
        &self.0.0
    }
}

impl Deref for BroadcastChannel {
    type Target = EventTarget;

    fn deref(&self) -> &EventTarget {
        &self.0
    }
}
