// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeinternal

/** @import { Engine, HostType, Kind, Realm } from "./contracts.js" */
/** @import { Frame } from "./frames.js" */
/** @import { TransferList } from "./transfer-list.js" */

import { bufferLength, bufferMaxLength, bytesOf, copyBytes, isResizable, shapeOf } from "./buffers.js";
import { ByteWriter, TOO_LARGE } from "./byte-writer.js";
import { ERROR_TAGS, ErrorTag, HostTag, MAX_DEPTH, Tag, VIEW_TAGS, ViewFlag, WRITTEN_VERSION } from "./format.js";
import { FrameStack, Step } from "./frames.js";
import { Memory } from "./memory.js";
import { pathOf, withArticle } from "./path.js";
import * as slots from "./slots.js";

const { bareList, enumerableKeys, getOwnPropertyDescriptor, getPrototypeOf, hasOwn, isArray, isView } = slots;

/**
 * Writes one message at a time, and is reused. A method that writes a value returns true if it has
 * opened a frame, whose contents are still to be written.
 */
export class Serializer {
  out;
  /** @type {unknown[] | undefined} */
  attachments = undefined;
  #engine;
  #memory = new Memory();
  #stack = new FrameStack();
  #openHostObjects = 0;
  /** @type {Realm} */
  #realm = /** @type {any} */ (undefined);
  /** @type {TransferList | undefined} */
  #transfer = undefined;
  /** @type {{ buffer: ArrayBuffer, start: number, end: number, size: number }[] | undefined} */
  #unfilled = undefined;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.out = new ByteWriter(engine);
  }

  /**
   * @param {Realm} realm
   * @param {unknown} value
   * @param {TransferList | undefined} transfer
   */
  write(realm, value, transfer) {
    this.#realm = realm;
    this.#transfer = transfer;
    try {
      this.out.tagged(Tag.VERSION, WRITTEN_VERSION);
      this.#value(value);
      while (this.#stack.depth > 0) this.#resume(this.#stack.top());
      transfer?.checkDetachable();
      if (this.#unfilled) this.#fillTransferredBuffers(this.#unfilled);
    } catch (error) {
      throw error === TOO_LARGE ? this.#refusal("makes the message larger than 2 GiB") : error;
    }
  }

  /** Forgets the message, and every object and realm that it involved. */
  reset() {
    this.out.reset();
    this.#memory.clear();
    this.#stack.clear();
    this.#openHostObjects = 0;
    this.#realm = /** @type {any} */ (undefined);
    this.attachments = this.#transfer = this.#unfilled = undefined;
  }

  /** @param {string} problem */
  #refusal(problem) {
    return this.#realm.platform.error("DataCloneError", `${pathOf(this.#stack)} ${problem}`);
  }

  /** @param {string} name */
  #uncloneable(name) {
    return this.#refusal(`is ${withArticle(name)}, which cannot be cloned`);
  }

  /**
   * @param {unknown} value
   * @returns {boolean}
   */
  #value(value) {
    if (typeof value === "string") this.out.string(value);
    else if (typeof value === "number") this.out.number(value);
    else if (typeof value === "boolean") this.out.byte(value ? Tag.TRUE : Tag.FALSE);
    else if (value === null) this.out.byte(Tag.NULL);
    else if (typeof value === "object") return this.#object(value);
    else if (value === undefined) this.out.byte(Tag.UNDEFINED);
    else if (typeof value === "bigint") this.out.bigInt(Tag.BIGINT, value);
    else throw this.#uncloneable(typeof value);
    return false;
  }

  /** @param {object} object */
  #object(object) {
    const id = this.#memory.find(object);
    if (id >= 0) return this.#reference(object, id);
    if (isView(object)) return this.#openView(object);
    this.#memory.add(object);
    const { platform, registry, interfaces, intrinsics } = this.#realm;
    if (this.#engine.isProxy(object)) throw this.#uncloneable(platform.nameOf(object) ?? "Proxy");
    if (isArray(object)) return this.#openArray(object);

    const kind = this.#engine.kindOf(object);
    if (kind === "ArrayBuffer") return this.#buffer(/** @type {ArrayBuffer} */ (object));
    const ownInterface = platform.nameOf(object);
    if (ownInterface !== undefined && platform.isPort(object)) return this.#port(object);
    if (platform.isUncloneable(object)) throw this.#refusal("is marked as uncloneable");
    const type = registry.typeOf(object, kind);
    if (type !== undefined) return this.#openRegistered(object, type);

    const prototype = getPrototypeOf(object, kind);
    const mayBePlatformObject = kind === "ordinary" || kind === "opaque" || kind === "Error";
    const inherited = mayBePlatformObject && prototype !== intrinsics.objectPrototype ? interfaces.find(prototype) : null;
    const exception = inherited?.readException?.(object);
    if (exception) return this.#domException(object, exception);
    if (ownInterface !== undefined) throw this.#uncloneable(ownInterface);
    if (inherited && !inherited.readException && kind !== "Error") throw this.#uncloneable(inherited.name);
    if (kind !== "ordinary") return this.#builtIn(object, kind);

    this.#open(Step.PROPERTIES, object, Tag.OBJECT_END).items = enumerableKeys(object);
    this.out.byte(Tag.OBJECT);
    return true;
  }

  /**
   * @param {object} object
   * @param {number} id
   */
  #reference(object, id) {
    // The receiver makes a registered object from its data, so that data cannot lead back to it.
    for (let level = 0; this.#openHostObjects > 0 && level < this.#stack.depth; level++) {
      const frame = this.#stack.frames[level];
      if (frame.step === Step.HOST_DATA && frame.object === object) throw this.#refusal(`is the ${frame.detail.name} that contains it`);
    }
    this.out.tagged(Tag.REFERENCE, id);
    return false;
  }

  /**
   * @param {number} step
   * @param {object} object
   * @param {number} endTag
   */
  #open(step, object, endTag = 0) {
    if (this.#stack.depth === MAX_DEPTH) throw this.#refusal(`is nested more than ${MAX_DEPTH} levels deep`);
    return this.#stack.push(step, object, endTag);
  }

  /**
   * Writes on until the frame is finished or has opened another.
   * @param {Frame} frame
   */
  #resume(frame) {
    if (frame.step === Step.PROPERTIES) this.#properties(frame);
    else if (frame.step === Step.ELEMENTS) this.#elements(frame);
    else this.#members(frame);
  }

  /** @param {Frame} frame */
  #properties(frame) {
    const { object, items: keys } = frame;
    const out = this.out;
    while (frame.index < keys.length) {
      const key = keys[frame.index++];
      // An earlier getter may have deleted it.
      if (!hasOwn(object, key)) continue;
      frame.count++;
      out.key(key);
      if (this.#value(object[key])) return;
    }
    out.tagged(frame.endTag, frame.count);
    if (frame.endTag !== Tag.OBJECT_END) out.varint(frame.length);
    this.#stack.pop();
  }

  /** @param {unknown[]} array */
  #openArray(array) {
    const length = array.length;
    const keys = enumerableKeys(array);
    // Indices come first and in order, so the last one tells whether any is missing.
    const dense = length === 0 || (keys.length >= length && keys[length - 1] === `${length - 1}`);
    const frame = dense ? this.#open(Step.ELEMENTS, array, Tag.DENSE_ARRAY_END) : this.#open(Step.PROPERTIES, array, Tag.SPARSE_ARRAY_END);
    frame.items = keys;
    frame.length = length;
    this.out.tagged(dense ? Tag.DENSE_ARRAY : Tag.SPARSE_ARRAY, length);
    return true;
  }

  /** @param {Frame} frame */
  #elements(frame) {
    const { object: array, length } = frame;
    while (frame.index < length) {
      const index = frame.index++;
      if (!hasOwn(array, index)) this.out.byte(Tag.HOLE);
      else if (this.#value(array[index])) return;
    }
    // The keys from `length` on are the named properties.
    frame.step = Step.PROPERTIES;
    this.#properties(frame);
  }

  /**
   * Writes a frame whose members were listed when it was opened, then its ending.
   * @param {Frame} frame
   */
  #members(frame) {
    const members = frame.items;
    while (frame.index < members.length) if (this.#value(members[frame.index++])) return;
    if (frame.step === Step.VIEW_BUFFER) this.#closeView(frame.object, frame.detail);
    else if (frame.step === Step.CAUSE) this.out.byte(ErrorTag.END);
    else if (frame.step === Step.HOST_DATA) this.#openHostObjects--;
    else this.out.tagged(frame.endTag, members.length);
    this.#stack.pop();
  }

  /**
   * @param {object} object
   * @param {Kind} kind
   */
  #builtIn(object, kind) {
    const out = this.out;
    switch (kind) {
      case "Map":
      case "Set":
        return this.#openCollection(object, kind);
      case "Error":
        return this.#error(/** @type {Error} */ (object));
      case "Date":
        out.double(Tag.DATE, slots.dateValue(object));
        return false;
      case "RegExp":
        out.byte(Tag.REGEXP);
        out.string(slots.regExpSource(object));
        out.varint(slots.regExpFlagBits(object));
        return false;
      case "Boolean":
        out.byte(slots.booleanData(object) ? Tag.TRUE_BOX : Tag.FALSE_BOX);
        return false;
      case "Number":
        out.double(Tag.NUMBER_BOX, slots.numberData(object));
        return false;
      case "BigInt":
        out.bigInt(Tag.BIGINT_BOX, slots.bigIntData(object));
        return false;
      case "String":
        out.byte(Tag.STRING_BOX);
        out.string(slots.stringData(object));
        return false;
      case "SharedArrayBuffer":
        throw this.#refusal("is a SharedArrayBuffer, and this realm may not share memory");
      default:
        throw this.#uncloneable(this.#realm.interfaces.describe(object));
    }
  }

  /**
   * Copies the members first, as a getter among them may change the collection.
   * @param {object} collection
   * @param {"Map" | "Set"} kind
   */
  #openCollection(collection, kind) {
    const members = bareList();
    const isMap = kind === "Map";
    (isMap ? slots.mapForEach : slots.setForEach)(collection, (/** @type {unknown} */ value, /** @type {unknown} */ key) => {
      if (isMap) members[members.length] = key;
      members[members.length] = value;
    });
    this.#open(isMap ? Step.MAP : Step.SET, collection, isMap ? Tag.MAP_END : Tag.SET_END).items = members;
    this.out.byte(isMap ? Tag.MAP : Tag.SET);
    return true;
  }

  /** @param {Error} error */
  #error(error) {
    const out = this.out;
    const { String, TypeError } = this.#realm.intrinsics;
    const prototypeTag = ERROR_TAGS.get(error.name);
    out.byte(Tag.ERROR);
    if (prototypeTag !== undefined) out.byte(prototypeTag);
    const message = getOwnPropertyDescriptor(error, "message");
    if (message && hasOwn(message, "value")) {
      if (typeof message.value === "symbol") throw new TypeError(`${pathOf(this.#stack)}.message is a symbol, not a string`);
      out.byte(ErrorTag.MESSAGE);
      out.string(String(message.value));
    }
    const stack = error.stack;
    if (typeof stack === "string") {
      out.byte(ErrorTag.STACK);
      out.string(stack);
    }
    const cause = getOwnPropertyDescriptor(error, "cause");
    if (!cause || !hasOwn(cause, "value")) {
      out.byte(ErrorTag.END);
      return false;
    }
    this.#open(Step.CAUSE, error).items = [cause.value];
    out.byte(ErrorTag.CAUSE);
    return true;
  }

  /** @param {ArrayBuffer} buffer */
  #buffer(buffer) {
    const size = bufferLength(buffer);
    const start = this.out.length;
    if (this.#transfer?.has(buffer)) {
      // A transfer takes the contents as they are after the last getter has run.
      this.#reserveBuffer(buffer, size);
      (this.#unfilled ??= []).push({ buffer, start, end: this.out.length, size });
    } else {
      if (size === 0 && this.#engine.isDetached(buffer)) throw this.#refusal("is a detached ArrayBuffer");
      this.#copyBuffer(buffer);
    }
    return false;
  }

  /**
   * @param {ArrayBuffer} buffer
   * @param {number} size
   */
  #reserveBuffer(buffer, size) {
    const resizable = isResizable(buffer);
    // Version 15 has 32 bits for it.
    if (resizable && bufferMaxLength(buffer) > 0xffffffff) throw this.#refusal("is an ArrayBuffer that can grow to 4 GiB or more");
    this.out.tagged(resizable ? Tag.RESIZABLE_BUFFER : Tag.BUFFER, size);
    if (resizable) this.out.varint(bufferMaxLength(buffer));
    this.out.skip(size);
  }

  /** @param {ArrayBuffer} buffer */
  #copyBuffer(buffer) {
    const size = bufferLength(buffer);
    this.#reserveBuffer(buffer, size);
    copyBytes(this.out.bytes, bytesOf(buffer), this.out.length - size);
  }

  /**
   * Goes backwards, as a buffer that a getter has resized moves everything behind it.
   * @param {{ buffer: ArrayBuffer, start: number, end: number, size: number }[]} unfilled
   */
  #fillTransferredBuffers(unfilled) {
    for (const { buffer, start, end, size } of unfilled.reverse()) {
      if (bufferLength(buffer) === size) copyBytes(this.out.bytes, bytesOf(buffer), end - size);
      else this.out.rewrite(start, end, () => this.#copyBuffer(buffer));
    }
  }

  /**
   * A view is written, and numbered, after its buffer.
   * @param {ArrayBufferView} view
   */
  #openView(view) {
    const shape = shapeOf(view, this.#engine);
    if (!shape) throw this.#refusal("is a view that is out of bounds or whose ArrayBuffer is detached");
    if (!VIEW_TAGS.has(shape.name)) throw this.#uncloneable(shape.name);
    const frame = this.#open(Step.VIEW_BUFFER, view);
    frame.items = [shape.buffer];
    frame.detail = shape;
    return true;
  }

  /**
   * @param {ArrayBufferView} view
   * @param {import("./buffers.js").ViewShape} shape
   */
  #closeView(view, { name, byteOffset, byteLength, onResizable, tracksLength }) {
    this.#memory.add(view);
    this.out.tagged(Tag.VIEW, /** @type {number} */ (VIEW_TAGS.get(name)));
    this.out.varint(byteOffset);
    this.out.varint(tracksLength ? 0 : byteLength);
    this.out.varint((tracksLength ? ViewFlag.LENGTH_TRACKING : 0) | (onResizable ? ViewFlag.RESIZABLE_BUFFER : 0));
  }

  /** @param {object} port */
  #port(port) {
    const index = this.#transfer?.portIndexOf(port) ?? -1;
    if (index < 0) throw this.#refusal("is a MessagePort that is not in the transfer list");
    this.out.tagged(Tag.HOST_OBJECT, HostTag.PORT);
    this.out.varint(index);
    return false;
  }

  /**
   * https://webidl.spec.whatwg.org/#idl-DOMException
   * @param {{ stack?: unknown }} exception
   * @param {{ name: string, message: string }} fields
   */
  #domException({ stack }, { name, message }) {
    this.out.tagged(Tag.HOST_OBJECT, HostTag.DOM_EXCEPTION);
    this.out.string(name);
    this.out.string(message);
    return this.#value(typeof stack === "string" ? stack : undefined);
  }

  /**
   * @param {object} object
   * @param {HostType} type
   */
  #openRegistered(object, type) {
    const transferred = this.#transfer?.has(object) ?? false;
    if (type.transferOnly && !transferred) throw this.#refusal(`is ${withArticle(type.name)} that is not in the transfer list`);
    if (type.isDetached?.(object)) throw this.#refusal(`is a detached ${type.name}`);
    const data = type.serialize(object, { transferred, attach: (value) => (this.attachments ??= []).push(value) - 1 });
    const frame = this.#open(Step.HOST_DATA, object);
    frame.items = [data];
    frame.detail = type;
    this.#openHostObjects++;
    this.out.tagged(Tag.HOST_OBJECT, HostTag.REGISTERED);
    this.out.string(type.name);
    return true;
  }
}
