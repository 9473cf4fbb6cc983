//! Listeners and handlers.

use crate::handler::{self, Handler};
use crate::object::Object;
use crate::{Dom, Error, Event, Result, Status, sys};
use std::ptr;
use std::rc::{Rc, Weak};

/// Keeps listeners and dispatches events to them. Ports and broadcast channels dereference to it.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct EventTarget(pub(crate) Object);

/// Says how a listener is called.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListenerOptions {
    /// It runs ahead of those without `capture`.
    pub capture: bool,
    /// It cannot cancel the event.
    pub passive: bool,
    /// It is removed before its first call.
    pub once: bool,
}

/// Names a listener for [`EventTarget::remove_event_listener`]. Dropping this leaves the listener in place.
#[derive(Debug)]
pub struct Listener {
    kind: String,
    capture: bool,
    /// The address tells listeners apart, and this keeps a later one from reusing it.
    handler: Weak<Handler>,
}

impl EventTarget {
    /// Makes a target with no listeners.
    pub fn new(dom: &Dom) -> Result<Self> {
        // SAFETY: `out` is writable.
        Object::make(&dom.scope, |dom, out| unsafe { sys::niso_event_target_new(dom, out) }).map(Self)
    }

    /// Appends a listener for events of a type. It does not start a port, and does not decode messages.
    pub fn add_event_listener(&self, kind: &str, listener: impl FnMut(&Event) + 'static) -> Result<Listener> {
        self.add_event_listener_with(kind, ListenerOptions::default(), listener)
    }

    /// Is [`add_event_listener`](Self::add_event_listener) with options.
    pub fn add_event_listener_with(
        &self,
        kind: &str,
        ListenerOptions { capture, passive, once }: ListenerOptions,
        listener: impl FnMut(&Event) + 'static,
    ) -> Result<Listener> {
        let Self(this) = self;
        let options = sys::niso_add_event_listener_options {
            capture,
            passive,
            once,
            ..sys::NISO_ADD_EVENT_LISTENER_OPTIONS_DEFAULTS
        };
        let handler = Handler::new(&this.scope, listener);
        let listener = Listener { kind: kind.into(), capture, handler: Rc::downgrade(&handler) };
        // SAFETY: the type and options outlive the call, and the userdata is what the two callbacks expect.
        this.scope.check(unsafe {
            sys::niso_event_target_add_event_listener(
                this.dom(),
                this.handle,
                kind.as_ptr().cast(),
                kind.len(),
                Some(handler::call),
                handler.into_userdata(),
                Some(handler::release),
                &options,
            )
        })?;
        Ok(listener)
    }

    /// Removes a listener and drops its closure. It does nothing if the listener is not there.
    pub fn remove_event_listener(&self, Listener { kind, capture, handler }: &Listener) -> Result<()> {
        let Self(this) = self;
        let options =
            sys::niso_event_listener_options { capture: *capture, ..sys::NISO_EVENT_LISTENER_OPTIONS_DEFAULTS };
        // SAFETY: the type and options outlive the call, and the userdata is only compared.
        this.scope.check(unsafe {
            sys::niso_event_target_remove_event_listener(
                this.dom(),
                this.handle,
                kind.as_ptr().cast(),
                kind.len(),
                Some(handler::call),
                handler.as_ptr().cast_mut().cast(),
                &options,
            )
        })
    }

    /// Calls the event's listeners now, and returns false if one cancelled it.
    ///
    /// # Panics
    ///
    /// Resumes the first panic of a listener, once all have run.
    pub fn dispatch_event(&self, event: &Event) -> Result<bool> {
        let Self(this) = self;
        if !self.shares_dom(&event.0) {
            return Err(Error::new(Status::TypeError, "the event belongs to another dom"));
        }
        let mut proceed = false;
        // SAFETY: `proceed` is writable.
        this.scope.check(unsafe {
            sys::niso_event_target_dispatch_event(this.dom(), this.handle, event.0.handle, &mut proceed)
        })?;
        Ok(proceed)
    }

    /// Drops the one handler of a type, such as what `on_message` set for `"message"`.
    pub fn clear_handler(&self, kind: &str) -> Result<()> {
        self.replace_handler(kind, None)
    }

    /// The handle for the functions of [`sys`]. It stays this value's to release.
    pub fn as_raw(&self) -> sys::niso_handle {
        self.0.handle
    }

    pub(crate) fn shares_dom(&self, other: &Object) -> bool {
        Rc::ptr_eq(&self.0.scope, &other.scope)
    }

    pub(crate) fn set_handler(&self, kind: &str, closure: impl FnMut(&Event) + 'static) -> Result<()> {
        self.replace_handler(kind, Some(Handler::new(&self.0.scope, closure)))
    }

    fn replace_handler(&self, kind: &str, handler: Option<Rc<Handler>>) -> Result<()> {
        let Self(this) = self;
        let (call, userdata, release): (sys::niso_event_handler_non_null_fn, _, sys::niso_drop_fn) = match handler {
            Some(handler) => (Some(handler::call), handler.into_userdata(), Some(handler::release)),
            None => (None, ptr::null_mut(), None),
        };
        let (kind, len) = (kind.as_ptr().cast(), kind.len());
        // SAFETY: the type outlives the call, and the userdata is what the two callbacks expect.
        this.scope.check(unsafe {
            sys::niso_event_target_set_event_handler(this.dom(), this.handle, kind, len, call, userdata, release)
        })
    }

    pub(crate) fn listens_to(&self, kind: &str) -> Result<bool> {
        let (Self(this), mut count) = (self, 0);
        // SAFETY: the type outlives the call, and `count` is writable.
        this.scope.check(unsafe {
            sys::niso_event_target_listener_count(this.dom(), this.handle, kind.as_ptr().cast(), kind.len(), &mut count)
        })?;
        Ok(count > 0)
    }
}
