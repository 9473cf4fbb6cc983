// HTML's channel messaging. https://html.spec.whatwg.org/multipage/web-messaging.html
// docs/generator.md explains the `///` comments and the Niso attributes.

/// One end of a channel. It sends messages to its peer, and fires an event for each one that it
/// receives, in order, once it has been started.
[Exposed=(Window,Worker), Transferable]
interface MessagePort : EventTarget {
  /// `wait` has found nothing: the time is up, or the dom was woken.
  [NisoInternal] const unsigned short WAIT_NOTHING = 0;
  /// `wait` has found a message for `receive`.
  [NisoInternal] const unsigned short WAIT_MESSAGE = 1;
  /// `wait` has found that no message can come any more.
  [NisoInternal] const unsigned short WAIT_CLOSED = 2;

  /// Sends a structured clone of a value, and moves the listed ports and buffers with it.
  [NisoBinding] undefined postMessage(any message, sequence<object> transfer);
  /// Does the same, with the list in `options.transfer`.
  [NisoBinding] undefined postMessage(any message, optional StructuredSerializeOptions options = {});

  /// Queues a copy of the message for the peer, and moves the listed ports with it, which leaves
  /// them detached. It never waits. If this port is closed or detached, if the peer is closed, or if
  /// the peer is in the list, the call succeeds, delivers nothing and closes the listed ports.
  /// @throws DataCloneError The list holds this port, a duplicate, or a detached or closed port.
  /// @throws QuotaExceededError The peer's queue is full, the message is above 1 GiB, or there are no descriptors to take the ports to another process.
  [NisoInternal, NisoLane] undefined send(ArrayBuffer message, sequence<MessagePort> transfer);

  /// Is `send` with attachments, which travel by reference, for what bytes cannot carry.
  /// They are dropped with the message's event, or with the message if it is never delivered. Only shared buffers and
  /// descriptors can go to another process; with any other, the message is a `messageerror` there.
  /// @throws DataCloneError The list holds this port, a duplicate, or a detached or closed port.
  /// @throws QuotaExceededError The message is above 1 GiB.
  [NisoInternal] undefined sendWithAttachments(ArrayBuffer message, sequence<MessagePort> transfer, sequence<object> attachments);

  /// Is `sendWithAttachments` for a message in pieces, which are copied from where they lie.
  /// @throws DataCloneError The list holds this port, a duplicate, or a detached or closed port.
  /// @throws QuotaExceededError As for `send`.
  [NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, sequence<MessagePort> transfer, sequence<object> attachments);

  /// Is `send` without the copy. The bytes must not change until the owners are dropped, which happens once, on
  /// any thread, when nothing looks at them any more. The receiver sees an ordinary message, at that address.
  /// @throws DataCloneError The list holds this port, a duplicate, or a detached or closed port.
  /// @throws QuotaExceededError As for `send`.
  [NisoInternal] undefined handOver(ArrayBuffer message, sequence<MessagePort> transfer, sequence<object> owners);

  /// Moves each port's end and backlog to a new port, not yet started, and detaches the old one.
  /// This is the transfer that `structuredClone` does.
  /// @throws DataCloneError The list holds a duplicate, or a detached or closed port.
  [NisoInternal] static sequence<MessagePort> transferHere(sequence<MessagePort> ports);

  /// Detaches the port and yields a ticket, which moves it to a dom that it has no channel to yet.
  /// A ticket is good once, on any thread, and keeps the channel open until it is used.
  /// @throws DataCloneError The port is detached or closed.
  [NisoInternal] Ticket export();

  /// Uses up a ticket and yields its port, with its backlog, not yet started.
  /// @throws InvalidStateError The ticket has been used, or was never issued.
  [NisoInternal] static MessagePort import(Ticket ticket);

  /// Uses up a ticket by closing its port, or ending its worker.
  /// @throws InvalidStateError The ticket has been used, or was never issued.
  [NisoInternal] static undefined discardTicket(Ticket ticket);

  /// Takes over a connected Unix stream socket, and yields a port, not yet started. Its peer is the port that
  /// the process at the other side makes in the same way. If this fails, the descriptor is still the caller's.
  /// @throws TypeError The descriptor is not a connected Unix stream socket.
  /// @throws InvalidStateError The descriptor is already niso's.
  /// @throws QuotaExceededError The process is out of descriptors.
  [NisoInternal] static MessagePort fromFd(long fd);

