/** @import { HostType, Kind } from "./contracts.js" */

/** The types that an embedder has added to one realm. */
export class Registry {
  /** @type {HostType[]} Newest first, so that a subclass registered after its base is found. */
  #types = [];
  #TypeError;

  /** @param {TypeErrorConstructor} realmTypeError */
  constructor(realmTypeError) {
    this.#TypeError = realmTypeError;
  }

  /** @param {HostType} type */
  add(type) {
    const problem = this.#problemWith(type);
    if (problem) throw new this.#TypeError(`Cannot register the type: ${problem}`);
    this.#types = [type, ...this.#types];
  }

  /**
   * @param {object} object
   * @param {Kind} kind
   */
  typeOf(object, kind) {
    const types = this.#types;
    for (let i = 0; i < types.length; i++) if (types[i].is(object, kind)) return types[i];
    return undefined;
  }

  /** @param {string} name */
  named(name) {
    return this.#types.find((type) => type.name === name);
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
