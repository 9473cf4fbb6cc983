// Reading a message that has attachments, among which may be parts of its own bytes.

/** @import { BufferSource, MovedBuffer } from "./clone/contracts.js" */
/** @import { PlatformObject } from "./objects.js" */

import { withValuesOf } from "./attachments.js";
import { bufferLength, bufferMaxLength, bytesOf, copyBytes, isResizable } from "./clone/buffers.js";
import { varintSize } from "./clone/byte-writer.js";
import { Tag } from "./clone/format.js";

/** @param {PlatformObject} event @param {Uint8Array} bytes @param {readonly object[]} ports @param {BufferSource | undefined} buffers */
export function readAttached(event, bytes, ports, buffers) {
  return withValuesOf(event, (values, moved) => {
    const { cloner } = event.realm;
    if (moved.length === 0) return cloner.deserialize(bytes, ports, values, buffers);
    if (moved.every((each) => isWholeBuffer(bytes, each))) return cloner.deserialize(bytes, ports, values, { ...buffers, moved });
    return cloner.deserialize(join(bytes, moved), ports, values);
  });
}

/** A sender in another language may move any part of a message. @param {Uint8Array} bytes @param {MovedBuffer} moved */
function isWholeBuffer(bytes, { buffer, offset }) {
  const sizes = isResizable(buffer) ? [bufferLength(buffer), bufferMaxLength(buffer)] : [bufferLength(buffer)];
  const tagAt = sizes.reduce((at, size) => at - varintSize(size), offset - 1);
  return bytes[tagAt] === (sizes.length === 1 ? Tag.BUFFER : Tag.RESIZABLE_BUFFER);
}

/** @param {Uint8Array} bytes @param {MovedBuffer[]} moved */
function join(bytes, moved) {
  const whole = new Uint8Array(moved.reduce((size, { buffer }) => size + bufferLength(buffer), bytes.length));
  let [from, to] = [0, 0];
  for (const { buffer, offset } of moved) {
    copyBytes(whole, bytes.subarray(from, offset), to);
    copyBytes(whole, bytesOf(buffer), to + offset - from);
    [from, to] = [offset, to + offset - from + bufferLength(buffer)];
  }
  copyBytes(whole, bytes.subarray(from), to);
  return whole;
}
