// "niso/global": puts niso's classes on globalThis. Nothing is loaded until one of them is first read.
"use strict";

const load = require("../load.cjs");

const NAMES = [
  "BroadcastChannel", "CustomEvent", "ErrorEvent", "Event", "EventTarget", "MessageChannel", "MessageEvent", "MessagePort",
  "structuredClone", ...("Worker" in globalThis ? [] : ["Worker"]), // niso's runs only on Node, which has none of its own
];

// Loading niso teaches the runtime's targets to dispatch its events. But `target.dispatchEvent(new Event())` has fetched the method by then.
const { prototype } = EventTarget;
let dispatch = prototype.dispatchEvent;
/** @this {EventTarget} @param {Event} _event */
function dispatchEvent(_event) {
  return Reflect.apply(dispatch, this, arguments);
}
if (!load.obstacle) prototype.dispatchEvent = dispatchEvent;

function loadGlobals() {
  if (prototype.dispatchEvent !== dispatchEvent) return load("global");
  prototype.dispatchEvent = dispatch;
  const globals = load("global");
  dispatch = prototype.dispatchEvent;
  return globals;
}

for (const name of load.obstacle ? [] : NAMES) {
  const enumerable = name === "structuredClone"; // as Web IDL has it for an operation
  /** @param {unknown} value */
  const set = (value) => void Object.defineProperty(globalThis, name, { value, writable: true, enumerable, configurable: true });
  function get() {
    const value = loadGlobals()[name];
    set(value);
    return value;
  }
  // Redefining one of Node's lazy globals would load its module.
  Reflect.deleteProperty(globalThis, name);
  Object.defineProperty(globalThis, name, { get, set, enumerable, configurable: true });
}
