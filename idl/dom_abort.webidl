// Telling work to stop. https://dom.spec.whatwg.org/#aborting-ongoing-activities
// docs/generator.md explains the `///` comments and the Niso attributes.

/// Aborts its signal. It keeps that alive.
[Exposed=*]
interface AbortController {
  /// Makes a controller whose signal has not aborted.
  constructor();

  /// What to hand to the work that may have to stop.
  [SameObject] readonly attribute AbortSignal signal;

  /// Aborts the signal and those that follow it, and then fires `abort` at each. A second call has no effect.
  [NisoCursor] undefined abort(optional any reason);
};

/// Says whether some work is to stop, and fires `abort` when that begins to be so.
[Exposed=*]
interface AbortSignal : EventTarget {
  /// Yields a signal that has aborted already.
  [NewObject] static AbortSignal abort(optional any reason);

  /// Yields a signal that aborts in a task, once the time has passed. Outside a script its reason is the text `TimeoutError`.
  /// It stays alive until then, unless its dom closes.
  [NewObject] static AbortSignal timeout([EnforceRange] unsigned long long milliseconds);

  /// Yields a signal that aborts with the first of these to do so, and for the same reason. It stays alive while it has a
  /// listener and one of them is alive.
  [NewObject] static AbortSignal _any(sequence<AbortSignal> signals);

  /// Whether it has aborted.
  readonly attribute boolean aborted;
  /// Why it has aborted.
  readonly attribute any reason;
  /// Throws the reason, if it has aborted.
  [NisoBinding] undefined throwIfAborted();

  /// A number that no other signal has. One from `any` has none of its own: it takes that of the signal whose reason it
  /// gets, and has 0 until then. By this a binding finds a reason that it keeps in its own language.
  [NisoInternal] readonly attribute unsigned long long reasonId;

  /// The handler of the `abort` event.
  [NisoEvent=Event] attribute EventHandler onabort;
};
