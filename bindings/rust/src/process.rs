//! Ports whose peer is in another process.

use crate::object::Object;
use crate::{Dom, Error, MessagePort, Result, Status, exit, stream, sys};
use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd, OwnedFd, RawFd};
use std::path::Path;

impl MessagePort {
    /// Makes a port, not yet started, of a connected Unix stream socket such as a `UnixStream`. Its peer is
    /// the port that is made of the other side. If this fails, the socket is closed.
    pub fn from_fd(dom: &Dom, socket: impl Into<OwnedFd>) -> Result<Self> {
        let socket = socket.into();
        let port = Self::take_over(dom, socket.as_raw_fd())?;
        let _ = socket.into_raw_fd();
        Ok(port)
    }

    /// If this fails, the descriptor is untouched.
    pub(crate) fn take_over(dom: &Dom, fd: RawFd) -> Result<Self> {
        exit::arm();
        // SAFETY: `out` is writable.
        Object::make(&dom.scope, |dom, out| unsafe { sys::niso_message_port_from_fd(dom, fd, out) }).map(Self::new)
    }

    /// Detaches the port, and returns a socket from which [`from_fd`](Self::from_fd) makes it again in any
    /// process. The peer must be in this one.
    pub fn to_fd(&self) -> Result<OwnedFd> {
        exit::arm();
        let fd = self.object().get(sys::niso_message_port_to_fd)?;
        // SAFETY: the library has given the descriptor away.
        let socket = unsafe { OwnedFd::from_raw_fd(fd) };
        stream::end(self)?;
        Ok(socket)
    }

    /// Why the channel to another process broke. It is `None` if that has not happened, if the peer simply
    /// closed or ended, and once this port is closed or detached.
    pub fn failure(&self) -> Result<Option<String>> {
        let cause = self.object().get_string(sys::niso_message_port_get_failure)?;
        Ok(Some(cause).filter(|cause| !cause.is_empty()))
    }
}

/// Returns a port, not yet started, whose peer goes to the server at a path. It does not wait for the server.
pub fn connect(dom: &Dom, path: impl AsRef<Path>) -> Result<MessagePort> {
    exit::arm();
    let path = path_text(path.as_ref())?;
    // SAFETY: the path outlives the call, and `out` is writable.
    let connect =
        |dom, out: &mut _| unsafe { sys::niso_message_port_connect(dom, path.as_ptr().cast(), path.len(), out) };
    Object::make(&dom.scope, connect).map(MessagePort::new)
}

pub(crate) fn path_text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| Error::new(Status::TypeError, format_args!("the path {path:?} is not UTF-8")))
}
