// Code generated from the IDL by `make generate`. DO NOT EDIT.
#pragma once

#include "extensions.hpp"

namespace niso {

// Says how a listener is called.
struct AddEventListenerOptions {
  // The listener runs ahead of those without `capture`.
  bool capture = false;
  // The listener cannot cancel the event.
  bool passive = false;
  // The listener is removed before its first call.
  bool once = false;
};

inline const niso_add_event_listener_options* lower(detail::Arena& arena, [[maybe_unused]] const AddEventListenerOptions& value) {
  niso_add_event_listener_options raw = NISO_ADD_EVENT_LISTENER_OPTIONS_DEFAULTS;
  raw.capture = value.capture;
  raw.passive = value.passive;
  raw.once = value.once;
  return arena.keep(raw);
}

// Says which listener is meant.
struct EventListenerOptions {
  // The listener runs ahead of those without `capture`.
  bool capture = false;
};

inline const niso_event_listener_options* lower(detail::Arena& arena, [[maybe_unused]] const EventListenerOptions& value) {
  niso_event_listener_options raw = NISO_EVENT_LISTENER_OPTIONS_DEFAULTS;
  raw.capture = value.capture;
  return arena.keep(raw);
}

// Sets up a new event.
struct EventInit {
  // Is reported back, and has no other effect.
  bool bubbles = false;
  // A listener can cancel the event.
  bool cancelable = false;
  // Is reported back, and has no other effect.
  bool composed = false;
};

inline const niso_event_init* lower(detail::Arena& arena, [[maybe_unused]] const EventInit& value) {
  niso_event_init raw = NISO_EVENT_INIT_DEFAULTS;
  raw.bubbles = value.bubbles;
  raw.cancelable = value.cancelable;
  raw.composed = value.composed;
  return arena.keep(raw);
}

// Sets up a new custom event.
struct CustomEventInit {
  // Is reported back, and has no other effect.
  bool bubbles = false;
  // A listener can cancel the event.
  bool cancelable = false;
  // Is reported back, and has no other effect.
  bool composed = false;
  // The data.
  Bytes detail = {};
};

inline const niso_custom_event_init* lower(detail::Arena& arena, [[maybe_unused]] const CustomEventInit& value) {
  niso_custom_event_init raw = NISO_CUSTOM_EVENT_INIT_DEFAULTS;
  raw.bubbles = value.bubbles;
  raw.cancelable = value.cancelable;
  raw.composed = value.composed;
  raw.detail = BytesView(value.detail).raw();
  return arena.keep(raw);
}

// Says whom a server admits, and what they may send.
struct ListenOptions {
  // Admits processes of other users too.
  bool any_user = false;
  // The most bytes in a message that a client may send, on its connection or on a port that it has sent through
  // that. A larger one closes that channel before it is read. 0 leaves only the limit of 1 GiB.
  uint32_t max_message_size = 0;
  // How many connections may be open at once, accepted or not. A further client's port closes at once, and its
  // `failure` says why. 0 means no limit.
  uint32_t max_connections = 0;
};

inline const niso_listen_options* lower(detail::Arena& arena, [[maybe_unused]] const ListenOptions& value) {
  niso_listen_options raw = NISO_LISTEN_OPTIONS_DEFAULTS;
  raw.any_user = value.any_user;
  raw.max_message_size = value.max_message_size;
  raw.max_connections = value.max_connections;
  return arena.keep(raw);
}

// Sets up a new message event.
struct MessageEventInit {
  // Is reported back, and has no other effect.
  bool bubbles = false;
  // A listener can cancel the event.
  bool cancelable = false;
  // Is reported back, and has no other effect.
  bool composed = false;
  // The message.
  Bytes data = {};
  // The sender's origin.
  std::string origin = "";
  // Is reported back, and has no other effect.
  std::string last_event_id = "";
  // The sender.
  Ref<Object> source = {};
  // The ports to list. They are not transferred.
  std::vector<Ref<MessagePort>> ports = {};
};

inline const niso_message_event_init* lower(detail::Arena& arena, [[maybe_unused]] const MessageEventInit& value) {
  niso_message_event_init raw = NISO_MESSAGE_EVENT_INIT_DEFAULTS;
  raw.bubbles = value.bubbles;
  raw.cancelable = value.cancelable;
  raw.composed = value.composed;
  raw.data = BytesView(value.data).raw();
  raw.origin = detail::lower_string(value.origin);
  raw.last_event_id = detail::lower_string(value.last_event_id);
  raw.source = value.source.handle();
  raw.ports = arena.list<niso_handles>(value.ports, [&](const auto& element) { return element.handle(); });
  return arena.keep(raw);
}

// Sets up a new error event.
struct ErrorEventInit {
  // Is reported back, and has no other effect.
  bool bubbles = false;
  // A listener can cancel the event.
  bool cancelable = false;
  // Is reported back, and has no other effect.
  bool composed = false;
  // A description of the error.
  std::string message = "";
  // The script in which it happened.
  std::string filename = "";
  // The line at which it happened.
  uint32_t lineno = 0;
  // The column at which it happened.
  uint32_t colno = 0;
  // What was thrown.
  Bytes error = {};
};

inline const niso_error_event_init* lower(detail::Arena& arena, [[maybe_unused]] const ErrorEventInit& value) {
  niso_error_event_init raw = NISO_ERROR_EVENT_INIT_DEFAULTS;
  raw.bubbles = value.bubbles;
  raw.cancelable = value.cancelable;
  raw.composed = value.composed;
  raw.message = detail::lower_string(value.message);
  raw.filename = detail::lower_string(value.filename);
  raw.lineno = value.lineno;
  raw.colno = value.colno;
  raw.error = BytesView(value.error).raw();
  return arena.keep(raw);
}

namespace detail {
template <class Callable, class Known>
void call_niso_event_listener_fn(void* userdata, niso_dom* dom, niso_handle event) {
  (void)dom;
  return guard<void>([&] { return Box<Callable>::open(userdata)(*Borrowed<Narrowed<Known, Event>>(dom, event)); });
}
}  // namespace detail

namespace detail {
template <class Callable, class Known>
void call_niso_event_handler_non_null_fn(void* userdata, niso_dom* dom, niso_handle event) {
  (void)dom;
  return guard<void>([&] { return Box<Callable>::open(userdata)(*Borrowed<Narrowed<Known, Event>>(dom, event)); });
}
}  // namespace detail

// Keeps listeners and dispatches events to them.
class EventTarget : public Object, public Extension<EventTarget> {
 public:
  EventTarget() = default;
  EventTarget(Adopt, niso_dom* dom, niso_handle handle) noexcept : Object(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "EventTarget" || name == "AbortSignal" || name == "MessagePort" || name == "PortServer" || name == "BroadcastChannel" || name == "Window" || name == "Worker" || name == "WorkerGlobalScope" || name == "DedicatedWorkerGlobalScope"; }

  // Makes a target with no listeners.
  explicit EventTarget(DomRef dom);

  // Appends a listener for events of a type. It has no effect if the same listener is there already for that type
  // and `capture`. It does not start a port.
  template <class CallbackCallable> CallbackId add_event_listener(std::string_view type, CallbackCallable callback, const AddEventListenerOptions& options = {}) const;

  // Is `addEventListener` for a listener that is removed when the signal aborts. It has no effect if that has
  // happened.
  template <class CallbackCallable> CallbackId add_event_listener_until(std::string_view type, CallbackCallable callback, Ref<AbortSignal> signal, const AddEventListenerOptions& options = {}) const;

  // Removes a listener, if it is there. A dispatch in progress no longer calls it.
  void remove_event_listener(std::string_view type, const CallbackId& callback, const EventListenerOptions& options = {}) const;

  // Calls the listeners for an event now, and yields false if one of them cancelled it.
  bool dispatch_event(Ref<Event> event) const;

  // Is `dispatchEvent` for the embedder's own events, which are trusted.
  bool fire_event(Ref<Event> event) const;

  // Yields how many listeners a type of event has, counting a handler attribute.
  uint32_t listener_count(std::string_view type) const;

  // Removes the listeners of a type of event, and clears its handler attribute.
  void remove_all_listeners(std::string_view type) const;

  // Sets or clears the handler attribute for any type of event, such as one that the embedder adds.
  template <class HandlerCallable> CallbackId set_event_handler(std::string_view type, HandlerCallable handler) const;
};

// Tells listeners that something happened.
class Event : public Object, public Extension<Event> {
 public:
  Event() = default;
  Event(Adopt, niso_dom* dom, niso_handle handle) noexcept : Object(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "Event" || name == "CustomEvent" || name == "MessageEvent" || name == "ErrorEvent" || name == "PromiseRejectionEvent"; }
  static constexpr auto kNone = NISO_EVENT_NONE;
  static constexpr auto kCapturingPhase = NISO_EVENT_CAPTURING_PHASE;
  static constexpr auto kAtTarget = NISO_EVENT_AT_TARGET;
  static constexpr auto kBubblingPhase = NISO_EVENT_BUBBLING_PHASE;

  // Makes an event to dispatch.
  explicit Event(DomRef dom, std::string_view type, const EventInit& event_init_dict = {});

  // The name that listeners are registered under.
  std::string type() const;

  // Where the event is or was last dispatched.
  EventTarget target() const;

  // The legacy name of `target`.
  EventTarget src_element() const;

  // The target during a dispatch, and null at other times.
  EventTarget current_target() const;

  // Yields the target alone during a dispatch, and nothing at other times.
  std::vector<EventTarget> composed_path() const;

