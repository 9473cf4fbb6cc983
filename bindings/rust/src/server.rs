//! Listening at a path for other processes.

use crate::object::Object;
use crate::process::path_text;
use crate::{
    AsyncPort, Dom, Error, EventTarget, MessageEvent, MessagePort, Messages, Result, Status, exit, stream, sys,
};
use futures_core::Stream;
use std::future;
use std::ops::Deref;
use std::path::Path;
use std::pin::Pin;
use std::task::{Context, Poll};

/// Says whom a server admits. A [`ServerBuilder`] can also set limits.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListenOptions {
    /// Admits processes of other users too.
    pub any_user: bool,
}

/// Returns a server, not yet started, at a path of at most 107 bytes. One that starts with `@` is an abstract
/// name, which has no file. A socket file that nobody listens on is replaced.
pub fn listen(dom: &Dom, path: impl AsRef<Path>) -> Result<PortServer> {
    listen_with(dom, path, ListenOptions::default())
}

/// Is [`listen`] with options.
pub fn listen_with(dom: &Dom, path: impl AsRef<Path>, options: ListenOptions) -> Result<PortServer> {
    ServerBuilder::from(options).listen(dom, path)
}

/// Sets up a server: whom it admits, and what they may send. It has no limits until they are set.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct ServerBuilder {
    any_user: bool,
    max_message_size: Option<usize>,
    max_connections: Option<usize>,
}

impl ServerBuilder {
    /// Begins with what [`listen`] does.
    pub fn new() -> Self {
        Self::default()
    }

    /// Admits processes of other users too.
    pub fn any_user(self, any_user: bool) -> Self {
        Self { any_user, ..self }
    }

    /// Sets the most bytes in a message that a client may send, on its connection or on a port that it has sent
    /// through that. A larger one closes that channel before it is read.
    pub fn max_message_size(self, bytes: usize) -> Self {
        Self { max_message_size: Some(bytes), ..self }
    }

    /// Sets how many connections may be open at once, accepted or not. A further client's port closes at once, and
    /// its [`failure`](MessagePort::failure) says why.
    pub fn max_connections(self, count: usize) -> Self {
        Self { max_connections: Some(count), ..self }
    }

    /// Returns a server as [`listen`] does. A limit that is 0 or above `u32::MAX` is a `TypeError`.
    pub fn listen(self, dom: &Dom, path: impl AsRef<Path>) -> Result<PortServer> {
        exit::arm();
        let path = path_text(path.as_ref())?;
        let options = sys::niso_listen_options {
            any_user: self.any_user,
            max_message_size: raw_limit("max_message_size", self.max_message_size)?,
            max_connections: raw_limit("max_connections", self.max_connections)?,
            ..sys::NISO_LISTEN_OPTIONS_DEFAULTS
        };
        // SAFETY: the path and the options outlive the call, and `out` is writable.
        let listen = |dom, out: &mut _| unsafe {
            sys::niso_message_port_listen(dom, path.as_ptr().cast(), path.len(), &options, out)
        };
        Ok(PortServer(EventTarget(Object::make(&dom.scope, listen)?)))
    }

    /// Is [`listen`](Self::listen) for a server with a dom of its own.
    pub fn listen_async(self, path: impl AsRef<Path>) -> Result<AsyncServer> {
        let dom = Dom::without_flush_on_drop()?;
        Ok(AsyncServer { connections: self.listen(&dom, path)?.connections()?, _dom: dom })
    }
}

impl From<ListenOptions> for ServerBuilder {
    fn from(ListenOptions { any_user }: ListenOptions) -> Self {
        Self::new().any_user(any_user)
    }
}

/// To the library, 0 is no limit, which a program that asks for 0 does not mean.
fn raw_limit(name: &str, limit: Option<usize>) -> Result<u32> {
    let Some(limit) = limit else { return Ok(0) };
    let refusal =
        || Error::new(Status::TypeError, format_args!("{name} is {limit}, but must be from 1 to {}", u32::MAX));
    u32::try_from(limit).ok().filter(|&limit| limit > 0).ok_or_else(refusal)
}

