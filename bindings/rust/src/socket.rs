//! A port to and from a Unix socket.

use crate::object::{Object, take_string};
use crate::{Dom, MessagePort, Result, exit, sys};
use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd, OwnedFd, RawFd};

impl MessagePort {
    /// Makes a port, not yet started, of a connected Unix stream socket such as a `UnixStream`. Its peer is
    /// the port that is made of the other side. If this fails, the socket is closed.
    pub fn from_fd(dom: &Dom, socket: impl Into<OwnedFd>) -> Result<Self> {
        let socket = socket.into();
        let fd = socket.as_raw_fd();
        exit::arm();
        // SAFETY: `out` is writable.
        let port = Object::make(&dom.scope, |dom, out| unsafe { sys::niso_message_port_from_fd(dom, fd, out) })?;
        let _ = socket.into_raw_fd();
        Ok(Self::new(port))
    }

    pub(crate) fn from_parent(dom: &Dom, value: &str) -> Result<Option<Self>> {
        exit::arm();
        let (text, mut handle) = (value.as_ptr().cast(), 0);
        // SAFETY: the value outlives the call, and `handle` is writable.
        let status = unsafe { sys::niso_message_port_from_parent(dom.scope.raw(), text, value.len(), &mut handle) };
        dom.scope.check(status)?;
        let adopt = |_, out: &mut _| {
            *out = handle;
            status
        };
        (handle != 0).then(|| Object::make(&dom.scope, adopt).map(Self::new)).transpose()
    }

    pub(crate) fn describe_fd(dom: &Dom, fd: RawFd) -> Result<String> {
        let mut value = sys::niso_string { ptr: std::ptr::null(), len: 0 };
        // SAFETY: `value` is writable.
        dom.scope.check(unsafe { sys::niso_message_port_describe_fd(dom.scope.raw(), fd, fd, &mut value) })?;
        // SAFETY: the library wrote a string, which is ours.
        Ok(unsafe { take_string(value) })
    }

    /// Detaches the port, and returns a socket from which [`from_fd`](Self::from_fd) makes it again in any
    /// process. The peer must be in this one.
    pub fn to_fd(&self) -> Result<OwnedFd> {
        exit::arm();
        let fd = self.object().get(sys::niso_message_port_to_fd)?;
        // SAFETY: the library has given the descriptor away.
        let socket = unsafe { OwnedFd::from_raw_fd(fd) };
        self.end_streams()?;
        Ok(socket)
    }
}
