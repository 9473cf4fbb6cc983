//! The event that delivers a message.

use crate::object::{Object, elements};
use crate::value::Tree;
use crate::{Event, MessagePort, Result, Value, from_value, sys};
use serde::de::DeserializeOwned;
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
    Copied(Arc<[u8]>),
}

impl MessageEvent {
    pub(crate) fn owning(event: Event) -> Result<Self> {
        let lent = event.0.get_lent_bytes(sys::niso_message_event_get_data)?;
        // SAFETY: the bytes were lent just now, and are copied at once.
        let bytes = Bytes::Copied(unsafe { elements(lent.ptr, lent.len) }.into());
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
        let ports = || Ok(self.ports()?.into_iter().map(Value::Port).collect());
        from_value(self.tree()?.to_value(&ports)?)
    }

    /// The message as it was sent.
    pub fn bytes(&self) -> &[u8] {
        match &self.bytes {
            // SAFETY: `listener` only lends this event out, for a callback, during which a dom is not freed.
            Bytes::Lent(lent) => unsafe { elements(lent.ptr, lent.len) },
            Bytes::Copied(copy) => copy,
        }
    }

    /// The ports that came with the message, in the order of the transfer list.
    pub fn ports(&self) -> Result<Vec<MessagePort>> {
        let ports = self.event.0.get_objects(sys::niso_message_event_get_ports)?;
        Ok(ports.into_iter().map(MessagePort::new).collect())
    }

    /// The origin of a broadcast's sender. It is empty for a port's message.
    pub fn origin(&self) -> Result<String> {
        self.event.0.get_string(sys::niso_message_event_get_origin)
    }

    pub(crate) fn tree(&self) -> Result<&Arc<Tree>> {
        if let Some(tree) = self.tree.get() {
            return Ok(tree);
        }
        let tree = Arc::new(Tree::decode(self.bytes())?);
        Ok(self.tree.get_or_init(|| tree))
    }

    pub(crate) fn tree_if_decoded(&self) -> Option<Arc<Tree>> {
        self.tree.get().cloned()
    }

    pub(crate) fn kept_bytes(&self) -> Arc<[u8]> {
        match &self.bytes {
            Bytes::Lent(_) => self.bytes().into(),
            Bytes::Copied(copy) => copy.clone(),
        }
    }

    /// Turns the delivery into a `messageerror`.
    pub(crate) fn reject(&self) {
        // It fails for an event that the program dispatched, which has no delivery to turn.
        let _ = self.event.0.call(sys::niso_message_event_reject);
    }
}

impl Clone for MessageEvent {
    fn clone(&self) -> Self {
        Self { event: self.event.clone(), bytes: Bytes::Copied(self.kept_bytes()), tree: self.tree.clone() }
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