/// Gets a port for each process that [`connect`](crate::connect)s. A clone is the same server.
///
/// Dropping the last clone closes it, unless it has a handler: then it lives as long as its dom.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct PortServer(EventTarget);

impl PortServer {
    /// Sets the handler that gets each new port, and starts the server.
    pub fn on_connect(&self, mut handler: impl FnMut(MessagePort) + 'static) -> Result<()> {
        // Only an event that the program dispatched has no port.
        self.set_handler(
            "connect",
            MessageEvent::listener(move |event| port_of(event).into_iter().for_each(&mut handler)),
        )?;
        self.start()
    }

    /// Starts the server, and streams its new ports until it is closed.
    pub fn connections(self) -> Result<Connections> {
        let connections = Connections(Messages::of_server(&self)?);
        self.start()?;
        Ok(connections)
    }

    /// Takes the oldest connection, if there is one, without firing an event or waiting.
    pub fn accept(&self) -> Result<Option<MessagePort>> {
        Ok(self.object().get_object(sys::niso_port_server_accept)?.map(MessagePort::new))
    }

    /// Begins firing `connect` events, first for the connections that are waiting.
    pub fn start(&self) -> Result<()> {
        self.object().call(sys::niso_port_server_start)
    }

    /// Stops listening, removes the socket's file, and closes the connections that are waiting. Ports that
    /// the server has handed out stay open.
    pub fn close(&self) -> Result<()> {
        self.object().call(sys::niso_port_server_close)?;
        stream::end(self)
    }

    fn object(&self) -> &Object {
        &self.0.0
    }
}

impl Deref for PortServer {
    type Target = EventTarget;

    fn deref(&self) -> &EventTarget {
        &self.0
    }
}

fn port_of(event: &MessageEvent) -> Result<MessagePort> {
    event.ports()?.pop().ok_or_else(|| Error::new(Status::TypeError, "the connect event has no port"))
}

/// The new ports of a server, which it owns. Like [`Messages`], it runs the dom when it is polled.
#[derive(Debug)]
pub struct Connections(Messages);

impl Connections {
    /// The next port, or `None` once the server is closed. No connection is lost if the future is dropped.
    pub async fn accept(&mut self) -> Option<Result<MessagePort>> {
        self.0.recv().await.map(|event| port_of(&event?))
    }

    /// Is [`accept`](Self::accept) for a thread with no executor.
    pub fn blocking_accept(&mut self) -> Option<Result<MessagePort>> {
        self.0.blocking_recv().map(|event| port_of(&event?))
    }
}

impl Stream for Connections {
    type Item = Result<MessagePort>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        Pin::new(&mut self.0).poll_next(context).map(|item| item.map(|event| port_of(&event?)))
    }
}

/// A server with a dom of its own, which makes it `Send`. It is a `Stream` of [`AsyncPort`]s, and dropping
/// it closes the server.
#[derive(Debug)]
pub struct AsyncServer {
    connections: Connections,
    _dom: Dom,
}

// SAFETY: as for `AsyncPort`: a port leaves this dom as a ticket, and nothing else of it is handed out.
unsafe impl Send for AsyncServer {}

impl AsyncServer {
    /// Listens at a path, as [`listen`] does.
    pub fn listen(path: impl AsRef<Path>) -> Result<Self> {
        Self::listen_with(path, ListenOptions::default())
    }

    /// Is [`listen`](Self::listen) with options.
    pub fn listen_with(path: impl AsRef<Path>, options: ListenOptions) -> Result<Self> {
        ServerBuilder::from(options).listen_async(path)
    }

    /// The next port. No connection is lost if the future is dropped.
    pub async fn accept(&mut self) -> Result<AsyncPort> {
        let next = future::poll_fn(move |context| Pin::new(&mut *self).poll_next(context)).await;
        next.unwrap_or_else(|| Err(Error::new(Status::InvalidStateError, "the server is closed")))
    }
}

impl Stream for AsyncServer {
    type Item = Result<AsyncPort>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        Pin::new(&mut self.connections).poll_next(context).map(|item| item.map(|port| AsyncPort::new(port?.export()?)))
    }
}
