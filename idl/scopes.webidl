// Global scopes: windows and workers, and the errors that they report.
// docs/generator.md explains the `///` comments and the Niso attributes.

// https://html.spec.whatwg.org/multipage/webappapis.html#windoworworkerglobalscope-mixin
interface mixin GlobalFunctions {
  /// Yields a structured clone of a value, and moves the listed ports and buffers into it.
  [NisoBinding] any structuredClone(any value, optional StructuredSerializeOptions options = {});
  /// Reports a value as if it had been thrown and not caught.
  [NisoBinding] undefined reportError(any e);
};

interface mixin ErrorReporting {
  /// Fires an event, of type `error`, for an error that a script did not catch. Unless a listener cancels
  /// it, a worker's goes on to its parent, and any other to the dom's `report_error`.
  /// @throws InvalidStateError The event is being dispatched already.
  [NisoInternal, NisoCursor] undefined reportException(ErrorEvent event);
  /// The handler of `error` events.
  attribute EventHandler onerror;
  /// The handler of `unhandledrejection` events, which fire where the embedder tracks rejections.
  [NisoBinding, NisoEvent=PromiseRejectionEvent] attribute EventHandler onunhandledrejection;
  /// The handler of `rejectionhandled` events, for a promise that gets its handler after `unhandledrejection`.
  [NisoBinding, NisoEvent=PromiseRejectionEvent] attribute EventHandler onrejectionhandled;
};

interface mixin WorkerMessaging {
  /// Sends a structured clone of a value to the other side, and moves the listed ports and buffers with it.
  [NisoBinding] undefined postMessage(any message, sequence<object> transfer);
  /// Does the same, with the list in `options.transfer`.
  [NisoBinding] undefined postMessage(any message, optional StructuredSerializeOptions options = {});

  /// Queues a copy of the message for the other side, as a port's `send` does.
  /// @throws DataCloneError The list holds a duplicate, or a detached or closed port.
  [NisoInternal] undefined send(ArrayBuffer message, sequence<MessagePort> transfer);
  /// Is `send` with attachments.
  /// @throws DataCloneError The list holds a duplicate, or a detached or closed port.
  [NisoInternal] undefined sendWithAttachments(ArrayBuffer message, sequence<MessagePort> transfer, sequence<object> attachments);
  /// Is `sendWithAttachments` for a message in pieces.
  /// @throws DataCloneError The list holds a duplicate, or a detached or closed port.
  [NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, sequence<MessagePort> transfer, sequence<object> attachments);
};

interface mixin WindowMessaging {
  /// Sends a structured clone of a value to the window, if its origin is `targetOrigin`.
  [NisoBinding] undefined postMessage(any message, USVString targetOrigin, optional sequence<object> transfer = []);
  /// Does the same, with the origin and the list in `options`.
  [NisoBinding] undefined postMessage(any message, optional WindowPostMessageOptions options = {});

  /// Queues a copy of the message for the window, from this object's dom. `targetOrigin` is `*` for any
  /// origin, `/` for the sender's, or a URL. If the window's origin is another, it never sees the
  /// message, and the listed ports are closed.
  /// @throws SyntaxError `targetOrigin` is not a valid absolute URL.
  /// @throws DataCloneError The list holds a duplicate, or a detached or closed port.
  [NisoInternal] undefined send(ArrayBuffer message, USVString targetOrigin, sequence<MessagePort> transfer);

  /// Names the window to every dom of the process.
  [NisoInternal] readonly attribute WindowID id;
};

typedef unsigned long long WindowID;

/// Says who may receive a window's message, and what it moves.
[NisoBinding]
dictionary WindowPostMessageOptions : StructuredSerializeOptions {
  /// The origin that the window must have.
  USVString targetOrigin = "/";
};

/// What a binding gives a global object that is neither a window nor a worker.
[NisoBinding, Global=Plain, Exposed=Plain, LegacyNoInterfaceObject]
interface PlainGlobalScope {};
PlainGlobalScope includes GlobalFunctions;

/// The global object of a document. Any dom can send to it through a `WindowProxy`.
[Global=Window, Exposed=Window]
interface Window : EventTarget {
  /// Makes a window the dom's global scope. It needs no `start`.
  /// @throws InvalidStateError The dom has a global scope already.
  [NisoInternal] static Window createWindow();

  /// The event whose listener is running.
  [NisoBinding, Replaceable] readonly attribute (Event or undefined) event;
};
Window includes WindowMessaging;
Window includes MessageEventTarget;
Window includes ErrorReporting;
Window includes GlobalFunctions;

/// How one dom refers to a window, which may be on any thread. It is the `source` of a window's message.
[Exposed=Window, LegacyNoInterfaceObject]
interface WindowProxy {
  /// Yields the dom's proxy for a window. Messages to a window that is gone are discarded.
  /// @throws TypeError No window has ever had the id.
  [NisoInternal] static WindowProxy findWindow(WindowID id);

  /// Is `send` with attachments.
  /// @throws SyntaxError `targetOrigin` is not a valid absolute URL.
  /// @throws DataCloneError The list holds a duplicate, or a detached or closed port.
  [NisoInternal] undefined sendWithAttachments(ArrayBuffer message, USVString targetOrigin, sequence<MessagePort> transfer, sequence<object> attachments);

  /// Is `sendWithAttachments` for a message in pieces.
  /// @throws SyntaxError `targetOrigin` is not a valid absolute URL.
  /// @throws DataCloneError The list holds a duplicate, or a detached or closed port.
  [NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, USVString targetOrigin, sequence<MessagePort> transfer, sequence<object> attachments);

