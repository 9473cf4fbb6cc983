// Blob and File in memory, and as serializable types. https://w3c.github.io/FileAPI/

import { TextDecoder, TextEncoder, bytesOf } from "./encoding.js";

/** @import { HostType } from "../../../bindings/js/types/host-type.js" */

/** @type {WeakMap<object, { bytes: Uint8Array, type: string, name?: string, lastModified?: number }>} */
const states = new WeakMap();

/** @param {object} blob */
function stateOf(blob) {
  const state = states.get(blob);
  if (!state) throw new TypeError("Illegal invocation: this is not a Blob");
  return state;
}

/** @param {any} part */
function bytesOfPart(part) {
  if (ArrayBuffer.isView(part) || part?.[Symbol.toStringTag] === "ArrayBuffer") return bytesOf(part);
  return states.get(part)?.bytes ?? new TextEncoder().encode(String(part));
}

export class Blob {
  /** @param {Iterable<unknown>} parts */
  constructor(parts = [], { type = "" } = {}) {
    const bytes = Uint8Array.from([...parts].flatMap((part) => [...bytesOfPart(part)]));
    states.set(this, { bytes, type: String(type).toLowerCase() });
  }
  get size() {
    return stateOf(this).bytes.length;
  }
  get type() {
    return stateOf(this).type;
  }
  /** @param {number} [start] @param {number} [end] @param {string} [type] */
  slice(start, end, type) {
    return new Blob([stateOf(this).bytes.subarray(start, end)], { type });
  }
  async arrayBuffer() {
    return stateOf(this).bytes.slice().buffer;
  }
  async text() {
    return new TextDecoder().decode(stateOf(this).bytes);
  }
  get [Symbol.toStringTag]() {
    return "Blob";
  }
}

export class File extends Blob {
  /** @param {Iterable<unknown>} parts @param {unknown} name */
  constructor(parts, name, { type = "", lastModified = Date.now() } = {}) {
    super(parts, { type });
    Object.assign(stateOf(this), { name: String(name), lastModified: Number(lastModified) });
  }
  get name() {
    return stateOf(this).name;
  }
  get lastModified() {
    return stateOf(this).lastModified;
  }
  get [Symbol.toStringTag]() {
    return "File";
  }
}

/** @type {HostType[]} In the order to register them. */
export const blobTypes = [
  { name: "Blob", is: (object) => states.has(object), serialize: stateOf, deserialize: (state) => new Blob([state.bytes], state) },
  {
    name: "File",
    is: (object) => states.get(object)?.name !== undefined,
    serialize: stateOf,
    deserialize: (state) => new File([state.bytes], state.name, state),
  },
];
