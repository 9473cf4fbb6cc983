"""The exceptions. A wrong argument is Python's TypeError, and a timeout is its TimeoutError."""


class Error(Exception):
    """The base of niso's own exceptions."""


class ClosedError(Error, EOFError):
    """No more messages can arrive: the peer has closed, or this end is closed or transferred."""


class BrokenChannelError(ClosedError):
    """The channel to another process did not simply close: it was refused, malformed or cut short."""


class DataCloneError(Error, ValueError):
    """A value cannot be sent, or a port cannot be transferred."""


class MessageError(Error, ValueError):
    """A message arrived that does not decode, or has no faithful form in Python."""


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
    1: TypeError,
    2: InvalidStateError,
    3: DataCloneError,
    4: QuotaExceededError,
    6: NotSupportedError,
    9: NotFoundError,
    10: NotAllowedError,
    11: TimeoutError,
}


def for_status(status: int, message: str) -> Exception:
    """Returns the exception for a failure of the C ABI."""
    kind = _BY_STATUS.get(status, Error)
    if kind is QuotaExceededError and message.startswith("the queue is full"):
        return QueueFullError(message)
    return kind(message)
