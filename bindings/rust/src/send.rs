//! The library's sends. A message in one piece and without attachments takes the plain one, which is faster.

use crate::batch::lend;
use crate::object::Object;
use crate::{Attachment, Result, sys};
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};

/// # Safety
///
/// Each segment must be readable.
#[inline]
pub(crate) unsafe fn to_port(
    port: &Object,
    segments: &[sys::niso_bytes],
    transfer: &[sys::niso_handle],
    attachments: &[Attachment],
) -> Result<()> {
    let (dom, handle, ports, count) = (port.dom(), port.handle, transfer.as_ptr(), transfer.len());
    port.scope.check(if let ([message], []) = (segments, attachments) {
        // SAFETY: the message and the list outlive the call.
        unsafe { sys::niso_message_port_send(dom, handle, message.ptr, message.len, ports, count) }
    } else {
        let (holds, list, len) = (Attachment::retain_all(attachments)?, segments.as_ptr(), segments.len());
        // SAFETY: the lists and the segments outlive the call, which takes the holds over.
        unsafe {
            sys::niso_message_port_send_segments(dom, handle, list, len, ports, count, holds.as_ptr(), holds.len())
        }
    })
}

/// # Safety
///
/// Each segment must be readable.
pub(crate) unsafe fn broadcast(
    channel: &Object,
    segments: &[sys::niso_bytes],
    attachments: &[Attachment],
) -> Result<()> {
    let (dom, handle) = (channel.dom(), channel.handle);
    channel.scope.check(if let ([message], []) = (segments, attachments) {
        // SAFETY: the message outlives the call.
        unsafe { sys::niso_broadcast_channel_send(dom, handle, message.ptr, message.len) }
    } else {
        let (holds, list, len) = (Attachment::retain_all(attachments)?, segments.as_ptr(), segments.len());
        // SAFETY: the lists and the segments outlive the call, which takes the holds over.
        unsafe { sys::niso_broadcast_channel_send_segments(dom, handle, list, len, holds.as_ptr(), holds.len()) }
    })
}

pub(crate) fn hand_over<B>(port: &Object, buffer: B, transfer: &[sys::niso_handle]) -> Result<()>
where
    B: AsRef<[u8]> + Send + 'static,
{
    let (buffer, ports, count) = (Box::into_raw(Box::new(buffer)), transfer.as_ptr(), transfer.len());
    let owner = sys::niso_attachment { userdata: buffer.cast(), drop: Some(drop_buffer::<B>) };
    // SAFETY: nothing else reaches the box, so its bytes stay as they are until the library drops it.
    port.scope.check(unsafe {
        let bytes = lend((*buffer).as_ref());
        sys::niso_message_port_hand_over(port.dom(), port.handle, bytes.ptr, bytes.len, ports, count, &owner, 1)
    })
}

unsafe extern "C" fn drop_buffer<B>(buffer: *mut c_void) {
    // SAFETY: this is the box of `hand_over`, which the library drops once.
    let buffer = unsafe { Box::from_raw(buffer.cast::<B>()) };
    // This may be anyone's call, which has no use for the sender's panic. The hook has reported it.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(buffer)));
}