  // `AT_TARGET` during a dispatch, and `NONE` at other times.
  uint16_t event_phase() const;

  // Lets the listeners with the current `capture` finish, and calls no others.
  void stop_propagation() const;

  // Whether propagation was stopped. Setting it to true stops it.
  bool cancel_bubble() const;

  // Whether propagation was stopped. Setting it to true stops it.
  void set_cancel_bubble(bool value) const;

  // Calls no further listener.
  void stop_immediate_propagation() const;

  // The flag that the event was made with.
  bool bubbles() const;

  // Whether the event can be cancelled.
  bool cancelable() const;

  // The opposite of `defaultPrevented`. Setting it to false cancels the event.
  bool return_value() const;

  // The opposite of `defaultPrevented`. Setting it to false cancels the event.
  void set_return_value(bool value) const;

  // Cancels the event, if it is cancelable and the listener is not passive.
  void prevent_default() const;

  // Whether the event was cancelled.
  bool default_prevented() const;

  // The flag that the event was made with.
  bool composed() const;

  // Whether niso fired the event, as opposed to a call of `dispatchEvent`.
  bool is_trusted() const;

  // Milliseconds from the dom's creation to the event's. A message's event dates from the start of the run that
  // delivers it.
  double time_stamp() const;

  // Resets the event's type, flags and target. It has no effect during a dispatch.
  void init_event(std::string_view type, bool bubbles = false, bool cancelable = false) const;

  // Keeps the event from being dispatched until it is reset, as `document.createEvent` does.
  void uninitialize() const;
};

// An event with data of the program's choice.
class CustomEvent : public Event, public Extension<CustomEvent> {
 public:
  CustomEvent() = default;
  CustomEvent(Adopt, niso_dom* dom, niso_handle handle) noexcept : Event(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "CustomEvent"; }

  // Makes an event to dispatch.
  explicit CustomEvent(DomRef dom, std::string_view type, const CustomEventInit& event_init_dict = {});

  // The data.
  BytesView detail() const;

  // Resets the whole event. It has no effect during a dispatch.
  void init_custom_event(std::string_view type, bool bubbles = false, bool cancelable = false, BytesView detail = {}) const;
};

// Aborts its signal. It keeps that alive.
class AbortController : public Object, public Extension<AbortController> {
 public:
  AbortController() = default;
  AbortController(Adopt, niso_dom* dom, niso_handle handle) noexcept : Object(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "AbortController"; }

  // Makes a controller whose signal has not aborted.
  explicit AbortController(DomRef dom);

  // What to hand to the work that may have to stop.
  AbortSignal signal() const;

  // Aborts the signal and those that follow it, and then fires `abort` at each. A second call has no effect.
  void abort(BytesView reason = {}) const;
};

// Says whether some work is to stop, and fires `abort` when that begins to be so.
class AbortSignal : public EventTarget, public Extension<AbortSignal> {
 public:
  AbortSignal() = default;
  AbortSignal(Adopt, niso_dom* dom, niso_handle handle) noexcept : EventTarget(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "AbortSignal"; }

  // Yields a signal that has aborted already.
  static AbortSignal abort(DomRef dom, BytesView reason = {});

  // Yields a signal that aborts in a task, once the time has passed. Outside a script its reason is the text
  // `TimeoutError`. It stays alive until then, unless its dom closes.
  static AbortSignal timeout(DomRef dom, uint64_t milliseconds);

  // Yields a signal that aborts with the first of these to do so, and for the same reason. It stays alive while it
  // has a listener and one of them is alive.
  static AbortSignal any(DomRef dom, const std::vector<Ref<AbortSignal>>& signals = {});

  // Whether it has aborted.
  bool aborted() const;

  // Why it has aborted.
  BytesView reason() const;

  // A number that no other signal has. One from `any` has none of its own: it takes that of the signal whose
  // reason it gets, and has 0 until then. By this a binding finds a reason that it keeps in its own language.
  uint64_t reason_id() const;

  // The handler of the `abort` event.
  bool has_onabort() const;

  // The handler of the `abort` event.
  template <class ValueCallable> void set_onabort(ValueCallable value) const;
};

// One end of a channel. It sends messages to its peer, and fires an event for each one that it receives, in
// order, once it has been started.
class MessagePort : public EventTarget, public Extension<MessagePort> {
 public:
  MessagePort() = default;
  MessagePort(Adopt, niso_dom* dom, niso_handle handle) noexcept : EventTarget(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "MessagePort"; }
  static constexpr auto kWaitNothing = NISO_MESSAGE_PORT_WAIT_NOTHING;
  static constexpr auto kWaitMessage = NISO_MESSAGE_PORT_WAIT_MESSAGE;
  static constexpr auto kWaitClosed = NISO_MESSAGE_PORT_WAIT_CLOSED;

  // Queues a copy of the message for the peer, and moves the listed ports with it, which leaves them detached. It
  // never waits. If this port is closed or detached, if the peer is closed, or if the peer is in the list, the
  // call succeeds, delivers nothing and closes the listed ports.
  void send(BytesView message, const std::vector<Ref<MessagePort>>& transfer = {}) const;

  // Is `send` with attachments, which travel by reference, for what bytes cannot carry. They are dropped with the
  // message's event, or with the message if it is never delivered. Only shared buffers and descriptors can go to
  // another process; with any other, the message is a `messageerror` there.
  void send_with_attachments(BytesView message, const std::vector<Ref<MessagePort>>& transfer = {}, const std::vector<niso_attachment>& attachments = {}) const;

  // Is `sendWithAttachments` for a message in pieces, which are copied from where they lie.
  void send_segments(const std::vector<BytesView>& segments = {}, const std::vector<Ref<MessagePort>>& transfer = {}, const std::vector<niso_attachment>& attachments = {}) const;

  // Is `send` without the copy. The bytes must not change until the owners are dropped, which happens once, on any
  // thread, when nothing looks at them any more. The receiver sees an ordinary message, at that address.
  void hand_over(BytesView message, const std::vector<Ref<MessagePort>>& transfer = {}, const std::vector<niso_attachment>& owners = {}) const;

  // Moves each port's end and backlog to a new port, not yet started, and detaches the old one. This is the
  // transfer that `structuredClone` does.
  static std::vector<MessagePort> transfer_here(DomRef dom, const std::vector<Ref<MessagePort>>& ports = {});

  // Detaches the port and yields a ticket, which moves it to a dom that it has no channel to yet. A ticket is good
  // once, on any thread, and keeps the channel open until it is used.
  uint64_t export_() const;

  // Uses up a ticket and yields its port, with its backlog, not yet started.
  static MessagePort import(DomRef dom, uint64_t ticket);

  // Uses up a ticket by closing its port, or ending its worker.
  static void discard_ticket(DomRef dom, uint64_t ticket);

  // Takes over a connected Unix stream socket, and yields a port, not yet started. Its peer is the port that the
  // process at the other side makes in the same way. If this fails, the descriptor is still the caller's.
  static MessagePort from_fd(DomRef dom, int32_t fd);

  // Detaches the port, and yields a socket from which `fromFd` makes it again, in any process. The caller owns the
  // descriptor, which is closed on exec unless it is duplicated for the child.
  int32_t to_fd() const;

  // Yields the value that the environment variable `NISO_PARENT_FD` should have in a child that inherits `fd`
  // under the number `childFd`.
  static std::string describe_fd(DomRef dom, int32_t fd, int32_t child_fd);

  // Is `fromFd` for the value of `NISO_PARENT_FD`. It yields null if that is empty, or was meant for another
  // process, from which this one has only inherited the variable.
  static MessagePort from_parent(DomRef dom, std::string_view value);

  // Yields a server, not yet started, at a path of at most 107 bytes. One that starts with `@` is an abstract
  // name, which has no file. A socket file that nobody listens on is replaced.
  static PortServer listen(DomRef dom, std::string_view path, const ListenOptions& options = {});

  // Yields a port, not yet started, whose peer goes to the server at a path. It does not wait for the server.
  static MessagePort connect(DomRef dom, std::string_view path);

  // Is `connect` for a server that may not be there yet. It tries again for as long as nothing listens at the
  // path, and for `timeoutMs` at most, unless that is -1. Waking the dom ends the wait.
  static MessagePort connect_within(DomRef dom, std::string_view path, int32_t timeout_ms);

  // Waits until what the dom has sent to other processes has left this one, and would survive its end. A negative
  // timeout stands for the dom's own.
  static void flush(DomRef dom, int32_t timeout_ms);

  // Why the channel to another process broke, in a sentence. It is empty if that has not happened, if the peer
  // closed or ended between two messages, and once this port is closed or detached.
  std::string failure() const;

  // The id of the process that connected, for a port that a server has handed out, or of the process that
  // listened, for one from `connect`. The system vouches for it, as of the moment of connecting. It is -1 for any
  // other port, for one that has been to another process since, and once this one is closed or detached.
  int64_t peer_pid() const;

  // Whether the channel has ended, at either side, so that a message would be delivered to nobody. Messages that
  // the peer sent before may still be waiting.
  bool disconnected() const;

  // Where the peer is, as the dom's report names that. It stays "other process" once a peer that was there has
  // closed.
  std::string peer_place() const;

  // The effective user id of the process that `peerPid` names, or -1.
  int64_t peer_uid() const;

  // The bytes that were sent and that the peer has yet to take, wherever it is, with 8 more for each message. If
  // those messages take far more memory than that, as many with ports do, it is about half of that memory. It is 0
  // once nothing can be sent. What another process has taken is known up to 5 ms late.
  uint64_t buffered_amount() const;