  /// Fails as `send` would for this origin, so that a binding can tell before it serializes.
  /// @throws SyntaxError `targetOrigin` is not a valid absolute URL.
  [NisoInternal] undefined checkTargetOrigin(USVString targetOrigin);
};
WindowProxy includes WindowMessaging;

/// The parent's side of a script that runs on another thread. The embedder supplies the thread.
/// It stays alive until its scope has ended.
[Exposed=(Window,Worker)]
interface Worker : EventTarget {
  /// Makes a worker, and has the embedder run the script.
  [NisoBinding] constructor(USVString scriptURL, optional WorkerOptions options = {});

  /// Makes a worker that has no thread yet. What is sent to it waits until its script has run.
  [NisoInternal] static Worker createWorker(DOMString name);

  /// What the worker's thread passes to `attach`.
  [NisoInternal] readonly attribute Ticket ticket;

  /// Why its script did not load, from the `error` event for that on. It is empty if the worker's thread gave no cause.
  [NisoInternal] readonly attribute DOMString failure;

  /// Drops the messages on their way in both directions, and closes the worker's dom as soon as its
  /// current task is over. Interrupting that task is up to the embedder.
  undefined terminate();

  /// The handler of `error` events: an `ErrorEvent` for an error that the worker did not handle, or a
  /// plain `Event` if its script did not load. Unless it is cancelled, an `ErrorEvent` is then reported here.
  [NisoEvent=ErrorEvent] attribute EventHandler onerror;
};
Worker includes WorkerMessaging;
Worker includes MessageEventTarget;

/// Says how a worker's script is run.
[NisoBinding]
dictionary WorkerOptions {
  /// What the script sees as `name`.
  DOMString name = "";
  /// How the script is parsed.
  WorkerType type = "classic";
};

[NisoBinding]
enum WorkerType { "classic", "module" };

/// The global object of any kind of worker.
[Exposed=Worker]
interface WorkerGlobalScope : EventTarget {
  /// Where the worker's script came from.
  [NisoBinding, Replaceable] readonly attribute WorkerLocation location;
  /// Has the embedder load classic scripts, and runs them in order. A URL is relative to `location`.
  [NisoBinding] undefined importScripts(USVString... urls);
};
WorkerGlobalScope includes ErrorReporting;
WorkerGlobalScope includes GlobalFunctions;

/// The URL of a worker's script, and its parts. Where scripts are files, it may be a bare path.
[NisoBinding, Exposed=Worker]
interface WorkerLocation {
  /// The whole URL.
  stringifier readonly attribute USVString href;
  /// The scheme, host and port, or "null".
  readonly attribute USVString origin;
  /// The scheme, with its colon.
  readonly attribute USVString protocol;
  /// The host and the port.
  readonly attribute USVString host;
  /// The host alone.
  readonly attribute USVString hostname;
  /// The port, if the URL names one.
  readonly attribute USVString port;
  /// The path.
  readonly attribute USVString pathname;
  /// The query, with its question mark.
  readonly attribute USVString search;
  /// The fragment, with its number sign.
  readonly attribute USVString hash;
};

/// A worker as its own thread sees it.
[Global=Worker, Exposed=Worker]
interface DedicatedWorkerGlobalScope : WorkerGlobalScope {
  /// Uses up a worker's ticket, and makes the dom that worker's. Run its script, call `start`, and then
  /// run the dom until the scope is `closing`.
  /// @throws InvalidStateError The ticket has been used, or the dom has a global scope already.
  [NisoInternal] static DedicatedWorkerGlobalScope attach(Ticket ticket);

  /// Says that the script has run, and begins the delivery of messages.
  [NisoInternal] undefined start();

  /// Says that the script could not be fetched or parsed. It fires `error` at the worker, and closes the scope.
  [NisoInternal] undefined fail();

  /// Is `fail` with a cause, which becomes the worker's `failure`.
  [NisoInternal] undefined failWith(DOMString cause);

  /// The name that the worker was made with.
  [Replaceable] readonly attribute DOMString name;

  /// Lets the current task finish, and send, and then closes the dom with all of its ports.
  undefined close();

  /// Whether the worker has been closed or terminated, so that its thread should end.
  [NisoInternal] readonly attribute boolean closing;
};
DedicatedWorkerGlobalScope includes WorkerMessaging;
DedicatedWorkerGlobalScope includes MessageEventTarget;

/// Tells of an error that a script did not catch.
[Exposed=*]
interface ErrorEvent : Event {
  /// Makes an event to dispatch or to report.
  constructor(DOMString type, optional ErrorEventInit eventInitDict = {});

  /// A description of the error.
  readonly attribute DOMString message;
  /// The script in which it happened.
  readonly attribute USVString filename;
  /// The line at which it happened.
  readonly attribute unsigned long lineno;
  /// The column at which it happened.
  readonly attribute unsigned long colno;
  /// What was thrown. It is empty once the error has left its worker.
  readonly attribute any error;
};

/// Sets up a new error event.
dictionary ErrorEventInit : EventInit {
  /// A description of the error.
  DOMString message = "";
  /// The script in which it happened.
  USVString filename = "";
  /// The line at which it happened.
  unsigned long lineno = 0;
  /// The column at which it happened.
  unsigned long colno = 0;
  /// What was thrown.
  any error;
};

/// Tells of a promise that was rejected while it had no handler.
[NisoBinding, Exposed=*]
interface PromiseRejectionEvent : Event {
  /// Makes an event to dispatch.
  constructor(DOMString type, PromiseRejectionEventInit eventInitDict);

  /// The promise.
  readonly attribute object promise;
  /// What it was rejected with.
  readonly attribute any reason;
};

/// Sets up a new event for a rejection.
[NisoBinding]
dictionary PromiseRejectionEventInit : EventInit {
  /// The promise.
  required object promise;
  /// What it was rejected with.
  any reason;
};
