// HTML's structured clone, to and from bytes in V8's serialization format. See docs/values.md.

/** @import { BufferSource, ClassType, Engine, HostType, MovedBuffer, OwnType, Platform, Realm } from "./contracts.js" */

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
  /** Holds the message, but for its gaps, in its first `length` bytes, until `release`. */
  buffer;
  length;
  /** The pieces of the whole message, if it has gaps. They are valid until a script runs, or `commit`. */
  segments;
  /** @type {readonly MovedBuffer[]} Those whose contents are missing from the segments. */
  moved;
  /** @type {object[]} The ports of the transfer list, in order, and then those of registered types. Not to be changed. */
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
    this.length = serializer.length;
    this.segments = serializer.segments;
    this.moved = serializer.gaps?.moved ?? NONE;
    this.ports = transfer?.ports ?? NONE;
    if (serializer.attachedPorts !== undefined) this.ports = [...this.ports, ...serializer.attachedPorts];
    this.attachments = serializer.attachments ?? NONE;
    this.#serializer = serializer;
    this.#transfer = transfer;
    this.#idle = idle;
  }

  /** The names of the registered types in it, and of what else V8's own serializer would treat otherwise. @returns {Iterable<string>} */
  get typeNames() {
    return this.#serializer?.typeNames ?? NONE;
  }

  /** What `deserialize` needs for the gaps in `buffer`. Call it before `commit`. @returns {BufferSource | undefined} */
  copyGaps() {
    const gaps = this.#serializer?.gaps;
    return gaps && { gaps: gaps.copies() };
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
   * @param {Cloner} [sibling] One of the same realm, with which this is to share its types.
   * @param {Intrinsics} [intrinsics] If they have been taken earlier.
   */
  constructor(engine, global, platform, sibling, intrinsics = new Intrinsics(global)) {
    const interfaces = new Interfaces(engine, global, platform);
    const registry = sibling ? sibling.#realm.registry : new Registry(engine, intrinsics.TypeError);
    this.#realm = { engine, platform, intrinsics, interfaces, registry };
    this.#idle = idleByEngine.get(engine) ?? { serializer: undefined, deserializer: undefined };
    idleByEngine.set(engine, this.#idle);
  }

  /** @param {HostType} type */
  register(type) {
    this.#realm.registry.add(type, false);
  }

  /** @param {OwnType} type One of the binding's or its host's. */
  registerOwn(type) {
    this.#realm.registry.add(type, true);
  }

  /** @param {ClassType} type */
  registerClass(type) {
    this.#realm.registry.addClass(type);
  }

  /** Whether a script has registered a type, which may claim any object. */
  get hasForeignTypes() {
    return this.#realm.registry.hasForeignTypes;
  }

  /** Whether an ordinary object is of a registered type. @param {object} object */
  claims(object) {
    return this.#realm.registry.typeOf(object, "ordinary") !== undefined;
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
   * @param {BufferSource} [buffers]
   * @returns {any}
   */
  deserialize(bytes, ports = NONE, attachments = NONE, buffers = undefined) {
    const deserializer = this.#idle.deserializer ?? new Deserializer(this.#realm.engine);
    this.#idle.deserializer = undefined;
    try {
      return deserializer.read(this.#realm, bytes, ports, attachments, buffers);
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
