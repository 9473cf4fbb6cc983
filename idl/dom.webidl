// The DOM standard's events, for targets that form no tree. https://dom.spec.whatwg.org/#events
// docs/generator.md explains the `///` comments and the Niso attributes.

/// Keeps listeners and dispatches events to them.
[Exposed=*]
interface EventTarget {
  /// Makes a target with no listeners.
  constructor();

  /// Appends a listener for events of a type. It has no effect if the same listener is there
  /// already for that type and `capture`. It does not start a port.
  undefined addEventListener(DOMString type, EventListener? callback, optional (AddEventListenerOptions or boolean) options = {});

  /// Is `addEventListener` for a listener that is removed when the signal aborts. It has no effect if that has happened.
  [NisoInternal] undefined addEventListenerUntil(DOMString type, EventListener? callback, AbortSignal signal, optional AddEventListenerOptions options = {});

  /// Removes a listener, if it is there. A dispatch in progress no longer calls it.
  undefined removeEventListener(DOMString type, [NisoBorrowed] EventListener? callback, optional (EventListenerOptions or boolean) options = {});

  /// Calls the listeners for an event now, and yields false if one of them cancelled it.
  /// @throws InvalidStateError The event is being dispatched already, or is uninitialized.
  [NisoCursor] boolean dispatchEvent(Event event);

  /// Is `dispatchEvent` for the embedder's own events, which are trusted.
  /// @throws InvalidStateError The event is being dispatched already, or is uninitialized.
  [NisoInternal, NisoCursor] boolean fireEvent(Event event);

  /// Yields how many listeners a type of event has, counting a handler attribute.
  [NisoInternal] unsigned long listenerCount(DOMString type);

  /// Removes the listeners of a type of event, and clears its handler attribute.
  [NisoInternal] undefined removeAllListeners(DOMString type);

  /// Sets or clears the handler attribute for any type of event, such as one that the embedder adds.
  [NisoInternal] undefined setEventHandler(DOMString type, EventHandler handler);
};

/// Is called for an event.
callback interface EventListener {
  undefined handleEvent(Event event);
};

/// Is called for an event, from an attribute such as `onmessage`.
[LegacyTreatNonObjectAsNull]
callback EventHandlerNonNull = any (Event event);
typedef EventHandlerNonNull? EventHandler;

typedef double DOMHighResTimeStamp;

/// Says which listener is meant.
dictionary EventListenerOptions {
  /// The listener runs ahead of those without `capture`.
  [NisoShorthand] boolean capture = false;
};

/// Says how a listener is called.
dictionary AddEventListenerOptions : EventListenerOptions {
  /// The listener cannot cancel the event.
  boolean passive = false;
  /// The listener is removed before its first call.
  boolean once = false;
  /// The listener is removed when this aborts. It may also be one of the runtime's own signals.
  [NisoBinding] AbortSignal signal;
};

/// Tells listeners that something happened.
[Exposed=*]
interface Event {
  /// Makes an event to dispatch.
  constructor(DOMString type, optional EventInit eventInitDict = {});

  /// The name that listeners are registered under.
  readonly attribute DOMString type;
  /// Where the event is or was last dispatched.
  readonly attribute EventTarget? target;
  /// The legacy name of `target`.
  readonly attribute EventTarget? srcElement;
  /// The target during a dispatch, and null at other times.
  readonly attribute EventTarget? currentTarget;
  /// Yields the target alone during a dispatch, and nothing at other times.
  sequence<EventTarget> composedPath();

  /// The event is not being dispatched.
  const unsigned short NONE = 0;
  /// Does not occur, since targets form no tree.
  const unsigned short CAPTURING_PHASE = 1;
  /// The event is being dispatched.
  const unsigned short AT_TARGET = 2;
  /// Does not occur, since targets form no tree.
  const unsigned short BUBBLING_PHASE = 3;
  /// `AT_TARGET` during a dispatch, and `NONE` at other times.
  readonly attribute unsigned short eventPhase;

  /// Lets the listeners with the current `capture` finish, and calls no others.
  undefined stopPropagation();
  /// Whether propagation was stopped. Setting it to true stops it.
  attribute boolean cancelBubble;
  /// Calls no further listener.
  undefined stopImmediatePropagation();

  /// The flag that the event was made with.
  readonly attribute boolean bubbles;
  /// Whether the event can be cancelled.
  readonly attribute boolean cancelable;
  /// The opposite of `defaultPrevented`. Setting it to false cancels the event.
  attribute boolean returnValue;
  /// Cancels the event, if it is cancelable and the listener is not passive.
  undefined preventDefault();
  /// Whether the event was cancelled.
  readonly attribute boolean defaultPrevented;
  /// The flag that the event was made with.
  readonly attribute boolean composed;

  /// Whether niso fired the event, as opposed to a call of `dispatchEvent`.
  [LegacyUnforgeable] readonly attribute boolean isTrusted;
  /// Milliseconds from the dom's creation to the event's. A message's event dates from the start
  /// of the run that delivers it.
  readonly attribute DOMHighResTimeStamp timeStamp;

  /// Resets the event's type, flags and target. It has no effect during a dispatch.
  undefined initEvent(DOMString type, optional boolean bubbles = false, optional boolean cancelable = false);
  /// Keeps the event from being dispatched until it is reset, as `document.createEvent` does.
  [NisoInternal] undefined uninitialize();
};

/// Sets up a new event.
dictionary EventInit {
  /// Is reported back, and has no other effect.
  boolean bubbles = false;
  /// A listener can cancel the event.
  boolean cancelable = false;
  /// Is reported back, and has no other effect.
  boolean composed = false;
};

/// An event with data of the program's choice.
[Exposed=*]
interface CustomEvent : Event {
  /// Makes an event to dispatch.
  constructor(DOMString type, optional CustomEventInit eventInitDict = {});

  /// The data.
  readonly attribute any detail;

  /// Resets the whole event. It has no effect during a dispatch.
  undefined initCustomEvent(DOMString type, optional boolean bubbles = false, optional boolean cancelable = false, optional any detail = null);
};

/// Sets up a new custom event.
dictionary CustomEventInit : EventInit {
  /// The data.
  any detail = null;
};
