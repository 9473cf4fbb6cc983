// The buffers that are left out of a serializer's bytes, so that they are copied only once, from where they lie.
//
// The standard wants a buffer's contents as they were when it was reached. So before a script can run, the buffers
// that it could change are copied. One in the transfer list is exempt: its contents count as of the end. Where the engine
// can do that, such a buffer is not copied at all, but moved.

/** @import { ByteWriter } from "./byte-writer.js" */
/** @import { MovedBuffer, Realm } from "./contracts.js" */

import { bufferLength, bytesOf, copyOf } from "./buffers.js";
import { checkMessageSize } from "./byte-writer.js";
import { MIN_SEGMENT, Tag } from "./format.js";
import { bareList, getterOf, setPrototypeOf } from "./slots.js";
import { checkMaxLength, writeBufferHead } from "./write-leaves.js";

const Bytes = Uint8Array;
/** Asking whether a property is a getter takes about as long as copying this many bytes. */
const BYTES_PER_QUESTION = 256;

/**
 * @typedef {object} Gap
 * @property {ArrayBuffer} buffer
 * @property {"exposed" | "transferred" | "copied"} state An exposed buffer is the script's own, and is not being transferred.
 * @property {number} start Where its placeholder begins in the bytes.
 * @property {number} end
 */

/** Those of one message. Each has a placeholder in the bytes: Tag.GAP, and its index. */
export class Gaps {
  /** @type {MovedBuffer[]} Those whose contents `segments` has left out. */
  moved = bareList();
  /** @type {Gap[]} */
  #list = bareList();
  /** The gaps before this one are not exposed. */
  #firstExposed = 0;
  /** The bytes that are exposed, less what the questions about getters have cost. */
  #saving = 0;
  #out;
  #realm;

  /** @param {ByteWriter} out @param {Realm} realm */
  constructor(out, realm) {
    this.#out = out;
    this.#realm = realm;
  }

  get areExposed() {
    return this.#saving > 0;
  }

  /** @param {ArrayBuffer} buffer @param {boolean} isTransferred */
  add(buffer, isTransferred) {
    const out = this.#out;
    const index = this.#list.length;
    const start = out.length;
    checkMaxLength(buffer);
    if (!isTransferred || !this.#realm.engine.aliasBuffer) out.leaveOut(bufferLength(buffer));
    out.tagged(Tag.GAP, index);
    this.#list[index] = { buffer, state: isTransferred ? "transferred" : "exposed", start, end: out.length };
    if (!isTransferred) this.#saving += bufferLength(buffer);
  }

  /**
   * Comes before an own property is read. Once asking has cost more than copying would, this copies.
   * @param {object} object
   * @param {string | number} key
   */
  beforeReading(object, key) {
    if (!this.areExposed) return;
    this.#saving -= BYTES_PER_QUESTION;
    if (!this.areExposed || getterOf(object, key) !== undefined) this.beforeScript();
  }

  /** Comes before anything that may run a script. */
  beforeScript() {
    for (const list = this.#list; this.#firstExposed < list.length; this.#firstExposed++) {
      if (list[this.#firstExposed].state === "exposed") this.#copy(list[this.#firstExposed]);
    }
    this.#saving = 0;
  }

  /** @param {Gap} gap */
  #copy(gap) {
    gap.buffer = copyOf(gap.buffer, this.#realm.intrinsics.ArrayBuffer);
    gap.state = "copied";
  }

  /** The buffers for a reader of the bytes as they are. They belong to the realm, and no script has seen them. */
  copies() {
    /** @type {ArrayBuffer[]} */
    const copies = bareList();
    const { engine, intrinsics } = this.#realm;
    for (let index = 0; index < this.#list.length; index++) {
      const gap = this.#list[index];
      const alias = this.#isMoved(gap) ? engine.aliasBuffer?.(gap.buffer) : undefined;
      if (alias === undefined && gap.state !== "copied") this.#copy(gap);
      copies[index] = alias ? setPrototypeOf(alias, intrinsics.ArrayBuffer.prototype) : gap.buffer;
    }
    return copies;
  }

  /** @param {Gap} gap */
  #isMoved({ state, buffer }) {
    return state === "transferred" && this.#realm.engine.aliasBuffer !== undefined && bufferLength(buffer) >= MIN_SEGMENT;
  }

  /**
   * The pieces of the finished message, in which each placeholder has given way to its buffer. Only now are the sizes known,
   * since a getter may have resized a transferred buffer. So the heads are written here, behind the other bytes.
   */
  segments() {
    const out = this.#out;
    const length = out.length;
    /** @type {Uint8Array[]} */
    const segments = bareList();
    let from = 0;
    let size = 0;
    let movedSize = 0;
    for (let index = 0; index < this.#list.length; index++) {
      const { buffer, start, end } = this.#list[index];
      const headStart = out.length;
      size += start - from;
      writeBufferHead(out, buffer, size);
      size += out.length - headStart;
      segments[segments.length] = new Bytes(out.bytes.buffer, from, start - from);
      segments[segments.length] = new Bytes(out.bytes.buffer, headStart, out.length - headStart);
      if (this.#isMoved(this.#list[index])) {
        this.moved[this.moved.length] = { buffer, offset: size - movedSize };
        movedSize += bufferLength(buffer);
      } else segments[segments.length] = bytesOf(buffer);
      size += bufferLength(buffer);
      from = end;
    }
    checkMessageSize(size - movedSize + length - from);
    segments[segments.length] = new Bytes(out.bytes.buffer, from, length - from);
    return segments;
  }
}
