// The lists of keys that have been read lately, as a tree. Knowing an object's shape spares the
// reader from making its keys, and lets it make the object at once, with a literal.

/** @import { Engine } from "./contracts.js" */

import { bareList, codeUnitAt, mapGet, mapSet } from "./slots.js";

const { stringify } = JSON;
const KeyMap = Map;

export const MAX_SHAPE_KEYS = 48;
const MAX_KEY_LENGTH = 64;
/** When the tree has this many, it starts again, so that data used as keys cannot fill memory. */
export const MAX_SHAPES = 4096;
/** Such data is faster to read without the tree, so this many objects then go past it. */
export const PAUSED_OBJECTS = 32 * MAX_SHAPES;
/** Compiling takes as long as making about this many objects without it. */
export const USES_BEFORE_COMPILING = 200;

export class Shape {
  /** @type {Shape | undefined} The longer shape that followed last time. */
  likelyNext = undefined;
  /** @type {Map<string, Shape> | undefined} */
  longer = undefined;
  /** @type {((values: unknown[], start: number) => object) | undefined} */
  make = undefined;
  uses = 0;
  size = 0;

  /**
   * @param {Shape | undefined} shorter This shape without its last key.
   * @param {string} key Latin-1.
   */
  constructor(shorter, key) {
    this.shorter = shorter;
    this.key = key;
    if (shorter !== undefined) this.size = shorter.size + 1;
    /** @type {number[]} The key's code units, which are faster to compare in this form. */
    this.units = bareList();
    for (let i = 0; i < key.length; i++) this.units[i] = codeUnitAt(key, i);
  }

  /** @returns {string[]} */
  keys() {
    if (this.shorter === undefined) return bareList();
    const keys = this.shorter.keys();
    keys[keys.length] = this.key;
    return keys;
  }
}

export class Shapes {
  empty = new Shape(undefined, "");
  #count = 0;
  #paused = 0;
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** Whether the next object should be looked up. */
  admit() {
    if (this.#paused === 0) return true;
    this.#paused--;
    return false;
  }

  /**
   * The shape with one more key, if it is known. If not, it may be the next time: an object teaches
   * the tree one key, so that objects whose keys never repeat cost little.
   * @param {Shape} shape
   * @param {string} key Latin-1.
   * @returns {Shape | undefined}
   */
  extend(shape, key) {
    const known = shape.longer && mapGet(shape.longer, key);
    if (known !== undefined) return (shape.likelyNext = known);
    // In a literal, `__proto__` would set the prototype.
    if (shape.size === MAX_SHAPE_KEYS || key.length > MAX_KEY_LENGTH || key === "__proto__") return undefined;
    if (++this.#count < MAX_SHAPES) mapSet((shape.longer ??= new KeyMap()), key, new Shape(shape, key));
    else {
      this.empty = new Shape(undefined, "");
      this.#count = 0;
      this.#paused = PAUSED_OBJECTS;
    }
    return undefined;
  }

  /**
   * Counts an object that had to be made key by key.
   * @param {Shape} shape
   */
  noteUse(shape) {
    if (++shape.uses !== USES_BEFORE_COMPILING) return;
    const keys = shape.keys();
    let members = "";
    for (let i = 0; i < keys.length; i++) members += `${stringify(keys[i])}: values[start + ${i}],`;
    shape.make = this.#engine.compile?.("values, start", `return { ${members} };`);
  }
}
