//! Flushes what no drop has: the messages of an `AsyncPort`, and of doms in statics, on other threads, or below
//! `process::exit`.

use crate::sys;
use std::ffi::c_int;
use std::sync::Once;

unsafe extern "C" {
    safe fn atexit(hook: extern "C" fn()) -> c_int;
}

/// Comes with each way to another process, so that other programs have no hook.
pub(crate) fn arm() {
    static ARMED: Once = Once::new();
    ARMED.call_once(|| {
        atexit(flush_all);
    });
}

extern "C" fn flush_all() {
    // SAFETY: it takes no pointer, and is safe from any thread. In the child of a fork it only fails.
    unsafe { sys::niso_flush_all(-1) };
}
