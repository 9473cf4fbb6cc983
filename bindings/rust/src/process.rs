//! Ports whose peer is in another process.

use crate::object::Object;
use crate::{Dom, Error, MessagePort, Result, Status, exit, sys};
use std::path::Path;
use std::time::Duration;

impl MessagePort {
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

/// Is [`connect`] for a server that may not be there yet. It blocks the thread until one listens, or for `timeout` at most.
pub fn connect_within(dom: &Dom, path: impl AsRef<Path>, timeout: Duration) -> Result<MessagePort> {
    exit::arm();
    let (path, milliseconds) = (path_text(path.as_ref())?, timeout.as_millis().try_into().unwrap_or(-1));
    // SAFETY: the path outlives the call, and `out` is writable.
    let connect = |dom, out: &mut _| unsafe {
        sys::niso_message_port_connect_within(dom, path.as_ptr().cast(), path.len(), milliseconds, out)
    };
    Object::make(&dom.scope, connect).map(MessagePort::new)
}

pub(crate) fn path_text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| Error::new(Status::TypeError, format_args!("the path {path:?} is not UTF-8")))
}
