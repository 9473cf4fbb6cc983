"""The exceptions. A wrong argument is Python's TypeError, and a timeout is its TimeoutError."""

from . import _constants


class Error(Exception):
    """The base of niso's own exceptions."""


class ClosedError(Error, EOFError):
    """No more messages can arrive: the peer has closed, or this end is closed or transferred."""


class BrokenChannelError(ClosedError):
    """The channel to another process did not simply close: it was refused, malformed or cut short."""


class DataCloneError(Error, ValueError):
    """A value cannot be sent, or a port cannot be transferred."""


class MessageError(Error, ValueError):
    """A message arrived that does not decode or has no faithful form in Python, or broadcasts are missing."""

    _heading: "dict[str, object] | None" = None  # the message's own strings and numbers, if it is an object


class InvalidStateError(Error, RuntimeError):
    """The object or ticket cannot do this now."""


class QuotaExceededError(Error):
    """A limit of niso or of the system was reached."""


class QueueFullError(QuotaExceededError):
    """A send would pass the queue limit, so nothing was sent or transferred. Waiting for the receiver cures it."""


class NotSupportedError(Error, RuntimeError):
    """niso cannot work here, as in the child of a fork."""


class NotFoundError(Error, FileNotFoundError):
    """Nothing listens at a path, or its folder is missing."""


class NotAllowedError(Error, PermissionError):
    """The system denies access to a path."""


_BY_STATUS: dict[int, type[Exception]] = {
    _constants.NISO_TYPE_ERROR: TypeError,
    _constants.NISO_INVALID_STATE_ERROR: InvalidStateError,
    _constants.NISO_DATA_CLONE_ERROR: DataCloneError,
    _constants.NISO_QUOTA_EXCEEDED_ERROR: QuotaExceededError,
    _constants.NISO_NOT_SUPPORTED_ERROR: NotSupportedError,
    _constants.NISO_NOT_FOUND_ERROR: NotFoundError,
    _constants.NISO_NOT_ALLOWED_ERROR: NotAllowedError,
    _constants.NISO_TIMEOUT_ERROR: TimeoutError,
}


def for_status(status: int, message: str, reason: int | None = None) -> Exception:
    """Returns the exception for a failure of the C ABI, given niso_last_error and niso_last_error_reason.

    Without a reason, only the message can say that a queue is full.
    """
    kind = _BY_STATUS.get(status, Error)
    if reason is None:
        is_queue_full = kind is QuotaExceededError and message.startswith(_constants.NISO_QUEUE_FULL)
    else:
        is_queue_full = reason == _constants.NISO_REASON_QUEUE_FULL
    return QueueFullError(message) if is_queue_full else kind(message)
