// Builds an interface's objects in a realm. https://webidl.spec.whatwg.org/#js-interfaces

/** @import { Kind } from "./kinds.gen.js" */
/** @import { Intrinsics } from "./intrinsics.js" */

/**
 * What the generator says of an interface. Its functions belong to one realm.
 * @typedef {object} Description
 * @property {Kind} kind
 * @property {boolean} isGlobal Some kind of global is an instance of it.
 * @property {Function} construct
 * @property {Record<string, unknown>} [constants]
 * @property {object} [statics]
 * @property {object} [unforgeables]
 * @property {object} [members]
 */

/**
 * @typedef {object} Interface
 * @property {Description} description
 * @property {any} object
 * @property {object} prototype
 * @property {PropertyDescriptorMap} globalMembers Those that go on a global, instead of on the prototype.
 * @property {{ name: string, property: PropertyDescriptor }[]} unforgeables Those that go on each instance.
 */

/**
 * The properties of an object literal, with its functions moved into the realm.
 * @param {Intrinsics} intrinsics
 * @param {object} members
 * @returns {PropertyDescriptorMap}
 */
export function propertiesIn(intrinsics, members = {}) {
  const properties = Object.getOwnPropertyDescriptors(members);
  for (const { value, get, set } of Object.values(/** @type {PropertyDescriptorMap} */ (properties))) {
    for (const part of [value, get, set]) if (typeof part === "function") Object.setPrototypeOf(part, intrinsics.functionPrototype);
  }
  return properties;
}

/**
 * @param {Intrinsics} intrinsics
 * @param {Description} description
 * @param {Interface | undefined} parent
 * @returns {Interface}
 */
export function createInterface(intrinsics, description, parent) {
  const object = description.construct;
  const prototype = Object.setPrototypeOf(object.prototype, parent?.prototype ?? intrinsics.objectPrototype);
  Object.setPrototypeOf(object, parent?.object ?? intrinsics.functionPrototype);
  Object.defineProperty(object, "name", { value: description.kind.name }); // a bundler may have renamed it
  Object.defineProperty(object, "prototype", { writable: false });
  Object.defineProperty(prototype, Symbol.toStringTag, { value: description.kind.name, configurable: true });
  Object.defineProperties(object, propertiesIn(intrinsics, description.statics));
  for (const [name, value] of Object.entries(description.constants ?? {})) {
    for (const holder of [object, prototype]) Object.defineProperty(holder, name, { value, enumerable: true });
  }

  const members = propertiesIn(intrinsics, description.members);
  const { isGlobal } = description;
  if (!isGlobal) Object.defineProperties(prototype, members);
  // The fewer properties a descriptor has, own or inherited, the sooner the engine has read it.
  const unforgeables = Object.entries(propertiesIn(intrinsics, description.unforgeables)).map(([name, { get, set, value }]) => ({
    name,
    property: Object.setPrototypeOf({ enumerable: true, ...(get ? { get } : { value }), ...(set && { set }) }, null),
  }));
  return {
    description,
    object,
    prototype,
    globalMembers: isGlobal ? members : {},
    unforgeables: [...(parent?.unforgeables ?? []), ...unforgeables],
  };
}

/** @param {Interface} of @param {object} instance */
export function addUnforgeables({ unforgeables }, instance) {
  for (let i = 0; i < unforgeables.length; i++) Object.defineProperty(instance, unforgeables[i].name, unforgeables[i].property);
}

/** Puts an interface object on a global. @param {object} global @param {string} name @param {unknown} value */
export function expose(global, name, value) {
  Object.defineProperty(global, name, { value, writable: true, enumerable: false, configurable: true });
}
