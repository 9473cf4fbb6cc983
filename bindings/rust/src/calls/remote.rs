//! An object on the other side of a port.

use super::pool::Pool;
use super::{CallError, wire};
use crate::slot::{Slot, lock};
use crate::stream::THIS_THREAD;
use crate::value::PROXY_NAME;
use crate::{AsyncMessage, AsyncPort, PortReceiver, PortSender, Status, Value};
use futures_core::future::BoxFuture;
use futures_util::FutureExt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};
use std::{fmt, future, thread};

/// Returns the object that the port's peer exposes.
pub fn wrap(port: AsyncPort) -> Remote {
    Remote::new(port, Pool::new())
}

/// An object that the other side exposes. It is also the type of an argument or a result that is a proxy, such as a callback.
///
/// A path such as `"users.add"` names a member, and the empty path the object itself. Each request is sent at once. Dropping its future,
/// as a timeout does, forgets it. Dropping the last clone releases the object, and closes the port.
#[derive(Clone)]
pub struct Remote {
    link: Arc<Link>,
    pool: Pool,
}

struct Link {
    sender: PortSender,
    pending: Arc<Mutex<Pending>>,
}

type Reply = Result<AsyncMessage, CallError>;

#[derive(Default)]
struct Pending {
    last_id: u64,
    replies: HashMap<String, Slot<Reply>>,
    ending: Option<CallError>,
}

/// Keeps the port open for a request, and forgets that when it is dropped.
struct Entry(Arc<Link>, String);

impl Remote {
    fn new(port: AsyncPort, pool: Pool) -> Self {
        let ((sender, receiver), pending) = (port.split(), Arc::<Mutex<Pending>>::default());
        pool.add([read_replies(receiver, pending.clone()).boxed()]);
        Self { link: Arc::new(Link { sender, pending }), pool }
    }

    /// Calls a function with a tuple of arguments.
    pub fn call<R: DeserializeOwned>(
        &self,
        path: &str,
        arguments: impl Serialize,
    ) -> BoxFuture<'static, Result<R, CallError>> {
        self.request("APPLY", path, &arguments)
    }

    /// Is [`call`](Self::call) for a thread with no executor.
    pub fn blocking_call<R: DeserializeOwned>(&self, path: &str, arguments: impl Serialize) -> Result<R, CallError> {
        let (mut call, waker) = (pin!(self.call(path, arguments)), THIS_THREAD.with(Waker::clone));
        loop {
            match call.as_mut().poll(&mut Context::from_waker(&waker)) {
                Poll::Ready(result) => return result,
                Poll::Pending => thread::park(),
            }
        }
    }

    /// Is JS's `new`. The object stays on the other side.
    pub fn construct(&self, path: &str, arguments: impl Serialize) -> BoxFuture<'static, Result<Self, CallError>> {
        self.request("CONSTRUCT", path, &arguments)
    }

    /// Reads a member.
    pub fn get<R: DeserializeOwned>(&self, path: &str) -> BoxFuture<'static, Result<R, CallError>> {
        self.request("GET", path, &())
    }

    /// Assigns to a member.
    pub fn set(&self, path: &str, value: impl Serialize) -> BoxFuture<'static, Result<(), CallError>> {
        self.request("SET", path, &(value,)).map(|done: Result<bool, _>| done.map(drop)).boxed()
    }

    /// Answers for the callbacks and streams that were sent, and never returns. Otherwise that happens only while a call or a stream of
    /// this remote is awaited.
    pub async fn serve(&self) {
        self.pool.clone().run_until(future::pending()).await
    }

    fn request<R: DeserializeOwned>(
        &self,
        kind: &str,
        path: &str,
        arguments: &impl Serialize,
    ) -> BoxFuture<'static, Result<R, CallError>> {
        let (sent, pool) = (self.send(kind, path, arguments), self.pool.clone());
        Box::pin(async move {
            let (_entry, reply) = sent?;
            let message = pool.clone().run_until(reply).await?;
            Ok(wire::unpack(wire::from_wire(message.data()?)?, &pool)?)
        })
    }

    fn send(&self, kind: &str, path: &str, arguments: &impl Serialize) -> Result<(Entry, Slot<Reply>), CallError> {
        let (arguments, tasks) = wire::pack(arguments)?;
        let mut wires: Vec<_> = match arguments {
            Value::Array(list) => list.into_iter().map(wire::to_wire).collect(),
            Value::Null => Vec::new(),
            _ => return Err(CallError::malformed("the arguments have to be a tuple, such as (x,)")),
        };
        let body = if kind == "SET" { ("value", wires.remove(0)) } else { ("argumentList", wires.into()) };
        let path: Vec<Value> = path.split_terminator('.').map(Value::from).collect();
        let (entry, reply) = Entry::new(&self.link)?;
        let id = entry.1.as_str().into();
        self.link.sender.post_message(&wire::object([
            ("id", id),
            ("type", kind.into()),
            ("path", path.into()),
            body,
        ]))?;
        self.pool.add(tasks);
        Ok((entry, reply))
    }
}

impl Entry {
    fn new(link: &Arc<Link>) -> Result<(Self, Slot<Reply>), CallError> {
        let mut pending = lock(&link.pending);
        pending.ending.clone().map_or(Ok(()), Err)?;
        pending.last_id += 1;
        let (id, (to_fill, reply)) = (format!("rs{}", pending.last_id), Slot::pair());
        pending.replies.insert(id.clone(), to_fill);
        Ok((Self(link.clone(), id), reply))
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        let _forgotten = lock(&self.0.pending).replies.remove(&self.1);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // The close says the same if this fails.
        let _ = self.sender.post_message(&wire::object([("id", "release".into()), ("type", "RELEASE".into())]));
        let _ = self.sender.close();
    }
}

async fn read_replies(mut receiver: PortReceiver, pending: Arc<Mutex<Pending>>) {
    let mut ending = CallError::closed("the call has no reply: the port has closed");
    while let Some(message) = receiver.recv().await {
        match message {
            Ok(reply) => {
                let slot = wire::text(&wire::heading(&reply, "id")).and_then(|id| lock(&pending).replies.remove(id));
                if let Some(slot) = slot {
                    slot.fill(Ok(reply));
                }
            }
            Err(not_a_value) if not_a_value.status() == Status::DataCloneError => {}
            Err(broken) => {
                ending = CallError::closed(format_args!("the call has no reply: {}", broken.message()));
                break;
            }
        }
    }
    let left = std::mem::replace(&mut *lock(&pending), Pending { ending: Some(ending.clone()), ..Pending::default() });
    left.replies.into_values().for_each(|slot| slot.fill(Err(ending.clone())));
}

impl<'de> Deserialize<'de> for Remote {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        wire::borrow(PROXY_NAME, "a proxy", deserializer).map(|(port, pool)| Self::new(port, pool))
    }
}

impl fmt::Debug for Remote {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Remote").field("pending", &lock(&self.link.pending).replies.len()).finish()
    }
}
