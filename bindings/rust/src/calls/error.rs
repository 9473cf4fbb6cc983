//! What a call or a stream fails with, on either side.

use crate::{Error, Value};
use std::any::{Any, type_name};
use std::{fmt, io};

/// An error with a name, as in JS: what the other side has thrown, or what a function returns for its caller.
///
/// If the peer closes or dies, the name is `ClosedError`.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct CallError {
    /// The error's class, such as `TypeError`.
    pub name: String,
    /// What went wrong.
    pub message: String,
    /// Where it was thrown.
    pub stack: Option<String>,
}

impl CallError {
    /// Makes one with no stack.
    pub fn new(name: impl Into<String>, message: impl fmt::Display) -> Self {
        Self { name: name.into(), message: message.to_string(), stack: None }
    }

    /// Makes one that is named after an error's type, for `map_err`.
    pub fn of<E: std::error::Error>(error: E) -> Self {
        let path = type_name::<E>().split('<').next().unwrap_or_default();
        Self::new(path.rsplit("::").next().unwrap_or_default(), error)
    }

    pub(super) fn closed(cause: impl fmt::Display) -> Self {
        Self::new("ClosedError", cause)
    }

    pub(super) fn malformed(cause: impl fmt::Display) -> Self {
        Self::new("TypeError", cause)
    }

    pub(super) fn of_panic(cause: Box<dyn Any + Send>) -> Self {
        let text = cause.downcast_ref::<String>().map(String::as_str).or_else(|| cause.downcast_ref().copied());
        Self::new("Panic", text.unwrap_or("the function panicked"))
    }

    /// JS can throw any value.
    pub(super) fn of_thrown(thrown: Value) -> Self {
        match thrown {
            Value::Error(error) | Value::DomException(error) => {
                Self { name: error.name, message: error.message.unwrap_or_default(), stack: error.stack }
            }
            Value::String(text) => Self::new("Error", text),
            other => Self::new("Error", format_args!("{other:?}")),
        }
    }
}

impl From<Error> for CallError {
    fn from(error: Error) -> Self {
        let place = error.place().map(|place| format!("{place}: ")).unwrap_or_default();
        Self::new(format!("{:?}", error.status()), place + error.message())
    }
}

impl From<io::Error> for CallError {
    fn from(error: io::Error) -> Self {
        Self::new(format!("{:?}", error.kind()), error)
    }
}

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.message)
    }
}

impl std::error::Error for CallError {}
