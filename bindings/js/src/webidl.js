// The conversions that the generated interfaces use. https://webidl.spec.whatwg.org/#js-type-mapping
// Where the engine may throw, they go through the realm's intrinsics, so that the error is the realm's.

/** @import { Kind } from "./kinds.gen.js" */
/** @import { PlatformObject } from "./objects.js" */
/** @import { Realm } from "./realm.js" */

import { recordOf } from "./objects.js";

/** @type {readonly any[]} */
export const NONE = Object.freeze([]);
const NO_MEMBERS = Object.freeze(Object.setPrototypeOf({}, null));

/** @param {unknown} value @returns {value is Record<PropertyKey, any>} */
export function isObject(value) {
  return typeof value === "object" ? value !== null : typeof value === "function";
}

/** @param {Realm} realm @param {string} where @param {number} required @param {number} given */
export function tooFew(realm, where, required, given) {
  return realm.typeError(`${where} needs ${required} argument${required === 1 ? "" : "s"}, but got ${given}`);
}

/** The brand check. @param {Realm} realm @param {unknown} value @param {string} where @param {Kind} kind */
export function toSelf(realm, value, where, kind) {
  const record = recordOf(value ?? realm.global);
  if (record?.is(kind)) return record;
  throw realm.typeError(`Illegal invocation: ${where} was called on something that is not of type ${kind.name}`);
}

/** @param {Realm} realm @param {unknown} value @param {string} where @param {Kind[]} allowed */
export function toPlatformObject(realm, value, where, ...allowed) {
  const record = recordOf(value);
  if (record && allowed.some((kind) => record.is(kind))) return record;
  throw realm.typeError(`${where} is not of type ${allowed.map((kind) => kind.name).join(" or ")}`);
}

/** An instance of a class that is not niso's. @param {Realm} realm @param {any} value @param {string} where @param {string} name */
export function toRealmObject(realm, value, where, name) {
  for (let prototype = isObject(value) && Object.getPrototypeOf(value); prototype; prototype = Object.getPrototypeOf(prototype)) {
    // The name also finds another realm's class.
    if (prototype === realm.global[name]?.prototype || prototype[Symbol.toStringTag] === name) return value;
  }
  throw realm.typeError(`${where} is not of type ${name}`);
}

/** @param {Realm} realm @param {unknown} value @param {string} where */
export function toObject(realm, value, where) {
  if (isObject(value)) return value;
  throw realm.typeError(`${where} is not an object`);
}

/** @param {Realm} realm @param {unknown} value @param {string} where */
export function toFunction(realm, value, where) {
  if (typeof value === "function") return value;
  throw realm.typeError(`${where} is not a function`);
}

/** @param {Realm} realm @param {unknown} value @param {string} where @returns {Record<string, any>} */
export function toDictionary(realm, value, where) {
  return value == null ? NO_MEMBERS : toObject(realm, value, where);
}

/** @param {Realm} realm @param {unknown} value @param {string} where @returns {string} */
export function toDOMString(realm, value, where) {
  if (typeof value === "string") return value;
  if (typeof value === "symbol") throw realm.typeError(`${where} is a symbol, which cannot be converted to a string`);
  return realm.intrinsics.String(value);
}

/** @param {Realm} realm @param {unknown} value @param {string} where */
export function toUSVString(realm, value, where) {
  return toDOMString(realm, value, where).toWellFormed();
}

/** @param {Realm} realm @param {unknown} value @param {string} where */
export function toByteString(realm, value, where) {
  const text = toDOMString(realm, value, where);
  if (/[\u0100-\uffff]/.test(text)) throw realm.typeError(`${where} has a character above U+00FF`);
  return text;
}

/** @param {Realm} realm @param {unknown} value @param {string} where @param {string[]} values */
export function toEnum(realm, value, where, values) {
  const text = toDOMString(realm, value, where);
  if (values.includes(text)) return text;
  throw realm.typeError(`${where} is "${text}", but must be one of "${values.join('", "')}"`);
}

/** @param {Realm} realm @param {any} value @param {string} where */
export function toBytes(realm, value, where) {
  try {
    Reflect.get(ArrayBuffer.prototype, "byteLength", value);
  } catch {
    throw realm.typeError(`${where} is not an ArrayBuffer`);
  }
  return new Uint8Array(value);
}

/** @param {Realm} realm @param {unknown} value @param {string} where @param {number} bits @param {boolean} unrestricted */
export function toFloat(realm, value, where, bits, unrestricted) {
  const number = bits === 32 ? Math.fround(realm.intrinsics.toNumber(value)) : realm.intrinsics.toNumber(value);
  if (unrestricted || Number.isFinite(number)) return number;
  throw realm.typeError(`${where} is not a finite number`);
}

/**
 * https://webidl.spec.whatwg.org/#abstract-opdef-converttoint
 * @param {Realm} realm @param {unknown} value @param {string} where
 * @param {number} bits @param {boolean} unsigned @param {"wrap" | "clamp" | "enforce"} mode
 */
export function toInteger(realm, value, where, bits, unsigned, mode) {
  const number = realm.intrinsics.toNumber(value);
  const highest = Math.min(2 ** (unsigned ? bits : bits - 1) - 1, Number.MAX_SAFE_INTEGER);
  const lowest = unsigned ? 0 : Math.max(-(2 ** (bits - 1)), Number.MIN_SAFE_INTEGER);
  if (mode === "clamp") {
    const clamped = Math.min(Math.max(number || 0, lowest), highest);
    return (Math.abs(clamped % 1) === 0.5 ? 2 * Math.round(clamped / 2) : Math.round(clamped)) + 0;
  }
  const whole = Math.trunc(number) + 0;
  if (whole >= lowest && whole <= highest) return whole;
  if (mode === "enforce") throw realm.typeError(`${where} is outside the range ${lowest} to ${highest}`);
  return Number.isFinite(whole) ? Number((unsigned ? BigInt.asUintN : BigInt.asIntN)(bits, BigInt(whole))) : 0;
}

/** @param {unknown} value */
export function iteratorOf(value) {
  return isObject(value) ? (value[Symbol.iterator] ?? undefined) : undefined;
}

/**
 * https://webidl.spec.whatwg.org/#create-sequence-from-iterable
 * @template T
 * @param {Realm} realm @param {unknown} value @param {string} where @param {(element: any) => T} convert
 * @param {unknown} method
 */
export function toSequence(realm, value, where, convert, method = iteratorOf(value)) {
  const iterator = typeof method === "function" && Reflect.apply(method, value, NONE);
  const next = isObject(iterator) && iterator.next;
  if (typeof next !== "function") throw realm.typeError(`${where} is not iterable`);
  const list = [];
  for (;;) {
    const step = toObject(realm, Reflect.apply(next, iterator, NONE), "an iterator's result");
    if (step.done) return list;
    list.push(convert(step.value));
  }
}

/** The setter of a [Replaceable] attribute. @param {PlatformObject} self @param {string} name @param {unknown} value */
export function replace(self, name, value) {
  Object.defineProperty(self.wrapper, name, { value, writable: true, enumerable: true, configurable: true });
}
