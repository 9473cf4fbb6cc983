// Code generated from the IDL by `make generate`. DO NOT EDIT.

/// The kind of a failure, under the web's name where there is one.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// An argument is NULL, stale, of another dom or of the wrong type.
    TypeError = 1,
    /// The dom, object or ticket cannot do this now.
    InvalidStateError = 2,
    /// Something cannot be transferred, serialized or deserialized.
    DataCloneError = 3,
    /// A limit of niso or of the system was reached.
    QuotaExceededError = 4,
    /// Another thread is using the dom.
    BusyError = 5,
    /// niso cannot work here, as in the child of a fork.
    NotSupportedError = 6,
    /// niso caught a fault of its own.
    InternalError = 7,
    /// A target origin is not a valid URL, or a text is not JSON.
    SyntaxError = 8,
    /// Nothing listens at a path, or its folder is missing.
    NotFoundError = 9,
    /// The system denies access to a path.
    NotAllowedError = 10,
    /// Another process did not take what was sent to it in time.
    TimeoutError = 11,
}

const STATUSES: &[Status] = &[
    Status::TypeError,
    Status::InvalidStateError,
    Status::DataCloneError,
    Status::QuotaExceededError,
    Status::BusyError,
    Status::NotSupportedError,
    Status::InternalError,
    Status::SyntaxError,
    Status::NotFoundError,
    Status::NotAllowedError,
    Status::TimeoutError,
];
