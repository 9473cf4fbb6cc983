//! A value on its way out, from serde's data model to the library's send.

use super::Value;
use super::encode::{Cargo, encode};
use super::ser::{check_keys, to_staged_value};
use super::staging::Staging;
use crate::object::{Object, elements};
use crate::{Attachment, MessagePort, Result, send, sys};
use serde::Serialize;
use std::any::TypeId;
use std::marker::PhantomData;
use std::{mem, ptr};

/// Where a value goes, which decides what it may hold.
#[derive(Clone, Copy)]
pub(crate) enum Route<'p> {
    /// Into bytes alone.
    Bytes,
    Broadcast,
    Port(&'p MessagePort),
}

/// The pieces of a serialized value, in a list of the library's. The only one of a list is the library's too.
pub(crate) struct Segments(pub(super) sys::niso_segments);

impl Segments {
    fn list(&self) -> &[sys::niso_bytes] {
        // SAFETY: the library wrote the list, which lasts until `drop`.
        unsafe { elements(self.0.ptr, self.0.len) }
    }
}

impl Drop for Segments {
    fn drop(&mut self) {
        // SAFETY: the list is ours, and no longer borrowed.
        unsafe { sys::niso_segments_free(&mut self.0) };
    }
}

/// A serialized value. Its segments point into the library's memory, the staging, and a value that lasts for `'v`.
pub(crate) struct Outgoing<'v> {
    segments: Segments,
    staging: Staging,
    attachments: Vec<Attachment>,
    value: PhantomData<&'v Value>,
}

impl Outgoing<'_> {
    /// Calls `then` with the message, and with the transfer list, to which it has added the message's ports.
    pub(crate) fn with<T: Serialize + ?Sized, R>(
        message: &T,
        route: Route,
        transfer: &[Cargo],
        then: impl FnOnce(Outgoing, &[Cargo]) -> Result<R>,
    ) -> Result<R> {
        let (converted, staging);
        let value = if let Some(value) = as_value(message) {
            staging = Staging::default();
            check_keys(value, 0).map(|()| value)?
        } else {
            (converted, staging) = to_staged_value(message)?;
            &converted
        };
        let mut cargo = transfer.to_vec();
        let (segments, attachments) = encode(value, &staging, route, &mut cargo)?;
        then(Outgoing { segments, staging, attachments, value: PhantomData }, &cargo)
    }

    pub(crate) fn len(&self) -> usize {
        self.segments.list().iter().map(|segment| segment.len).sum()
    }

    pub(crate) fn to_vec(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.len());
        for segment in self.segments.list() {
            // SAFETY: what it points to lasts as long as `self`.
            bytes.extend_from_slice(unsafe { elements(segment.ptr, segment.len) });
        }
        bytes
    }

    pub(crate) fn into_whole(self) -> Whole {
        if self.segments.list().len() == 1 { Whole::Single(self.segments) } else { Whole::Joined(self.to_vec()) }
    }

    pub(crate) fn send(mut self, port: &Object, transfer: &[sys::niso_handle]) -> Result<()> {
        // A message that is handed over can have no attachments.
        if !self.staging.is_empty() && self.attachments.is_empty() {
            // SAFETY: what the segments point to lasts as long as `self`.
            match unsafe { self.staging.assemble(self.segments.list()) } {
                Ok(message) => return send::hand_over(port, message, transfer),
                Err(staging) => self.staging = staging,
            }
        }
        // SAFETY: as above.
        unsafe { send::to_port(port, self.segments.list(), transfer, &self.attachments) }
    }

    pub(crate) fn broadcast(self, channel: &Object) -> Result<()> {
        // SAFETY: what the segments point to lasts as long as `self`.
        unsafe { send::broadcast(channel, self.segments.list(), &self.attachments) }
    }
}

/// A serialized value in one piece, which borrows nothing.
pub(crate) enum Whole {
    Single(Segments),
    Joined(Vec<u8>),
}

impl AsRef<[u8]> for Whole {
    fn as_ref(&self) -> &[u8] {
        match self {
            // SAFETY: a single segment lasts as long as its list.
            Self::Single(segments) => unsafe { elements(segments.list()[0].ptr, segments.list()[0].len) },
            Self::Joined(bytes) => bytes,
        }
    }
}

/// A message that is a [`Value`] lasts for the whole send, which serde cannot promise of anything inside a message. So
/// its buffers can be sent from where they lie.
fn as_value<T: ?Sized>(message: &T) -> Option<&Value> {
    let (id, address) = (type_id::<T>(), ptr::from_ref(message));
    if id == TypeId::of::<Value>() {
        // SAFETY: `T` is `Value`.
        Some(unsafe { &*address.cast() })
    } else if id == TypeId::of::<&Value>() {
        // SAFETY: `T` is a reference to a `Value`, which lasts at least as long as the borrow of it.
        Some(unsafe { *address.cast::<&Value>() })
    } else {
        None
    }
}

/// Is `TypeId::of` for a type that may borrow. It does not tell lifetimes apart.
fn type_id<T: ?Sized>() -> TypeId {
    trait Typed {
        fn id(&self) -> TypeId
        where
            Self: 'static;
    }

    impl<T: ?Sized> Typed for PhantomData<T> {
        fn id(&self) -> TypeId
        where
            Self: 'static,
        {
            TypeId::of::<T>()
        }
    }

    // SAFETY: only a lifetime changes, and that of something which has no data.
    unsafe { mem::transmute::<&dyn Typed, &(dyn Typed + 'static)>(&PhantomData::<T>) }.id()
}