  /// Detaches the port, and yields a socket from which `fromFd` makes it again, in any process. The caller
  /// owns the descriptor, which is closed on exec unless it is duplicated for the child.
  /// @throws DataCloneError The port is detached or closed.
  /// @throws InvalidStateError The port's peer is in another process already.
  /// @throws QuotaExceededError The process is out of descriptors.
  [NisoInternal] long toFd();

  /// Yields the value that the environment variable `NISO_PARENT_FD` should have in a child that inherits `fd`
  /// under the number `childFd`.
  /// @throws TypeError The descriptor is not a socket.
  [NisoInternal] static DOMString describeFd(long fd, long childFd);

  /// Is `fromFd` for the value of `NISO_PARENT_FD`. It yields null if that is empty, or was meant for another
  /// process, from which this one has only inherited the variable.
  /// @throws TypeError The value is not a descriptor's number, optionally with a colon and its inode.
  [NisoInternal] static MessagePort? fromParent(DOMString value);

  /// Yields a server, not yet started, at a path of at most 107 bytes. One that starts with `@` is an abstract
  /// name, which has no file. A socket file that nobody listens on is replaced.
  /// @throws TypeError The path is empty or too long, has a NUL in it, or is a network address such as `127.0.0.1:5555`.
  /// @throws InvalidStateError A server or another file is at the path.
  /// @throws NotFoundError The path's folder does not exist.
  /// @throws NotAllowedError The system denies access to the path.
  /// @throws QuotaExceededError The process is out of descriptors.
  [NisoInternal] static PortServer listen(DOMString path, optional ListenOptions options = {});

  /// Yields a port, not yet started, whose peer goes to the server at a path. It does not wait for the server.
  /// @throws TypeError The path is empty or too long, has a NUL in it, or is a network address such as `127.0.0.1:5555`.
  /// @throws NotFoundError Nothing listens at the path.
  /// @throws NotAllowedError The system denies access to the path.
  /// @throws QuotaExceededError The process is out of descriptors, or the server has too many connections waiting.
  [NisoInternal] static MessagePort connect(DOMString path);

  /// Is `connect` for a server that may not be there yet. It tries again for as long as nothing listens at the path, and for
  /// `timeoutMs` at most, unless that is -1. Waking the dom ends the wait.
  /// @throws NotFoundError Nothing has listened at the path in that time.
  /// @throws TypeError The timeout is below -1, or the path is wrong.
  [NisoInternal] static MessagePort connectWithin(DOMString path, long timeoutMs);

  /// Waits until what the dom has sent to other processes has left this one, and would survive its end.
  /// A negative timeout stands for the dom's own.
  /// @throws TimeoutError Another process has not taken it all in time. It is still being written.
  [NisoInternal] static undefined flush(long timeoutMs);

  /// Why the channel to another process broke, in a sentence. It is empty if that has not happened, if the
  /// peer closed or ended between two messages, and once this port is closed or detached.
  [NisoInternal] readonly attribute DOMString failure;

  /// The id of the process that connected, for a port that a server has handed out, or of the process that listened,
  /// for one from `connect`. The system vouches for it, as of the moment of connecting. It is -1 for any other port, for
  /// one that has been to another process since, and once this one is closed or detached.
  [NisoInternal] readonly attribute long long peerPid;

  /// Whether the channel has ended, at either side, so that a message would be delivered to nobody. Messages that the peer
  /// sent before may still be waiting.
  [NisoInternal] readonly attribute boolean disconnected;

  /// Where the peer is, as the dom's report names that. It stays "other process" once a peer that was there has closed.
  [NisoInternal] readonly attribute DOMString peerPlace;

  /// The effective user id of the process that `peerPid` names, or -1.
  [NisoInternal] readonly attribute long long peerUid;

  /// The bytes that were sent and that the peer has yet to take, wherever it is, with 8 more for each message. If those
  /// messages take far more memory than that, as many with ports do, it is about half of that memory. It is 0 once
  /// nothing can be sent. What another process has taken is known up to 5 ms late.
  [NisoInternal] readonly attribute unsigned long long bufferedAmount;

  /// Has one `drain` event fired, in a task, as soon as `bufferedAmount` is at most the mark. The port need not be
  /// started, and stays alive until then. A second call before the event replaces the mark.
  [NisoInternal] undefined watchDrain(unsigned long long mark);

