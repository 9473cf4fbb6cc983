//! Many messages in one call.

use crate::dom::milliseconds;
use crate::object::elements;
use crate::value::Encoded;
use crate::{MessagePort, Result, from_bytes, sys, to_value};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::ops::Range;
use std::ptr;
use std::time::Duration;

/// The library hands out no more in one call.
const LONGEST_BATCH: usize = 4096;

/// Messages that were received together, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    bytes: Vec<u8>,
    messages: Vec<Range<usize>>,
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

    /// The messages as they were sent.
    pub fn bytes(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.messages.iter().map(|range| &self.bytes[range.clone()])
    }

    /// The messages as values. One that is no `T` is an `Err` item.
    pub fn values<T: DeserializeOwned>(&self) -> impl ExactSizeIterator<Item = Result<T>> {
        self.bytes().map(from_bytes)
    }
}

impl MessagePort {
    /// Sends each value as a message of its own. They cannot hold ports. If it fails, none is sent.
    pub fn post_batch<T: Serialize>(&self, messages: impl IntoIterator<Item = T>) -> Result<()> {
        let encode = |message| Encoded::new(&to_value(&message)?, None);
        let encoded = messages.into_iter().map(encode).collect::<Result<Vec<_>>>()?;
        self.send_slices(encoded.iter().map(|bytes| &**bytes))
    }

    /// Is [`send_bytes`](Self::send_bytes) for each message, at a fraction of the cost. If it fails, none is sent.
    pub fn send_bytes_batch(&self, messages: &[impl AsRef<[u8]>]) -> Result<()> {
        self.send_slices(messages.iter().map(AsRef::as_ref))
    }

    fn send_slices<'a>(&self, messages: impl Iterator<Item = &'a [u8]>) -> Result<()> {
        let (this, list) = (self.object(), messages.map(lend).collect::<Vec<_>>());
        // SAFETY: the list and what it points to outlive the call.
        let status = unsafe { sys::niso_message_port_send_batch(this.dom(), this.handle, list.as_ptr(), list.len()) };
        this.scope.check(status)
    }

    /// Takes up to `limit` of the oldest messages, without firing events or waiting. It stops short of one that
    /// has ports, which [`try_recv`](Self::try_recv) takes.
    pub fn try_recv_batch(&self, limit: usize) -> Result<Batch> {
        self.recv_batch(limit, Some(Duration::ZERO))
    }

    /// Is [`try_recv_batch`](Self::try_recv_batch), but a started port first waits up to `timeout` (`None`: without
    /// end) until its dom has any task. After an empty batch, run the dom: that fires whatever is next.
    pub fn recv_batch(&self, limit: usize, timeout: Option<Duration>) -> Result<Batch> {
        let (this, timeout_ms) = (self.object(), timeout.map_or(-1, milliseconds));
        let (mut list, mut count) = (vec![lend(&[]); limit.min(LONGEST_BATCH)], 0);
        let (room, len) = (list.as_mut_ptr(), list.len());
        // SAFETY: the list and `count` are writable.
        let status =
            unsafe { sys::niso_message_port_receive_batch(this.dom(), this.handle, timeout_ms, room, len, &mut count) };
        let lent = &list[..count];
        let mut bytes = Vec::with_capacity(lent.iter().map(|message| message.len).sum());
        let copy = |message: &sys::niso_bytes| {
            let start = bytes.len();
            // SAFETY: the bytes are lent until the dom next runs, receives or is freed, and `check` is yet to come.
            bytes.extend_from_slice(unsafe { elements(message.ptr, message.len) });
            start..bytes.len()
        };
        let messages = lent.iter().map(copy).collect();
        this.scope.check(status)?;
        if timeout_ms != 0 {
            // The library sends no wake for the tasks that a wait finds.
            this.scope.wake_streams();
        }
        Ok(Batch { bytes, messages })
    }
}

/// An empty slice's address is a small number, which Go does not accept as a pointer.
pub(crate) fn lend(bytes: &[u8]) -> sys::niso_bytes {
    sys::niso_bytes { ptr: if bytes.is_empty() { ptr::null() } else { bytes.as_ptr() }, len: bytes.len() }
}
