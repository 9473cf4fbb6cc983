//! Closures as C callbacks.

use crate::object::Object;
use crate::scope::Scope;
use crate::{Event, sys};
use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;

type Closure = Box<dyn FnMut(&Event)>;

/// The userdata of [`call`] and [`release`], as an `Rc` turned into a pointer.
pub(crate) struct Handler {
    scope: Rc<Scope>,
    closure: RefCell<Closure>,
}

impl Handler {
    pub(crate) fn new(scope: &Rc<Scope>, closure: impl FnMut(&Event) + 'static) -> Rc<Self> {
        Rc::new(Self { scope: scope.clone(), closure: RefCell::new(Box::new(closure)) })
    }

    pub(crate) fn into_userdata(self: Rc<Self>) -> *mut c_void {
        Rc::into_raw(self).cast_mut().cast()
    }
}

pub(crate) unsafe extern "C" fn call(userdata: *mut c_void, _: *mut sys::niso_dom, event: sys::niso_handle) {
    // SAFETY: it came from `into_userdata`, and the library does not drop a handler while that runs.
    let Handler { scope, closure } = unsafe { &*userdata.cast::<Handler>() };
    scope.guard(|| {
        let mut closure = closure.try_borrow_mut().expect("a handler was called again before it had returned");
        closure(&Event(Object::borrowed(scope, event)));
    });
}

pub(crate) unsafe extern "C" fn release(userdata: *mut c_void) {
    // SAFETY: it came from `into_userdata`, and the library drops it once, within a call on the dom.
    let handler = unsafe { Rc::from_raw(userdata.cast::<Handler>()) };
    handler.scope.clone().guard(|| drop(handler));
}
