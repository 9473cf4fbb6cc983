// Making, running and freeing a dom, and the callbacks by which it reaches its host.

/// Asks the host to run the dom. It is called when tasks become ready, on the thread that caused them,
/// and when a run leaves tasks behind; wakes in between are merged. It must only signal the host's
/// loop: it cannot run or free any dom.
callback Wake = undefined (Address userdata);

/// Says that an object has begun, or ceased, to stay alive for its listeners' sake, so that a binding
/// can keep or free its wrapper. The handle is borrowed. The last calls may come from niso_dom_free, when
/// only niso_release still works.
callback KeepAlive = undefined (Address userdata, Dom dom, Handle target, boolean alive);

/// A message that is about to fire. The handles are borrowed, and the data is lent with the event.
dictionary Delivery {
  Handle event;
  Handle target;
  Bytes data;
  Size portCount;
  Size attachmentCount;
  double timeStamp;
  /// There is a listener, and none is `once`. So the first may deserialize instead, which spares a binding
  /// one call into its language, and use niso_message_event_reject if that fails.
  boolean canRejectLater;
};

/// Sees each message before its listeners do. If it returns false, the message is dropped, its ports
/// are closed, and messageerror fires instead.
callback Deserialize = boolean (Address userdata, Dom dom, [NisoIn] Delivery delivery);

/// Gets an ErrorEvent that no listener handled and that has no parent to go on to. target is the dom's
/// global scope or, if it has none, the worker that the error came from. The handles are borrowed.
callback ReportError = undefined (Address userdata, Dom dom, Handle target, Handle event);

/// Is called after each task of a run, which is when a script engine drains its microtasks. If it returns
/// false, the run ends there, and leaves the other tasks for the next.
callback AfterTask = boolean (Address userdata, Dom dom);

/// How a dom is set up.
[NisoSized]
dictionary DomOptions {
  /// Scopes the dom's broadcasts and its window, as in "https://example.com". "null" is an opaque origin
  /// equal to no other, and "null:" with any suffix is one equal to that same string. Doms that leave it
  /// empty share an origin.
  String origin;
  /// Is passed to the callbacks below. Each may be NULL, and none is called once niso_dom_free has returned.
  Address userdata;
  Wake wake;
  KeepAlive keepAlive;
  Deserialize deserialize;
  ReportError reportError;
  AfterTask afterTask;
  /// Ports fire no close event, which would tell a script when its collector ran.
  boolean noCloseEvents;
  /// The dom sleeps as soon as it has no task. Otherwise it first looks for one for a fraction of a millisecond,
  /// as long as that has been paying off.
  boolean noSpin;
  /// The parts of a message that niso_moved_new has made are left out of an event's data, and follow its other attachments.
  boolean takesMoved;
  [NisoArray=1] octet reserved;
  /// How long niso_dom_free waits for other processes to take what the dom has sent. 0 means
  /// NISO_DEFAULT_FLUSH_TIMEOUT_MS.
  unsigned long flushTimeoutMs;
  /// How many bytes the dom's sends let wait for one receiver, counting NISO_MESSAGE_OVERHEAD more for each message.
  /// Past that a send fails with NISO_QUOTA_EXCEEDED_ERROR and the reason NISO_REASON_QUEUE_FULL. An empty queue takes
  /// any message. The dom also stops reading from another process once that much waits for one of its ports.
  /// 0 means NISO_DEFAULT_QUEUE_LIMIT.
  unsigned long long queueLimit;
};

namespace Doms {
  /// Makes a dom, which the caller must free. options may be NULL.
  /// @throws TypeError out is NULL, or struct_size is not set.
  [NisoForward] Status domNew([NisoIn] DomOptions options, [NisoOut] Dom out);

  /// Makes a second global scope on the dom's thread, with an origin and ports of its own. Of the options it
  /// reads only origin and no_close_events. The two share their callbacks, their task queue and their handles, so
  /// running either runs both. Freeing a frame closes it for good, while its objects last until they are
  /// released. It is also freed with the dom that niso_dom_new made.
  [NisoForward] Status domNewFrame(Dom dom, [NisoIn] DomOptions options, [NisoOut] Dom out);

