//! Comlink's wire values, and what serde cannot carry to and from the services and streams in them.

use super::pool::Pool;
use super::{CallError, Task};
use crate::value::PROXY_NAME;
use crate::{AsyncMessage, AsyncPort, Error, Status, Ticket, Value, from_value, to_value};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::cell::RefCell;
use std::thread::LocalKey;

thread_local! {
    /// The tasks for the value that is being serialized for a call.
    static LENT: RefCell<Option<Vec<Task>>> = const { RefCell::new(None) };
    /// The pool of the caller whose result is being deserialized.
    static POOL: RefCell<Option<Pool>> = const { RefCell::new(None) };
}

/// Gives a thread-local a value until this is dropped.
struct Setting<T: 'static>(&'static LocalKey<RefCell<Option<T>>>, Option<T>);

impl<T> Setting<T> {
    fn new(key: &'static LocalKey<RefCell<Option<T>>>, value: T) -> Self {
        Self(key, key.replace(Some(value)))
    }
}

impl<T> Drop for Setting<T> {
    fn drop(&mut self) {
        self.0.replace(self.1.take());
    }
}

/// Returns the value with the tasks that have to run once it is sent.
pub(super) fn pack<T: Serialize + ?Sized>(value: &T) -> crate::Result<(Value, Vec<Task>)> {
    let _lent = Setting::new(&LENT, Vec::new());
    Ok((to_value(value)?, LENT.take().unwrap_or_default()))
}

/// The remotes and streams in the value share the pool, so that waiting for them answers the caller's callbacks too.
pub(super) fn unpack<T: DeserializeOwned>(value: Value, pool: &Pool) -> crate::Result<T> {
    let _pool = Setting::new(&POOL, pool.clone());
    from_value(value)
}

/// Serializes a new port as the data of a host object, and has its peer served.
pub(super) fn lend<S: Serializer>(
    name: &str,
    serve: impl FnOnce(AsyncPort) -> Task,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let open = || {
        if LENT.with_borrow(Option::is_none) {
            return Err(Error::new(Status::DataCloneError, "only a call can send a Service or a ReadableStream"));
        }
        let (near, far) = AsyncPort::pair()?;
        let task = serve(near);
        LENT.with_borrow_mut(|lent| lent.get_or_insert_default().push(task));
        far.export()
    };
    let ticket = open().map_err(|error| ser::Error::custom(error.message()))?;
    Value::HostObject { name: name.into(), data: Box::new(ticket.into()) }.serialize(serializer)
}

/// Undoes `lend`.
pub(super) fn borrow<'de, D: Deserializer<'de>>(
    wanted: &str,
    called: &str,
    deserializer: D,
) -> Result<(AsyncPort, Pool), D::Error> {
    match Value::deserialize(deserializer)? {
        Value::HostObject { name, data } if name == wanted => {
            let port = from_value::<Ticket>(*data)
                .and_then(AsyncPort::new)
                .map_err(|error| de::Error::custom(error.message()))?;
            Ok((port, POOL.with_borrow(Option::clone).unwrap_or_else(Pool::new)))
        }
        other => Err(de::Error::invalid_type(de::Unexpected::Other(other.describe()), &called)),
    }
}

pub(super) fn object<const N: usize>(properties: [(&str, Value); N]) -> Value {
    Value::Object(properties.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

/// Moves a property out of an object. One that is missing is `undefined`.
pub(super) fn take(object: &mut Value, key: &str) -> Value {
    let Value::Object(entries) = object else { return Value::Undefined };
    entries.iter_mut().find(|(name, _)| name == key).map(|(_, value)| std::mem::take(value)).unwrap_or_default()
}

pub(super) fn text(value: &Value) -> Option<&str> {
    if let Value::String(text) = value { Some(text) } else { None }
}

/// Reads a request's `id` or `type`, even if the rest does not fit a [`Value`].
pub(super) fn heading(message: &AsyncMessage, key: &str) -> Value {
    message.tree().ok().and_then(|tree| tree.simple_property(key)).unwrap_or_default()
}

pub(super) fn to_wire(value: Value) -> Value {
    match value {
        Value::HostObject { name, data } if name == PROXY_NAME => handler("proxy", *data),
        value => object([("type", "RAW".into()), ("value", value)]),
    }
}

pub(super) fn error_to_wire(error: CallError) -> Value {
    let stack = error.stack.map(Value::from).unwrap_or_default();
    let fields = object([("name", error.name.into()), ("message", error.message.into()), ("stack", stack)]);
    handler("throw", object([("isError", true.into()), ("value", fields)]))
}

fn handler(name: &str, value: Value) -> Value {
    object([("type", "HANDLER".into()), ("name", name.into()), ("value", value)])
}

/// Returns a wire value's value, or what it says was thrown.
pub(super) fn from_wire(mut wire: Value) -> Result<Value, CallError> {
    let mut value = take(&mut wire, "value");
    match (text(&wire["type"]), text(&wire["name"])) {
        (Some("RAW"), _) => Ok(value),
        (Some("HANDLER"), Some("proxy")) => Ok(Value::HostObject { name: PROXY_NAME.into(), data: value.into() }),
        (Some("HANDLER"), Some("throw")) if value["isError"] == true.into() => {
            let field = |key| text(&value["value"][key]).map(String::from);
            let name = field("name").unwrap_or_else(|| "Error".into());
            Err(CallError { name, message: field("message").unwrap_or_default(), stack: field("stack") })
        }
        (Some("HANDLER"), Some("throw")) => Err(CallError::of_thrown(take(&mut value, "value"))),
        (Some("HANDLER"), Some(name)) => Err(CallError::malformed(format_args!(
            "the value needs the transfer handler {name:?}, which Rust does not have"
        ))),
        _ => Err(CallError::malformed("the value is not one of Comlink's wire values")),
    }
}
