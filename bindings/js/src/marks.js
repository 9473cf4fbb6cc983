// Objects that their owner has ruled out of cloning or of transfer.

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
