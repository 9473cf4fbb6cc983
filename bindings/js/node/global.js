// "niso/global": puts niso's classes on globalThis. Nothing is loaded until one of them is first read.

import { createRequire } from "node:module";
import { acceptEventsOf } from "./runtime-events.js";

const NAMES = [
  "BroadcastChannel", "CustomEvent", "ErrorEvent", "Event", "EventTarget", "MessageChannel", "MessageEvent", "MessagePort",
  "structuredClone", ...("Worker" in globalThis ? [] : ["Worker"]), // niso's runs only on Node, which has none of its own
];

/** @type {any} */
let niso;
acceptEventsOf(() => niso);

for (const name of NAMES) {
  const enumerable = name === "structuredClone"; // as Web IDL has it for an operation
  /** @param {unknown} value */
  const set = (value) => void Object.defineProperty(globalThis, name, { value, writable: true, enumerable, configurable: true });
  function get() {
    const value = (niso ??= createRequire(import.meta.url)("./index.js"))[name];
    set(value);
    return value;
  }
  // Redefining one of Node's lazy globals would load its module.
  Reflect.deleteProperty(globalThis, name);
  Object.defineProperty(globalThis, name, { get, set, enumerable, configurable: true });
}