  /// Closes the dom's ports, drops what they had yet to deliver, and terminates its workers. Later calls
  /// succeed and deliver nothing.
  [NisoForward] Status domClose(Dom dom);

  /// Closes the dom, drops its callbacks and ends all of its handles. It waits for the dom's wake callback
  /// to return on other threads, so do not hold a lock that this takes. Then it waits, for flush_timeout_ms at
  /// most, until what the dom has sent to other processes has left this one.
  /// @throws InvalidStateError It is called inside one of the dom's callbacks.
  [NisoForward=UnlessWaking] Status domFree(Dom dom);

  /// Is niso_dom_free without the wait for other processes. What the dom has sent is written for as long as this
  /// process lives, and niso_flush_all waits for it.
  [NisoForward=UnlessWaking] Status domFreeWithoutFlush(Dom dom);

  /// Is niso_message_port_flush for a thread that must not wait. It yields whether what the dom has sent to other
  /// processes has left this one. If not, the dom's wake callback is called once it has, even if no task is ready.
  [NisoForward] Status domPollFlush(Dom dom, [NisoOut] boolean out);

  /// Waits up to timeout_ms (0: not at all, -1: without end) for a first task, runs the tasks that are
  /// ready then, and writes their number to ran, which may be NULL. A closed dom does not wait.
  /// @throws InvalidStateError It is called inside one of the dom's callbacks.
  /// @throws TypeError The timeout is below -1.
  Status domRun(Dom dom, long timeoutMs, [NisoOut] Size ran);

  /// Runs at most one task, without waiting. It fails as niso_dom_run does.
  Status domRunOne(Dom dom, [NisoOut] Size ran);

  /// Is for a host that has a loop of its own, to call just before that sleeps. It writes out what waits to go to
  /// other processes, and looks for tasks as a waiting run would: briefly, and only if recent waits were short.
  /// If it yields true, run the dom instead of sleeping; no wake may come for those tasks. It fails as
  /// niso_dom_run does.
  [NisoForward=UnlessWaking] Status domSpin(Dom dom, [NisoOut] boolean ready);

  /// Makes a waiting run return, or else keeps the next one from waiting. It is safe from any thread.
  [NisoForward] Status domWake(Dom dom);

  /// Yields a descriptor that polls readable while tasks are ready, and only then. Poll it level-triggered.
  /// It stays the dom's: do not read or close it. On Windows it is the handle of an event, as an integer.
  /// @throws QuotaExceededError The process is out of descriptors.
  [NisoForward] Status domFd(Dom dom, [NisoOut] long out);

  /// Makes the dom's descriptor readable also while the other dom's is or would be, until either dom is freed. So a loop can
  /// poll one descriptor for any number of doms, and the others need none. The key is for niso_dom_fd_next_ready. Adding a dom
  /// again replaces its key. The call uses both doms.
  /// @throws TypeError other or key is NULL, or either dom is a frame.
  /// @throws InvalidStateError The descriptor would depend on itself.
  [NisoForward] Status domFdAdd(Dom dom, Dom other, Address key);

  /// Undoes niso_dom_fd_add, if there is anything to undo. The call uses both doms.
  /// @throws TypeError other is NULL.
  [NisoForward] Status domFdRemove(Dom dom, Dom other);

  /// Yields the key of an added dom that makes the descriptor readable, or NULL. Further calls go round all of those, and
  /// their cost does not grow with the doms that are idle.
  [NisoForward] Status domFdNextReady(Dom dom, [NisoOut] Address out);

  /// Keeps the dom's descriptor readable whether or not there are tasks, or ends that. It is for work of the host's own.
  [NisoForward] Status domFdForce(Dom dom, boolean readable);

  /// Describes the dom in JSON: its ports, their queues, what keeps each alive, its counters, and what is alive in the
  /// process. Free out with niso_string_free.
  [NisoForward] Status domReport(Dom dom, [NisoOut] String out);
};
