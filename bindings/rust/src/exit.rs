//! Flushes the doms that nobody drops: those in statics, on other threads, or below `process::exit`.

use crate::sys::{self, niso_dom};
use std::collections::BTreeSet;
use std::ffi::c_int;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::{process, ptr, thread};

/// Outlasts another thread's brief call on a dom, though not its waiting run.
const ATTEMPTS_WHILE_BUSY: usize = 1000;

static LIVE_DOMS: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());
static ARMED_IN: OnceLock<u32> = OnceLock::new();

unsafe extern "C" {
    safe fn atexit(hook: extern "C" fn()) -> c_int;
}

fn live_doms() -> MutexGuard<'static, BTreeSet<usize>> {
    LIVE_DOMS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn enrol(dom: *mut niso_dom) {
    live_doms().insert(dom.expose_provenance());
}

/// Comes before a dom is freed, which must not find it busy with the last flush.
pub(crate) fn withdraw(dom: *mut niso_dom) {
    live_doms().remove(&dom.addr());
}

/// Holds back a thread that found its dom busy with the last flush, and would only report that.
pub(crate) fn wait_for_flush() {
    drop(live_doms());
}

/// Comes with each way to another process, so that other programs have no hook.
pub(crate) fn arm() {
    ARMED_IN.get_or_init(|| {
        atexit(flush_all);
        process::id()
    });
}

extern "C" fn flush_all() {
    // The child of a fork has no sockets of niso's, and its copy of the lock may be held for good.
    if ARMED_IN.get() != Some(&process::id()) {
        return;
    }
    for &dom in live_doms().iter() {
        for _ in 0..ATTEMPTS_WHILE_BUSY {
            // SAFETY: the library refuses a dom that another thread is in, and a flush calls no handler.
            if unsafe { sys::niso_message_port_flush(ptr::with_exposed_provenance_mut(dom), -1) }
                != sys::NISO_BUSY_ERROR
            {
                break;
            }
            thread::yield_now();
        }
    }
}
