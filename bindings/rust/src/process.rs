//! Ports whose peer is in another process.

use crate::object::{Object, take_string};
use crate::{Dom, Error, MessagePort, Result, Status, exit, sys};
use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd, OwnedFd, RawFd};
use std::path::Path;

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

    /// Why the channel to another process broke. It is `None` if that has not happened, if the peer simply
    /// closed or ended, and once this port is closed or detached.
    pub fn failure(&self) -> Result<Option<String>> {
        let cause = self.object().get_string(sys::niso_message_port_get_failure)?;
        Ok(Some(cause).filter(|cause| !cause.is_empty()))
    }

    /// The id of the process that connected, for a port that a server has handed out, or of the process that
    /// listened, for one from [`connect`]. The system vouches for it, as of the moment of connecting. It is `None`
    /// for any other port, for one that has been to another process since, and once this one is closed or detached.
    pub fn peer_pid(&self) -> Result<Option<u32>> {
        Ok(self.object().get(sys::niso_message_port_get_peer_pid)?.try_into().ok())
    }

    /// The effective user id of the process that [`peer_pid`](Self::peer_pid) names.
    pub fn peer_uid(&self) -> Result<Option<u32>> {
        Ok(self.object().get(sys::niso_message_port_get_peer_uid)?.try_into().ok())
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
