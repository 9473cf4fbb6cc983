// What the structured-clone codec needs from the engine, for Node, Bun and Deno.

/** @import { Engine, Kind } from "../../src/clone/contracts.js" */

import { Buffer } from "node:buffer";
import { types } from "node:util";
import { bufferLength } from "../../src/clone/buffers.js";
import { getter, uncurry } from "../../src/clone/slots.js";
import { addon, isBun, original } from "./runtime.js";

/**
 * The functions of addon/engine.c. Those after the first three exist only where the engine is in reach.
 * @typedef {object} NativeEngine
 * @property {(buffer: ArrayBuffer) => boolean} [detachArrayBuffer]
 * @property {(buffer: ArrayBuffer) => boolean} [isDetachedArrayBuffer]
 * @property {(buffer: ArrayBuffer) => boolean} [isPageAligned]
 * @property {(object: object) => true | undefined} [hasSlots]
 * @property {(object: object, ...samples: object[]) => boolean | undefined} [shapeOf]
 * @property {(buffer: ArrayBuffer) => boolean} [isDetachableArrayBuffer]
 * @property {(buffer: SharedArrayBuffer) => SharedArrayBuffer} [aliasSharedArrayBuffer]
 * @property {(buffer: ArrayBuffer) => ArrayBuffer} [aliasArrayBuffer]
 * @property {() => boolean} [takesForeignStores]
 * @property {() => void} [runMicrotasks]
 */

const WASM_PAGE_BYTES = 65536;

const {
  isAnyArrayBuffer, isArgumentsObject, isArrayBuffer, isBigIntObject, isBooleanObject, isBoxedPrimitive, isDate,
  isGeneratorObject, isMap, isMapIterator, isModuleNamespaceObject, isNativeError, isNumberObject,
  isPromise, isProxy, isRegExp, isSet, isSetIterator, isStringObject, isWeakMap, isWeakSet,
} = types;
// Deno has no such test.
const isExternal = types.isExternal ?? (() => false);

/**
 * @param {object} object
 * @returns {Kind}
 */
function kindByTests(object) {
  if (isAnyArrayBuffer(object)) return isArrayBuffer(object) ? "ArrayBuffer" : "SharedArrayBuffer";
  if (isDate(object)) return "Date";
  if (isMap(object)) return "Map";
  if (isSet(object)) return "Set";
  if (isNativeError(object)) return "Error";
  if (isRegExp(object)) return "RegExp";
  if (isBoxedPrimitive(object)) return kindOfBox(object);
  const opaque =
    isPromise(object) || isWeakMap(object) || isWeakSet(object) || isGeneratorObject(object) || isMapIterator(object) ||
    isSetIterator(object) || isArgumentsObject(object) || isModuleNamespaceObject(object) || isExternal(object);
  return opaque ? "opaque" : "ordinary";
}

/**
 * @param {object} box
 * @returns {Kind}
 */
function kindOfBox(box) {
  if (isNumberObject(box)) return "Number";
  if (isStringObject(box)) return "String";
  if (isBooleanObject(box)) return "Boolean";
  return isBigIntObject(box) ? "BigInt" : "opaque";
}

/**
 * One native call for a plain object, in place of a call for each test.
 * @param {(object: object) => true | undefined} hasSlots
 * @returns {Engine["kindOf"]}
 */
const kindByAddon = (hasSlots) => (object) => {
  if (!hasSlots(object)) return "ordinary";
  const kind = kindByTests(object);
  return kind === "ordinary" ? "opaque" : kind;
};

/**
 * An engine gives an array another hidden class as soon as it has a named property or an unusual element. Until then it has one of
 * a few, by what its elements are. V8 also tells those that may have holes, and JavaScriptCore those that share a literal's elements.
 * @param {NonNullable<NativeEngine["shapeOf"]>} shapeOf
 * @returns {Engine["classify"]}
 */
function classifier(shapeOf) {
  const samples = () => JSON.parse("[[null], [0], [0.5]]");
  const [values, integers, doubles] = samples();
  const [a, b, c] = isBun ? [["a"], [0], [0.5]] : samples().map((/** @type {unknown[]} */ array) => Object.assign(array, { length: 3 }));
  const empty = /** @type {unknown[]} */ ([]);
  return (object) => shapeOf(object, values, integers, doubles, a, b, c, empty);
}

/** Only the names: even asking for the descriptor of one of Node's lazy globals loads its module. */
const hostGlobalNames = new Set(Object.getOwnPropertyNames(globalThis).filter((name) => /^[A-Z]/.test(name)));

/** @param {unknown} value */
function isBuiltIn(value) {
  return typeof value === "function" && /\[native code\]\s*}$/.test(Function.prototype.toString.call(value));
}

