// What the structured-clone codec needs from the engine, for Node, Bun and Deno.

/** @import { Engine, Kind } from "../src/clone/contracts.js" */

import { Buffer } from "node:buffer";
import { types } from "node:util";
import workerThreads from "node:worker_threads";
import { bufferLength } from "../src/clone/buffers.js";
import { getter, uncurry } from "../src/clone/slots.js";
import { runtimeEvents } from "./runtime-events.js";

/**
 * The functions of addon/engine.c. The last five exist only where V8's C++ API is in reach.
 * @typedef {object} NativeEngine
 * @property {(buffer: ArrayBuffer) => boolean} [detachArrayBuffer]
 * @property {(buffer: ArrayBuffer) => boolean} [isDetachedArrayBuffer]
 * @property {(buffer: ArrayBuffer) => boolean} [isPageAligned]
 * @property {(object: object) => true | undefined} [hasSlots]
 * @property {(object: object, ...samples: object[]) => true | undefined} [isUnlike]
 * @property {(buffer: ArrayBuffer) => boolean} [isDetachableArrayBuffer]
 * @property {(buffer: SharedArrayBuffer) => SharedArrayBuffer} [aliasSharedArrayBuffer]
 * @property {() => void} [runMicrotasks]
 * @property {() => void} adoptSignalHandlers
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
 * V8 gives an array another hidden class as soon as it has a named property or an unusual element.
 * Until then it has one of six, by what its elements are and whether it may have holes.
 * @param {NonNullable<NativeEngine["isUnlike"]>} isUnlike
 * @returns {Engine["isSimpleArray"]}
 */
function simpleArrayTest(isUnlike) {
  const samples = () => JSON.parse("[[null], [0], [0.5]]");
  const [values, integers, doubles] = samples();
  const [holeyValues, holeyIntegers, holeyDoubles] = samples().map((/** @type {unknown[]} */ array) => Object.assign(array, { length: 3 }));
  return (array) => !isUnlike(array, values, integers, doubles, holeyValues, holeyIntegers, holeyDoubles);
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
  const replaced = Reflect.get(runtimeEvents, name) ?? (name === "Worker" ? undefined : Reflect.get(workerThreads, name));
  if (replaced) return replaced;
  const value = Reflect.get(globalThis, name);
  // Only Bun makes its interfaces enumerable. Elsewhere such a name is the application's.
  return Object.getOwnPropertyDescriptor(globalThis, name)?.enumerable && !isBuiltIn(value) ? undefined : value;
}

const transferMethod = ArrayBuffer.prototype.transfer;
const transfer = transferMethod && uncurry(transferMethod);
const detachedFlag = getter(ArrayBuffer.prototype, "detached");
/** @type {((buffer: ArrayBuffer) => boolean) | undefined} */
const isMarkedAsUntransferable = /** @type {any} */ (workerThreads).isMarkedAsUntransferable;

/** @param {ArrayBuffer} buffer */
function isReserved(buffer) {
  if (isMarkedAsUntransferable?.(buffer)) return true;
  // Node 20 keeps its marks to itself. Detaching the pool in use would break every later Buffer.
  return bufferLength(buffer) === Buffer.poolSize && Buffer.allocUnsafe(1).buffer === buffer;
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
  const { detachArrayBuffer, hasSlots, isUnlike } = native;
  return {
    isProxy,
    kindOf: hasSlots ? kindByAddon(hasSlots) : kindByTests,
    isSimpleArray: isUnlike && simpleArrayTest(isUnlike),
    hostInterface,
    isDetached: (buffer) => detachedFlag(buffer) ?? (bufferLength(buffer) === 0 && native.isDetachedArrayBuffer?.(buffer) === true),
    isReserved,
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
    isLatin1: (text) => !/[\u0100-\uffff]/.test(text),
    writeLatin1: (text, bytes, start) => latin1Write(bytes, text, start, text.length),
    writeUtf16: (text, bytes, start) => ucs2Write(bytes, text, start, text.length * 2),
    readLatin1: uncurry(buffers.latin1Slice),
    readUtf16: uncurry(buffers.ucs2Slice),
    readUtf8: uncurry(buffers.utf8Slice),
    compile,
  };
}
