// HTML's structured clone, to and from bytes in V8's serialization format. See docs/values.md.

/** @import { Engine, HostType, Platform, Realm } from "./contracts.js" */

import { Unreadable } from "./byte-reader.js";
import { Deserializer } from "./deserializer.js";
import { Interfaces } from "./interfaces.js";
import { Intrinsics } from "./intrinsics.js";
import { Registry } from "./registry.js";
import { Serializer } from "./serializer.js";
import { TransferList } from "./transfer-list.js";

export { sharedArrayBufferType } from "./shared-array-buffer.js";

/** @type {any[]} */
const NONE = /** @type {any} */ (Object.freeze([]));

/**
 * The codecs at rest, which an engine's realms share. A call that re-enters finds none and makes its own.
 * @typedef {{ serializer?: Serializer, deserializer?: Deserializer }} Idle
 * @type {WeakMap<Engine, Idle>}
 */
const idleByEngine = new WeakMap();

/** A serialized message whose transfers have been checked, but not yet carried out. */
export class Parcel {
  /** Holds the message in its first `length` bytes, until `release`. */
  buffer;
  length;
  /** @type {object[]} The ports of the transfer list, in order. Not to be changed. */
  ports;
  /** @type {unknown[]} Not to be changed. */
  attachments;
  /** @type {Serializer | undefined} */
  #serializer;
  #transfer;
  #idle;

  /**
   * @param {Serializer} serializer
   * @param {TransferList | undefined} transfer
   * @param {Idle} idle
   */
  constructor(serializer, transfer, idle) {
    this.buffer = serializer.out.bytes;
    this.length = serializer.out.length;
    this.ports = transfer?.ports ?? NONE;
    this.attachments = serializer.attachments ?? NONE;
    this.#serializer = serializer;
    this.#transfer = transfer;
    this.#idle = idle;
  }

  /** Detaches the listed buffers and registered objects. Call it once the message is sent. */
  commit() {
    const transfer = this.#transfer;
    this.#transfer = undefined;
    transfer?.detach();
  }

  /** Gives `buffer` back for the next message. */
  release() {
    if (this.#serializer === undefined) return;
    this.#serializer.reset();
    this.#idle.serializer = this.#serializer;
    this.#serializer = undefined;
  }
}

/** Serializes values of any realm, and makes values and errors in one. */
export class Cloner {
  /** @type {Realm} */
  #realm;
  /** @type {Idle} */
  #idle;

  /**
   * @param {Engine} engine
   * @param {object} global The realm's `globalThis`, before its scripts have run.
   * @param {Platform} platform
   */
  constructor(engine, global, platform) {
    const intrinsics = new Intrinsics(global);
    const interfaces = new Interfaces(engine, global, platform);
    this.#realm = { engine, platform, intrinsics, interfaces, registry: new Registry(intrinsics.TypeError) };
    this.#idle = idleByEngine.get(engine) ?? { serializer: undefined, deserializer: undefined };
    idleByEngine.set(engine, this.#idle);
  }

  /** @param {HostType} type */
  register(type) {
    this.#realm.registry.add(type);
  }

  /**
   * StructuredSerializeWithTransfer, up to the detaching. If it throws, nothing has been detached.
   * @param {unknown} value
   * @param {readonly object[]} transferList
   */
  serialize(value, transferList = NONE) {
    const transfer = transferList.length > 0 ? new TransferList(this.#realm, transferList) : undefined;
    const serializer = this.#idle.serializer ?? new Serializer(this.#realm.engine);
    this.#idle.serializer = undefined;
    try {
      serializer.write(this.#realm, value, transfer);
    } catch (error) {
      serializer.reset();
      this.#idle.serializer = serializer;
      throw error;
    }
    return new Parcel(serializer, transfer, this.#idle);
  }

  /**
   * StructuredDeserializeWithTransfer. Every failure is a DataCloneError.
   * @param {Uint8Array} bytes Not retained.
   * @param {readonly object[]} ports
   * @param {readonly unknown[]} attachments
   * @returns {any}
   */
  deserialize(bytes, ports = NONE, attachments = NONE) {
    const deserializer = this.#idle.deserializer ?? new Deserializer(this.#realm.engine);
    this.#idle.deserializer = undefined;
    try {
      return deserializer.read(this.#realm, bytes, ports, attachments);
    } catch (error) {
      // Constructors and registered types refuse bad data in their own ways.
      const reason = error instanceof Unreadable ? error.reason : (Object(error).message ?? "a registered type refused it");
      throw this.#realm.platform.error("DataCloneError", `The message cannot be deserialized: ${reason}`);
    } finally {
      deserializer.reset();
      this.#idle.deserializer = deserializer;
    }
  }
}
