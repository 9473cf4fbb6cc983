// What an object's owner has said of it: that it is not to be cloned, or transferred, or reported as it is.

class Mark {
  /** @type {WeakSet<object> | undefined} Most programs mark nothing, and then pay for no look-up. */
  #objects;

  /** @param {any} value Anything but an object is ignored. */
  add = (value) => {
    if (Object(value) === value) (this.#objects ??= new WeakSet()).add(value);
  };

  /** @param {any} value */
  has = (value) => this.#objects !== undefined && this.#objects.has(value);
}

export const uncloneable = new Mark();
export const untransferable = new Mark();

/** @type {WeakMap<object, (entry: any) => void>} Rewrites the report's entry for a port that a layer uses for itself. */
export const reportedAs = new WeakMap();

/** @param {object} port */
export const leaveOutOfReport = (port) => void reportedAs.set(port, (entry) => delete entry.type);
