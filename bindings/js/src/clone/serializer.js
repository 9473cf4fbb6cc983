// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeinternal

/** @import { ClassType, Engine, OwnType, Realm } from "./contracts.js" */
/** @import { Frame } from "./frames.js" */
/** @import { TransferList } from "./transfer-list.js" */

import { bufferLength, isResizable, shapeOf, withOwnBuffer } from "./buffers.js";
import { ByteWriter } from "./byte-writer.js";
import * as format from "./format.js";
import * as frames from "./frames.js";
import { Gaps } from "./gaps.js";
import { findPrototype } from "./interfaces.js";
import { Memory } from "./memory.js";
import { Refusal, describeDetached, withArticle } from "./refusal.js";
import * as slots from "./slots.js";
import { fillBuffer, ownData, reserveBuffer, writeDOMException, writeErrorHead, writeLeaf, writeQuota, writeView } from "./write-leaves.js";

// An engine folds a module's own constants into compiled code, but reloads an import at every use.
const { ErrorTag, HostTag, MAX_DEPTH, MIN_SEGMENT, Tag, VIEW_TAGS, WRITTEN_VERSION } = format;
const { FrameStack, MAX_RECURSION, Step } = frames;
const { bareList, enumerableKeys, getPrototypeOf, hasOwn, isArray, isView } = slots;

/** Objects at one depth tend to have the same keys, so each depth has its own places for them. */
const KEYS_PER_LEVEL = 32;
/** Up to this size, copying a message once more costs less than passing its segments does. */
const WHOLE_MESSAGE_BYTES = 64 * 1024;

/**
 * Writes one message at a time, and is reused. A method that writes a value returns true if it has
 * opened a frame, whose contents are still to be written.
 */
export class Serializer {
  out;
  /** How many bytes of `out` belong to the value. */
  length = 0;
  /** @type {unknown[] | undefined} */
  attachments = undefined;
  /** @type {object[] | undefined} Those that registered types send, which follow the ports of the transfer list. */
  attachedPorts = undefined;
  /** @type {Set<string> | undefined} Of what the message has that V8's own serializer would treat otherwise. */
  typeNames = undefined;
  /** @type {Gaps | undefined} */
  gaps = undefined;
  /** @type {Uint8Array[] | undefined} The whole message, if `out` has gaps. */
  segments = undefined;
  #engine;
  #classify;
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
    this.#classify = engine.classify ?? (() => false);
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
      if (transfer !== undefined) this.#finishTransfer(transfer);
      this.length = this.out.length;
      this.segments = this.gaps?.segments();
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
    this.attachments = this.attachedPorts = this.typeNames = this.gaps = this.segments = this.#transfer = this.#unfilled = undefined;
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
    const isSimpleArray = this.#classify(object);
    if (isSimpleArray === false || (isSimpleArray === undefined && !this.#isPlain(object))) return this.#unusualObject(object);
    this.#memory.add(object);
    if (isSimpleArray) return this.#array(/** @type {unknown[]} */ (object), true);
    return this.#mayRecurse() ? this.#plainObject(object) : this.#openObject(object);
  }

  /** Whether nothing has a say in how it is written. @param {object} object An ordinary one. */
  #isPlain(object) {
    const { platform, registry, intrinsics } = this.#realm;
    if (getPrototypeOf(object) !== intrinsics.objectPrototype || registry.hasForeignTypes) return false;
    return platform.nameOf(object) === undefined && !platform.isUncloneable(object);
  }

