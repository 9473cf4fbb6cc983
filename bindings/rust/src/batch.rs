//! Many messages in one call.

use crate::dom::milliseconds;
use crate::kept::Kept;
use crate::object::elements;
use crate::value::{self, Outgoing, Route};
use crate::{MessagePort, Result, from_bytes, sys};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::ops::Range;
use std::ptr;
use std::time::Duration;

/// Messages that were received together, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// The small messages, one behind the other.
    bytes: Vec<u8>,
    messages: Vec<Message>,
    closed: bool,
}

#[derive(Clone, Debug)]
enum Message {
    Small(Range<usize>),
    Large(Kept),
}

impl Batch {
    /// The number of messages.
    pub fn len(&self) -> usize {
        self.messages.len()
    }

    /// Whether there is no message.
    pub fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    /// Whether the batch is empty because no message can come any more: the port is closed or transferred, or its
    /// peer has closed and every message has been taken.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The messages as they were sent.
    pub fn bytes(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.messages.iter().map(|message| match message {
            Message::Small(range) => &self.bytes[range.clone()],
            Message::Large(kept) => kept.as_ref(),
        })
    }

    /// The messages as values. One that is no `T` is an `Err` item.
    pub fn values<T: DeserializeOwned>(&self) -> impl ExactSizeIterator<Item = Result<T>> {
        self.messages.iter().map(|message| match message {
            Message::Small(range) => from_bytes(&self.bytes[range.clone()]),
            Message::Large(kept) => value::read(kept.as_ref(), kept),
        })
    }
}

impl MessagePort {
    /// Sends each value as a message of its own. They cannot hold ports, shared buffers or descriptors.
    /// If it fails, none is sent.
    pub fn post_batch<T: Serialize>(&self, messages: impl IntoIterator<Item = T>) -> Result<()> {
        let encode = |message: T| Outgoing::with(&message, Route::Bytes, &[], |message, _| Ok(message.into_whole()));
        self.send_bytes_batch(&messages.into_iter().map(encode).collect::<Result<Vec<_>>>()?)
    }

    /// Is [`send_bytes`](Self::send_bytes) for each message, at a fraction of the cost. If it fails, none is sent.
    pub fn send_bytes_batch(&self, messages: &[impl AsRef<[u8]>]) -> Result<()> {
        let (this, list) = (self.object(), messages.iter().map(|message| lend(message.as_ref())).collect::<Vec<_>>());
        // SAFETY: the list and what it points to outlive the call.
        let status = unsafe { sys::niso_message_port_send_batch(this.dom(), this.handle, list.as_ptr(), list.len()) };
        this.scope.check(status)
    }

    /// Takes up to `limit` of the oldest messages, without firing events or waiting. It stops short of one that
    /// has ports or attachments, which [`try_recv`](Self::try_recv) takes.
    pub fn try_recv_batch(&self, limit: usize) -> Result<Batch> {
        self.recv_batch(limit, Some(Duration::ZERO))
    }

    /// Is [`try_recv_batch`](Self::try_recv_batch), but a started port first waits up to `timeout` (`None`: without
    /// end) until its dom has any task. After an empty batch that is not [closed](Batch::is_closed), run the dom:
    /// that fires whatever is next.
    pub fn recv_batch(&self, limit: usize, timeout: Option<Duration>) -> Result<Batch> {
        let (this, timeout_ms) = (self.object(), timeout.map_or(-1, milliseconds));
        let (mut list, mut count) = (vec![lend(&[]); limit.min(sys::NISO_MAX_RECEIVE_BATCH)], 0);
        let (room, len) = (list.as_mut_ptr(), list.len());
        // SAFETY: the list and `count` are writable.
        let status =
            unsafe { sys::niso_message_port_receive_batch(this.dom(), this.handle, timeout_ms, room, len, &mut count) };
        let lent = &list[..count];
        let is_small = |len: &usize| *len < sys::NISO_MIN_SEGMENT;
        let mut bytes = Vec::with_capacity(lent.iter().map(|message| message.len).filter(is_small).sum());
        let keep = |message: &sys::niso_bytes| {
            // SAFETY: the bytes are lent until the dom next runs, receives or is freed, and `check` is yet to come.
            let message = unsafe { elements(message.ptr, message.len) };
            if !is_small(&message.len()) {
                return Message::Large(Kept::new(this.dom(), 0, message));
            }
            bytes.extend_from_slice(message);
            Message::Small(bytes.len() - message.len()..bytes.len())
        };
        let messages = lent.iter().map(keep).collect();
        this.scope.check(status)?;
        if timeout_ms != 0 {
            // The library sends no wake for the tasks that a wait finds.
            this.scope.wake_streams();
        }
        Ok(Batch { bytes, messages, closed: count == 0 && self.is_exhausted()? })
    }
}

/// An empty slice's address is a small number, which Go does not accept as a pointer.
pub(crate) fn lend(bytes: &[u8]) -> sys::niso_bytes {
    sys::niso_bytes { ptr: if bytes.is_empty() { ptr::null() } else { bytes.as_ptr() }, len: bytes.len() }
}
