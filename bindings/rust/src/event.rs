//! Events of any type.

use crate::object::{Object, elements};
use crate::{Dom, Error, EventTarget, MessageEvent, Result, Status, from_bytes, sys, to_bytes};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Something that happened. A listener borrows it; clone it to keep it.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Event(pub(crate) Object);

/// Sets up an [`Event`].
#[derive(Clone, Copy, Debug, Default)]
pub struct EventInit {
    /// A listener can cancel the event.
    pub cancelable: bool,
}

impl Event {
    /// Makes an event to dispatch.
    pub fn new(dom: &Dom, kind: &str, EventInit { cancelable }: EventInit) -> Result<Self> {
        let init = sys::niso_event_init { cancelable, ..sys::NISO_EVENT_INIT_DEFAULTS };
        // SAFETY: the type and `init` outlive the call, and `out` is writable.
        let new = |dom, out: &mut _| unsafe { sys::niso_event_new(dom, kind.as_ptr().cast(), kind.len(), &init, out) };
        Object::make(&dom.scope, new).map(Self)
    }

    /// Makes a `CustomEvent`, which carries a value.
    pub fn custom<T: Serialize + ?Sized>(dom: &Dom, kind: &str, init: EventInit, detail: &T) -> Result<Self> {
        let bytes = to_bytes(detail)?;
        let init = sys::niso_custom_event_init {
            cancelable: init.cancelable,
            detail: sys::niso_bytes { ptr: bytes.as_ptr(), len: bytes.len() },
            ..sys::NISO_CUSTOM_EVENT_INIT_DEFAULTS
        };
        // SAFETY: the type, `init` and its bytes outlive the call, and `out` is writable.
        let new =
            |dom, out: &mut _| unsafe { sys::niso_custom_event_new(dom, kind.as_ptr().cast(), kind.len(), &init, out) };
        Object::make(&dom.scope, new).map(Self)
    }

    /// The value of a `CustomEvent`.
    pub fn detail<T: DeserializeOwned>(&self) -> Result<T> {
        let lent = self.0.get_lent_bytes(sys::niso_custom_event_get_detail)?;
        // SAFETY: the bytes are copied before any code runs that could free the dom.
        let bytes = unsafe { elements(lent.ptr, lent.len) }.to_vec();
        from_bytes(&bytes)
    }

    /// The event as a message. It fails with a `TypeError` if it is not one.
    pub fn to_message(&self) -> Result<MessageEvent> {
        MessageEvent::owning(self.clone())
    }

    /// For a broadcast channel's `messageerror`, why messages from other processes have not arrived. It is `None` for any other event.
    pub fn failure(&self) -> Option<Error> {
        let message = (self.kind().ok()? == "messageerror").then(|| self.to_message().ok())??;
        let reason = String::from_utf8_lossy(message.bytes());
        (!reason.is_empty()).then(|| Error::new(Status::DataCloneError, reason))
    }

    /// The event's type, such as `"message"`.
    pub fn kind(&self) -> Result<String> {
        self.0.get_string(sys::niso_event_get_type)
    }

    /// Where the event was dispatched.
    pub fn target(&self) -> Result<Option<EventTarget>> {
        Ok(self.0.get_object(sys::niso_event_get_target)?.map(EventTarget))
    }

    /// When the event was made, in milliseconds since its dom was.
    pub fn time_stamp(&self) -> Result<f64> {
        self.0.get(sys::niso_event_get_time_stamp)
    }

    /// Whether niso fired the event, rather than the program.
    pub fn is_trusted(&self) -> Result<bool> {
        self.0.get(sys::niso_event_get_is_trusted)
    }

    /// Cancels the event, if it is cancelable.
    pub fn prevent_default(&self) -> Result<()> {
        self.0.call(sys::niso_event_prevent_default)
    }

    /// Whether the event has been cancelled.
    pub fn default_prevented(&self) -> Result<bool> {
        self.0.get(sys::niso_event_get_default_prevented)
    }

    /// Keeps the remaining listeners from being called.
    pub fn stop_immediate_propagation(&self) -> Result<()> {
        self.0.call(sys::niso_event_stop_immediate_propagation)
    }

    /// The handle for the functions of [`sys`]. It stays this value's to release.
    pub fn as_raw(&self) -> sys::niso_handle {
        self.0.handle
    }
}
