// "niso/global": puts niso's classes on globalThis. Nothing is loaded until one of them is first read.

import { createRequire } from "node:module";

const NAMES = [
  "BroadcastChannel", "CustomEvent", "ErrorEvent", "Event", "EventTarget", "MessageChannel", "MessageEvent", "MessagePort",
  "structuredClone", ...("Worker" in globalThis ? [] : ["Worker"]), // niso's runs only on Node, which has none of its own
];

for (const name of NAMES) {
  const enumerable = name === "structuredClone"; // as Web IDL has it for an operation
  /** @param {unknown} value */
  const set = (value) => void Object.defineProperty(globalThis, name, { value, writable: true, enumerable, configurable: true });
  function get() {
    const value = createRequire(import.meta.url)("./index.js")[name];
    set(value);
    return value;
  }
  Object.defineProperty(globalThis, name, { get, set, enumerable, configurable: true });
}
