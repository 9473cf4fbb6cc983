//! One hold on something whose holders the library counts.

use crate::error::check;
use crate::{Result, sys, system};
use std::mem::ManuallyDrop;
use std::ptr;

pub(crate) struct Hold {
    raw: sys::niso_attachment,
    /// It is valid for as long as the hold lasts.
    pub(crate) info: sys::niso_attachment_info,
}

// SAFETY: the struct never changes, and the library's functions on holds are safe from any thread.
unsafe impl Send for Hold {}
// SAFETY: as above.
unsafe impl Sync for Hold {}

impl Hold {
    /// Takes over the hold that `call` writes.
    pub(crate) fn make(call: impl FnOnce(&mut sys::niso_attachment) -> i32) -> Result<Self> {
        let mut hold = Self { raw: sys::niso_attachment { userdata: ptr::null_mut(), drop: None }, info: NO_INFO };
        check(call(&mut hold.raw))?;
        hold.info = describe(&hold.raw)?;
        Ok(hold)
    }

    /// Holds what an event lends, if that is a shared buffer or a descriptor.
    pub(crate) fn of_lent(raw: sys::niso_attachment) -> Result<Option<Self>> {
        let info = describe(&raw)?;
        if !matches!(info.kind, sys::NISO_ATTACHMENT_SHARED_BUFFER | sys::NISO_ATTACHMENT_DESCRIPTOR) {
            return Ok(None);
        }
        Self::retain(raw, info).map(Some)
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        Self::retain(self.raw, self.info)
    }

    fn retain(raw: sys::niso_attachment, info: sys::niso_attachment_info) -> Result<Self> {
        // SAFETY: the library only reads the struct, and checks what it names.
        check(unsafe { sys::niso_attachment_retain(&raw) })?;
        Ok(Self { raw, info })
    }

    /// Gives the hold away, to a send.
    pub(crate) fn into_raw(self) -> sys::niso_attachment {
        ManuallyDrop::new(self).raw
    }

    /// Is for a shared buffer or a descriptor.
    pub(crate) fn fd(&self) -> system::Borrowed<'_> {
        // SAFETY: it stays open for as long as the hold lasts.
        unsafe { system::borrow(self.info.fd) }
    }
}

const NO_INFO: sys::niso_attachment_info =
    sys::niso_attachment_info { kind: 0, fd: -1, ptr: ptr::null_mut(), len: 0, offset: 0, owner: NO_OWNER };
const NO_OWNER: sys::niso_attachment = sys::niso_attachment { userdata: ptr::null_mut(), drop: None };

fn describe(raw: &sys::niso_attachment) -> Result<sys::niso_attachment_info> {
    let mut info = NO_INFO;
    // SAFETY: the library only reads the struct, and `info` is writable.
    check(unsafe { sys::niso_attachment_describe(raw, &mut info) })?;
    Ok(info)
}

/// Two holds on one thing are equal.
impl PartialEq for Hold {
    fn eq(&self, other: &Self) -> bool {
        self.raw.userdata == other.raw.userdata
    }
}

impl Eq for Hold {}

impl Drop for Hold {
    fn drop(&mut self) {
        // SAFETY: the hold is ours, or the struct is empty.
        unsafe { sys::niso_attachment_drop(&mut self.raw) };
    }
}