  /// Has the waiter called once, in a task, as soon as `bufferedAmount` is at most the mark. It gets a `drain` event that no
  /// listener sees. A port can have any number of waiters, and stays alive for them. Those that are due together are called
  /// oldest first. Adding one that is waiting already changes its mark, and makes it the newest. A `drain` event that is due
  /// fires before them.
  [NisoInternal] undefined addDrainWaiter(unsigned long long mark, EventListener waiter);

  /// Gives up a wait. It does nothing if the waiter is not waiting.
  [NisoInternal] undefined removeDrainWaiter([NisoBorrowed] EventListener waiter);

  /// Changes the `queue_limit` of the dom and its frames. 0 means 1 GiB.
  [NisoInternal] static undefined setQueueLimit(unsigned long long bytes);

  /// The handler of the `drain` events that `watchDrain` asks for.
  [NisoInternal, NisoEvent=Event] attribute EventHandler ondrain;

  /// Begins the delivery of messages, the backlog first. It has no effect on a closed or detached port.
  undefined start();

  /// Holds messages back until the next `start`. Unlike a port that was never started, a paused one
  /// fires `close` as soon as no message is ahead of that.
  [NisoInternal] undefined pause();

  /// Takes the oldest message without firing it, whether or not the port is started, and yields
  /// null if there is none. It does not wait, and does not call the dom's `deserialize`.
  [NisoInternal] MessageEvent? receive();

  /// Waits for this port alone, until it has a message or none can come, and yields one of the `WAIT_` constants. A timeout
  /// of -1 has no end, and 0 only looks. It takes nothing and runs no task, and the port need not be started. No message can
  /// come once the port is closed or detached, its dom is ending, or its peer has closed and every message has been taken. That stays true
  /// after `close` has fired, for every later owner too.
  /// @throws TypeError The timeout is below -1.
  /// @throws InvalidStateError The timeout is not 0, and the call is inside one of the dom's callbacks.
  [NisoInternal] unsigned short wait(long timeoutMs);

  /// Ends the channel. The peer fires `close` after the messages sent so far. This port still
  /// delivers what it has queued if it was started, and drops that if not.
  undefined close();

  /// The handler of `message` events. Setting it, even to null, starts the port.
  [NisoEvent=MessageEvent] attribute EventHandler onmessage;
  /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
  [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
  /// The handler of the `close` event, which fires once, after the last message of a peer that has closed.
  [NisoEvent=Event] attribute EventHandler onclose;
};

typedef unsigned long long Ticket;

/// Listens at a path, and gets a port for each process that connects to it.
interface PortServer : EventTarget {
  /// Begins firing `connect` events, first for the connections that are waiting.
  undefined start();

  /// Takes the oldest connection without firing it, and yields null if there is none. It does not wait.
  MessagePort? accept();

  /// Stops listening, removes the socket's file, and closes the connections that are waiting. Ports that
  /// the server has handed out stay open.
  undefined close();

  /// The handler of `connect` events, each with one port and no data. Setting it, even to null, starts the server.
  [NisoEvent=MessageEvent] attribute EventHandler onconnect;
};

/// Says whom a server admits, and what they may send.
dictionary ListenOptions {
  /// Admits processes of other users too.
  boolean anyUser = false;
  /// The most bytes in a message that a client may send, on its connection or on a port that it has sent through that.
  /// A larger one closes that channel before it is read. 0 leaves only the limit of 1 GiB.
  unsigned long maxMessageSize = 0;
  /// How many connections may be open at once, accepted or not. A further client's port closes at once, and its
  /// `failure` says why. 0 means no limit.
  unsigned long maxConnections = 0;
};

/// Says what a structured clone moves instead of copying.
[NisoBinding]
dictionary StructuredSerializeOptions {
  /// The objects to move.
  sequence<object> transfer = [];
};

/// A pair of entangled ports. It keeps both alive.
[Exposed=(Window,Worker)]
interface MessageChannel {
  /// Makes a channel whose ports are not yet started.
  constructor();

  /// The first port.
  [SameObject] readonly attribute MessagePort port1;
  /// The second port.
  [SameObject] readonly attribute MessagePort port2;
};

/// Delivers one message. It keeps its ports and its target alive.
[Exposed=(Window,Worker)]
interface MessageEvent : Event {
  /// Makes an event to dispatch.
  constructor(DOMString type, optional MessageEventInit eventInitDict = {});

