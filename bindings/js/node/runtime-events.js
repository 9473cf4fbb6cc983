// The runtime's own event classes, taken before niso/global can replace them.

const { CustomEvent, Event, EventTarget } = globalThis;

export const runtimeEvents = { CustomEvent, Event, EventTarget };

/**
 * Lets the runtime's targets dispatch what the global `Event` makes once that is niso's, as Node's own
 * WebSocket does. Their listeners get a copy, of the runtime's class.
 * @param {() => { Event: any, CustomEvent: any } | undefined} loaded
 */
export function acceptEventsOf(loaded) {
  const { dispatchEvent } = EventTarget.prototype;
  EventTarget.prototype.dispatchEvent = function (/** @type {any} */ event) {
    const niso = loaded();
    if (!niso || !(event instanceof niso.Event)) return dispatchEvent.call(this, event);
    const proceed = dispatchEvent.call(this, new (event instanceof niso.CustomEvent ? CustomEvent : Event)(event.type, event));
    if (!proceed) event.preventDefault();
    return proceed;
  };
}
