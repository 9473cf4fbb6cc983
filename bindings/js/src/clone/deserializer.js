// https://html.spec.whatwg.org/multipage/structured-data.html#structureddeserialize

/** @import { BufferSource, Engine, Realm } from "./contracts.js" */
/** @import { Frame } from "./frames.js" */
/** @import { Shape } from "./shapes.js" */

import { ByteReader, Unreadable } from "./byte-reader.js";
import { contextOf, itemOf, typeNamed } from "./carried.js";
import * as format from "./format.js";
import * as frames from "./frames.js";
import * as properties from "./properties.js";
import { readBuffer, readCounts, readDOMException, readErrorFields, readErrorHead, readLeaf, readNodeView, readView } from "./read-leaves.js";
import * as shapes from "./shapes.js";
import { bareList, defineData, filledList, mapSet, setAdd } from "./slots.js";

// An engine folds a module's own constants into compiled code, but reloads an import at every use.
const { HostTag, MAX_DEPTH, NEWEST_VERSION, NODE_VIEW_TAGS, OLDEST_VERSION, Tag } = format;
const { FrameStack, MAX_RECURSION, Step } = frames;
const { PREALLOCATED_ELEMENTS, assemble, createElement, createProperty, lengthen } = properties;
const { MAX_SHAPE_KEYS, Shapes } = shapes;

/** Stands for the value of a container that is still being read. */
const OPENED = Symbol("opened");
const RETAINED_OBJECTS = 4096;
/** @type {readonly any[]} */
const NONE = [];

/** An object that is being read, and that is not made until its end unless something refers to it. */
class Draft {
  /** Its number, or -1 once it has been made. */
  id = -1;
  /** @type {Shape} The keys whose values have been read. */
  shape = /** @type {any} */ (undefined);
}

