// What the structured-clone codec needs from the engine, for QuickJS.

/** @import { Native } from "../src/agent.js" */
/** @import { Engine, Kind } from "../src/clone/contracts.js" */

import { textFunctions } from "../embedded/text.js";

/** QuickJS does not publish the numbers of its classes, so each is taken from a sample. @type {[Kind, object][]} */
const SAMPLES = [
  ["ordinary", {}], ["ordinary", []], ["ArrayBuffer", new ArrayBuffer(0)],
  ["Date", new Date(0)], ["Map", new Map()], ["Set", new Set()], ["Error", new Error()], ["RegExp", /(?:)/],
  ["Number", Object(0)], ["String", Object("")], ["Boolean", Object(false)], ["BigInt", Object(0n)],
];

/** @param {Native} native @returns {Engine} */
export function createEngine(native) {
  const { class_of: classOf } = native;
  /** @type {Kind[]} */
  const kinds = Object.setPrototypeOf([], null);
  for (const [kind, sample] of SAMPLES) kinds[classOf(sample)] = kind;
  if (globalThis.SharedArrayBuffer) kinds[classOf(new SharedArrayBuffer(0))] = "SharedArrayBuffer";
  const proxyClass = classOf(new Proxy({}, {}));
  return {
    isProxy: (object) => classOf(object) === proxyClass,
    kindOf: (object) => kinds[classOf(object)] ?? "opaque",
    hostInterface: () => undefined,
    isDetached: native.is_detached,
    isReserved: () => false,
    isDetachable: native.is_detachable,
    detach: native.detach,
    aliasSharedBuffer: native.alias_memory,
    ...textFunctions(native),
  };
}
