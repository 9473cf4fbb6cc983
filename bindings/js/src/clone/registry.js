/** @import { ClassType, Engine, HostType, Kind, OwnType } from "./contracts.js" */

import { getPrototypeOf } from "./slots.js";

/** The types that the binding and an embedder have added to one realm. */
export class Registry {
  /** @type {OwnType[]} Newest first, so that a subclass registered after its base is found. */
  #types = [];
  /** @type {ClassType[]} */
  #classes = [];
  /** Whether a script has added any. */
  hasForeignTypes = false;
  #engine;
  #TypeError;

  /** @param {Engine} engine @param {TypeErrorConstructor} realmTypeError */
  constructor(engine, realmTypeError) {
    this.#engine = engine;
    this.#TypeError = realmTypeError;
  }

  /** @param {HostType} type @param {boolean} isOwn Whether it is the binding's or its host's, whose functions are no script's. */
  add(type, isOwn) {
    const problem = this.#problemWith(type);
    if (problem) throw new this.#TypeError(`Cannot register the type: ${problem}`);
    this.#types = [type, ...this.#types];
    this.hasForeignTypes ||= !isOwn;
  }

  /** @param {ClassType} type */
  addClass(type) {
    this.#classes = [type, ...this.#classes];
  }

  /** Whether finding the object's type, or serializing it as that, could run a script. @param {object} object */
  mayRunScript(object) {
    if (this.hasForeignTypes) return true;
    // The binding's own types search the prototypes, which a proxy among them would hear of.
    let link = getPrototypeOf(object);
    while (link !== null && !this.#engine.isProxy(link)) link = getPrototypeOf(link);
    return link !== null;
  }

  /**
   * @param {object} object
   * @param {Kind} kind
   */
  typeOf(object, kind) {
    return findType(this.#types, object, kind);
  }

  /** @param {object} object An ordinary one, or a view. */
  classOf(object) {
    return findType(this.#classes, object, "ordinary");
  }

  /** @param {string} name */
  named(name) {
    return this.#types.find((type) => type.name === name) ?? this.#classes.find((type) => type.name === name);
  }

  /** @param {any} type */
  #problemWith(type) {
    if (typeof type?.name !== "string" || type.name === "") return "it needs a name";
    if (this.named(type.name)) return `the name "${type.name}" is taken`;
    const given = ["detach", "isDetached"].filter((key) => type[key] !== undefined);
    const missing = ["is", "serialize", "deserialize", ...given].find((key) => typeof type[key] !== "function");
    if (missing) return `${missing} must be a function`;
    if (type.transferOnly && !type.detach) return "transferOnly needs detach";
    return undefined;
  }
}

/**
 * @template {HostType} T
 * @param {T[]} types
 * @param {object} object
 * @param {Kind} kind
 */
function findType(types, object, kind) {
  for (let i = 0; i < types.length; i++) if (types[i].is(object, kind)) return types[i];
  return undefined;
}
