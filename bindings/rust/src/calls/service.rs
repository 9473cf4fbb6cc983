//! What a program exposes: functions and values by name.

use super::{CallError, Task, server, wire};
use crate::value::PROXY_NAME;
use crate::{Value, from_value};
use futures_core::future::BoxFuture;
use futures_util::FutureExt;
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use std::collections::HashMap;
use std::sync::Arc;
use std::{fmt, future};

/// Makes the value of a result. A [`Value`] cannot cross threads, so a future yields this instead.
pub(super) type Outcome = Box<dyn FnOnce() -> crate::Result<(Value, Vec<Task>)> + Send>;
pub(super) type Running = BoxFuture<'static, Result<Outcome, CallError>>;

#[derive(Clone)]
pub(super) enum Member {
    Function(Arc<dyn Fn(Vec<Value>) -> Result<Running, CallError> + Send + Sync>),
    Value(Arc<dyn Fn() -> Outcome + Send + Sync>),
}

/// The functions and values that a peer may use. Nothing else is reachable.
///
/// A name may have dots, as in `"users.add"`, and the empty name makes the service itself a function. As an argument or a result of a
/// call it stays here, and the other side gets a proxy: that is how a callback is sent.
#[derive(Clone, Default)]
pub struct Service(Arc<HashMap<String, Member>>);

impl Service {
    /// Makes one with no members.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a function, which gets its arguments as a tuple. While it runs, no other call is answered.
    pub fn function<A, R>(
        self,
        name: &str,
        function: impl Fn(A) -> Result<R, CallError> + Send + Sync + 'static,
    ) -> Self
    where
        A: DeserializeOwned,
        R: Serialize + Send + 'static,
    {
        self.async_function(name, move |arguments| future::ready(function(arguments)))
    }

    /// Is [`function`](Self::function) for one that waits. Its future is dropped if the port closes.
    pub fn async_function<A, R, F>(self, name: &str, function: impl Fn(A) -> F + Send + Sync + 'static) -> Self
    where
        A: DeserializeOwned,
        R: Serialize + Send + 'static,
        F: Future<Output = Result<R, CallError>> + Send + 'static,
    {
        let start = move |list| Ok(function(arguments(list)?).map(|result| result.map(outcome)).boxed());
        self.with(name, Member::Function(Arc::new(start)))
    }

    /// Adds a member that the peer can read, and not set.
    pub fn value<R: Serialize + Send + 'static>(self, name: &str, get: impl Fn() -> R + Send + Sync + 'static) -> Self {
        self.with(name, Member::Value(Arc::new(move || outcome(get()))))
    }

    fn with(mut self, name: &str, member: Member) -> Self {
        Arc::make_mut(&mut self.0).insert(name.into(), member);
        self
    }

    pub(super) fn member(&self, path: &str) -> Result<&Member, CallError> {
        self.0
            .get(path)
            .ok_or_else(|| CallError::malformed(format_args!("the exposed object has no public member {path:?}")))
    }
}

pub(super) fn outcome<R: Serialize + Send + 'static>(result: R) -> Outcome {
    Box::new(move || wire::pack(&result))
}

/// To serde, the empty tuple is not a sequence.
fn arguments<A: DeserializeOwned>(list: Vec<Value>) -> Result<A, CallError> {
    let unit = list.is_empty().then(|| from_value(Value::Null).ok()).flatten();
    let unfit =
        |error| CallError::malformed(format_args!("the arguments do not fit: {}", CallError::from(error).message));
    unit.map_or_else(|| from_value(list.into()).map_err(unfit), Ok)
}

impl Serialize for Service {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        wire::lend(PROXY_NAME, |port| server::task(self.clone(), port), serializer)
    }
}

impl fmt::Debug for Service {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
