//! The event that delivers a message.

use crate::kept::Kept;
use crate::object::{Object, elements};
use crate::value::{Carrier, Tree};
use crate::{Attachment, Elements, Event, MessagePort, Result, Value, sys};
use serde::de::{Deserialize, DeserializeOwned};
use std::cell::OnceCell;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// One message, and the ports that came with it. A handler borrows it; clone it to keep it.
pub struct MessageEvent {
    event: Event,
    bytes: Bytes,
    tree: OnceCell<Arc<Tree>>,
}

enum Bytes {
    /// Only during a callback, which the dom outlives.
    Lent(sys::niso_bytes),
    /// An event that is kept may outlive its dom.
    Kept(Kept),
}

impl MessageEvent {
    pub(crate) fn owning(event: Event) -> Result<Self> {
        let lent = event.0.get_lent_bytes(sys::niso_message_event_get_data)?;
        // SAFETY: the bytes were lent just now, and are kept at once.
        let bytes = Bytes::Kept(Kept::new(event.0.dom(), event.0.handle, unsafe { elements(lent.ptr, lent.len) }));
        Ok(Self { event, bytes, tree: OnceCell::new() })
    }

    /// Adapts a closure to be a listener, which skips any plain `Event` that a program dispatches.
    pub(crate) fn listener(mut closure: impl FnMut(&Self) + 'static) -> impl FnMut(&Event) + 'static {
        move |Event(object)| {
            if let Ok(lent) = object.get_lent_bytes(sys::niso_message_event_get_data) {
                let event = Event(Object::borrowed(&object.scope, object.handle));
                closure(&Self { event, bytes: Bytes::Lent(lent), tree: OnceCell::new() });
            }
        }
    }

    /// Is `listener` for a closure that wants values.
    pub(crate) fn value_listener(mut closure: impl FnMut(&Self) + 'static) -> impl FnMut(&Event) + 'static {
        Self::listener(move |event| match event.tree() {
            Ok(_) => closure(event),
            Err(_) => event.reject(),
        })
    }

    /// The message as a value. If it does not fit `T`, the error names the place.
    pub fn data<T: DeserializeOwned>(&self) -> Result<T> {
        self.tree()?.read(self)
    }

    /// Is [`data`](Self::data) for a type that borrows: a `&[u8]` or a `&str` is then not copied out of the event.
    pub fn data_borrowed<'de, T: Deserialize<'de>>(&'de self) -> Result<T> {
        self.tree()?.lend(self)
    }

    /// The message as it was sent.
    pub fn bytes(&self) -> &[u8] {
        match &self.bytes {
            // SAFETY: `listener` only lends this event out, for a callback, during which a dom is not freed.
            Bytes::Lent(lent) => unsafe { elements(lent.ptr, lent.len) },
            Bytes::Kept(kept) => kept.as_ref(),
        }
    }

    /// The ports that came with the message, in the order of the transfer list.
    pub fn ports(&self) -> Result<Vec<MessagePort>> {
        let ports = self.event.0.get_objects(sys::niso_message_event_get_ports)?;
        Ok(ports.into_iter().map(MessagePort::new).collect())
    }

    /// The shared buffers and descriptors that came with the message, in their order.
    pub fn attachments(&self) -> Result<Vec<Attachment>> {
        Attachment::all_of(&self.event.0)
    }

    /// The origin of a broadcast's sender. It is empty for a port's message.
    pub fn origin(&self) -> Result<String> {
        self.event.0.get_string(sys::niso_message_event_get_origin)
    }

    pub(crate) fn tree(&self) -> Result<&Arc<Tree>> {
        if let Some(tree) = self.tree.get() {
            return Ok(tree);
        }
        // SAFETY: the tree stays with these bytes, as `kept_parts` sees to.
        let tree = Arc::new(unsafe { Tree::decode(self.bytes()) }?);
        Ok(self.tree.get_or_init(|| tree))
    }

    /// The bytes, and their tree if there is one that points nowhere else.
    pub(crate) fn kept_parts(&self) -> (Kept, Option<Arc<Tree>>) {
        let (bytes, kept) = match &self.bytes {
            Bytes::Lent(_) => (self.bytes(), self.keep_lent(self.bytes())),
            Bytes::Kept(kept) => (kept.as_ref(), kept.clone()),
        };
        let is_valid = bytes.len() < sys::NISO_MIN_SEGMENT || bytes.as_ptr() == kept.as_ref().as_ptr();
        (kept, self.tree.get().filter(|_| is_valid).cloned())
    }

    fn keep_lent(&self, bytes: &[u8]) -> Kept {
        Kept::new(self.event.0.dom(), self.event.0.handle, bytes)
    }

    /// Turns the delivery into a `messageerror`.
    pub(crate) fn reject(&self) {
        // It fails for an event that the program dispatched, which has no delivery to turn.
        let _ = self.event.0.call(sys::niso_message_event_reject);
    }
}

impl Clone for MessageEvent {
    fn clone(&self) -> Self {
        let (kept, tree) = self.kept_parts();
        Self { event: self.event.clone(), bytes: Bytes::Kept(kept), tree: tree.map(OnceCell::from).unwrap_or_default() }
    }
}

impl Carrier for MessageEvent {
    fn ports(&self) -> Result<Vec<Value>> {
        Ok(self.ports()?.into_iter().map(Value::Port).collect())
    }

    fn attachments(&self) -> Result<Option<Vec<Attachment>>> {
        self.attachments().map(Some)
    }

    fn keep(&self, bytes: &[u8]) -> Option<Elements> {
        match &self.bytes {
            Bytes::Lent(_) => Some(Elements::new(self.keep_lent(bytes))),
            Bytes::Kept(kept) => kept.keep(bytes),
        }
    }
}

impl Deref for MessageEvent {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.event
    }
}

impl fmt::Debug for MessageEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("MessageEvent").field("len", &self.bytes().len()).finish_non_exhaustive()
    }
}