  // Has one `drain` event fired, in a task, as soon as `bufferedAmount` is at most the mark. The port need not be
  // started, and stays alive until then. A second call before the event replaces the mark.
  void watch_drain(uint64_t mark) const;

  // Has the waiter called once, in a task, as soon as `bufferedAmount` is at most the mark. It gets a `drain`
  // event that no listener sees. A port can have any number of waiters, and stays alive for them. Those that are
  // due together are called oldest first. Adding one that is waiting already changes its mark, and makes it the
  // newest. A `drain` event that is due fires before them.
  template <class WaiterCallable> CallbackId add_drain_waiter(uint64_t mark, WaiterCallable waiter) const;

  // Gives up a wait. It does nothing if the waiter is not waiting.
  void remove_drain_waiter(const CallbackId& waiter) const;

  // Changes the `queue_limit` of the dom and its frames. 0 means 1 GiB.
  static void set_queue_limit(DomRef dom, uint64_t bytes);

  // The handler of the `drain` events that `watchDrain` asks for.
  bool has_ondrain() const;

  // The handler of the `drain` events that `watchDrain` asks for.
  template <class ValueCallable> void set_ondrain(ValueCallable value) const;

  // Begins the delivery of messages, the backlog first. It has no effect on a closed or detached port.
  void start() const;

  // Holds messages back until the next `start`. Unlike a port that was never started, a paused one fires `close`
  // as soon as no message is ahead of that.
  void pause() const;

  // Takes the oldest message without firing it, whether or not the port is started, and yields null if there is
  // none. It does not wait, and does not call the dom's `deserialize`.
  MessageEvent receive() const;

  // Waits for this port alone, until it has a message or none can come, and yields one of the `WAIT_` constants. A
  // timeout of -1 has no end, and 0 only looks. It takes nothing and runs no task, and the port need not be
  // started. No message can come once the port is closed or detached, its dom is ending, or its peer has closed
  // and every message has been taken. That stays true after `close` has fired, for every later owner too.
  uint16_t wait(int32_t timeout_ms) const;

  // Ends the channel. The peer fires `close` after the messages sent so far. This port still delivers what it has
  // queued if it was started, and drops that if not.
  void close() const;

  // The handler of `message` events. Setting it, even to null, starts the port.
  bool has_onmessage() const;

  // The handler of `message` events. Setting it, even to null, starts the port.
  template <class ValueCallable> void set_onmessage(ValueCallable value) const;

  // The handler of `messageerror` events, which stand for messages that could not be deserialized.
  bool has_onmessageerror() const;

  // The handler of `messageerror` events, which stand for messages that could not be deserialized.
  template <class ValueCallable> void set_onmessageerror(ValueCallable value) const;

  // The handler of the `close` event, which fires once, after the last message of a peer that has closed.
  bool has_onclose() const;

  // The handler of the `close` event, which fires once, after the last message of a peer that has closed.
  template <class ValueCallable> void set_onclose(ValueCallable value) const;
};

// Listens at a path, and gets a port for each process that connects to it.
class PortServer : public EventTarget, public Extension<PortServer> {
 public:
  PortServer() = default;
  PortServer(Adopt, niso_dom* dom, niso_handle handle) noexcept : EventTarget(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "PortServer"; }

  // Begins firing `connect` events, first for the connections that are waiting.
  void start() const;

  // Takes the oldest connection without firing it, and yields null if there is none. It does not wait.
  MessagePort accept() const;

  // Stops listening, removes the socket's file, and closes the connections that are waiting. Ports that the server
  // has handed out stay open.
  void close() const;

  // The handler of `connect` events, each with one port and no data. Setting it, even to null, starts the server.
  bool has_onconnect() const;

  // The handler of `connect` events, each with one port and no data. Setting it, even to null, starts the server.
  template <class ValueCallable> void set_onconnect(ValueCallable value) const;
};

// A pair of entangled ports. It keeps both alive.
class MessageChannel : public Object, public Extension<MessageChannel> {
 public:
  MessageChannel() = default;
  MessageChannel(Adopt, niso_dom* dom, niso_handle handle) noexcept : Object(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "MessageChannel"; }

  // Makes a channel whose ports are not yet started.
  explicit MessageChannel(DomRef dom);

  // The first port.
  MessagePort port1() const;

  // The second port.
  MessagePort port2() const;
};

// Delivers one message. It keeps its ports and its target alive.
class MessageEvent : public Event, public Extension<MessageEvent> {
 public:
  MessageEvent() = default;
  MessageEvent(Adopt, niso_dom* dom, niso_handle handle) noexcept : Event(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "MessageEvent"; }

  // Makes an event to dispatch.
  explicit MessageEvent(DomRef dom, std::string_view type, const MessageEventInit& event_init_dict = {});

  // The message.
  BytesView data() const;

  // The sender's origin, which is empty for a port's message.
  std::string origin() const;

  // The string that the event was made with.
  std::string last_event_id() const;

  // The sender, which is null for a port's message.
  Object source() const;

  // The ports that came with the message, in the order of the transfer list.
  std::vector<MessagePort> ports() const;

  // The attachments that came with the message. They are dropped with the event.
  std::vector<niso_attachment> attachments() const;

  // Is for a listener that finds that it cannot deserialize the message. No further listener is called, the ports
  // are closed, and `messageerror` fires.
  void reject() const;

  // Makes an event in the state that a delivered one is in after its dispatch, without the message. With it a
  // binding can let go of each event, and get it back for the rare script that kept one.
  static MessageEvent restore(DomRef dom, Ref<EventTarget> target, std::string_view origin, double time_stamp);

  // Resets the whole event, its flags and target too. It has no effect during a dispatch.
  void init_message_event(std::string_view type, bool bubbles = false, bool cancelable = false, BytesView data = {}, std::string_view origin = "", std::string_view last_event_id = "", Ref<Object> source = {}, const std::vector<Ref<MessagePort>>& ports = {}) const;
};

// Sends each message to every other open channel of the same name and origin in the process, on any thread, the
// oldest first, and in the other processes of its group. It needs no `start`. If messages from those are
// missing, it fires `messageerror` in their place, whose data is a sentence that says why.
class BroadcastChannel : public EventTarget, public Extension<BroadcastChannel> {
 public:
  BroadcastChannel() = default;
  BroadcastChannel(Adopt, niso_dom* dom, niso_handle handle) noexcept : EventTarget(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "BroadcastChannel"; }

  // Makes a channel, scoped by its name and by the dom's origin.
  explicit BroadcastChannel(DomRef dom, std::string_view name);

  // The name that the channel was made with.
  std::string name() const;

  // Queues the message for each other channel. Above 512 bytes it is copied once, however many receive it.
  void send(BytesView message) const;

  // Is `send` with attachments, which are dropped once every receiver is done with them.
  void send_with_attachments(BytesView message, const std::vector<niso_attachment>& attachments = {}) const;

  // Is `sendWithAttachments` for a message in pieces.
  void send_segments(const std::vector<BytesView>& segments = {}, const std::vector<niso_attachment>& attachments = {}) const;

  // Takes the oldest message without firing it, and yields null if there is none.
  MessageEvent receive() const;

  // Drops what the channel has yet to deliver, and receives no more.
  void close() const;

  // Whether sending would fail because the channel is closed.
  bool closed() const;

  // Has the whole process share its broadcasts with the other processes of its user that are in the group of that
  // name. It leaves the group that it was in, and with an empty name joins none. Channels that are open go along.
  // A process that has not called this by the time of its first channel joins the group that the variable
  // `NISO_GROUP` names.
  static void join_group(DomRef dom, std::string_view name);

  // The handler of `message` events.
  bool has_onmessage() const;

  // The handler of `message` events.
  template <class ValueCallable> void set_onmessage(ValueCallable value) const;

  // The handler of `messageerror` events, which stand for messages that could not be deserialized.
  bool has_onmessageerror() const;

  // The handler of `messageerror` events, which stand for messages that could not be deserialized.
  template <class ValueCallable> void set_onmessageerror(ValueCallable value) const;
};

// The global object of a document. Any dom can send to it through a `WindowProxy`.
class Window : public EventTarget, public Extension<Window> {
 public:
  Window() = default;
  Window(Adopt, niso_dom* dom, niso_handle handle) noexcept : EventTarget(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "Window"; }

  // Makes a window the dom's global scope. It needs no `start`.
  static Window create_window(DomRef dom);

  // Queues a copy of the message for the window, from this object's dom. `targetOrigin` is `*` for any origin, `/`
  // for the sender's, or a URL. If the window's origin is another, it never sees the message, and the listed ports
  // are closed.
  void send(BytesView message, std::string_view target_origin, const std::vector<Ref<MessagePort>>& transfer = {}) const;

  // Names the window to every dom of the process.
  uint64_t id() const;

  // The handler of `message` events.
  bool has_onmessage() const;

  // The handler of `message` events.
  template <class ValueCallable> void set_onmessage(ValueCallable value) const;

  // The handler of `messageerror` events, which stand for messages that could not be deserialized.
  bool has_onmessageerror() const;

  // The handler of `messageerror` events, which stand for messages that could not be deserialized.
  template <class ValueCallable> void set_onmessageerror(ValueCallable value) const;

  // Fires an event, of type `error`, for an error that a script did not catch. Unless a listener cancels it, a
  // worker's goes on to its parent, and any other to the dom's `report_error`.
  void report_exception(Ref<ErrorEvent> event) const;

