// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeinternal

/** @import { Engine, HostType, Realm } from "./contracts.js" */
/** @import { Frame } from "./frames.js" */
/** @import { TransferList } from "./transfer-list.js" */

import { bufferLength, shapeOf } from "./buffers.js";
import { ByteWriter } from "./byte-writer.js";
import * as format from "./format.js";
import * as frames from "./frames.js";
import { Memory } from "./memory.js";
import { Refusal, withArticle } from "./refusal.js";
import * as slots from "./slots.js";
import { fillBuffer, ownData, reserveBuffer, writeDOMException, writeErrorHead, writeLeaf, writeView } from "./write-leaves.js";

// An engine folds a module's own constants into compiled code, but reloads an import at every use.
const { ErrorTag, HostTag, MAX_DEPTH, Tag, VIEW_TAGS, WRITTEN_VERSION } = format;
const { FrameStack, MAX_RECURSION, Step } = frames;
const { bareList, enumerableKeys, getPrototypeOf, hasOwn, isArray, isView } = slots;

/** Objects at one depth tend to have the same keys, so each depth has its own places for them. */
const KEYS_PER_LEVEL = 32;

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
  /** The containers that are open on the call stack. Frames lie within them. */
  #recursion = 0;
  #openHostObjects = 0;
  /** @type {Realm} */
  #realm = /** @type {any} */ (undefined);
  /** @type {TransferList | undefined} */
  #transfer = undefined;
  /** @type {import("./write-leaves.js").Reservation[] | undefined} */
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
      if (this.#value(value)) this.#finishFrames();
      if (transfer === undefined) return;
      transfer.checkDetachable();
      // Backwards, so that one that has changed its size does not move the others' room.
      for (const reservation of this.#unfilled?.reverse() ?? []) fillBuffer(this.out, reservation);
    } catch (error) {
      throw Refusal.is(error) ? error.toError(realm) : error;
    }
  }

  /** Forgets the message, and every object and realm that it involved. */
  reset() {
    this.out.reset();
    this.#memory.clear();
    this.#stack.clear();
    this.#recursion = this.#openHostObjects = 0;
    this.#realm = /** @type {any} */ (undefined);
    this.attachments = this.#transfer = this.#unfilled = undefined;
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
    else throw Refusal.uncloneable(typeof value);
    return false;
  }

  /** @param {object} object */
  #object(object) {
    const id = this.#memory.find(object);
    if (id >= 0) return this.#reference(object, id);
    if (isView(object)) return this.#openView(object);
    this.#memory.add(object);
    const { platform, registry, intrinsics } = this.#realm;
    if (this.#engine.isProxy(object)) throw Refusal.uncloneable(platform.nameOf(object) ?? "Proxy");
    if (isArray(object)) return this.#array(object);

    const kind = this.#engine.kindOf(object);
    if (kind === "ArrayBuffer") return this.#buffer(/** @type {ArrayBuffer} */ (object));
    const ownInterface = platform.nameOf(object);
    if (ownInterface !== undefined && platform.isPort(object)) return this.#port(object);
    if (platform.isUncloneable(object)) throw new Refusal("is marked as uncloneable");
    const type = registry.typeOf(object, kind);
    if (type !== undefined) return this.#openRegistered(object, type);

    const prototype = getPrototypeOf(object);
    const plain = kind === "ordinary" && ownInterface === undefined && prototype === intrinsics.objectPrototype;
    if (!plain) return this.#otherObject(object, kind, prototype, ownInterface);
    return this.#mayRecurse() ? this.#plainObject(object) : this.#openObject(object);
  }

  /**
   * @param {any} object
   * @param {import("./contracts.js").Kind} kind
   * @param {object | null} prototype
   * @param {string | undefined} ownInterface
   */
  #otherObject(object, kind, prototype, ownInterface) {
    const mayBePlatformObject = kind === "ordinary" || kind === "opaque" || kind === "Error";
    const inherited = mayBePlatformObject ? this.#realm.interfaces.find(prototype) : null;
    const exception = inherited?.readException?.(object);
    if (exception) writeDOMException(this.out, exception, object.stack);
    else if (ownInterface !== undefined) throw Refusal.uncloneable(ownInterface);
    else if (kind === "Error") return this.#error(object);
    else if (inherited && !inherited.readException) throw Refusal.uncloneable(inherited.name);
    else if (kind === "ordinary") return this.#openObject(object);
    else if (kind === "Map" || kind === "Set") return this.#openCollection(object, kind);
    else writeLeaf(this.out, object, kind, this.#realm);
    return false;
  }

  /**
   * @param {object} object
   * @param {number} id
   */
  #reference(object, id) {
    // The receiver makes a registered object from its data, so that data cannot lead back to it.
    for (let level = 0; this.#openHostObjects > 0 && level < this.#stack.depth; level++) {
      const frame = this.#stack.frames[level];
      if (frame.step === Step.HOST_DATA && frame.object === object) throw new Refusal(`is the ${frame.detail.name} that contains it`);
    }
    this.out.tagged(Tag.REFERENCE, id);
    return false;
  }

  /** @param {unknown[]} array */
  #array(array) {
    const length = array.length;
    if (this.#mayRecurse() && this.#engine.isSimpleArray?.(array) && !hasHole(array, length)) {
      this.out.tagged(Tag.DENSE_ARRAY, length);
      return this.#plainArray(array, length, true);
    }
    const keys = enumerableKeys(array);
    // Indices come first and in order, so the last one tells whether any is missing.
    const dense = length === 0 || (keys.length >= length && keys[length - 1] === `${length - 1}`);
    this.out.tagged(dense ? Tag.DENSE_ARRAY : Tag.SPARSE_ARRAY, length);
    if (dense && keys.length === length && this.#mayRecurse()) return this.#plainArray(array, length, false);
    const frame = this.#open(dense ? Step.ELEMENTS : Step.PROPERTIES, array, keys, dense ? Tag.DENSE_ARRAY_END : Tag.SPARSE_ARRAY_END);
    frame.length = length;
    return true;
  }

  // ---- The outermost plain objects and arrays, by recursion

  #mayRecurse() {
    return this.#stack.depth === 0 && this.#recursion < MAX_RECURSION;
  }

  /** @param {any} object */
  #plainObject(object) {
    const out = this.out;
    const place = this.#recursion++ * KEYS_PER_LEVEL;
    let count = 0;
    out.byte(Tag.OBJECT);
    // Engines turn this exact pattern into a walk over the object's fields.
    for (const key in object) {
      if (!hasOwn(object, key)) continue;
      out.keyAt(key, place + count++);
      this.#member(key, object[key]);
    }
    out.tagged(Tag.OBJECT_END, count);
    this.#recursion--;
    return false;
  }

  /**
   * @param {unknown[]} array
   * @param {number} length
   * @param {boolean} intact Whether the elements are all there, and none is a getter.
   */
  #plainArray(array, length, intact) {
    const out = this.out;
    this.#recursion++;
    for (let index = 0; index < length; index++) {
      if (intact || hasOwn(array, index)) {
        const element = array[index];
        // Writing an object may run a script.
        if (typeof element === "object") intact = false;
        this.#member(index, element);
      } else out.byte(Tag.HOLE);
    }
    out.tagged(Tag.DENSE_ARRAY_END, 0);
    out.varint(length);
    this.#recursion--;
    return false;
  }

  /**
   * @param {string | number} key
   * @param {unknown} value
   */
  #member(key, value) {
    try {
      if (this.#value(value)) this.#finishFrames();
    } catch (error) {
      if (Refusal.is(error)) error.inProperty(key);
      throw error;
    }
  }

  // ---- Every other container, by frames

  /**
   * @param {number} step
   * @param {object} object
   * @param {unknown[]} items
   * @param {number} endTag
   */
  #open(step, object, items, endTag = 0) {
    if (this.#recursion + this.#stack.depth === MAX_DEPTH) throw new Refusal(`is nested more than ${MAX_DEPTH} levels deep`);
    const frame = this.#stack.push(step, object, endTag);
    frame.items = items;
    return frame;
  }

  /** Each turn writes on until the top frame is finished or has opened another. */
  #finishFrames() {
    const stack = this.#stack;
    try {
      while (stack.depth > 0) {
        const frame = stack.top();
        if (frame.step === Step.PROPERTIES) this.#properties(frame);
        else if (frame.step === Step.ELEMENTS) this.#elements(frame);
        else this.#items(frame);
      }
    } catch (error) {
      if (Refusal.is(error)) error.inFrames(stack);
      throw error;
    }
  }

  /** @param {object} object */
  #openObject(object) {
    this.out.byte(Tag.OBJECT);
    this.#open(Step.PROPERTIES, object, enumerableKeys(object), Tag.OBJECT_END);
    return true;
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
  }

  /**
   * Writes a frame whose values were listed when it was opened, then its ending.
   * @param {Frame} frame
   */
  #items(frame) {
    const items = frame.items;
    while (frame.index < items.length) if (this.#value(items[frame.index++])) return;
    if (frame.step === Step.VIEW_BUFFER) {
      this.#memory.add(frame.object);
      writeView(this.out, frame.detail);
    } else if (frame.step === Step.CAUSE) this.out.byte(ErrorTag.END);
    else if (frame.step === Step.HOST_DATA) this.#openHostObjects--;
    else this.out.tagged(frame.endTag, items.length);
    this.#stack.pop();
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
    this.out.byte(isMap ? Tag.MAP : Tag.SET);
    this.#open(isMap ? Step.MAP : Step.SET, collection, members, isMap ? Tag.MAP_END : Tag.SET_END);
    return true;
  }

  /** @param {Error} error */
  #error(error) {
    writeErrorHead(this.out, error, this.#realm);
    const cause = ownData(error, "cause");
    this.out.byte(cause ? ErrorTag.CAUSE : ErrorTag.END);
    if (cause) this.#open(Step.CAUSE, error, cause);
    return cause !== undefined;
  }

  /**
   * A view is written, and numbered, after its buffer.
   * @param {ArrayBufferView} view
   */
  #openView(view) {
    const shape = shapeOf(view, this.#engine);
    if (!shape) throw new Refusal("is a view that is out of bounds or whose ArrayBuffer is detached");
    if (!VIEW_TAGS.has(shape.name)) throw Refusal.uncloneable(shape.name);
    this.#open(Step.VIEW_BUFFER, view, [shape.buffer]).detail = shape;
    return true;
  }

  /**
   * @param {object} object
   * @param {HostType} type
   */
  #openRegistered(object, type) {
    const transferred = this.#transfer?.has(object) ?? false;
    if (type.transferOnly && !transferred) throw new Refusal(`is ${withArticle(type.name)} that is not in the transfer list`);
    if (type.isDetached?.(object)) throw new Refusal(`is a detached ${type.name}`);
    const data = type.serialize(object, { transferred, attach: (value) => (this.attachments ??= []).push(value) - 1 });
    this.out.tagged(Tag.HOST_OBJECT, HostTag.REGISTERED);
    this.out.string(type.name);
    this.#open(Step.HOST_DATA, object, [data]).detail = type;
    this.#openHostObjects++;
    return true;
  }

  // ---- What the transfer list has a say in

  /** @param {ArrayBuffer} buffer */
  #buffer(buffer) {
    // A transfer takes the contents as they are after the last getter has run.
    if (this.#transfer?.has(buffer)) (this.#unfilled ??= []).push(reserveBuffer(this.out, buffer));
    else if (bufferLength(buffer) === 0 && this.#engine.isDetached(buffer)) throw new Refusal("is a detached ArrayBuffer");
    else fillBuffer(this.out, reserveBuffer(this.out, buffer));
    return false;
  }

  /** @param {object} port */
  #port(port) {
    const index = this.#transfer?.portIndexOf(port) ?? -1;
    if (index < 0) throw new Refusal("is a MessagePort that is not in the transfer list");
    this.out.tagged(Tag.HOST_OBJECT, HostTag.PORT);
    this.out.varint(index);
    return false;
  }
}

/**
 * @param {unknown[]} array
 * @param {number} length
 */
function hasHole(array, length) {
  for (let index = 0; index < length; index++) if (!hasOwn(array, index)) return true;
  return false;
}
