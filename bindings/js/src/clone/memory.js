import * as slots from "./slots.js";

const { filledList, indexOf, mapDelete, mapGet, mapSet } = slots;

/** Up to this many objects, the engine's own scan is faster than hashing them. */
export const SCANNED = 384;
/** Up to this many, a loop is faster still. */
const LOOPED = 8;

/** Numbers the objects of one message in the order in which they are written. */
export class Memory {
  /** @type {(object | undefined)[]} Filled from the end, since a scan can start anywhere but only stop there. */
  #first = filledList(SCANNED, () => undefined);
  /** @type {Map<object, number> | undefined} */
  #all = undefined;
  #count = 0;

  /**
   * @param {object} object
   * @returns {number} Its number, or -1.
   */
  find(object) {
    if (this.#all !== undefined) return mapGet(this.#all, object) ?? -1;
    const first = this.#first;
    if (this.#count > LOOPED) {
      const index = indexOf(first, object, SCANNED - this.#count);
      return index < 0 ? -1 : SCANNED - 1 - index;
    }
    for (let id = this.#count - 1; id >= 0; id--) if (first[SCANNED - 1 - id] === object) return id;
    return -1;
  }

  /** @param {object} object */
  add(object) {
    const id = this.#count++;
    if (id < SCANNED) this.#first[SCANNED - 1 - id] = object;
    else mapSet((this.#all ??= this.#index()), object, id);
  }

  /** Undoes the last `add`. @param {object} object */
  removeLast(object) {
    const id = --this.#count;
    if (id < SCANNED) this.#first[SCANNED - 1 - id] = undefined;
    if (this.#all !== undefined) mapDelete(this.#all, object);
  }

  #index() {
    const all = new Map();
    for (let id = 0; id < SCANNED; id++) mapSet(all, this.#first[SCANNED - 1 - id], id);
    return all;
  }

  clear() {
    for (let id = Math.min(this.#count, SCANNED) - 1; id >= 0; id--) this.#first[SCANNED - 1 - id] = undefined;
    this.#all = undefined;
    this.#count = 0;
  }
}
