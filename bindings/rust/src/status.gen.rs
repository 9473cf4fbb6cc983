// Code generated from the IDL by `make generate`. DO NOT EDIT.

/// The kind of a failure, under the web's name where there is one.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// Means that an argument is NULL, stale, of another dom or of the wrong type.
    TypeError = 1,
    /// Means that the dom, object or ticket cannot do this now.
    InvalidStateError = 2,
    /// Means that something cannot be transferred, serialized or deserialized.
    DataCloneError = 3,
    /// Means that a limit of niso or of the system was reached.
    QuotaExceededError = 4,
    /// Means that another thread is using the dom.
    BusyError = 5,
    /// Means that niso cannot work here, as in the child of a fork.
    NotSupportedError = 6,
    /// Means that niso caught a fault of its own.
    InternalError = 7,
    /// Means that a target origin is not a valid URL, or a text is not JSON.
    SyntaxError = 8,
    /// Means that nothing listens at a path, or that its folder is missing.
    NotFoundError = 9,
    /// Means that the system denies access to a path.
    NotAllowedError = 10,
    /// Means that another process did not take what was sent to it in time.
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
