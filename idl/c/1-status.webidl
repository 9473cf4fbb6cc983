// The release, and how a call reports that it failed. docs/generator.md explains the files of this folder.

namespace Release {
  /// The release that these declarations are from.
  [NisoString="0.1.0"] readonly attribute DOMString VERSION;

  /// Returns the release of the library that is loaded, which may be a later one. The string is static.
  DOMString version();
};

/// What a function that can fail returns. The numbers never change, but statuses may be added.
namespace Statuses {
  /// The call succeeded.
  const Status OK = 0;
  /// An argument is NULL, stale, of another dom or of the wrong type.
  const Status TypeError = 1;
  /// The dom, object or ticket cannot do this now.
  const Status InvalidStateError = 2;
  /// Something cannot be transferred, serialized or deserialized.
  const Status DataCloneError = 3;
  /// A limit of niso or of the system was reached.
  const Status QuotaExceededError = 4;
  /// Another thread is using the dom.
  const Status BusyError = 5;
  /// niso cannot work here, as in the child of a fork.
  const Status NotSupportedError = 6;
  /// niso caught a fault of its own.
  const Status InternalError = 7;
  /// A target origin is not a valid URL, or a text is not JSON.
  const Status SyntaxError = 8;
  /// Nothing listens at a path, or its folder is missing.
  const Status NotFoundError = 9;
  /// The system denies access to a path.
  const Status NotAllowedError = 10;
  /// Another process did not take what was sent to it in time.
  const Status TimeoutError = 11;

  /// Returns a status's name, such as "DataCloneError". The string is static.
  DOMString statusName(Status status);

  /// Returns this thread's last failure in a sentence, or "". It is valid until the thread's next one.
  DOMString lastError();
};

/// A reason tells apart failures that share a status, where a program would treat them differently. The numbers
/// never change, but reasons may be added.
namespace Reasons {
  /// The status says all that there is to act on.
  const unsigned long REASON_NONE = 0;
  /// A send failed with NISO_QUOTA_EXCEEDED_ERROR because it would pass the queue limit. Waiting for the
  /// receiver cures that.
  const unsigned long REASON_QUEUE_FULL = 1;

  /// Starts the sentence of a failure whose reason is NISO_REASON_QUEUE_FULL.
  [NisoString="the queue is full", NisoGo="core.QueueFull"] readonly attribute DOMString QUEUE_FULL;

  /// Returns the reason for the failure that niso_last_error describes, or NISO_REASON_NONE if the thread has had none.
  unsigned long lastErrorReason();
};