/** Reads one message at a time, and is reused. */
export class Deserializer {
  #input;
  #stack = new FrameStack();
  /** The containers that are open on the call stack. Frames lie within them. */
  #recursion = 0;
  /** @type {(object | undefined)[]} By the number that a reference gives. */
  #objects = bareList();
  #objectCount = 0;
  #shapes;
  /** One for each level of recursion. */
  #drafts = filledList(MAX_RECURSION, () => new Draft());
  /** @type {unknown[]} The values of the drafts, with room for MAX_SHAPE_KEYS at each level. */
  #values = filledList(MAX_RECURSION * MAX_SHAPE_KEYS, () => undefined);
  /** @type {Realm} */
  #realm = /** @type {any} */ (undefined);
  /** @type {readonly object[]} */
  #ports = NONE;
  /** @type {readonly unknown[]} */
  #attachments = NONE;
  /** @type {BufferSource | undefined} */
  #buffers = undefined;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#input = new ByteReader(engine);
    this.#shapes = new Shapes(engine);
  }

  /**
   * @param {Realm} realm
   * @param {Uint8Array} bytes
   * @param {readonly object[]} ports
   * @param {readonly unknown[]} attachments
   * @param {BufferSource | undefined} buffers
   */
  read(realm, bytes, ports, attachments, buffers) {
    const input = this.#input;
    input.reset(bytes);
    this.#realm = realm;
    this.#ports = ports;
    this.#attachments = attachments;
    this.#buffers = buffers;
    if (input.byte() !== Tag.VERSION) throw new Unreadable("it is not a serialized value");
    const version = (input.version = input.varint());
    if (version < OLDEST_VERSION || version > NEWEST_VERSION) throw new Unreadable(`its format version is ${version}`);

    const value = this.#wholeValue(input.tag());
    if (!input.isAtEnd()) throw new Unreadable("bytes follow its value");
    return value;
  }

  /** Forgets the message, and every object and realm that it involved. */
  reset() {
    this.#input.reset();
    this.#stack.clear();
    if (this.#objectCount > RETAINED_OBJECTS) this.#objects = bareList();
    else for (let id = 0; id < this.#objectCount; id++) this.#objects[id] = undefined;
    if (this.#recursion > 0) this.#abandonDrafts();
    this.#objectCount = this.#recursion = 0;
    this.#realm = /** @type {any} */ (undefined);
    this.#ports = this.#attachments = NONE;
    this.#buffers = undefined;
  }

  /**
   * @template {object | undefined} T
   * @param {T} object
   */
  #remember(object) {
    this.#objects[this.#objectCount++] = object;
    return object;
  }

  /**
   * @param {number} step
   * @param {object | undefined} object
   * @param {number} endTag
   */
  #open(step, object, endTag = 0) {
    if (this.#recursion + this.#stack.depth === MAX_DEPTH) throw new Unreadable(`it is nested more than ${MAX_DEPTH} levels deep`);
    return this.#stack.push(step, this.#remember(object), endTag);
  }

  /** @param {Frame} frame */
  #close({ object }) {
    this.#stack.pop();
    return object;
  }

  /** @param {number} expected */
  #expectCount(expected) {
    if (this.#input.varint() !== expected) throw new Unreadable("a count in it is wrong");
  }

  /**
   * @param {number} tag
   * @returns {unknown} The value, or OPENED.
   */
  #value(tag) {
    // The commonest tags, in a function small enough to be inlined.
    if (tag === Tag.LATIN1) return this.#input.latin1();
    if (tag === Tag.INT32) return this.#input.int32();
    if (tag === Tag.TRUE || tag === Tag.FALSE) return tag === Tag.TRUE;
    return this.#otherValue(tag);
  }

  /**
   * @param {number} tag
   * @returns {unknown}
   */
  #otherValue(tag) {
    const input = this.#input;
    const intrinsics = this.#realm.intrinsics;
    switch (tag) {
      case Tag.OBJECT:
        if (intrinsics.isLocal && this.#mayRecurse() && this.#shapes.admit()) return this.#shapedObject();
        return this.#object(intrinsics.isLocal ? {} : new intrinsics.Object());
      case Tag.DENSE_ARRAY:
      case Tag.SPARSE_ARRAY:
        return this.#array(tag === Tag.DENSE_ARRAY);
      case Tag.DOUBLE:
        return input.double();
      case Tag.NULL:
        return null;
      case Tag.UNDEFINED:
        return undefined;
      case Tag.UTF16:
      case Tag.UTF8:
        return input.string(tag);
      case Tag.REFERENCE:
        return this.#reference(input.varint());
      case Tag.UINT32:
        return input.uint32();
      case Tag.BIGINT:
        return input.bigInt();
      case Tag.BUFFER:
      case Tag.RESIZABLE_BUFFER:
        return this.#orView(this.#remember(readBuffer(input, tag, this.#realm, this.#buffers)));
      case Tag.GAP:
        return this.#orView(this.#remember(itemOf(this.#buffers?.gaps ?? NONE, input.varint(), "transferred buffer")));
      case Tag.SHARED_BUFFER: {
        const context = contextOf(this.#realm, this.#ports, this.#attachments);
        return this.#orView(this.#remember(typeNamed(this.#realm, "SharedArrayBuffer").deserialize(input.varint(), context)));
      }
      case Tag.MAP:
        this.#open(Step.MAP, new intrinsics.Map(), Tag.MAP_END);
        return OPENED;
      case Tag.SET:
        this.#open(Step.SET, new intrinsics.Set(), Tag.SET_END);
        return OPENED;
      case Tag.ERROR:
        return this.#error();
      case Tag.HOST_OBJECT:
        return this.#hostObject(input.varint(), NONE);
      case Tag.OBJECT_COUNT: {
        const counts = readCounts(input);
        return input.accept(Tag.HOST_OBJECT) ? this.#hostObject(input.varint(), counts) : this.#value(input.tag());
      }
      default:
        return this.#remember(readLeaf(input, tag, this.#realm));
    }
  }

  /** @param {number} id */
  #reference(id) {
    const object = id < this.#objectCount ? (this.#objects[id] ?? this.#makeEarly(id)) : undefined;
    if (object === undefined) throw new Unreadable("it refers to an object that does not exist");
    return this.#orView(object);
  }

  /** @param {object} object */
  #object(object) {
    if (this.#mayRecurse()) {
      this.#recursion++;
      this.#wholeProperties(this.#remember(object), Tag.OBJECT_END);
      this.#recursion--;
      return object;
    }
    this.#open(Step.PROPERTIES, object, Tag.OBJECT_END);
    return OPENED;
  }

  /** @param {boolean} dense */
  #array(dense) {
    const length = this.#input.uint32();
    const intrinsics = this.#realm.intrinsics;
    const room = length <= PREALLOCATED_ELEMENTS ? length : 0;
    const array = intrinsics.isLocal ? new Array(room) : new intrinsics.Array(room);
    if (dense && this.#mayRecurse()) return this.#wholeArray(this.#remember(array), length);
    this.#open(dense ? Step.ELEMENTS : Step.PROPERTIES, array, dense ? Tag.DENSE_ARRAY_END : Tag.SPARSE_ARRAY_END).length = length;
    return OPENED;
  }

  /**
   * @param {unknown[]} array
   * @param {number} length
   */
  #endArray(array, length) {
    this.#expectCount(length);
    if (array.length > length) throw new Unreadable("an array has an element past its end");
    if (array.length < length) lengthen(array, length);
  }

  // ---- The outermost objects and dense arrays, by recursion

  #mayRecurse() {
    return this.#stack.depth === 0 && this.#recursion < MAX_RECURSION;
  }

  /** @param {number} tag */
  #wholeValue(tag) {
    const value = this.#value(tag);
    return this.#stack.depth === 0 ? value : this.#finishFrames();
  }

  /**
   * @param {object} object
   * @param {number} endTag
   * @param {number} count The properties that have been read already.
   */
  #wholeProperties(object, endTag, count = 0) {
    const input = this.#input;
    for (let tag = input.tag(); tag !== endTag; tag = input.tag(), count++) {
      createProperty(object, input.key(tag), this.#wholeValue(input.tag()));
    }
    this.#expectCount(count);
  }

  /**
   * @param {unknown[]} array
   * @param {number} length
   */
  #wholeArray(array, length) {
    const input = this.#input;
    this.#recursion++;
    for (let index = 0; index < length; index++) {
      const tag = input.tag();
      if (tag !== Tag.HOLE) createElement(array, index, this.#wholeValue(tag));
    }
    this.#wholeProperties(array, Tag.DENSE_ARRAY_END);
    this.#endArray(array, length);
    this.#recursion--;
    return array;
  }

  // ---- Objects of a known shape, as drafts

  #shapedObject() {
    const input = this.#input;
    const values = this.#values;
    const level = this.#recursion++;
    const start = level * MAX_SHAPE_KEYS;
    const draft = this.#drafts[level];
    const id = (draft.id = this.#objectCount);
    this.#remember(undefined);
    let shape = this.#shapes.empty;
    for (;;) {
      draft.shape = shape;
      let next = shape.likelyNext;
      if (next === undefined || !input.acceptLatin1(next.units)) {
        const tag = input.tag();
        if (tag === Tag.OBJECT_END) break;
        const key = input.key(tag);
        next = tag === Tag.LATIN1 ? this.#shapes.extend(shape, /** @type {string} */ (key)) : undefined;
        if (next === undefined) return this.#finishUnshaped(this.#makeByKeys(level), key, this.#wholeValue(input.tag()), shape.size);
      }
      const value = this.#wholeValue(input.tag());
      if (draft.id < 0) return this.#finishUnshaped(/** @type {object} */ (this.#objects[id]), next.key, value, shape.size);
      values[start + shape.size] = value;
      shape = next;
    }
    this.#expectCount(shape.size);
    const object = shape.make === undefined ? this.#makeUncompiled(level) : this.#settle(level, shape.make(values, start));
    this.#recursion--;
    return object;
  }

  /**
   * Gives an object that was a draft one more property, and then the rest.
   * @param {object} object
   * @param {string | number} key
   * @param {unknown} value
   * @param {number} count The properties that it has.
   */
  #finishUnshaped(object, key, value, count) {
    createProperty(object, key, value);
    this.#wholeProperties(object, Tag.OBJECT_END, count + 1);
    this.#recursion--;
    return object;
  }

  /** @param {number} level */
  #makeUncompiled(level) {
    this.#shapes.noteUse(this.#drafts[level].shape);
    return this.#makeByKeys(level);
  }

  /** @param {number} level */
  #makeByKeys(level) {
    return this.#settle(level, assemble(this.#drafts[level].shape, this.#values, level * MAX_SHAPE_KEYS));
  }

  /**
   * Makes the draft that a reference within it names, with the properties so far.
   * @param {number} id
   */
  #makeEarly(id) {
    for (let level = 0; level < this.#recursion; level++) if (this.#drafts[level].id === id) return this.#makeByKeys(level);
    return undefined;
  }

  /**
   * Puts the object in its draft's place.
   * @param {number} level
   * @param {object} object
   */
  #settle(level, object) {
    const draft = this.#drafts[level];
    const values = this.#values;
    for (let at = level * MAX_SHAPE_KEYS, end = at + draft.shape.size; at < end; at++) values[at] = undefined;
    this.#objects[draft.id] = object;
    draft.id = -1;
    return object;
  }

  #abandonDrafts() {
    for (let level = 0; level < this.#recursion; level++) this.#drafts[level].id = -1;
    for (let at = 0; at < this.#recursion * MAX_SHAPE_KEYS; at++) this.#values[at] = undefined;
  }

  // ---- Every other container, by frames

  #finishFrames() {
    /** @type {unknown} */
    let value = OPENED;
    while (this.#stack.depth > 0) value = this.#resume(this.#stack.top(), value);
    return value;
  }

  /**
   * Reads on until the frame is finished or has opened another.
   * @param {Frame} frame
   * @param {unknown} member The finished container that the frame waited for, or OPENED if it is new.
   * @returns {unknown} The frame's object, or OPENED.
   */
  #resume(frame, member) {
    if (frame.step === Step.PROPERTIES) return this.#properties(frame, member);
    if (frame.step === Step.ELEMENTS) return this.#elements(frame, member);
    if (frame.step === Step.MAP || frame.step === Step.SET) return this.#collection(frame, member);
    if (member === OPENED && (member = this.#value(this.#input.tag())) === OPENED) return OPENED;
    if (frame.step === Step.HOST_DATA) return this.#closeRegistered(frame, member);
    defineData(frame.object, "cause", member, false);
    if (readErrorFields(this.#input, frame.object, this.#input.varint())) throw new Unreadable("an error has two causes");
    return this.#close(frame);
  }

  /**
   * @param {Frame} frame
   * @param {unknown} value
   */
  #properties(frame, value) {
    const input = this.#input;
    const { object, endTag } = frame;
    if (value !== OPENED) createProperty(object, frame.items, value);
    for (let tag = input.tag(); tag !== endTag; tag = input.tag()) {
      const key = input.key(tag);
      frame.count++;
      if ((value = this.#value(input.tag())) === OPENED) {
        frame.items = key;
        return OPENED;
      }
      createProperty(object, key, value);
    }
    this.#expectCount(frame.count);
    if (endTag !== Tag.OBJECT_END) this.#endArray(object, frame.length);
    return this.#close(frame);
  }

  /**
   * @param {Frame} frame
   * @param {unknown} value
   */
  #elements(frame, value) {
    const { object: array, length } = frame;
    let index = frame.index;
    if (value !== OPENED) createElement(array, index++, value);
    for (; index < length; index++) {
      const tag = this.#input.tag();
      if (tag === Tag.HOLE) continue;
      if ((value = this.#value(tag)) === OPENED) {
        frame.index = index;
        return OPENED;
      }
      createElement(array, index, value);
    }
    frame.step = Step.PROPERTIES;
    return this.#properties(frame, OPENED);
  }

  /**
   * @param {Frame} frame
   * @param {unknown} member
   */
  #collection(frame, member) {
    if (member !== OPENED) addMember(frame, member);
    for (let tag = this.#input.tag(); tag !== frame.endTag; tag = this.#input.tag()) {
      if ((member = this.#value(tag)) === OPENED) return OPENED;
      addMember(frame, member);
    }
    if (frame.step === Step.MAP && frame.count % 2 === 1) throw new Unreadable("a Map has a key without a value");
    this.#expectCount(frame.count);
    return this.#close(frame);
  }

  #error() {
    const { error, causeIsNext } = readErrorHead(this.#input, this.#realm);
    if (!causeIsNext) return this.#remember(error);
    this.#open(Step.CAUSE, error);
    return OPENED;
  }

  /**
   * Gives the object, or the view of it that follows in the message.
   * @param {object} object
   * @returns {object}
   */
  #orView(object) {
    return this.#input.accept(Tag.VIEW) ? this.#remember(readView(this.#input, object, this.#realm)) : object;
  }

  /** @param {number} hostTag @param {readonly number[]} counts */
  #hostObject(hostTag, counts) {
    const input = this.#input;
    if (hostTag === HostTag.PORT) return this.#remember(itemOf(this.#ports, input.varint(), "port"));
    if (hostTag === HostTag.DOM_EXCEPTION) return this.#remember(readDOMException(input, this.#realm, counts));
    if (hostTag < NODE_VIEW_TAGS.length) return this.#remember(readNodeView(input, NODE_VIEW_TAGS.charCodeAt(hostTag), this.#realm));
    if (hostTag !== HostTag.REGISTERED) throw new Unreadable("it has an unknown kind of host object");
    const type = typeNamed(this.#realm, input.string());
    // The object takes its number now, and its place once its data has been read.
    const frame = this.#open(Step.HOST_DATA, undefined);
    frame.index = this.#objectCount - 1;
    frame.detail = type;
    return OPENED;
  }

  /**
   * @param {Frame} frame
   * @param {unknown} data
   */
  #closeRegistered({ detail: type, index: id }, data) {
    const object = type.deserialize(data, contextOf(this.#realm, this.#ports, this.#attachments));
    if (Object(object) !== object) throw new Unreadable(`the type "${type.name}" made no object`);
    this.#objects[id] = object;
    this.#stack.pop();
    return this.#orView(object);
  }
}

/**
 * @param {Frame} frame
 * @param {unknown} member
 */
function addMember(frame, member) {
  if (frame.step === Step.SET) setAdd(frame.object, member);
  else if (frame.count % 2 === 0) frame.items = member;
  else mapSet(frame.object, frame.items, member);
  frame.count++;
}
