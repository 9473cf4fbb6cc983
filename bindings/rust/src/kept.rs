//! Bytes of a message that outlive its event and its dom.

use crate::hold::Hold;
use crate::object::elements;
use crate::value::Carrier;
use crate::{Elements, sys};
use std::fmt;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) enum Kept {
    Copied(Arc<[u8]>),
    Held(Arc<Hold>),
}

impl Kept {
    /// Takes bytes of an event, or with 0 of the dom's latest batch. Large ones stay where they are, unless they were
    /// broadcast or handed over. It runs none of the dom's callbacks.
    pub(crate) fn new(dom: *mut sys::niso_dom, event: sys::niso_handle, bytes: &[u8]) -> Self {
        // SAFETY: the bytes outlive the call, and `out` is writable.
        let keep = |out: &mut _| unsafe { sys::niso_dom_keep(dom, event, bytes.as_ptr(), bytes.len(), out) };
        // Cloning an event cannot fail, so a refusal means a copy too.
        match (bytes.len() >= sys::NISO_MIN_SEGMENT).then(|| Hold::make(keep)) {
            Some(Ok(hold)) => Self::Held(hold.into()),
            _ => Self::Copied(bytes.into()),
        }
    }
}

impl AsRef<[u8]> for Kept {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Copied(copy) => copy,
            // SAFETY: they last as long as the hold, and this crate never writes them.
            Self::Held(hold) => unsafe { elements(hold.info.ptr, hold.info.len) },
        }
    }
}

impl Carrier for Kept {
    fn keep(&self, bytes: &[u8]) -> Option<Elements> {
        Elements::new(self.clone()).narrow_to(bytes)
    }
}

impl fmt::Debug for Kept {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Kept").field("len", &self.as_ref().len()).finish()
    }
}