  /** @param {object} object */
  #unusualObject(object) {
    const { platform, registry, intrinsics } = this.#realm;
    if (isView(object) && registry.classOf(object) === undefined) return this.#openView(object);
    this.#memory.add(object);
    if (isView(object)) return this.#openInstance(object, /** @type {ClassType} */ (registry.classOf(object)));
    if (this.#engine.isProxy(object)) throw Refusal.uncloneable(platform.nameOf(object) ?? "Proxy");
    if (isArray(object)) return this.#array(object, false);

    const kind = this.#engine.kindOf(object);
    if (kind === "ArrayBuffer") return this.#buffer(/** @type {ArrayBuffer} */ (object));
    const ownInterface = platform.nameOf(object);
    if (ownInterface !== undefined && platform.isPort(object)) return this.#port(object);
    if (platform.isUncloneable(object)) throw new Refusal("is marked as uncloneable");
    const markedClass = platform.uncloneableClassOf?.(object);
    if (markedClass !== undefined) throw Refusal.uncloneable(markedClass);
    if (this.gaps?.areExposed && registry.mayRunScript(object)) this.gaps.beforeScript();
    const prototype = getPrototypeOf(object);
    const plain = kind === "ordinary" && ownInterface === undefined && prototype === intrinsics.objectPrototype;
    const type = plain && !registry.hasForeignTypes ? undefined : registry.typeOf(object, kind);
    if (type !== undefined && (!type.needsListing?.(object) || this.#transfer?.has(object))) return this.#openRegistered(object, type);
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
    const ownClass = kind === "ordinary" ? this.#realm.registry.classOf(object) : undefined;
    if (ownClass !== undefined) return this.#openInstance(object, ownClass);
    const mayBePlatformObject = kind === "ordinary" || kind === "opaque" || kind === "Error";
    const inherited = mayBePlatformObject ? this.#realm.interfaces.find(prototype) : null;
    if (inherited || kind === "Error") this.gaps?.beforeScript(); // its name and its stack may be getters
    const exception = inherited?.readException?.(object);
    const refused = ownInterface ?? (kind === "Error" || inherited?.readException ? undefined : inherited?.name);
    if (exception) this.#exception(object, exception);
    else if (refused !== undefined && this.#realm.platform.clonesAsData?.(object, ownInterface)) return this.#openObject(object);
    else if (refused !== undefined) throw Refusal.uncloneable(refused);
    else if (kind === "Error") return this.#error(object);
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

  /** @param {unknown[]} array @param {boolean} isSimple */
  #array(array, isSimple) {
    const length = array.length;
    if (this.#mayRecurse() && isSimple && !hasHole(array, length)) {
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
      this.gaps?.beforeReading(object, key);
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
        if (!intact) this.gaps?.beforeReading(array, index);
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
      this.gaps?.beforeReading(object, key);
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
      if (hasOwn(array, index)) {
        this.gaps?.beforeReading(array, index);
        if (this.#value(array[index])) return;
      } else this.out.byte(Tag.HOLE);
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

  /** @param {any} object @param {{ name: string, message: string }} fields */
  #exception(object, fields) {
    this.#noteType("DOMException");
    if (findPrototype(this.#engine, object, "QuotaExceededError")) writeQuota(this.out, object);
    writeDOMException(this.out, fields, object.stack);
  }

  /** @param {string} name */
  #noteType(name) {
    (this.typeNames ??= new Set()).add(name);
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
   * @param {object} owner What takes the view's number.
   */
  #openView(view, owner = view) {
    let shape = shapeOf(view, this.#engine);
    if (!shape) throw new Refusal("is a view that is out of bounds or whose ArrayBuffer is detached");
    if (!VIEW_TAGS.has(shape.name)) throw Refusal.uncloneable(shape.name);
    // Departure: the standard clones a view's whole buffer. A pool has other people's data in it, which may be secret.
    if (this.#engine.isPool?.(shape.buffer, view) && this.#memory.find(shape.buffer) < 0) {
      shape = withOwnBuffer(shape);
      this.#noteType("pooled view");
    }
    this.#open(Step.VIEW_BUFFER, owner, [shape.buffer]).detail = shape;
    return true;
  }

  /**
   * @param {object} object
   * @param {OwnType} type
   */
  #openRegistered(object, type) {
    const transferred = this.#transfer?.has(object) ?? false;
    if (type.transferOnly && !transferred) throw new Refusal(`is ${withArticle(type.shownAs ?? type.name)} that is not in the transfer list`);
    if (type.isDetached?.(object)) throw new Refusal(describeDetached(type));
    const attach = (/** @type {unknown} */ value) => (this.attachments ??= []).push(value) - 1;
    const data = type.serialize(object, { transferred, attach, attachPort: (port) => this.#attachPort(port) });
    this.#noteType(type.name);
    this.out.tagged(Tag.HOST_OBJECT, HostTag.REGISTERED);
    this.out.string(type.name);
    this.#open(Step.HOST_DATA, object, [data]).detail = type;
    this.#openHostObjects++;
    return true;
  }

  /** @param {object} port */
  #attachPort(port) {
    if (Object(port) !== port || !this.#realm.platform.isPort(port)) throw new Refusal("has a type that attaches something other than a MessagePort", "TypeError");
    return (this.#transfer?.ports.length ?? 0) + (this.attachedPorts ??= []).push(port) - 1;
  }

  /**
   * @param {object} object
   * @param {ClassType} type
   */
  #openInstance(object, type) {
    const view = type.plainView?.(object);
    if (view === undefined) return this.#openRegistered(object, type);
    this.#memory.removeLast(object);
    this.#noteType(type.name);
    return this.#openView(view, object);
  }

  // ---- What the transfer list has a say in

  /** @param {ArrayBuffer} buffer */
  #buffer(buffer) {
    const size = bufferLength(buffer);
    // A transfer takes the size and the contents as they are after the last getter has run.
    const isTransferred = this.#transfer?.has(buffer) ?? false;
    // Behind a gap, the offset that a large buffer's padding depends on is not yet known.
    const isLarge = size >= MIN_SEGMENT && (this.gaps !== undefined || this.out.length + size > WHOLE_MESSAGE_BYTES);
    if (isLarge || (isTransferred && isResizable(buffer))) (this.gaps ??= new Gaps(this.out, this.#realm)).add(buffer, isTransferred);
    else if (isTransferred) (this.#unfilled ??= []).push(reserveBuffer(this.out, buffer));
    else if (size === 0 && this.#engine.isDetached(buffer)) throw new Refusal("is a detached ArrayBuffer");
    else fillBuffer(this.out, reserveBuffer(this.out, buffer));
    return false;
  }

  /** @param {TransferList} transfer */
  #finishTransfer(transfer) {
    if (transfer.hasRegistered) this.gaps?.beforeScript();
    transfer.checkDetachable();
    for (const reservation of this.#unfilled ?? []) fillBuffer(this.out, reservation);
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
