//! Failures, from the library and from converting values.

use crate::sys;
use std::ffi::CStr;
use std::fmt::{self, Display};

include!("status.gen.rs");

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A status, and a sentence that says what was wrong. A failed call changes nothing.
#[derive(Clone, Eq, PartialEq)]
pub struct Error(Box<Failure>);

#[derive(Clone, Eq, PartialEq)]
struct Failure {
    status: Status,
    /// One of the `NISO_REASON_` numbers.
    reason: u32,
    message: String,
    place: Option<String>,
}

/// One step from a value to something inside it.
#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    Field(&'a str),
    Index(usize),
    MapKey(usize),
    MapValue(usize),
}

const ROOT: &str = "value";

impl Error {
    /// The kind of failure.
    pub fn status(&self) -> Status {
        self.0.status
    }

    /// What was wrong, in a sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Whether this is the `QuotaExceededError` of a send that would pass the queue limit, which waiting cures.
    pub fn is_queue_full(&self) -> bool {
        self.0.reason == sys::NISO_REASON_QUEUE_FULL
    }

    /// Where a value could not be converted, as in `value.items[3].when`.
    pub fn place(&self) -> Option<&str> {
        self.0.place.as_deref()
    }

    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self(Box::new(Failure { status, reason: sys::NISO_REASON_NONE, message: message.to_string(), place: None }))
    }

    /// A fault in a value. Each enclosing value adds its step on the way out.
    pub(crate) fn unmappable(message: impl Display) -> Self {
        let mut error = Self::new(Status::DataCloneError, message);
        error.0.place = Some(ROOT.into());
        error
    }

    pub(crate) fn within(mut self, step: Step) -> Self {
        let is_name = |key: &str| {
            key.starts_with(|c: char| !c.is_numeric()) && key.chars().all(|c| c.is_alphanumeric() || "_$".contains(c))
        };
        let step = match step {
            Step::Field(key) if is_name(key) => format!(".{key}"),
            Step::Field(key) => format!("[{key:?}]"),
            Step::Index(index) => format!("[{index}]"),
            Step::MapKey(index) => format!(".keys()[{index}]"),
            Step::MapValue(index) => format!(".values()[{index}]"),
        };
        self.0.place.get_or_insert_with(|| ROOT.into()).insert_str(ROOT.len(), &step);
        self
    }

    #[cold]
    fn last(code: i32) -> Self {
        let status = STATUSES.iter().find(|&&status| status as i32 == code);
        // SAFETY: the string is never null, and lasts until this thread's next failure.
        let (message, reason) = unsafe { (CStr::from_ptr(sys::niso_last_error()), sys::niso_last_error_reason()) };
        let mut error = Self::new(status.copied().unwrap_or(Status::InternalError), message.to_string_lossy());
        error.0.reason = reason;
        error
    }
}

/// Takes the status of the call that this thread made last.
#[inline]
pub(crate) fn check(code: i32) -> Result<()> {
    if code == sys::NISO_OK { Ok(()) } else { Err(Error::last(code)) }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place() {
            Some(place) => write!(f, "{:?}: {place}: {}", self.status(), self.message()),
            None => write!(f, "{:?}: {}", self.status(), self.message()),
        }
    }
}

/// The same as `Display`, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::unmappable(message)
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::unmappable(message)
    }
}