  // The handler of `error` events.
  bool has_onerror() const;

  // The handler of `error` events.
  template <class ValueCallable> void set_onerror(ValueCallable value) const;
};

// How one dom refers to a window, which may be on any thread. It is the `source` of a window's message.
class WindowProxy : public Object, public Extension<WindowProxy> {
 public:
  WindowProxy() = default;
  WindowProxy(Adopt, niso_dom* dom, niso_handle handle) noexcept : Object(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "WindowProxy"; }

  // Yields the dom's proxy for a window. Messages to a window that is gone are discarded.
  static WindowProxy find_window(DomRef dom, uint64_t id);

  // Is `send` with attachments.
  void send_with_attachments(BytesView message, std::string_view target_origin, const std::vector<Ref<MessagePort>>& transfer = {}, const std::vector<niso_attachment>& attachments = {}) const;

  // Is `sendWithAttachments` for a message in pieces.
  void send_segments(const std::vector<BytesView>& segments, std::string_view target_origin, const std::vector<Ref<MessagePort>>& transfer = {}, const std::vector<niso_attachment>& attachments = {}) const;

  // Fails as `send` would for this origin, so that a binding can tell before it serializes.
  void check_target_origin(std::string_view target_origin) const;

  // Queues a copy of the message for the window, from this object's dom. `targetOrigin` is `*` for any origin, `/`
  // for the sender's, or a URL. If the window's origin is another, it never sees the message, and the listed ports
  // are closed.
  void send(BytesView message, std::string_view target_origin, const std::vector<Ref<MessagePort>>& transfer = {}) const;

  // Names the window to every dom of the process.
  uint64_t id() const;
};

// The parent's side of a script that runs on another thread. The embedder supplies the thread. It stays alive
// until its scope has ended.
class Worker : public EventTarget, public Extension<Worker> {
 public:
  Worker() = default;
  Worker(Adopt, niso_dom* dom, niso_handle handle) noexcept : EventTarget(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "Worker"; }

  // Makes a worker that has no thread yet. What is sent to it waits until its script has run.
  static Worker create_worker(DomRef dom, std::string_view name);

  // What the worker's thread passes to `attach`.
  uint64_t ticket() const;

  // Why its script did not load, from the `error` event for that on. It is empty if the worker's thread gave no
  // cause.
  std::string failure() const;

  // Drops the messages on their way in both directions, and closes the worker's dom as soon as its current task is
  // over. Interrupting that task is up to the embedder.
  void terminate() const;

  // The handler of `error` events: an `ErrorEvent` for an error that the worker did not handle, or a plain `Event`
  // if its script did not load. Unless it is cancelled, an `ErrorEvent` is then reported here.
  bool has_onerror() const;

  // The handler of `error` events: an `ErrorEvent` for an error that the worker did not handle, or a plain `Event`
  // if its script did not load. Unless it is cancelled, an `ErrorEvent` is then reported here.
  template <class ValueCallable> void set_onerror(ValueCallable value) const;

  // Queues a copy of the message for the other side, as a port's `send` does.
  void send(BytesView message, const std::vector<Ref<MessagePort>>& transfer = {}) const;

  // Is `send` with attachments.
  void send_with_attachments(BytesView message, const std::vector<Ref<MessagePort>>& transfer = {}, const std::vector<niso_attachment>& attachments = {}) const;

  // Is `sendWithAttachments` for a message in pieces.
  void send_segments(const std::vector<BytesView>& segments = {}, const std::vector<Ref<MessagePort>>& transfer = {}, const std::vector<niso_attachment>& attachments = {}) const;

  // The handler of `message` events.
  bool has_onmessage() const;

  // The handler of `message` events.
  template <class ValueCallable> void set_onmessage(ValueCallable value) const;

  // The handler of `messageerror` events, which stand for messages that could not be deserialized.
  bool has_onmessageerror() const;

  // The handler of `messageerror` events, which stand for messages that could not be deserialized.
  template <class ValueCallable> void set_onmessageerror(ValueCallable value) const;
};

// The global object of any kind of worker.
class WorkerGlobalScope : public EventTarget, public Extension<WorkerGlobalScope> {
 public:
  WorkerGlobalScope() = default;
  WorkerGlobalScope(Adopt, niso_dom* dom, niso_handle handle) noexcept : EventTarget(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "WorkerGlobalScope" || name == "DedicatedWorkerGlobalScope"; }

  // Fires an event, of type `error`, for an error that a script did not catch. Unless a listener cancels it, a
  // worker's goes on to its parent, and any other to the dom's `report_error`.
  void report_exception(Ref<ErrorEvent> event) const;

  // The handler of `error` events.
  bool has_onerror() const;

  // The handler of `error` events.
  template <class ValueCallable> void set_onerror(ValueCallable value) const;
};

// A worker as its own thread sees it.
class DedicatedWorkerGlobalScope : public WorkerGlobalScope, public Extension<DedicatedWorkerGlobalScope> {
 public:
  DedicatedWorkerGlobalScope() = default;
  DedicatedWorkerGlobalScope(Adopt, niso_dom* dom, niso_handle handle) noexcept : WorkerGlobalScope(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "DedicatedWorkerGlobalScope"; }

  // Uses up a worker's ticket, and makes the dom that worker's. Run its script, call `start`, and then run the dom
  // until the scope is `closing`.
  static DedicatedWorkerGlobalScope attach(DomRef dom, uint64_t ticket);

  // Says that the script has run, and begins the delivery of messages.
  void start() const;

  // Says that the script could not be fetched or parsed. It fires `error` at the worker, and closes the scope.
  void fail() const;

  // Is `fail` with a cause, which becomes the worker's `failure`.
  void fail_with(std::string_view cause) const;

  // The name that the worker was made with.
  std::string name() const;

  // Lets the current task finish, and send, and then closes the dom with all of its ports.
  void close() const;

  // Whether the worker has been closed or terminated, so that its thread should end.
  bool closing() const;

  // Queues a copy of the message for the other side, as a port's `send` does.
  void send(BytesView message, const std::vector<Ref<MessagePort>>& transfer = {}) const;

  // Is `send` with attachments.
  void send_with_attachments(BytesView message, const std::vector<Ref<MessagePort>>& transfer = {}, const std::vector<niso_attachment>& attachments = {}) const;

  // Is `sendWithAttachments` for a message in pieces.
  void send_segments(const std::vector<BytesView>& segments = {}, const std::vector<Ref<MessagePort>>& transfer = {}, const std::vector<niso_attachment>& attachments = {}) const;

  // The handler of `message` events.
  bool has_onmessage() const;

  // The handler of `message` events.
  template <class ValueCallable> void set_onmessage(ValueCallable value) const;

  // The handler of `messageerror` events, which stand for messages that could not be deserialized.
  bool has_onmessageerror() const;

  // The handler of `messageerror` events, which stand for messages that could not be deserialized.
  template <class ValueCallable> void set_onmessageerror(ValueCallable value) const;
};

// Tells of an error that a script did not catch.
class ErrorEvent : public Event, public Extension<ErrorEvent> {
 public:
  ErrorEvent() = default;
  ErrorEvent(Adopt, niso_dom* dom, niso_handle handle) noexcept : Event(Adopt(), dom, handle) {}
  static bool includes(std::string_view name) noexcept { return name == "ErrorEvent"; }

  // Makes an event to dispatch or to report.
  explicit ErrorEvent(DomRef dom, std::string_view type, const ErrorEventInit& event_init_dict = {});

  // A description of the error.
  std::string message() const;

  // The script in which it happened.
  std::string filename() const;

  // The line at which it happened.
  uint32_t lineno() const;

  // The column at which it happened.
  uint32_t colno() const;

  // What was thrown. It is empty once the error has left its worker.
  BytesView error() const;
};

inline EventTarget::EventTarget(DomRef dom) {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_target_new(dom.get(), &out));
  static_cast<Object&>(*this) = Object(Adopt(), dom.get(), out);
}

template <class CallbackCallable> inline CallbackId EventTarget::add_event_listener(std::string_view type, CallbackCallable callback, const AddEventListenerOptions& options) const {
  detail::Arena arena;
  auto type_raw = detail::lower_string(type);
  CallbackId callback_id;
  if constexpr (!std::is_null_pointer_v<CallbackCallable>) callback_id = detail::box(std::move(callback), detail::call_niso_event_listener_fn<CallbackCallable, void>);
  else (void)callback;
  detail::Call niso_call;
  niso_call.finish(niso_event_target_add_event_listener(dom().get(), handle(), type_raw.ptr, type_raw.len, callback_id.function<niso_event_listener_fn>(), callback_id.userdata(), callback_id.drop(), lower(arena, options)));
  return callback_id;
}

template <class CallbackCallable> inline CallbackId EventTarget::add_event_listener_until(std::string_view type, CallbackCallable callback, Ref<AbortSignal> signal, const AddEventListenerOptions& options) const {
  detail::Arena arena;
  auto type_raw = detail::lower_string(type);
  CallbackId callback_id;
  if constexpr (!std::is_null_pointer_v<CallbackCallable>) callback_id = detail::box(std::move(callback), detail::call_niso_event_listener_fn<CallbackCallable, void>);
  else (void)callback;
  detail::Call niso_call;
  niso_call.finish(niso_event_target_add_event_listener_until(dom().get(), handle(), type_raw.ptr, type_raw.len, callback_id.function<niso_event_listener_fn>(), callback_id.userdata(), callback_id.drop(), signal.handle(), lower(arena, options)));
  return callback_id;
}

