// What an object's owner has said of it: that it is not to be cloned, or transferred, or reported as it is.

import { host } from "./agent.js";

const { getPrototypeOf } = Object;

class Mark {
  /** @type {WeakSet<object> | undefined} Most programs mark nothing, and then pay for no look-up. */
  #objects;

  /** @param {any} value Anything but an object is ignored. */
  add = (value) => {
    if (Object(value) === value) (this.#objects ??= new WeakSet()).add(value);
  };

  /** @param {any} value */
  has = (value) => this.#objects !== undefined && this.#objects.has(value);

  get isUsed() {
    return this.#objects !== undefined;
  }
}

/** A mark for every instance of a class, and of its subclasses. */
class ClassMark {
  /** @type {WeakMap<object, string> | undefined} By prototype. */
  #names;

  /** @param {object} prototype @param {string} name */
  add(prototype, name) {
    (this.#names ??= new WeakMap()).set(prototype, name);
  }

  /** The name of the object's marked class. It runs no script. @param {object} object No proxy. */
  nameOf = (object) => {
    for (let link = this.#names ? getPrototypeOf(object) : null; link !== null; link = host.engine.isProxy(link) ? null : getPrototypeOf(link)) {
      if (this.#names?.has(link)) return this.#names.get(link);
    }
    return undefined;
  };
}

export const uncloneable = new Mark();
export const uncloneableClasses = new ClassMark();
export const untransferable = new Mark();

/** @type {WeakMap<object, (entry: any) => void>} Rewrites the report's entry for a port that a layer uses for itself. */
export const reportedAs = new WeakMap();

/** @param {object} port */
export const leaveOutOfReport = (port) => void reportedAs.set(port, (entry) => delete entry.type);
