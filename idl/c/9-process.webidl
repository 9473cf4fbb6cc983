// What concerns the whole process, and so takes no dom.

namespace Process {
  /// Waits until what every dom has sent to other processes has left this one, for timeout_ms at most, or
  /// NISO_DEFAULT_FLUSH_TIMEOUT_MS if that is negative. Call it before exiting with doms that are not freed. It is safe
  /// from any thread.
  /// @throws TimeoutError Another process has not taken it all in time.
  [NisoForward] Status flushAll(long timeoutMs);

  /// Keeps a signal blocked on each thread while that runs niso's own code, though not while it waits for tasks or is in a
  /// callback. It is for a handler that must run on the thread's own stack, as that of a collector which scans it. niso does
  /// this by itself for Boehm's. From then on each call costs two system calls more. It is safe from any thread.
  /// @throws TypeError The number is not that of a signal that can be blocked.
  Status deferSignal(long number);

  /// Adds SA_ONSTACK to every signal handler that lacks it, except those of deferred signals. niso does not need that.
  /// It cannot fail.
  undefined adoptSignalHandlers();
};
