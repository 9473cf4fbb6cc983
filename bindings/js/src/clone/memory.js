import * as slots from "./slots.js";

const { bareList, mapGet, mapSet } = slots;

/** Most messages hold a few objects, and scanning those is faster than hashing them. */
const SCANNED = 16;

/** Numbers the objects of one message in the order in which they are written. */
export class Memory {
  /** @type {(object | undefined)[]} */
  #first = bareList();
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
    for (let id = this.#count - 1; id >= 0; id--) if (first[id] === object) return id;
    return -1;
  }

  /** @param {object} object */
  add(object) {
    const id = this.#count++;
    if (id < SCANNED) this.#first[id] = object;
    else mapSet((this.#all ??= this.#index()), object, id);
  }

  #index() {
    const all = new Map();
    for (let id = 0; id < SCANNED; id++) mapSet(all, this.#first[id], id);
    return all;
  }

  clear() {
    for (let id = Math.min(this.#count, SCANNED) - 1; id >= 0; id--) this.#first[id] = undefined;
    this.#all = undefined;
    this.#count = 0;
  }
}
