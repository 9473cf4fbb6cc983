//! Open files that travel in messages.

use crate::hold::Hold;
use crate::{Error, Result, Status, sys};
use std::fmt;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::sync::Arc;

/// An open file, socket or the like, which can travel to any thread or process. A clone is the same descriptor, which
/// is closed once no clone or message has it.
#[derive(Clone, Eq, PartialEq)]
pub struct Descriptor(pub(crate) Arc<Hold>);

impl Descriptor {
    /// Holds a duplicate. Pass a reference to go on using the file.
    pub fn new(file: impl AsFd) -> Result<Self> {
        // SAFETY: `out` is writable.
        Hold::make(|out| unsafe { sys::niso_descriptor_new(file.as_fd().as_raw_fd(), out) })
            .map(|hold| Self(hold.into()))
    }

    /// A duplicate, of which to make a `File`, a `TcpStream` or the like.
    pub fn to_owned_fd(&self) -> Result<OwnedFd> {
        self.as_fd().try_clone_to_owned().map_err(|error| {
            Error::new(Status::QuotaExceededError, format_args!("cannot duplicate the descriptor: {error}"))
        })
    }
}

impl TryFrom<OwnedFd> for Descriptor {
    type Error = Error;

    fn try_from(file: OwnedFd) -> Result<Self> {
        Self::new(file)
    }
}

impl TryFrom<Descriptor> for OwnedFd {
    type Error = Error;

    fn try_from(descriptor: Descriptor) -> Result<Self> {
        descriptor.to_owned_fd()
    }
}

impl AsFd for Descriptor {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.fd()
    }
}

impl AsRawFd for Descriptor {
    fn as_raw_fd(&self) -> RawFd {
        self.as_fd().as_raw_fd()
    }
}

impl fmt::Debug for Descriptor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Descriptor").field(&self.as_raw_fd()).finish()
    }
}
