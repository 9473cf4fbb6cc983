// The internal slots of buffers and views.

import { getPrototypeOf, getter, uncurry } from "./slots.js";

const Bytes = Uint8Array;
const OwnBuffer = ArrayBuffer;
const typedArrayPrototype = getPrototypeOf(Uint8Array.prototype);

export const bufferLength = getter(ArrayBuffer.prototype, "byteLength");
export const bufferMaxLength = getter(ArrayBuffer.prototype, "maxByteLength");
export const isResizable = getter(ArrayBuffer.prototype, "resizable");
const resize = uncurry(ArrayBuffer.prototype.resize ?? (() => {}));

export const sharedLength = getter(globalThis.SharedArrayBuffer?.prototype, "byteLength");
const isGrowable = getter(globalThis.SharedArrayBuffer?.prototype, "growable");

/** @type {(target: Uint8Array, source: Uint8Array, start?: number) => void} */
export const copyBytes = uncurry(typedArrayPrototype.set);
export const bytesOf = (/** @type {ArrayBuffer} */ buffer) => new Bytes(buffer);

/** @param {ArrayBuffer} buffer @param {ArrayBufferConstructor} RealmBuffer */
export function copyOf(buffer, RealmBuffer) {
  const copy = new RealmBuffer(bufferLength(buffer), isResizable(buffer) ? { maxByteLength: bufferMaxLength(buffer) } : undefined);
  copyBytes(bytesOf(copy), bytesOf(buffer));
  return copy;
}

const typedArrayName = getter(typedArrayPrototype, Symbol.toStringTag);

/**
 * @param {object} prototype
 * @param {(view: ArrayBufferView) => unknown} validate Throws if the view is out of bounds.
 */
const viewSlots = (prototype, validate) => ({
  buffer: getter(prototype, "buffer"),
  byteOffset: getter(prototype, "byteOffset"),
  byteLength: getter(prototype, "byteLength"),
  validate,
});
const typedArraySlots = viewSlots(typedArrayPrototype, uncurry(typedArrayPrototype.at));
const dataViewSlots = viewSlots(DataView.prototype, getter(DataView.prototype, "byteLength"));

/**
 * @typedef {object} ViewShape
 * @property {string} name
 * @property {any} buffer
 * @property {number} byteOffset
 * @property {number} byteLength
 * @property {boolean} onResizable Over a resizable ArrayBuffer; a growable shared one does not count.
 * @property {boolean} tracksLength
 */

/**
 * @param {ArrayBufferView} view
 * @param {import("./contracts.js").Engine} engine
 * @returns {ViewShape | undefined} Undefined if the view is out of bounds or its buffer detached.
 */
export function shapeOf(view, engine) {
  const name = typedArrayName(view) ?? "DataView";
  const slots = name === "DataView" ? dataViewSlots : typedArraySlots;
  const byteLength = lengthInBounds(view, slots);
  if (byteLength < 0) return undefined;
  const buffer = slots.buffer(view);
  const shared = engine.kindOf(buffer) === "SharedArrayBuffer";
  const onResizable = !shared && isResizable(buffer) === true;
  const shape = { name, buffer, byteOffset: slots.byteOffset(view), byteLength, onResizable, tracksLength: false };
  if (onResizable || (shared && isGrowable(buffer))) {
    const elementSize = Number(/\d+/.exec(name)?.[0] ?? 8) / 8;
    const spare = (shared ? sharedLength(buffer) : bufferLength(buffer)) - shape.byteOffset - byteLength;
    // Shared memory and WebAssembly's cannot shrink back after a probe, so there reaching the end has to decide.
    shape.tracksLength = spare < elementSize && (shared || !engine.isDetachable(buffer) || followsResize(view, slots, shape, elementSize));
  }
  return shape;
}

/** The same view of a new buffer, which has only the bytes that it shows. @param {ViewShape} shape @returns {ViewShape} */
export function withOwnBuffer(shape) {
  const buffer = new OwnBuffer(shape.byteLength);
  copyBytes(new Bytes(buffer), new Bytes(shape.buffer, shape.byteOffset, shape.byteLength));
  return { ...shape, buffer, byteOffset: 0 };
}

/**
 * @param {ArrayBufferView} view
 * @param {typeof typedArraySlots} slots
 * @returns {number} The byte length, or -1.
 */
function lengthInBounds(view, slots) {
  try {
    slots.validate(view);
    return slots.byteLength(view);
  } catch {
    return -1;
  }
}

/**
 * Makes a view that tracks its buffer's length. Older engines refuse while the buffer ends within
 * an element, so the odd bytes are taken off for a moment.
 * @param {any} View
 * @param {any} buffer
 * @param {number} byteOffset
 * @param {boolean} shared
 * @returns {object}
 */
export function trackingView(View, buffer, byteOffset, shared) {
  const odd = !shared && isResizable(buffer) ? bufferLength(buffer) % (View.BYTES_PER_ELEMENT ?? 1) : 0;
  if (odd === 0) return new View(buffer, byteOffset);
  return whileResized(buffer, bufferLength(buffer) - odd, () => new View(buffer, byteOffset));
}

/**
 * Restores the buffer's length and contents afterwards.
 * @template T
 * @param {ArrayBuffer} buffer
 * @param {number} length
 * @param {() => T} action
 */
function whileResized(buffer, length, action) {
  const original = bufferLength(buffer);
  const tailStart = Math.min(length, original);
  const tail = new Bytes(new Bytes(buffer, tailStart));
  resize(buffer, length);
  try {
    return action();
  } finally {
    resize(buffer, original);
    copyBytes(new Bytes(buffer), tail, tailStart);
  }
}

/**
 * The language does not say whether a view tracks its buffer's length, so this resizes the buffer
 * by one element and puts it back. No script runs in between.
 * @param {ArrayBufferView} view
 * @param {typeof typedArraySlots} slots
 * @param {ViewShape} shape
 * @param {number} elementSize
 */
function followsResize(view, slots, { buffer, byteOffset, byteLength }, elementSize) {
  const end = byteOffset + byteLength;
  const canGrow = end + elementSize <= bufferMaxLength(buffer);
  if (!canGrow && byteLength === 0) return false;
  const step = canGrow ? elementSize : -elementSize;
  return whileResized(buffer, end + step, () => lengthInBounds(view, slots) === byteLength + step);
}
