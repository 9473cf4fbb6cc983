//! Memory that threads and processes share.

use crate::hold::Hold;
use crate::{Error, Result, Status, sys};
#[cfg(unix)]
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::{fmt, slice};

/// Memory that every thread and process which holds it sees, and a `SharedArrayBuffer` in JS. A clone is the same
/// memory, which is freed once no clone, message or process has it.
///
/// Others may write it at any time, so the safe methods use atomic bytes. A message orders what was written before it
/// was sent.
#[derive(Clone, Eq, PartialEq)]
pub struct SharedBuffer(pub(crate) Arc<Hold>);

impl SharedBuffer {
    /// Makes zeroed memory that starts on a page.
    pub fn new(len: usize) -> Result<Self> {
        // SAFETY: `out` is writable.
        Hold::make(|out| unsafe { sys::niso_shared_buffer_new(len, out) }).map(|hold| Self(hold.into()))
    }

    /// The number of bytes.
    pub fn len(&self) -> usize {
        self.0.info.len
    }

    /// Whether it has no bytes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory.
    pub fn as_atomics(&self) -> &[AtomicU8] {
        // SAFETY: it is mapped for as long as the hold lasts, it cannot shrink, and atomics allow other writers.
        unsafe { slice::from_raw_parts(self.as_ptr().cast(), self.len()) }
    }

    /// Fills `into` with the bytes at an offset. It fails with a `TypeError` if they end past the buffer.
    pub fn read(&self, offset: usize, into: &mut [u8]) -> Result<()> {
        self.part(offset, into.len())?.iter().zip(into).for_each(|(from, to)| *to = from.load(Relaxed));
        Ok(())
    }

    /// Copies bytes to an offset. It fails with a `TypeError` if they would end past the buffer.
    pub fn write(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        self.part(offset, bytes.len())?.iter().zip(bytes).for_each(|(to, from)| to.store(*from, Relaxed));
        Ok(())
    }

    /// The start of the memory, for wider atomics or for foreign code.
    pub fn as_ptr(&self) -> *mut u8 {
        self.0.info.ptr
    }

    /// The memory as plain bytes, which are faster than atomic ones.
    ///
    /// # Safety
    ///
    /// No clone, thread or process may write the memory while the slice is in use.
    pub unsafe fn as_slice(&self) -> &[u8] {
        // SAFETY: it is mapped for as long as the hold lasts, and the caller vouches for the rest.
        unsafe { slice::from_raw_parts(self.as_ptr(), self.len()) }
    }

    /// The memory as plain bytes, to write.
    ///
    /// # Safety
    ///
    /// No clone, thread or process may read or write the memory while the slice is in use.
    pub unsafe fn as_mut_slice(&mut self) -> &mut [u8] {
        // SAFETY: as in `as_slice`.
        unsafe { slice::from_raw_parts_mut(self.as_ptr(), self.len()) }
    }

    pub(crate) fn part(&self, offset: usize, len: usize) -> Result<&[AtomicU8]> {
        self.as_atomics().get(offset..).and_then(|rest| rest.get(..len)).ok_or_else(|| {
            let size = self.len();
            Error::new(Status::TypeError, format_args!("{len} bytes at {offset} end past a shared buffer of {size}"))
        })
    }
}

/// The descriptor of the memory, whose size on Linux is sealed.
#[cfg(unix)]
impl AsFd for SharedBuffer {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.fd()
    }
}

impl fmt::Debug for SharedBuffer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SharedBuffer").field("len", &self.len()).finish_non_exhaustive()
    }
}
