// The steps of StructuredSerializeWithTransfer before and after the value is serialized.
// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer

/** @import { OwnType, Realm } from "./contracts.js" */

import { describeDetached } from "./refusal.js";
import { isArray, isView } from "./slots.js";

export class TransferList {
  /** @type {object[]} */
  ports = [];
  /** @type {Map<object, { position: number, portIndex: number }>} */
  #entries = new Map();
  /** @type {ArrayBuffer[]} */
  #buffers = [];
  /** @type {{ object: object, type: OwnType }[]} */
  #registered = [];
  #realm;

  /**
   * Refuses what could never be transferred. Whether it is detached is asked only afterwards.
   * @param {Realm} realm
   * @param {readonly object[]} objects
   */
  constructor(realm, objects) {
    this.#realm = realm;
    for (let position = 0; position < objects.length; position++) {
      const object = objects[position];
      if (this.has(object)) throw this.#refusal(position, "is listed twice");
      this.#entries.set(object, { position, portIndex: this.#admit(object, position) });
    }
  }

  /**
   * @param {any} object
   * @param {number} position
   * @returns {number} The object's index among the ports, or -1.
   */
  #admit(object, position) {
    const { engine, platform, registry } = this.#realm;
    if (typeof object !== "object" || object === null || engine.isProxy(object) || isArray(object)) {
      throw this.#refusal(position, "is not transferable");
    }
    if (platform.isUntransferable(object)) throw this.#refusal(position, "is marked as untransferable");
    if (platform.isPort(object)) return this.ports.push(object) - 1;
    if (isView(object)) throw this.#refusal(position, "is a view; list its buffer instead");
    const kind = engine.kindOf(object);
    if (kind === "SharedArrayBuffer") throw this.#refusal(position, "is a SharedArrayBuffer");
    if (kind === "ArrayBuffer") {
      if (engine.isReserved(object)) throw this.#refusal(position, "is an ArrayBuffer that the runtime still uses");
      this.#buffers.push(object);
    } else {
      const type = registry.typeOf(object, kind);
      if (!type?.detach) throw this.#refusal(position, "is not transferable");
      this.#registered.push({ object, type });
    }
    return -1;
  }

  /** Whether it lists an object of a registered type, whose functions are a script's. */
  get hasRegistered() {
    return this.#registered.length > 0;
  }

  /** @param {object} object */
  has(object) {
    return this.#entries.has(object);
  }

  /** @param {object} object */
  portIndexOf(object) {
    return this.#entries.get(object)?.portIndex ?? -1;
  }

  /** Throws unless `detach` will succeed. The buffers go last, after all code that might touch them. */
  checkDetachable() {
    const { engine, intrinsics } = this.#realm;
    for (const { object, type } of this.#registered) {
      if (type.isDetached?.(object)) throw this.#refusal(this.#positionOf(object), describeDetached(type));
      if (type.partsOf?.(object).some((part) => this.has(part))) throw this.#refusal(this.#positionOf(object), "has a part that is listed too");
    }
    for (const buffer of this.#buffers) {
      if (engine.isDetached(buffer)) throw this.#refusal(this.#positionOf(buffer), "is a detached ArrayBuffer");
      if (!engine.isDetachable(buffer)) {
        throw new intrinsics.TypeError(`transfer[${this.#positionOf(buffer)}] is an ArrayBuffer that cannot be detached`);
      }
    }
  }

  detach() {
    for (const buffer of this.#buffers) this.#realm.engine.detach(buffer);
    for (const { object, type } of this.#registered) type.detach?.(object);
  }

  /** @param {object} object */
  #positionOf(object) {
    return this.#entries.get(object)?.position;
  }

  /**
   * @param {number | undefined} position
   * @param {string} problem
   */
  #refusal(position, problem) {
    return this.#realm.platform.error("DataCloneError", `transfer[${position}] ${problem}`);
  }
}
