// WeakRef and FinalizationRegistry, as far as the binding uses them, from Go's weak pointers and cleanups. sobek has neither.
// They are globals only while the binding's modules load.

import { native } from "../src/agent.js";

/** @type {Map<number, () => void>} Go holds only the numbers, so that a cleanup does not keep the whole runtime alive. */
const cleanups = new Map();
let latestId = 0;

/** @param {number} id */
export function collected(id) {
  const cleanup = cleanups.get(id);
  cleanups.delete(id);
  cleanup?.();
}

const classes = {
  WeakRef: class {
    /** @param {object} target */
    constructor(target) {
      this.deref = native.weak_ref(target);
    }
  },
  FinalizationRegistry: class {
    /** @param {(held: unknown) => void} cleanup */
    constructor(cleanup) {
      this.cleanup = cleanup;
    }

    /** @param {object} target @param {unknown} held */
    register(target, held) {
      cleanups.set(++latestId, this.cleanup.bind(undefined, held));
      native.watch_collection(target, latestId);
    }
  },
};

const hidden = Object.keys(classes).map((name) => ({ name, property: Object.getOwnPropertyDescriptor(globalThis, name) }));
for (const [name, value] of Object.entries(classes)) Object.defineProperty(globalThis, name, { value, configurable: true });

export function restoreGlobals() {
  for (const { name, property } of hidden) {
    if (property) Object.defineProperty(globalThis, name, property);
    else Reflect.deleteProperty(globalThis, name);
  }
}
