//! A descriptor to and from the standard library's types.

use super::Descriptor;
use crate::hold::Hold;
use crate::{Error, Result, Status, sys};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};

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
