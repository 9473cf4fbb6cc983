// Reads and writes internal slots through built-ins taken at load. They work on objects of any
// realm, whatever a script has since done to an object or its prototypes.

import { REGEXP_FLAGS } from "./format.js";

/** @type {(method: Function) => (self: any, ...rest: any[]) => any} */
export const uncurry = (method) => Function.prototype.call.bind(method);

/**
 * A getter as a function of its receiver. It gives undefined if the engine lacks the feature.
 * @param {object | undefined} prototype
 * @param {PropertyKey} key
 */
export function getter(prototype, key) {
  return uncurry((prototype && Object.getOwnPropertyDescriptor(prototype, key)?.get) ?? (() => undefined));
}

export const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf } = Object;
export const enumerableKeys = Object.keys;
export const { isArray } = Array;
export const { isView } = ArrayBuffer;
export const hasOwn = uncurry(Object.prototype.hasOwnProperty);
export const getterOf = uncurry(/** @type {any} */ (Object.prototype).__lookupGetter__);

export const booleanData = uncurry(Boolean.prototype.valueOf);
export const numberData = uncurry(Number.prototype.valueOf);
export const bigIntData = uncurry(BigInt.prototype.valueOf);
export const stringData = uncurry(String.prototype.valueOf);
export const codeUnitAt = uncurry(String.prototype.charCodeAt);
export const dateValue = uncurry(Date.prototype.getTime);

export const indexOf = uncurry(Array.prototype.indexOf);
export const mapForEach = uncurry(Map.prototype.forEach);
export const mapDelete = uncurry(Map.prototype.delete);
export const mapGet = uncurry(Map.prototype.get);
export const mapSet = uncurry(Map.prototype.set);
export const setForEach = uncurry(Set.prototype.forEach);
export const setAdd = uncurry(Set.prototype.add);

export const regExpSource = getter(RegExp.prototype, "source");
const regExpFlagTests = REGEXP_FLAGS.map(({ accessor, bit }) => ({ has: getter(RegExp.prototype, accessor), bit }));

/** @param {object} regExp */
export const regExpFlagBits = (regExp) => regExpFlagTests.reduce((bits, { has, bit }) => (has(regExp) ? bits | bit : bits), 0);

/**
 * An array for the codec's own use: storing into it cannot meet a setter on Array.prototype.
 * @type {<T = any>() => T[]}
 */
export const bareList = () => setPrototypeOf([], null);

const arrayFrom = Array.from;

/**
 * An array for the codec's own use, of a fixed length. It has no holes through which a prototype could show.
 * @template T
 * @param {number} length
 * @param {() => T} make
 * @returns {T[]}
 */
export const filledList = (length, make) => arrayFrom(setPrototypeOf({ length }, null), make);

/**
 * Defines a writable, configurable data property without consulting the prototype chain.
 * @param {object} object
 * @param {PropertyKey} key
 * @param {unknown} value
 * @param {boolean} enumerable
 */
export function defineData(object, key, value, enumerable) {
  const descriptor = { __proto__: null, value, writable: true, enumerable, configurable: true };
  defineProperty(object, key, descriptor);
}
