//! What travels with a message by reference.

use crate::hold::Hold;
use crate::object::{Object, elements};
use crate::{Descriptor, Error, Result, SharedBuffer, Status, sys};
use std::ptr;

/// Something that travels beside a message's bytes.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Attachment {
    /// Shared memory.
    SharedBuffer(SharedBuffer),
    /// An open file or the like.
    Descriptor(Descriptor),
    /// Something of another binding's in this process, such as a JS `Blob`. It cannot be sent on.
    Foreign,
}

impl From<SharedBuffer> for Attachment {
    fn from(buffer: SharedBuffer) -> Self {
        Self::SharedBuffer(buffer)
    }
}

impl From<Descriptor> for Attachment {
    fn from(descriptor: Descriptor) -> Self {
        Self::Descriptor(descriptor)
    }
}

impl Attachment {
    pub(crate) fn all_of(event: &Object) -> Result<Vec<Self>> {
        let empty = sys::niso_attachments { ptr: ptr::null_mut(), len: 0 };
        let mut list = event.get_into(sys::niso_message_event_get_attachments, empty)?;
        // SAFETY: the library wrote a list, which is ours until it is freed below.
        let attachments = unsafe { elements(list.ptr, list.len) }.iter().map(|lent| Self::of_lent(*lent)).collect();
        // SAFETY: the list is no longer borrowed.
        unsafe { sys::niso_attachments_free(&mut list) };
        attachments
    }

    fn of_lent(lent: sys::niso_attachment) -> Result<Self> {
        Ok(match Hold::of_lent(lent)? {
            Some(hold) if hold.info.kind == sys::NISO_ATTACHMENT_DESCRIPTOR => Descriptor(hold.into()).into(),
            Some(hold) => SharedBuffer(hold.into()).into(),
            None => Self::Foreign,
        })
    }

    /// Returns a new hold on each, which the caller must give to a send.
    pub(crate) fn retain_all(attachments: &[Self]) -> Result<Vec<sys::niso_attachment>> {
        let retain = |attachment: &Self| match attachment {
            Self::SharedBuffer(SharedBuffer(hold)) | Self::Descriptor(Descriptor(hold)) => hold.try_clone(),
            Self::Foreign => Err(Error::new(Status::TypeError, "another binding's attachment cannot be sent on")),
        };
        let holds = attachments.iter().map(retain).collect::<Result<Vec<_>>>()?;
        Ok(holds.into_iter().map(Hold::into_raw).collect())
    }
}
