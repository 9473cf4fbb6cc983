import { bareList, mapGet, mapSet } from "./slots.js";

/** Most messages hold a few objects, and scanning those is faster than hashing them. */
const SCANNED = 16;

/** Numbers the objects of one message in the order in which they are written. */
export class Memory {
  /** @type {(object | undefined)[]} */
  #first = bareList();
  /** @type {Map<object, number> | undefined} */
  #rest = undefined;
  #count = 0;

  /**
   * @param {object} object
   * @returns {number} Its number, or -1.
   */
  find(object) {
    const first = this.#first;
    const scanned = this.#count < SCANNED ? this.#count : SCANNED;
    for (let id = 0; id < scanned; id++) if (first[id] === object) return id;
    return this.#rest === undefined ? -1 : (mapGet(this.#rest, object) ?? -1);
  }

  /** @param {object} object */
  add(object) {
    const id = this.#count++;
    if (id < SCANNED) this.#first[id] = object;
    else mapSet((this.#rest ??= new Map()), object, id);
  }

  clear() {
    for (let id = Math.min(this.#count, SCANNED) - 1; id >= 0; id--) this.#first[id] = undefined;
    this.#rest = undefined;
    this.#count = 0;
  }
}