inline void EventTarget::remove_event_listener(std::string_view type, const CallbackId& callback, const EventListenerOptions& options) const {
  detail::Arena arena;
  auto type_raw = detail::lower_string(type);
  detail::Call niso_call;
  niso_call.finish(niso_event_target_remove_event_listener(dom().get(), handle(), type_raw.ptr, type_raw.len, callback.function<niso_event_listener_fn>(), callback.userdata(), lower(arena, options)));
}

inline bool EventTarget::dispatch_event(Ref<Event> event) const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_target_dispatch_event(dom().get(), handle(), event.handle(), &out));
  return out;
}

inline bool EventTarget::fire_event(Ref<Event> event) const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_target_fire_event(dom().get(), handle(), event.handle(), &out));
  return out;
}

inline uint32_t EventTarget::listener_count(std::string_view type) const {
  auto type_raw = detail::lower_string(type);
  uint32_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_target_listener_count(dom().get(), handle(), type_raw.ptr, type_raw.len, &out));
  return out;
}

inline void EventTarget::remove_all_listeners(std::string_view type) const {
  auto type_raw = detail::lower_string(type);
  detail::Call niso_call;
  niso_call.finish(niso_event_target_remove_all_listeners(dom().get(), handle(), type_raw.ptr, type_raw.len));
}

template <class HandlerCallable> inline CallbackId EventTarget::set_event_handler(std::string_view type, HandlerCallable handler) const {
  auto type_raw = detail::lower_string(type);
  CallbackId handler_id;
  if constexpr (!std::is_null_pointer_v<HandlerCallable>) handler_id = detail::box(std::move(handler), detail::call_niso_event_handler_non_null_fn<HandlerCallable, void>);
  else (void)handler;
  detail::Call niso_call;
  niso_call.finish(niso_event_target_set_event_handler(dom().get(), handle(), type_raw.ptr, type_raw.len, handler_id.function<niso_event_handler_non_null_fn>(), handler_id.userdata(), handler_id.drop()));
  return handler_id;
}

inline Event::Event(DomRef dom, std::string_view type, const EventInit& event_init_dict) {
  detail::Arena arena;
  auto type_raw = detail::lower_string(type);
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_new(dom.get(), type_raw.ptr, type_raw.len, lower(arena, event_init_dict), &out));
  static_cast<Object&>(*this) = Object(Adopt(), dom.get(), out);
}

inline std::string Event::type() const {
  niso_string out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_type(dom().get(), handle(), &out));
  return detail::consume(out, niso_string_free, [&] { return std::string(out.ptr, out.len); });
}

inline EventTarget Event::target() const {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_target(dom().get(), handle(), &out));
  return EventTarget(Adopt(), dom().get(), out);
}

inline EventTarget Event::src_element() const {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_src_element(dom().get(), handle(), &out));
  return EventTarget(Adopt(), dom().get(), out);
}

inline EventTarget Event::current_target() const {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_current_target(dom().get(), handle(), &out));
  return EventTarget(Adopt(), dom().get(), out);
}

inline std::vector<EventTarget> Event::composed_path() const {
  niso_handles out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_composed_path(dom().get(), handle(), &out));
  return detail::consume(out, niso_handles_free, [&] { return detail::raise_list(out, [&](const auto& element) { return EventTarget(Adopt(), dom().get(), element); }); });
}

inline uint16_t Event::event_phase() const {
  uint16_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_event_phase(dom().get(), handle(), &out));
  return out;
}

inline void Event::stop_propagation() const {
  detail::Call niso_call;
  niso_call.finish(niso_event_stop_propagation(dom().get(), handle()));
}

inline bool Event::cancel_bubble() const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_cancel_bubble(dom().get(), handle(), &out));
  return out;
}

inline void Event::set_cancel_bubble(bool value) const {
  detail::Call niso_call;
  niso_call.finish(niso_event_set_cancel_bubble(dom().get(), handle(), value));
}

inline void Event::stop_immediate_propagation() const {
  detail::Call niso_call;
  niso_call.finish(niso_event_stop_immediate_propagation(dom().get(), handle()));
}

inline bool Event::bubbles() const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_bubbles(dom().get(), handle(), &out));
  return out;
}

inline bool Event::cancelable() const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_cancelable(dom().get(), handle(), &out));
  return out;
}

inline bool Event::return_value() const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_return_value(dom().get(), handle(), &out));
  return out;
}

inline void Event::set_return_value(bool value) const {
  detail::Call niso_call;
  niso_call.finish(niso_event_set_return_value(dom().get(), handle(), value));
}

inline void Event::prevent_default() const {
  detail::Call niso_call;
  niso_call.finish(niso_event_prevent_default(dom().get(), handle()));
}

inline bool Event::default_prevented() const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_default_prevented(dom().get(), handle(), &out));
  return out;
}

inline bool Event::composed() const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_composed(dom().get(), handle(), &out));
  return out;
}

inline bool Event::is_trusted() const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_is_trusted(dom().get(), handle(), &out));
  return out;
}

inline double Event::time_stamp() const {
  double out{};
  detail::Call niso_call;
  niso_call.finish(niso_event_get_time_stamp(dom().get(), handle(), &out));
  return out;
}

inline void Event::init_event(std::string_view type, bool bubbles, bool cancelable) const {
  auto type_raw = detail::lower_string(type);
  detail::Call niso_call;
  niso_call.finish(niso_event_init_event(dom().get(), handle(), type_raw.ptr, type_raw.len, bubbles, cancelable));
}

inline void Event::uninitialize() const {
  detail::Call niso_call;
  niso_call.finish(niso_event_uninitialize(dom().get(), handle()));
}

inline CustomEvent::CustomEvent(DomRef dom, std::string_view type, const CustomEventInit& event_init_dict) {
  detail::Arena arena;
  auto type_raw = detail::lower_string(type);
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_custom_event_new(dom.get(), type_raw.ptr, type_raw.len, lower(arena, event_init_dict), &out));
  static_cast<Event&>(*this) = Event(Adopt(), dom.get(), out);
}

inline BytesView CustomEvent::detail() const {
  niso_bytes out{};
  detail::Call niso_call;
  niso_call.finish(niso_custom_event_get_detail(dom().get(), handle(), &out));
  return BytesView(out.ptr, out.len);
}

inline void CustomEvent::init_custom_event(std::string_view type, bool bubbles, bool cancelable, BytesView detail) const {
  auto type_raw = detail::lower_string(type);
  auto detail_raw = BytesView(detail).raw();
  detail::Call niso_call;
  niso_call.finish(niso_custom_event_init_custom_event(dom().get(), handle(), type_raw.ptr, type_raw.len, bubbles, cancelable, detail_raw.ptr, detail_raw.len));
}

inline AbortController::AbortController(DomRef dom) {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_abort_controller_new(dom.get(), &out));
  static_cast<Object&>(*this) = Object(Adopt(), dom.get(), out);
}

inline AbortSignal AbortController::signal() const {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_abort_controller_get_signal(dom().get(), handle(), &out));
  return AbortSignal(Adopt(), dom().get(), out);
}

inline void AbortController::abort(BytesView reason) const {
  auto reason_raw = BytesView(reason).raw();
  detail::Call niso_call;
  niso_call.finish(niso_abort_controller_abort(dom().get(), handle(), reason_raw.ptr, reason_raw.len));
}

inline AbortSignal AbortSignal::abort(DomRef dom, BytesView reason) {
  auto reason_raw = BytesView(reason).raw();
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_abort_signal_abort(dom.get(), reason_raw.ptr, reason_raw.len, &out));
  return AbortSignal(Adopt(), dom.get(), out);
}

inline AbortSignal AbortSignal::timeout(DomRef dom, uint64_t milliseconds) {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_abort_signal_timeout(dom.get(), milliseconds, &out));
  return AbortSignal(Adopt(), dom.get(), out);
}

inline AbortSignal AbortSignal::any(DomRef dom, const std::vector<Ref<AbortSignal>>& signals) {
  detail::Arena arena;
  auto signals_raw = arena.list<detail::List<niso_handle>>(signals, [&](const auto& element) { return element.handle(); });
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_abort_signal_any(dom.get(), signals_raw.ptr, signals_raw.len, &out));
  return AbortSignal(Adopt(), dom.get(), out);
}

inline bool AbortSignal::aborted() const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_abort_signal_get_aborted(dom().get(), handle(), &out));
  return out;
}

inline BytesView AbortSignal::reason() const {
  niso_bytes out{};
  detail::Call niso_call;
  niso_call.finish(niso_abort_signal_get_reason(dom().get(), handle(), &out));
  return BytesView(out.ptr, out.len);
}

inline uint64_t AbortSignal::reason_id() const {
  uint64_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_abort_signal_get_reason_id(dom().get(), handle(), &out));
  return out;
}