/** @param {string} name */
function hostInterface(name) {
  // No global, and in Bun and Deno nothing else gives it away.
  if (name === "KeyObject") return process.getBuiltinModule?.("node:crypto").KeyObject;
  if (!hostGlobalNames.has(name)) return undefined;
  // niso/global may have taken the place of these.
  const replaced = Reflect.get(original, name) ?? (name === "Worker" ? undefined : original.threads[name]);
  if (replaced) return replaced;
  const value = Reflect.get(globalThis, name);
  // Only Bun makes its interfaces enumerable. Elsewhere such a name is the application's.
  return Object.getOwnPropertyDescriptor(globalThis, name)?.enumerable && !isBuiltIn(value) ? undefined : value;
}

const transferMethod = ArrayBuffer.prototype.transfer;
const transfer = transferMethod && uncurry(transferMethod);
const detachedFlag = getter(ArrayBuffer.prototype, "detached");
/** @type {WeakMap<ArrayBuffer, boolean>} */
const node20Marks = new WeakMap();

/**
 * Node 20 keeps its marks to itself, and passes over a marked buffer in a transfer list. So only another one is refused for being listed twice.
 * @param {ArrayBuffer} buffer
 */
function isMarkedOnNode20(buffer) {
  try {
    original.structuredClone(undefined, { transfer: [buffer, buffer] });
    return addon.isDetachableArrayBuffer?.(buffer) ?? true; // it passes over one of WebAssembly's too
  } catch {
    return false;
  }
}

/** @type {(buffer: ArrayBuffer) => boolean} */
const isReserved = original.threads.isMarkedAsUntransferable ?? isMarkedOnNode20;

/** The runtime makes a pool a little larger than it says, to align it. */
const POOL_MARGIN = 64;

/** @param {ArrayBuffer} buffer @param {ArrayBufferView} view */
function isPool(buffer, view) {
  if (!isArrayBuffer(buffer) || view.byteLength === bufferLength(buffer)) return false;
  const excess = bufferLength(buffer) - Buffer.poolSize;
  // A program may have changed that size since.
  if (!(excess >= 0 && excess <= POOL_MARGIN) && !Buffer.isBuffer(view)) return false;
  if (isReserved !== isMarkedOnNode20) return isReserved(buffer);
  if (!node20Marks.has(buffer)) node20Marks.set(buffer, isReserved(buffer));
  return node20Marks.get(buffer) === true;
}

/**
 * `transfer` checks the detach key before it allocates, so asking for an impossible length tells
 * the two failures apart. V8 collects garbage before it gives up, which takes milliseconds, so only
 * a buffer that could be a WebAssembly.Memory's is asked.
 * @param {ArrayBuffer} buffer
 * @param {NativeEngine} native
 */
function isDetachableByProbe(buffer, native) {
  if (!transfer || bufferLength(buffer) % WASM_PAGE_BYTES !== 0 || native.isPageAligned?.(buffer) === false) return true;
  try {
    transfer(buffer, Number.MAX_SAFE_INTEGER);
  } catch (error) {
    return !(error instanceof TypeError);
  }
  return true;
}

const OwnFunction = Function;

/** @type {NonNullable<Engine["compile"]>} */
function compile(parameters, body) {
  try {
    return new OwnFunction(parameters, body);
  } catch {
    // As under --disallow-code-generation-from-strings.
    return undefined;
  }
}

const buffers = /** @type {any} */ (Buffer.prototype);
const latin1Write = uncurry(buffers.latin1Write);
const ucs2Write = uncurry(buffers.ucs2Write);

/**
 * @param {NativeEngine} native
 * @returns {Engine}
 */
export function createEngine(native) {
  const { detachArrayBuffer, hasSlots, shapeOf } = native;
  return {
    isProxy,
    kindOf: hasSlots ? kindByAddon(hasSlots) : kindByTests,
    classify: shapeOf && classifier(shapeOf),
    hostInterface,
    isDetached: (buffer) => detachedFlag(buffer) ?? (bufferLength(buffer) === 0 && native.isDetachedArrayBuffer?.(buffer) === true),
    isReserved,
    isPool,
    isDetachable: native.isDetachableArrayBuffer ?? ((buffer) => isDetachableByProbe(buffer, native)),
    detach(buffer) {
      try {
        if (transfer) transfer(buffer, 0);
        else detachArrayBuffer?.(buffer);
      } catch {
        // The host has a detach key on it that no test shows. The receiver has its copy all the same.
      }
    },
    aliasSharedBuffer: native.aliasSharedArrayBuffer ?? ((buffer) => buffer),
    aliasBuffer: native.takesForeignStores?.() ? native.aliasArrayBuffer : undefined,
    isLatin1: (text) => !/[\u0100-\uffff]/.test(text),
    writeLatin1: (text, bytes, start) => latin1Write(bytes, text, start, text.length),
    writeUtf16: (text, bytes, start) => ucs2Write(bytes, text, start, text.length * 2),
    readLatin1: uncurry(buffers.latin1Slice),
    readUtf16: uncurry(buffers.ucs2Slice),
    readUtf8: uncurry(buffers.utf8Slice),
    compile,
  };
}