  /// The message.
  [NisoInline] readonly attribute any data;
  /// The sender's origin, which is empty for a port's message.
  readonly attribute USVString origin;
  /// The string that the event was made with.
  readonly attribute DOMString lastEventId;
  /// The sender, which is null for a port's message.
  readonly attribute MessageEventSource? source;
  /// The ports that came with the message, in the order of the transfer list.
  readonly attribute FrozenArray<MessagePort> ports;
  /// The attachments that came with the message. They are dropped with the event.
  [NisoInternal] readonly attribute FrozenArray<object> attachments;

  /// Is for a listener that finds that it cannot deserialize the message. No further listener is called,
  /// the ports are closed, and `messageerror` fires.
  /// @throws InvalidStateError The event is not a message that is being delivered.
  [NisoInternal] undefined reject();

  /// Makes an event in the state that a delivered one is in after its dispatch, without the message.
  /// With it a binding can let go of each event, and get it back for the rare script that kept one.
  [NisoInternal] static MessageEvent restore(EventTarget target, USVString origin, DOMHighResTimeStamp timeStamp);

  /// Resets the whole event, its flags and target too. It has no effect during a dispatch.
  undefined initMessageEvent(DOMString type, optional boolean bubbles = false, optional boolean cancelable = false, optional any data = null, optional USVString origin = "", optional DOMString lastEventId = "", optional MessageEventSource? source = null, optional sequence<MessagePort> ports = []);
};

/// Sets up a new message event.
dictionary MessageEventInit : EventInit {
  /// The message.
  any data = null;
  /// The sender's origin.
  USVString origin = "";
  /// Is reported back, and has no other effect.
  DOMString lastEventId = "";
  /// The sender.
  MessageEventSource? source = null;
  /// The ports to list. They are not transferred.
  sequence<MessagePort> ports = [];
};

typedef (Window or WindowProxy or MessagePort) MessageEventSource;

/// Sends each message to every other open channel of the same name and origin in the process, on
/// any thread, the oldest first, and in the other processes of its group. It needs no `start`. If messages
/// from those are missing, it fires `messageerror` in their place, whose data is a sentence that says why.
[Exposed=(Window,Worker)]
interface BroadcastChannel : EventTarget {
  /// Makes a channel, scoped by its name and by the dom's origin.
  constructor(DOMString name);

  /// The name that the channel was made with.
  readonly attribute DOMString name;

  /// Sends a structured clone of a value.
  [NisoBinding] undefined postMessage(any message);

  /// Queues the message for each other channel. Above 512 bytes it is copied once, however many receive it.
  /// @throws InvalidStateError The channel is closed.
  [NisoInternal] undefined send(ArrayBuffer message);

  /// Is `send` with attachments, which are dropped once every receiver is done with them.
  /// @throws InvalidStateError The channel is closed.
  [NisoInternal] undefined sendWithAttachments(ArrayBuffer message, sequence<object> attachments);

  /// Is `sendWithAttachments` for a message in pieces.
  /// @throws InvalidStateError The channel is closed.
  [NisoInternal] undefined sendSegments(sequence<ArrayBuffer> segments, sequence<object> attachments);

  /// Takes the oldest message without firing it, and yields null if there is none.
  [NisoInternal] MessageEvent? receive();

  /// Drops what the channel has yet to deliver, and receives no more.
  undefined close();

  /// Whether sending would fail because the channel is closed.
  [NisoInternal] readonly attribute boolean closed;

  /// Has the whole process share its broadcasts with the other processes of its user that are in the group of that name.
  /// It leaves the group that it was in, and with an empty name joins none. Channels that are open go along. A process
  /// that has not called this by the time of its first channel joins the group that the variable `NISO_GROUP` names.
  /// @throws NotAllowedError The system denies access to `/tmp`, where groups meet.
  /// @throws QuotaExceededError The process is out of descriptors.
  /// @throws InvalidStateError The group's files cannot be made for another reason.
  /// @throws NotSupportedError The system is Windows.
  [NisoInternal] static undefined joinGroup(DOMString name);
};
BroadcastChannel includes MessageEventTarget;

interface mixin MessageEventTarget {
  /// The handler of `message` events.
  [NisoEvent=MessageEvent] attribute EventHandler onmessage;
  /// The handler of `messageerror` events, which stand for messages that could not be deserialized.
  [NisoEvent=MessageEvent] attribute EventHandler onmessageerror;
};
