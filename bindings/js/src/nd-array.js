// NDArray: a typed array with a shape, which is how the arrays of numpy and its kin arrive.

/** @import { ClassType } from "./clone/contracts.js" */
/** @import { Realm } from "./realm.js" */

import { host } from "./agent.js";
import { shapeOf } from "./clone/buffers.js";
import { VIEW_TAGS } from "./clone/format.js";
import { Refusal } from "./clone/refusal.js";
import { bareList, isArray, isView } from "./clone/slots.js";
import { NISO_MAX_RANK, NISO_ND_ARRAY_NAME } from "./constants.gen.js";

const { isSafeInteger } = Number;
/** Marks booleans in a message. */
const BOOL = "bool";

/** @type {WeakSet<object>} Those of every realm. */
const arrays = new WeakSet();
/** @type {WeakSet<object>} The typed arrays that have arrived as booleans of one dimension, and so are sent on as that. */
const booleanViews = new WeakSet();

/** @param {object} view */
function markAsBooleans(view) {
  booleanViews.add(view);
  return Object.defineProperty(view, "isBoolean", { value: true });
}
/** @type {Map<string, any>} */
const viewsByName = new Map([...VIEW_TAGS.keys()].map((name) => [name, Reflect.get(globalThis, name)]));

/** @param {unknown} data */
function describeElements(data) {
  const view = isView(data) ? shapeOf(data, host.engine) : undefined;
  return view?.name === "DataView" ? undefined : view;
}

/**
 * The rules of core/clone's checkNDArray.
 * @param {unknown} data
 * @param {unknown} shape
 * @param {boolean} isBoolean
 * @returns {string | undefined} What is wrong. It completes a sentence that starts with "an NDArray whose".
 */
function problemWith(data, shape, isBoolean) {
  const view = describeElements(data);
  if (!view) return "data is no typed array, or is detached or out of bounds";
  if (isBoolean && view.name !== "Uint8Array") return "booleans are no Uint8Array";
  if (!isArray(shape)) return "shape is no array";
  if (shape.length > NISO_MAX_RANK) return `shape has more than ${NISO_MAX_RANK} dimensions`;
  // The extents that are not zero have to be addressable too, or a reader's strides would overflow.
  let size = viewsByName.get(view.name).BYTES_PER_ELEMENT;
  let isEmpty = false;
  for (let axis = 0; axis < shape.length; axis++) {
    if (!isSafeInteger(shape[axis]) || shape[axis] < 0) return "shape has something other than a whole number";
    if (shape[axis] === 0) isEmpty = true;
    else size *= shape[axis];
  }
  return isSafeInteger(size) && view.byteLength === (isEmpty ? 0 : size) ? undefined : "shape does not match its number of elements";
}

/** A reader in another language refuses a view that has been written before, or that tracks its buffer's length. @param {unknown} data */
function freshView(data) {
  const { name, buffer, byteOffset, byteLength } = /** @type {NonNullable<ReturnType<typeof describeElements>>} */ (describeElements(data));
  const View = viewsByName.get(name);
  return new View(buffer, byteOffset, byteLength / View.BYTES_PER_ELEMENT);
}

/** @param {Realm} realm @returns {{ object: any, type: ClassType }} */
export function defineNDArray(realm) {
  /** @param {object} array @param {unknown} data @param {number[]} shape A new one. @param {boolean} isBoolean */
  function initialize(array, data, shape, isBoolean) {
    for (const [key, value] of Object.entries({ data, shape: realm.frozenArray(shape), isBoolean })) {
      Object.defineProperty(array, key, Object.setPrototypeOf({ value, enumerable: true }, null));
    }
    arrays.add(array);
    return array;
  }

  class NDArray {
    /** @param {unknown} data @param {any} shape @param {{ isBoolean?: unknown }} [options] */
    constructor(data, shape, options = undefined) {
      const extents = isArray(shape) ? Array.from(shape) : shape;
      const isBoolean = Boolean(options?.isBoolean);
      const problem = problemWith(data, extents, isBoolean);
      if (problem) throw realm.typeError(`new NDArray: the ${problem}`);
      initialize(this, data, extents, isBoolean);
    }
  }

  /** Its buffer may have been detached or resized since it was made. @param {any} array */
  function check({ data, shape, isBoolean }) {
    const problem = problemWith(data, shape, isBoolean);
    if (problem) throw new Refusal(`is an NDArray whose ${problem}`);
  }

  /** @type {ClassType} */
  const type = {
    name: NISO_ND_ARRAY_NAME,
    is: (object) => arrays.has(object) || booleanViews.has(object),
    plainView(array) {
      if (booleanViews.has(array)) return undefined;
      if (array.shape.length !== 1 || array.isBoolean) return undefined;
      check(array);
      return freshView(array.data);
    },
    serialize(object) {
      const array = booleanViews.has(object) ? { data: object, shape: [object.length], isBoolean: true } : object;
      check(array);
      const shape = bareList();
      for (let axis = 0; axis < array.shape.length; axis++) shape[axis] = array.shape[axis];
      return array.isBoolean ? [freshView(array.data), shape, BOOL] : [freshView(array.data), shape];
    },
    deserialize(parts) {
      if (!isArray(parts) || parts.length < 2 || parts.length > 3) throw new TypeError("an NDArray does not consist of its elements and its shape");
      const isBoolean = parts.length === 3;
      if (isBoolean && parts[2] !== BOOL) throw new TypeError("an NDArray has an unknown element type");
      const { 0: data, 1: shape } = parts;
      const problem = problemWith(data, shape, isBoolean);
      if (problem) throw new TypeError(`it has an NDArray whose ${problem}`);
      const view = describeElements(data);
      if (view?.onResizable && view.tracksLength) throw new TypeError("an NDArray's elements have no fixed length");
      return isBoolean && shape.length === 1 ? markAsBooleans(data) : initialize(Object.create(NDArray.prototype), data, Array.from(shape), isBoolean);
    },
  };
  return { object: NDArray, type };
}
