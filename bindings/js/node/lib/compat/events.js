// Dispatching niso's events on the runtime's targets, and counting the runtime's as instances of niso's classes.

import { dispatchFor } from "../../../src/foreign-events.js";
import * as kinds from "../../../src/kinds.gen.js";
import { recordOf } from "../../../src/objects.js";
import * as standard from "../niso.js";
import { isNode, original } from "../runtime.js";

/** @param {unknown} value */
const isRuntimeEvent = (value) => Object.prototype.isPrototypeOf.call(original.Event.prototype, /** @type {object} */ (value));

/** Code that takes these methods from the global class's prototype calls them on either kind of target. */
function shareListenerMethods() {
  const prototypes = [standard.EventTarget.prototype, original.EventTarget.prototype];
  for (const name of ["addEventListener", "removeEventListener"]) {
    const [own, runtimes] = prototypes.map((prototype) => prototype[name]);
    /** @this {unknown} */
    const shared = function () {
      const record = recordOf(this);
      Reflect.apply(record ? own : runtimes, this, arguments);
      record?.observer?.syncWithListeners();
    };
    Object.defineProperties(shared, { name: { value: name }, length: { value: own.length } });
    for (const prototype of prototypes) prototype[name] = shared;
  }
}

let runtimeAccepts = false;

/** For when niso's events may be made by a global, or arrive in the place of the runtime's. Node's own WebSocket makes them by that global. */
export function offerEventsToRuntime() {
  if (runtimeAccepts) return;
  runtimeAccepts = true;
  shareListenerMethods();
  const { dispatchEvent: dispatchOwn } = original.EventTarget.prototype;
  Object.assign(original.EventTarget.prototype, {
    /** @param {any} event */
    dispatchEvent(event) {
      if (!recordOf(event)?.is(kinds.Event)) return Reflect.apply(dispatchOwn, this, arguments);
      const standIn = new original.Event(event.type, event);
      return isNode ? dispatchOnNode(this, event, standIn, dispatchOwn) : dispatchStandIn(this, event, standIn, dispatchOwn);
    },
  });
}

/**
 * Node keeps an event's state under symbols, and takes any object that has those. So its listeners get the very event.
 * @param {object} target @param {any} event @param {any} standIn @param {Function} dispatch
 */
function dispatchOnNode(target, event, standIn, dispatch) {
  const probe = new original.Event("");
  probe.stopImmediatePropagation(); // which may add one more
  const symbols = Object.getOwnPropertySymbols(probe);
  for (const key of symbols) Object.defineProperty(event, key, { get: () => standIn[key], set: (value) => { standIn[key] = value; }, configurable: true });
  try {
    return dispatchFor(event, standIn, target, () => dispatch.call(target, event));
  } finally {
    for (const key of symbols) delete event[key];
  }
}

/**
 * The listeners get the stand-in, with the members that the event has beyond an Event's.
 * @param {object} target @param {any} event @param {any} standIn @param {Function} dispatch
 */
function dispatchStandIn(target, event, standIn, dispatch) {
  for (let holder = event; !Object.hasOwn(holder, "bubbles"); holder = Object.getPrototypeOf(holder)) {
    for (const name of Object.getOwnPropertyNames(holder).filter((each) => !(each in standIn))) {
      Object.defineProperty(standIn, name, { get: () => (typeof event[name] === "function" ? event[name].bind(event) : event[name]) });
    }
  }
  const proceed = dispatch.call(target, standIn);
  if (!proceed) event.preventDefault();
  return proceed;
}

/**
 * Makes `instanceof` that class, but not its subclasses, hold for more than its own instances.
 * @param {Function} Class @param {(value: unknown) => boolean} isAlike
 */
export function countAsInstances(Class, isAlike) {
  const isInstance = Function.prototype[Symbol.hasInstance];
  /** @this {Function} @param {unknown} value */
  function hasInstance(value) {
    return isInstance.call(this, value) || (this === Class && isAlike(value));
  }
  Object.defineProperty(Class, Symbol.hasInstance, { value: hasInstance, configurable: true });
}

/** Whether it is an event or a target of a class of that name. Asking for some of the runtime's classes would load large modules. @param {string} name */
export const isNamed = (name) => (/** @type {any} */ value) => {
  const isOwnOrRuntimes = isRuntimeEvent(value) || Object.prototype.isPrototypeOf.call(original.EventTarget.prototype, value);
  for (let link = isOwnOrRuntimes ? Object.getPrototypeOf(value) : null; link !== null; link = Object.getPrototypeOf(link)) {
    if (Object.getOwnPropertyDescriptor(link, "constructor")?.value?.name === name) return true;
  }
  return false;
};