inline bool AbortSignal::has_onabort() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_abort_signal_get_onabort(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void AbortSignal::set_onabort(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, Event>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_abort_signal_set_onabort(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline void MessagePort::send(BytesView message, const std::vector<Ref<MessagePort>>& transfer) const {
  detail::Arena arena;
  auto message_raw = BytesView(message).raw();
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  detail::Call niso_call;
  niso_call.finish(niso_message_port_send(dom().get(), handle(), message_raw.ptr, message_raw.len, transfer_raw.ptr, transfer_raw.len));
}

inline void MessagePort::send_with_attachments(BytesView message, const std::vector<Ref<MessagePort>>& transfer, const std::vector<niso_attachment>& attachments) const {
  detail::Arena arena;
  auto message_raw = BytesView(message).raw();
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  auto attachments_raw = arena.list<detail::List<niso_attachment>>(attachments, [&](const auto& element) { return element; });
  detail::Call niso_call;
  niso_call.finish(niso_message_port_send_with_attachments(dom().get(), handle(), message_raw.ptr, message_raw.len, transfer_raw.ptr, transfer_raw.len, attachments_raw.ptr, attachments_raw.len));
}

inline void MessagePort::send_segments(const std::vector<BytesView>& segments, const std::vector<Ref<MessagePort>>& transfer, const std::vector<niso_attachment>& attachments) const {
  detail::Arena arena;
  auto segments_raw = arena.list<detail::List<niso_bytes>>(segments, [&](const auto& element) { return BytesView(element).raw(); });
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  auto attachments_raw = arena.list<detail::List<niso_attachment>>(attachments, [&](const auto& element) { return element; });
  detail::Call niso_call;
  niso_call.finish(niso_message_port_send_segments(dom().get(), handle(), segments_raw.ptr, segments_raw.len, transfer_raw.ptr, transfer_raw.len, attachments_raw.ptr, attachments_raw.len));
}

inline void MessagePort::hand_over(BytesView message, const std::vector<Ref<MessagePort>>& transfer, const std::vector<niso_attachment>& owners) const {
  detail::Arena arena;
  auto message_raw = BytesView(message).raw();
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  auto owners_raw = arena.list<detail::List<niso_attachment>>(owners, [&](const auto& element) { return element; });
  detail::Call niso_call;
  niso_call.finish(niso_message_port_hand_over(dom().get(), handle(), message_raw.ptr, message_raw.len, transfer_raw.ptr, transfer_raw.len, owners_raw.ptr, owners_raw.len));
}

inline std::vector<MessagePort> MessagePort::transfer_here(DomRef dom, const std::vector<Ref<MessagePort>>& ports) {
  detail::Arena arena;
  auto ports_raw = arena.list<detail::List<niso_handle>>(ports, [&](const auto& element) { return element.handle(); });
  niso_handles out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_transfer_here(dom.get(), ports_raw.ptr, ports_raw.len, &out));
  return detail::consume(out, niso_handles_free, [&] { return detail::raise_list(out, [&](const auto& element) { return MessagePort(Adopt(), dom.get(), element); }); });
}

inline uint64_t MessagePort::export_() const {
  uint64_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_export(dom().get(), handle(), &out));
  return out;
}

inline MessagePort MessagePort::import(DomRef dom, uint64_t ticket) {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_import(dom.get(), ticket, &out));
  return MessagePort(Adopt(), dom.get(), out);
}

inline void MessagePort::discard_ticket(DomRef dom, uint64_t ticket) {
  detail::Call niso_call;
  niso_call.finish(niso_message_port_discard_ticket(dom.get(), ticket));
}

inline MessagePort MessagePort::from_fd(DomRef dom, int32_t fd) {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_from_fd(dom.get(), fd, &out));
  return MessagePort(Adopt(), dom.get(), out);
}

inline int32_t MessagePort::to_fd() const {
  int32_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_to_fd(dom().get(), handle(), &out));
  return out;
}

inline std::string MessagePort::describe_fd(DomRef dom, int32_t fd, int32_t child_fd) {
  niso_string out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_describe_fd(dom.get(), fd, child_fd, &out));
  return detail::consume(out, niso_string_free, [&] { return std::string(out.ptr, out.len); });
}

inline MessagePort MessagePort::from_parent(DomRef dom, std::string_view value) {
  auto value_raw = detail::lower_string(value);
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_from_parent(dom.get(), value_raw.ptr, value_raw.len, &out));
  return MessagePort(Adopt(), dom.get(), out);
}

inline PortServer MessagePort::listen(DomRef dom, std::string_view path, const ListenOptions& options) {
  detail::Arena arena;
  auto path_raw = detail::lower_string(path);
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_listen(dom.get(), path_raw.ptr, path_raw.len, lower(arena, options), &out));
  return PortServer(Adopt(), dom.get(), out);
}

inline MessagePort MessagePort::connect(DomRef dom, std::string_view path) {
  auto path_raw = detail::lower_string(path);
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_connect(dom.get(), path_raw.ptr, path_raw.len, &out));
  return MessagePort(Adopt(), dom.get(), out);
}

inline MessagePort MessagePort::connect_within(DomRef dom, std::string_view path, int32_t timeout_ms) {
  auto path_raw = detail::lower_string(path);
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_connect_within(dom.get(), path_raw.ptr, path_raw.len, timeout_ms, &out));
  return MessagePort(Adopt(), dom.get(), out);
}

inline void MessagePort::flush(DomRef dom, int32_t timeout_ms) {
  detail::Call niso_call;
  niso_call.finish(niso_message_port_flush(dom.get(), timeout_ms));
}

inline std::string MessagePort::failure() const {
  niso_string out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_get_failure(dom().get(), handle(), &out));
  return detail::consume(out, niso_string_free, [&] { return std::string(out.ptr, out.len); });
}

inline int64_t MessagePort::peer_pid() const {
  int64_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_get_peer_pid(dom().get(), handle(), &out));
  return out;
}

inline bool MessagePort::disconnected() const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_get_disconnected(dom().get(), handle(), &out));
  return out;
}

inline std::string MessagePort::peer_place() const {
  niso_string out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_get_peer_place(dom().get(), handle(), &out));
  return detail::consume(out, niso_string_free, [&] { return std::string(out.ptr, out.len); });
}

inline int64_t MessagePort::peer_uid() const {
  int64_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_get_peer_uid(dom().get(), handle(), &out));
  return out;
}

inline uint64_t MessagePort::buffered_amount() const {
  uint64_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_get_buffered_amount(dom().get(), handle(), &out));
  return out;
}

inline void MessagePort::watch_drain(uint64_t mark) const {
  detail::Call niso_call;
  niso_call.finish(niso_message_port_watch_drain(dom().get(), handle(), mark));
}

template <class WaiterCallable> inline CallbackId MessagePort::add_drain_waiter(uint64_t mark, WaiterCallable waiter) const {
  CallbackId waiter_id;
  if constexpr (!std::is_null_pointer_v<WaiterCallable>) waiter_id = detail::box(std::move(waiter), detail::call_niso_event_listener_fn<WaiterCallable, void>);
  else (void)waiter;
  detail::Call niso_call;
  niso_call.finish(niso_message_port_add_drain_waiter(dom().get(), handle(), mark, waiter_id.function<niso_event_listener_fn>(), waiter_id.userdata(), waiter_id.drop()));
  return waiter_id;
}

inline void MessagePort::remove_drain_waiter(const CallbackId& waiter) const {
  detail::Call niso_call;
  niso_call.finish(niso_message_port_remove_drain_waiter(dom().get(), handle(), waiter.function<niso_event_listener_fn>(), waiter.userdata()));
}

inline void MessagePort::set_queue_limit(DomRef dom, uint64_t bytes) {
  detail::Call niso_call;
  niso_call.finish(niso_message_port_set_queue_limit(dom.get(), bytes));
}

