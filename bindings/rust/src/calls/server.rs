//! Answering the requests on a port from a [`Service`].

use super::service::{Member, Outcome, Running, outcome};
use super::{CallError, Service, Task, wire};
use crate::{AsyncMessage, AsyncPort, PortSender, Result, Status, Value, from_value};
use futures_core::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use std::future::{self, poll_fn};
use std::panic::AssertUnwindSafe;
use std::task::Poll;

/// Answers the peer's calls, any number at a time, until the port closes. That ends the streams and proxies that it has returned,
/// unless the peer has released the object first: then it goes on until they have ended.
///
/// It fails if a channel to another process breaks. A function that panics fails only its own call.
pub async fn expose(service: Service, port: AsyncPort) -> Result<()> {
    let (sender, mut receiver) = port.split();
    let (mut calls, mut lent) = (FuturesUnordered::new(), FuturesUnordered::<Task>::new());
    let was_released = poll_fn(|context| {
        // One request a turn, so that a flood keeps nothing else from running.
        if let Poll::Ready(request) = receiver.poll_next_unpin(context) {
            match request {
                None => return Poll::Ready(Ok(false)),
                Some(Err(broken)) if broken.status() != Status::DataCloneError => return Poll::Ready(Err(broken)),
                Some(Err(error)) => drop(reply(&sender, Value::Undefined, Err(error.into()))),
                Some(Ok(request)) => match wire::text(&wire::heading(&request, "type")) {
                    Some("RAW" | "HANDLER") => {} // answering a reply could go on for ever
                    Some("RELEASE") => {
                        drop(reply(&sender, wire::heading(&request, "id"), Ok(Box::new(|| Ok(Default::default())))));
                        return Poll::Ready(Ok(true));
                    }
                    _ => calls.push(answer(&service, &sender, request)),
                },
            }
            context.waker().wake_by_ref();
        }
        while let Poll::Ready(Some(tasks)) = calls.poll_next_unpin(context) {
            lent.extend(tasks);
        }
        while let Poll::Ready(Some(())) = lent.poll_next_unpin(context) {}
        Poll::Pending
    })
    .await;
    drop(calls);
    drop((sender, receiver));
    if was_released? {
        lent.count().await;
    }
    Ok(())
}

/// Is [`expose`] for a port that has been sent, whose failure nobody is left to hear.
pub(super) fn task(service: Service, port: AsyncPort) -> Task {
    expose(service, port).map(drop).boxed()
}

fn answer<'s>(service: &'s Service, sender: &'s PortSender, request: AsyncMessage) -> BoxFuture<'s, Vec<Task>> {
    Box::pin(async move {
        let running = AssertUnwindSafe(async { start(service, &request)?.await }).catch_unwind();
        let outcome = running.await.unwrap_or_else(|cause| Err(CallError::of_panic(cause)));
        reply(sender, wire::heading(&request, "id"), outcome)
    })
}

fn start(service: &Service, message: &AsyncMessage) -> std::result::Result<Running, CallError> {
    let mut request: Value = message.data()?;
    let path: Option<Vec<String>> = from_value(wire::take(&mut request, "path"))
        .map_err(|_| CallError::malformed("the request's path is not a list of strings"))?;
    let (path, list) = (path.unwrap_or_default().join("."), wire::take(&mut request, "argumentList"));
    let ready = |outcome| Ok(future::ready(Ok(outcome)).boxed());
    match wire::text(&request["type"]) {
        Some("APPLY" | "CONSTRUCT") => match (service.member(&path)?, list) {
            (Member::Function(function), Value::Undefined) => function(Vec::new()),
            (Member::Function(function), Value::Array(wires)) => {
                function(wires.into_iter().map(wire::from_wire).collect::<std::result::Result<_, _>>()?)
            }
            (Member::Function(_), _) => Err(CallError::malformed("the request's argumentList is not a list")),
            (Member::Value(_), _) => Err(CallError::malformed(format_args!("{path} is not a function"))),
        },
        Some("GET") => match service.member(&path)? {
            Member::Value(get) => ready(get()),
            Member::Function(_) => {
                Err(CallError::malformed(format_args!("{path} is a function, which can only be called")))
            }
        },
        Some("SET") => Err(CallError::malformed("a member of a Rust service cannot be set")),
        Some("ENDPOINT") => {
            let (near, far) = AsyncPort::pair()?;
            let (task, port) = (task(service.clone(), near), outcome(far.export()?));
            ready(Box::new(|| Ok((port()?.0, vec![task]))))
        }
        _ => {
            Err(CallError::malformed("the request's type is none of GET, SET, APPLY, CONSTRUCT, ENDPOINT and RELEASE"))
        }
    }
}

/// Returns the tasks for what the reply has lent.
fn reply(sender: &PortSender, id: Value, outcome: std::result::Result<Outcome, CallError>) -> Vec<Task> {
    let send = |mut wire| {
        if let Value::Object(properties) = &mut wire {
            properties.push(("id".into(), id.clone()));
        }
        sender.post_message(&wire)
    };
    let sent = outcome.and_then(|make| {
        let (value, tasks) = make()?;
        send(wire::to_wire(value))?;
        Ok(tasks)
    });
    sent.unwrap_or_else(|error| {
        // If the caller cannot be answered, the close at least ends its wait.
        let _ = send(wire::error_to_wire(error)).or_else(|_| sender.close());
        Vec::new()
    })
}
