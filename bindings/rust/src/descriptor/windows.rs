//! On Windows a descriptor is a handle, and stays in its process.

use super::Descriptor;
use crate::hold::Hold;
use crate::{Error, Result, Status, sys};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};

impl Descriptor {
    /// Holds a duplicate. Pass a reference to go on using the file.
    pub fn new(file: impl AsHandle) -> Result<Self> {
        let number = file.as_handle().as_raw_handle().addr() as i32; // Windows keeps handles within 32 bits
        // SAFETY: `out` is writable.
        Hold::make(|out| unsafe { sys::niso_descriptor_new(number, out) }).map(|hold| Self(hold.into()))
    }

    /// A duplicate, of which to make a `File` or the like.
    pub fn to_owned_handle(&self) -> Result<OwnedHandle> {
        self.as_handle().try_clone_to_owned().map_err(|error| {
            Error::new(Status::QuotaExceededError, format_args!("cannot duplicate the handle: {error}"))
        })
    }
}

impl AsHandle for Descriptor {
    fn as_handle(&self) -> BorrowedHandle<'_> {
        self.0.fd()
    }
}
