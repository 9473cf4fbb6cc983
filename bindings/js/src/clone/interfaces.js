// Recognises, by their prototypes, the objects whose slots no engine test reveals: the host's
// platform objects, which are often plain JS classes, and built-ins such as array iterators.

import { getOwnPropertyDescriptor, getPrototypeOf, uncurry } from "./slots.js";

/** Inheriting from these says nothing: the engine's slot tests have had the last word. */
const TESTED_BY_SLOTS =
  /^(Object|Function|Boolean|Number|BigInt|String|Symbol|Date|RegExp|Promise|Iterator|DataView|(Weak)?(Map|Set)|\w*Array(Buffer)?|Buffer|(Aggregate|Eval|Internal|Range|Reference|Suppressed|Syntax|Type|URI)?Error)$/;

/** The string tags of built-ins with hidden state that may have no global constructor in sight. */
const STATEFUL_TAGS =
  /^((Intl|Temporal|WebAssembly)\..+|.+ (Async)?Iterator|Iterator Helper|(Async)?Generator|(Async)?DisposableStack|WeakRef|FinalizationRegistry)$/;

/**
 * @typedef {object} Interface
 * @property {string} name
 * @property {(object: object) => { name: string, message: string } | undefined} [readException]
 *   Present for DOMException and its heirs. Gives undefined for an object that only inherits.
 */

/** @param {object} prototype */
function tagOf(prototype) {
  const property = getOwnPropertyDescriptor(prototype, Symbol.toStringTag);
  return property?.writable === false && typeof property.value === "string" ? property.value : "";
}

/** @type {WeakMap<object, string>} */
const tags = new WeakMap();

/**
 * The object's nearest prototype that has the name of that interface as its string tag. It runs no script.
 * @param {import("./contracts.js").Engine} engine @param {object} object @param {string} name
 * @returns {object | undefined}
 */
export function findPrototype(engine, object, name) {
  for (let link = getPrototypeOf(object); link !== null; link = getPrototypeOf(link)) {
    let tag = tags.get(link);
    if (tag === undefined && engine.isProxy(link)) return undefined;
    if (tag === undefined) tags.set(link, (tag = tagOf(link)));
    if (tag === name) return link;
  }
  return undefined;
}

export class Interfaces {
  /** @type {WeakMap<object, Interface | null>} */
  #byPrototype = new WeakMap();
  #engine;
  #global;
  #exceptionPrototype;

  /**
   * @param {import("./contracts.js").Engine} engine
   * @param {object} global
   * @param {import("./contracts.js").Platform} platform
   */
  constructor(engine, global, platform) {
    this.#engine = engine;
    this.#global = global;
    this.#exceptionPrototype = () => platform.DOMException.prototype;
  }

  /**
   * The nearest interface on a prototype chain, or DOMException wherever on it that is.
   * @param {object | null} prototype
   */
  find(prototype) {
    let nearest = null;
    for (; prototype !== null && !this.#engine.isProxy(prototype); prototype = getPrototypeOf(prototype)) {
      let found = this.#byPrototype.get(prototype);
      if (found === undefined) this.#byPrototype.set(prototype, (found = this.#identify(prototype)));
      if (found?.readException) return found;
      nearest ??= found;
    }
    return nearest;
  }

  /**
   * Names an opaque object for an error message, without running a script's code.
   * @param {object} object
   */
  describe(object) {
    for (let holder = object; holder !== null && !this.#engine.isProxy(holder); holder = getPrototypeOf(holder)) {
      const tag = getOwnPropertyDescriptor(holder, Symbol.toStringTag)?.value;
      if (typeof tag === "string") return tag === "Symbol" ? "boxed symbol" : tag;
    }
    return "object with hidden state";
  }

  /**
   * @param {object} prototype
   * @returns {Interface | null}
   */
  #identify(prototype) {
    const tag = tagOf(prototype);
    if (tag === "DOMException" || prototype === this.#exceptionPrototype()) {
      return { name: "DOMException", readException: exceptionReader(prototype) };
    }
    if (STATEFUL_TAGS.test(tag)) return { name: tag };

    const constructor = getOwnPropertyDescriptor(prototype, "constructor")?.value;
    if (typeof constructor !== "function" || this.#engine.isProxy(constructor)) return null;
    const name = tag || getOwnPropertyDescriptor(constructor, "name")?.value;
    if (typeof name !== "string" || TESTED_BY_SLOTS.test(name)) return null;
    // Web IDL makes an interface non-enumerable, which a script's own global function is not.
    const exposed = getOwnPropertyDescriptor(this.#global, name);
    const isInterface = (exposed?.value === constructor && !exposed?.enumerable) || this.#engine.hostInterface(name) === constructor;
    return isInterface ? { name } : null;
  }
}

/**
 * Reads through the prototype's getters, which check the brand and ignore shadowing properties.
 * @param {object} prototype
 * @returns {Interface["readException"]}
 */
function exceptionReader(prototype) {
  const [name, message] = ["name", "message"].map((key) => {
    const get = getOwnPropertyDescriptor(prototype, key)?.get;
    return get ? uncurry(get) : (/** @type {any} */ object) => object[key];
  });
  return (object) => {
    try {
      return { name: `${name(object)}`, message: `${message(object)}` };
    } catch {
      return undefined;
    }
  };
}
