// Living beside a runtime's own Event and EventTarget.

/** @import { PlatformObject } from "./objects.js" */

import { recordOf } from "./objects.js";

/**
 * Calls `dispatch` while the event shows the state of its stand-in, an event of the kind that the target takes. Its target stays.
 * @param {any} event @param {any} standIn @param {object} target @param {() => unknown} dispatch
 */
export function dispatchFor(event, standIn, target, dispatch) {
  /** @type {PropertyDescriptorMap} */
  const overrides = {};
  for (const name of ["currentTarget", "eventPhase"]) overrides[name] = { get: () => standIn[name], configurable: true };
  for (const name of ["stopImmediatePropagation", "composedPath"]) overrides[name] = { value: () => standIn[name](), configurable: true };
  const hidden = Object.keys(overrides).map((name) => ({ name, property: Object.getOwnPropertyDescriptor(event, name) }));
  for (const name of ["target", "srcElement"]) Object.defineProperty(event, name, { value: target, writable: true, configurable: true });
  Object.defineProperties(event, overrides);
  try {
    dispatch();
  } finally {
    for (const { name, property } of hidden) {
      if (property) Object.defineProperty(event, name, property);
      else delete event[name];
    }
  }
  return !event.defaultPrevented;
}

/**
 * Makes niso's events instances of the runtime's class, whose every member they override, and has niso's targets dispatch the
 * runtime's events. Their listeners get the very event.
 * @param {any} Event niso's. @param {any} EventTarget niso's. @param {Function} ForeignEvent
 */
export function joinEvents(Event, EventTarget, ForeignEvent) {
  Object.setPrototypeOf(Event.prototype, ForeignEvent.prototype);
  const { dispatchEvent: dispatchOwn } = EventTarget.prototype;
  Object.assign(EventTarget.prototype, {
    /** @param {any} event */
    dispatchEvent(event) {
      if (recordOf(event) || !Object.prototype.isPrototypeOf.call(ForeignEvent.prototype, event)) return Reflect.apply(dispatchOwn, this, arguments);
      const standIn = new Event(event.type, event);
      /** @type {PlatformObject} */ (recordOf(standIn)).wrapper = event;
      return dispatchFor(event, standIn, this, () => dispatchOwn.call(this, standIn));
    },
  });
}
