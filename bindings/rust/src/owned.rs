//! Sending a buffer without copying it.

use crate::batch::lend;
use crate::{MessagePort, Result, sys};
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::ptr;

impl MessagePort {
    /// Is [`send_bytes`](Self::send_bytes) without the copy, for a `Vec<u8>`, an `Arc<[u8]>` or the like. The buffer
    /// is dropped on any thread once nothing looks at it, or at once if the send fails.
    pub fn send_owned<B: AsRef<[u8]> + Send + 'static>(&self, buffer: B) -> Result<()> {
        let (this, buffer) = (self.object(), Box::into_raw(Box::new(buffer)));
        let owner = sys::niso_attachment { userdata: buffer.cast(), drop: Some(drop_buffer::<B>) };
        // SAFETY: nothing else reaches the box, so its bytes stay as they are until the library drops it.
        this.scope.check(unsafe {
            let bytes = lend((*buffer).as_ref());
            sys::niso_message_port_hand_over(this.dom(), this.handle, bytes.ptr, bytes.len, ptr::null(), 0, &owner, 1)
        })
    }
}

unsafe extern "C" fn drop_buffer<B>(buffer: *mut c_void) {
    // SAFETY: this is the box of `send_owned`, which the library drops once.
    let buffer = unsafe { Box::from_raw(buffer.cast::<B>()) };
    // This may be anyone's call, which has no use for the sender's panic. The hook has reported it.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(buffer)));
}