inline bool MessagePort::has_ondrain() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_get_ondrain(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void MessagePort::set_ondrain(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, Event>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_message_port_set_ondrain(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline void MessagePort::start() const {
  detail::Call niso_call;
  niso_call.finish(niso_message_port_start(dom().get(), handle()));
}

inline void MessagePort::pause() const {
  detail::Call niso_call;
  niso_call.finish(niso_message_port_pause(dom().get(), handle()));
}

inline MessageEvent MessagePort::receive() const {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_receive(dom().get(), handle(), &out));
  return MessageEvent(Adopt(), dom().get(), out);
}

inline uint16_t MessagePort::wait(int32_t timeout_ms) const {
  uint16_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_wait(dom().get(), handle(), timeout_ms, &out));
  return out;
}

inline void MessagePort::close() const {
  detail::Call niso_call;
  niso_call.finish(niso_message_port_close(dom().get(), handle()));
}

inline bool MessagePort::has_onmessage() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_get_onmessage(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void MessagePort::set_onmessage(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, MessageEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_message_port_set_onmessage(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline bool MessagePort::has_onmessageerror() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_get_onmessageerror(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void MessagePort::set_onmessageerror(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, MessageEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_message_port_set_onmessageerror(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline bool MessagePort::has_onclose() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_port_get_onclose(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void MessagePort::set_onclose(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, Event>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_message_port_set_onclose(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline void PortServer::start() const {
  detail::Call niso_call;
  niso_call.finish(niso_port_server_start(dom().get(), handle()));
}

inline MessagePort PortServer::accept() const {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_port_server_accept(dom().get(), handle(), &out));
  return MessagePort(Adopt(), dom().get(), out);
}

inline void PortServer::close() const {
  detail::Call niso_call;
  niso_call.finish(niso_port_server_close(dom().get(), handle()));
}

inline bool PortServer::has_onconnect() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_port_server_get_onconnect(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void PortServer::set_onconnect(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, MessageEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_port_server_set_onconnect(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline MessageChannel::MessageChannel(DomRef dom) {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_channel_new(dom.get(), &out));
  static_cast<Object&>(*this) = Object(Adopt(), dom.get(), out);
}

inline MessagePort MessageChannel::port1() const {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_channel_get_port1(dom().get(), handle(), &out));
  return MessagePort(Adopt(), dom().get(), out);
}

inline MessagePort MessageChannel::port2() const {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_channel_get_port2(dom().get(), handle(), &out));
  return MessagePort(Adopt(), dom().get(), out);
}

inline MessageEvent::MessageEvent(DomRef dom, std::string_view type, const MessageEventInit& event_init_dict) {
  detail::Arena arena;
  auto type_raw = detail::lower_string(type);
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_event_new(dom.get(), type_raw.ptr, type_raw.len, lower(arena, event_init_dict), &out));
  static_cast<Event&>(*this) = Event(Adopt(), dom.get(), out);
}

inline BytesView MessageEvent::data() const {
  niso_bytes out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_event_get_data(dom().get(), handle(), &out));
  return BytesView(out.ptr, out.len);
}

inline std::string MessageEvent::origin() const {
  niso_string out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_event_get_origin(dom().get(), handle(), &out));
  return detail::consume(out, niso_string_free, [&] { return std::string(out.ptr, out.len); });
}

inline std::string MessageEvent::last_event_id() const {
  niso_string out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_event_get_last_event_id(dom().get(), handle(), &out));
  return detail::consume(out, niso_string_free, [&] { return std::string(out.ptr, out.len); });
}

inline Object MessageEvent::source() const {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_event_get_source(dom().get(), handle(), &out));
  return Object(Adopt(), dom().get(), out);
}

inline std::vector<MessagePort> MessageEvent::ports() const {
  niso_handles out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_event_get_ports(dom().get(), handle(), &out));
  return detail::consume(out, niso_handles_free, [&] { return detail::raise_list(out, [&](const auto& element) { return MessagePort(Adopt(), dom().get(), element); }); });
}

inline std::vector<niso_attachment> MessageEvent::attachments() const {
  niso_attachments out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_event_get_attachments(dom().get(), handle(), &out));
  return detail::consume(out, niso_attachments_free, [&] { return detail::raise_list(out, [&](const auto& element) { return element; }); });
}

inline void MessageEvent::reject() const {
  detail::Call niso_call;
  niso_call.finish(niso_message_event_reject(dom().get(), handle()));
}

inline MessageEvent MessageEvent::restore(DomRef dom, Ref<EventTarget> target, std::string_view origin, double time_stamp) {
  auto origin_raw = detail::lower_string(origin);
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_message_event_restore(dom.get(), target.handle(), origin_raw.ptr, origin_raw.len, time_stamp, &out));
  return MessageEvent(Adopt(), dom.get(), out);
}

inline void MessageEvent::init_message_event(std::string_view type, bool bubbles, bool cancelable, BytesView data, std::string_view origin, std::string_view last_event_id, Ref<Object> source, const std::vector<Ref<MessagePort>>& ports) const {
  detail::Arena arena;
  auto type_raw = detail::lower_string(type);
  auto data_raw = BytesView(data).raw();
  auto origin_raw = detail::lower_string(origin);
  auto last_event_id_raw = detail::lower_string(last_event_id);
  auto ports_raw = arena.list<detail::List<niso_handle>>(ports, [&](const auto& element) { return element.handle(); });
  detail::Call niso_call;
  niso_call.finish(niso_message_event_init_message_event(dom().get(), handle(), type_raw.ptr, type_raw.len, bubbles, cancelable, data_raw.ptr, data_raw.len, origin_raw.ptr, origin_raw.len, last_event_id_raw.ptr, last_event_id_raw.len, source.handle(), ports_raw.ptr, ports_raw.len));
}

inline BroadcastChannel::BroadcastChannel(DomRef dom, std::string_view name) {
  auto name_raw = detail::lower_string(name);
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_new(dom.get(), name_raw.ptr, name_raw.len, &out));
  static_cast<EventTarget&>(*this) = EventTarget(Adopt(), dom.get(), out);
}

inline std::string BroadcastChannel::name() const {
  niso_string out{};
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_get_name(dom().get(), handle(), &out));
  return detail::consume(out, niso_string_free, [&] { return std::string(out.ptr, out.len); });
}

inline void BroadcastChannel::send(BytesView message) const {
  auto message_raw = BytesView(message).raw();
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_send(dom().get(), handle(), message_raw.ptr, message_raw.len));
}

inline void BroadcastChannel::send_with_attachments(BytesView message, const std::vector<niso_attachment>& attachments) const {
  detail::Arena arena;
  auto message_raw = BytesView(message).raw();
  auto attachments_raw = arena.list<detail::List<niso_attachment>>(attachments, [&](const auto& element) { return element; });
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_send_with_attachments(dom().get(), handle(), message_raw.ptr, message_raw.len, attachments_raw.ptr, attachments_raw.len));
}

inline void BroadcastChannel::send_segments(const std::vector<BytesView>& segments, const std::vector<niso_attachment>& attachments) const {
  detail::Arena arena;
  auto segments_raw = arena.list<detail::List<niso_bytes>>(segments, [&](const auto& element) { return BytesView(element).raw(); });
  auto attachments_raw = arena.list<detail::List<niso_attachment>>(attachments, [&](const auto& element) { return element; });
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_send_segments(dom().get(), handle(), segments_raw.ptr, segments_raw.len, attachments_raw.ptr, attachments_raw.len));
}

inline MessageEvent BroadcastChannel::receive() const {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_receive(dom().get(), handle(), &out));
  return MessageEvent(Adopt(), dom().get(), out);
}

inline void BroadcastChannel::close() const {
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_close(dom().get(), handle()));
}

inline bool BroadcastChannel::closed() const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_get_closed(dom().get(), handle(), &out));
  return out;
}

inline void BroadcastChannel::join_group(DomRef dom, std::string_view name) {
  auto name_raw = detail::lower_string(name);
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_join_group(dom.get(), name_raw.ptr, name_raw.len));
}

