//! The types of a descriptor, which on Windows is a handle.

#[cfg(unix)]
pub(crate) use std::os::fd::BorrowedFd as Borrowed;
#[cfg(windows)]
pub(crate) use std::os::windows::io::BorrowedHandle as Borrowed;

/// # Safety
/// The library's number must stay open for the lifetime.
pub(crate) unsafe fn borrow<'a>(number: i32) -> Borrowed<'a> {
    #[cfg(windows)]
    let number = std::ptr::without_provenance_mut(number as usize);
    // SAFETY: the caller vouches for it.
    unsafe { Borrowed::borrow_raw(number) }
}
