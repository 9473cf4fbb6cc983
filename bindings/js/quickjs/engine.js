// What the structured-clone codec needs from the engine, for QuickJS.

/** @import { Native } from "../src/agent.js" */
/** @import { Engine, Kind } from "../src/clone/contracts.js" */

/** QuickJS does not publish the numbers of its classes, so each is taken from a sample. @type {[Kind, object][]} */
const SAMPLES = [
  ["ordinary", {}], ["ordinary", []], ["ArrayBuffer", new ArrayBuffer(0)], ["SharedArrayBuffer", new SharedArrayBuffer(0)],
  ["Date", new Date(0)], ["Map", new Map()], ["Set", new Set()], ["Error", new Error()], ["RegExp", /(?:)/],
  ["Number", Object(0)], ["String", Object("")], ["Boolean", Object(false)], ["BigInt", Object(0n)],
];

/** @param {Native} native @returns {Engine} */
export function createEngine(native) {
  const { class_of: classOf, read_text: readText, write_units: writeUnits } = native;
  /** @type {Kind[]} */
  const kinds = Object.setPrototypeOf([], null);
  for (const [kind, sample] of SAMPLES) kinds[classOf(sample)] = kind;
  const proxyClass = classOf(new Proxy({}, {}));
  return {
    isProxy: (object) => classOf(object) === proxyClass,
    kindOf: (object) => kinds[classOf(object)] ?? "opaque",
    hostInterface: () => undefined,
    isDetached: native.is_detached,
    isReserved: () => false,
    isDetachable: () => true,
    detach: native.detach,
    aliasSharedBuffer: native.alias_memory,
    isLatin1: native.is_latin1,
    writeLatin1: (text, bytes, start) => writeUnits(text, bytes, start, 1),
    writeUtf16: (text, bytes, start) => writeUnits(text, bytes, start, 2),
    readLatin1: (bytes, start, end) => readText(bytes, start, end, 1),
    readUtf16: (bytes, start, end) => readText(bytes, start, end, 2),
    readUtf8: (bytes, start, end) => readText(bytes, start, end, 0),
  };
}