inline bool BroadcastChannel::has_onmessage() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_get_onmessage(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void BroadcastChannel::set_onmessage(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, MessageEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_set_onmessage(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline bool BroadcastChannel::has_onmessageerror() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_get_onmessageerror(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void BroadcastChannel::set_onmessageerror(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, MessageEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_broadcast_channel_set_onmessageerror(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline Window Window::create_window(DomRef dom) {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_window_create_window(dom.get(), &out));
  return Window(Adopt(), dom.get(), out);
}

inline void Window::send(BytesView message, std::string_view target_origin, const std::vector<Ref<MessagePort>>& transfer) const {
  detail::Arena arena;
  auto message_raw = BytesView(message).raw();
  auto target_origin_raw = detail::lower_string(target_origin);
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  detail::Call niso_call;
  niso_call.finish(niso_window_send(dom().get(), handle(), message_raw.ptr, message_raw.len, target_origin_raw.ptr, target_origin_raw.len, transfer_raw.ptr, transfer_raw.len));
}

inline uint64_t Window::id() const {
  uint64_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_window_get_id(dom().get(), handle(), &out));
  return out;
}

inline bool Window::has_onmessage() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_window_get_onmessage(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void Window::set_onmessage(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, MessageEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_window_set_onmessage(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline bool Window::has_onmessageerror() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_window_get_onmessageerror(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void Window::set_onmessageerror(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, MessageEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_window_set_onmessageerror(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline void Window::report_exception(Ref<ErrorEvent> event) const {
  detail::Call niso_call;
  niso_call.finish(niso_window_report_exception(dom().get(), handle(), event.handle()));
}

inline bool Window::has_onerror() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_window_get_onerror(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void Window::set_onerror(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, void>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_window_set_onerror(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline WindowProxy WindowProxy::find_window(DomRef dom, uint64_t id) {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_window_proxy_find_window(dom.get(), id, &out));
  return WindowProxy(Adopt(), dom.get(), out);
}

inline void WindowProxy::send_with_attachments(BytesView message, std::string_view target_origin, const std::vector<Ref<MessagePort>>& transfer, const std::vector<niso_attachment>& attachments) const {
  detail::Arena arena;
  auto message_raw = BytesView(message).raw();
  auto target_origin_raw = detail::lower_string(target_origin);
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  auto attachments_raw = arena.list<detail::List<niso_attachment>>(attachments, [&](const auto& element) { return element; });
  detail::Call niso_call;
  niso_call.finish(niso_window_proxy_send_with_attachments(dom().get(), handle(), message_raw.ptr, message_raw.len, target_origin_raw.ptr, target_origin_raw.len, transfer_raw.ptr, transfer_raw.len, attachments_raw.ptr, attachments_raw.len));
}

inline void WindowProxy::send_segments(const std::vector<BytesView>& segments, std::string_view target_origin, const std::vector<Ref<MessagePort>>& transfer, const std::vector<niso_attachment>& attachments) const {
  detail::Arena arena;
  auto segments_raw = arena.list<detail::List<niso_bytes>>(segments, [&](const auto& element) { return BytesView(element).raw(); });
  auto target_origin_raw = detail::lower_string(target_origin);
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  auto attachments_raw = arena.list<detail::List<niso_attachment>>(attachments, [&](const auto& element) { return element; });
  detail::Call niso_call;
  niso_call.finish(niso_window_proxy_send_segments(dom().get(), handle(), segments_raw.ptr, segments_raw.len, target_origin_raw.ptr, target_origin_raw.len, transfer_raw.ptr, transfer_raw.len, attachments_raw.ptr, attachments_raw.len));
}

inline void WindowProxy::check_target_origin(std::string_view target_origin) const {
  auto target_origin_raw = detail::lower_string(target_origin);
  detail::Call niso_call;
  niso_call.finish(niso_window_proxy_check_target_origin(dom().get(), handle(), target_origin_raw.ptr, target_origin_raw.len));
}

inline void WindowProxy::send(BytesView message, std::string_view target_origin, const std::vector<Ref<MessagePort>>& transfer) const {
  detail::Arena arena;
  auto message_raw = BytesView(message).raw();
  auto target_origin_raw = detail::lower_string(target_origin);
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  detail::Call niso_call;
  niso_call.finish(niso_window_proxy_send(dom().get(), handle(), message_raw.ptr, message_raw.len, target_origin_raw.ptr, target_origin_raw.len, transfer_raw.ptr, transfer_raw.len));
}

inline uint64_t WindowProxy::id() const {
  uint64_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_window_proxy_get_id(dom().get(), handle(), &out));
  return out;
}

inline Worker Worker::create_worker(DomRef dom, std::string_view name) {
  auto name_raw = detail::lower_string(name);
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_worker_create_worker(dom.get(), name_raw.ptr, name_raw.len, &out));
  return Worker(Adopt(), dom.get(), out);
}

inline uint64_t Worker::ticket() const {
  uint64_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_worker_get_ticket(dom().get(), handle(), &out));
  return out;
}

inline std::string Worker::failure() const {
  niso_string out{};
  detail::Call niso_call;
  niso_call.finish(niso_worker_get_failure(dom().get(), handle(), &out));
  return detail::consume(out, niso_string_free, [&] { return std::string(out.ptr, out.len); });
}

inline void Worker::terminate() const {
  detail::Call niso_call;
  niso_call.finish(niso_worker_terminate(dom().get(), handle()));
}

inline bool Worker::has_onerror() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_worker_get_onerror(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void Worker::set_onerror(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, ErrorEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_worker_set_onerror(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline void Worker::send(BytesView message, const std::vector<Ref<MessagePort>>& transfer) const {
  detail::Arena arena;
  auto message_raw = BytesView(message).raw();
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  detail::Call niso_call;
  niso_call.finish(niso_worker_send(dom().get(), handle(), message_raw.ptr, message_raw.len, transfer_raw.ptr, transfer_raw.len));
}

inline void Worker::send_with_attachments(BytesView message, const std::vector<Ref<MessagePort>>& transfer, const std::vector<niso_attachment>& attachments) const {
  detail::Arena arena;
  auto message_raw = BytesView(message).raw();
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  auto attachments_raw = arena.list<detail::List<niso_attachment>>(attachments, [&](const auto& element) { return element; });
  detail::Call niso_call;
  niso_call.finish(niso_worker_send_with_attachments(dom().get(), handle(), message_raw.ptr, message_raw.len, transfer_raw.ptr, transfer_raw.len, attachments_raw.ptr, attachments_raw.len));
}

inline void Worker::send_segments(const std::vector<BytesView>& segments, const std::vector<Ref<MessagePort>>& transfer, const std::vector<niso_attachment>& attachments) const {
  detail::Arena arena;
  auto segments_raw = arena.list<detail::List<niso_bytes>>(segments, [&](const auto& element) { return BytesView(element).raw(); });
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  auto attachments_raw = arena.list<detail::List<niso_attachment>>(attachments, [&](const auto& element) { return element; });
  detail::Call niso_call;
  niso_call.finish(niso_worker_send_segments(dom().get(), handle(), segments_raw.ptr, segments_raw.len, transfer_raw.ptr, transfer_raw.len, attachments_raw.ptr, attachments_raw.len));
}

inline bool Worker::has_onmessage() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_worker_get_onmessage(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void Worker::set_onmessage(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, MessageEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_worker_set_onmessage(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline bool Worker::has_onmessageerror() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_worker_get_onmessageerror(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void Worker::set_onmessageerror(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, MessageEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_worker_set_onmessageerror(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline void WorkerGlobalScope::report_exception(Ref<ErrorEvent> event) const {
  detail::Call niso_call;
  niso_call.finish(niso_worker_global_scope_report_exception(dom().get(), handle(), event.handle()));
}

inline bool WorkerGlobalScope::has_onerror() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_worker_global_scope_get_onerror(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void WorkerGlobalScope::set_onerror(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, void>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_worker_global_scope_set_onerror(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline DedicatedWorkerGlobalScope DedicatedWorkerGlobalScope::attach(DomRef dom, uint64_t ticket) {
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_attach(dom.get(), ticket, &out));
  return DedicatedWorkerGlobalScope(Adopt(), dom.get(), out);
}

inline void DedicatedWorkerGlobalScope::start() const {
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_start(dom().get(), handle()));
}

inline void DedicatedWorkerGlobalScope::fail() const {
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_fail(dom().get(), handle()));
}

inline void DedicatedWorkerGlobalScope::fail_with(std::string_view cause) const {
  auto cause_raw = detail::lower_string(cause);
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_fail_with(dom().get(), handle(), cause_raw.ptr, cause_raw.len));
}

inline std::string DedicatedWorkerGlobalScope::name() const {
  niso_string out{};
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_get_name(dom().get(), handle(), &out));
  return detail::consume(out, niso_string_free, [&] { return std::string(out.ptr, out.len); });
}

inline void DedicatedWorkerGlobalScope::close() const {
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_close(dom().get(), handle()));
}

inline bool DedicatedWorkerGlobalScope::closing() const {
  bool out{};
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_get_closing(dom().get(), handle(), &out));
  return out;
}

inline void DedicatedWorkerGlobalScope::send(BytesView message, const std::vector<Ref<MessagePort>>& transfer) const {
  detail::Arena arena;
  auto message_raw = BytesView(message).raw();
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_send(dom().get(), handle(), message_raw.ptr, message_raw.len, transfer_raw.ptr, transfer_raw.len));
}

inline void DedicatedWorkerGlobalScope::send_with_attachments(BytesView message, const std::vector<Ref<MessagePort>>& transfer, const std::vector<niso_attachment>& attachments) const {
  detail::Arena arena;
  auto message_raw = BytesView(message).raw();
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  auto attachments_raw = arena.list<detail::List<niso_attachment>>(attachments, [&](const auto& element) { return element; });
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_send_with_attachments(dom().get(), handle(), message_raw.ptr, message_raw.len, transfer_raw.ptr, transfer_raw.len, attachments_raw.ptr, attachments_raw.len));
}

inline void DedicatedWorkerGlobalScope::send_segments(const std::vector<BytesView>& segments, const std::vector<Ref<MessagePort>>& transfer, const std::vector<niso_attachment>& attachments) const {
  detail::Arena arena;
  auto segments_raw = arena.list<detail::List<niso_bytes>>(segments, [&](const auto& element) { return BytesView(element).raw(); });
  auto transfer_raw = arena.list<detail::List<niso_handle>>(transfer, [&](const auto& element) { return element.handle(); });
  auto attachments_raw = arena.list<detail::List<niso_attachment>>(attachments, [&](const auto& element) { return element; });
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_send_segments(dom().get(), handle(), segments_raw.ptr, segments_raw.len, transfer_raw.ptr, transfer_raw.len, attachments_raw.ptr, attachments_raw.len));
}

inline bool DedicatedWorkerGlobalScope::has_onmessage() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_get_onmessage(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void DedicatedWorkerGlobalScope::set_onmessage(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, MessageEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_set_onmessage(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline bool DedicatedWorkerGlobalScope::has_onmessageerror() const {
  void* out{};
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_get_onmessageerror(dom().get(), handle(), &out));
  return out != nullptr;
}

template <class ValueCallable> inline void DedicatedWorkerGlobalScope::set_onmessageerror(ValueCallable value) const {
  CallbackId value_id;
  if constexpr (!std::is_null_pointer_v<ValueCallable>) value_id = detail::box(std::move(value), detail::call_niso_event_handler_non_null_fn<ValueCallable, MessageEvent>);
  else (void)value;
  detail::Call niso_call;
  niso_call.finish(niso_dedicated_worker_global_scope_set_onmessageerror(dom().get(), handle(), value_id.function<niso_event_handler_non_null_fn>(), value_id.userdata(), value_id.drop()));
}

inline ErrorEvent::ErrorEvent(DomRef dom, std::string_view type, const ErrorEventInit& event_init_dict) {
  detail::Arena arena;
  auto type_raw = detail::lower_string(type);
  niso_handle out{};
  detail::Call niso_call;
  niso_call.finish(niso_error_event_new(dom.get(), type_raw.ptr, type_raw.len, lower(arena, event_init_dict), &out));
  static_cast<Event&>(*this) = Event(Adopt(), dom.get(), out);
}

inline std::string ErrorEvent::message() const {
  niso_string out{};
  detail::Call niso_call;
  niso_call.finish(niso_error_event_get_message(dom().get(), handle(), &out));
  return detail::consume(out, niso_string_free, [&] { return std::string(out.ptr, out.len); });
}

inline std::string ErrorEvent::filename() const {
  niso_string out{};
  detail::Call niso_call;
  niso_call.finish(niso_error_event_get_filename(dom().get(), handle(), &out));
  return detail::consume(out, niso_string_free, [&] { return std::string(out.ptr, out.len); });
}

inline uint32_t ErrorEvent::lineno() const {
  uint32_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_error_event_get_lineno(dom().get(), handle(), &out));
  return out;
}

inline uint32_t ErrorEvent::colno() const {
  uint32_t out{};
  detail::Call niso_call;
  niso_call.finish(niso_error_event_get_colno(dom().get(), handle(), &out));
  return out;
}

inline BytesView ErrorEvent::error() const {
  niso_bytes out{};
  detail::Call niso_call;
  niso_call.finish(niso_error_event_get_error(dom().get(), handle(), &out));
  return BytesView(out.ptr, out.len);
}

}  // namespace niso
