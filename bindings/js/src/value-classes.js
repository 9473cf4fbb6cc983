// The classes that niso adds to what can be cloned: Descriptor and NDArray.

/** @import { Realm } from "./realm.js" */

import { defineDescriptor } from "./descriptor.js";
import { propertiesIn } from "./interface.js";
import { defineNDArray } from "./nd-array.js";

/** @typedef {{ descriptor: ReturnType<typeof defineDescriptor>, ndArray: ReturnType<typeof defineNDArray> }} ValueClasses */

/**
 * By Object.prototype. A standard worker has one realm for its globals, and another for an import of niso. What arrives
 * through the first has to be an instance of the class that the second exports.
 * @type {WeakMap<object, ValueClasses>}
 */
const byGlobal = new WeakMap();

/** @param {Realm} realm */
export function valueClassesOf(realm) {
  const { intrinsics } = realm;
  const known = byGlobal.get(intrinsics.objectPrototype);
  if (known) return known;
  const classes = { descriptor: defineDescriptor(realm), ndArray: defineNDArray(realm) };
  for (const [name, { object }] of Object.entries({ Descriptor: classes.descriptor, NDArray: classes.ndArray })) {
    Object.defineProperty(object, "name", { value: name }); // a bundler may have renamed it
    Object.setPrototypeOf(object.prototype, intrinsics.objectPrototype);
    Object.defineProperties(object.prototype, propertiesIn(intrinsics, object.prototype));
    Object.defineProperty(object.prototype, Symbol.toStringTag, { value: name, configurable: true });
  }
  byGlobal.set(intrinsics.objectPrototype, classes);
  return classes;
}
