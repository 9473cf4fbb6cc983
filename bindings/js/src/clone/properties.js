// Gives the objects and arrays of a message their properties, without running a setter, and in no more memory than they need.

/** @import { Shape } from "./shapes.js" */

import { MAX_ARRAY_LENGTH } from "./format.js";
import { defineData } from "./slots.js";

/** A longer array gets its room only as its elements arrive, whatever length the message claims. */
export const PREALLOCATED_ELEMENTS = 32;

/**
 * CreateDataProperty. Assigning does the same, and faster, where no prototype has the key.
 * @param {any} object
 * @param {string | number} key
 * @param {unknown} value
 */
export function createProperty(object, key, value) {
  if (key in object) defineData(object, key, value, true);
  else if (followsGap(object, key)) createSparsely(object, key, value);
  else object[key] = value;
}

/**
 * @param {object} object
 * @param {string | number} key
 */
function followsGap(object, key) {
  const index = typeof key === "number" || (key.length > 1 && key[0] <= "9") ? +key : 0;
  return index > PREALLOCATED_ELEMENTS && !(index - 1 in object);
}

/**
 * By way of a hidden property, which makes an engine store the elements sparsely. Otherwise V8 allocates
 * room for up to a thousand holes, so that 7 bytes of a message take 12 KB.
 * @param {object} object
 * @param {string | number} key
 * @param {unknown} value
 */
function createSparsely(object, key, value) {
  defineData(object, key, value, false);
  defineData(object, key, value, true);
}

/**
 * Does key by key what a shape's `make` does at once.
 * @param {Shape} shape
 * @param {unknown[]} values
 * @param {number} start
 * @returns {object}
 */
export function assemble({ shorter, key }, values, start) {
  if (shorter === undefined) return {};
  const object = assemble(shorter, values, start);
  createProperty(object, key, values[start + shorter.size]);
  return object;
}

/**
 * The same as createProperty, so that the engine specialises this copy for indices.
 * @param {unknown[]} array
 * @param {number} index
 * @param {unknown} value
 */
export function createElement(array, index, value) {
  if (index in array) defineData(array, index, value, true);
  else array[index] = value;
}

/**
 * By way of the greatest length, which makes an engine store the array sparsely. Given a few
 * million directly, V8 allocates room for every hole.
 * @param {unknown[]} array
 * @param {number} length
 */
export function lengthen(array, length) {
  array.length = MAX_ARRAY_LENGTH;
  array.length = length;
}
