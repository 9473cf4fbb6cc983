// The runtime's own handles, which only the runtime can copy to another thread. They travel as attachments.

import { Blob } from "node:buffer";
import { types } from "node:util";

const { Module, Memory } = /** @type {any} */ (globalThis).WebAssembly ?? {};
// Node's cloneable classes have a method under this symbol: keys, certificates, block lists, histograms.
const cloneMethod = Object.getOwnPropertySymbols(Blob.prototype).find(({ description }) => description === "messaging_clone_symbol");

/** @param {any} object */
function isHostHandle(object) {
  if (Object.getPrototypeOf(object) === Object.prototype) return false;
  try {
    if (Module && object instanceof Module) return Boolean(Module.exports(object));
    if (Memory && object instanceof Memory) return types.isSharedArrayBuffer(Reflect.get(Memory.prototype, "buffer", object));
  } catch {
    return false; // it only inherits from one
  }
  if (cloneMethod && cloneMethod in object) return !(object instanceof Blob || object instanceof Error);
  return types.isKeyObject(object) || types.isCryptoKey(object);
}

/** Whether the runtime's channel passes the value on as it is, and not a copy of its properties. @param {unknown} value */
export function crossesThreads(value) {
  return Object(value) === value && (types.isSharedArrayBuffer(value) || value instanceof Blob || isHostHandle(value));
}

/** @type {import("../src/clone/contracts.js").HostType} */
export const hostHandleType = {
  name: "HostHandle",
  is: isHostHandle,
  serialize: (handle, context) => context.attach(handle),
  deserialize(index, context) {
    const handle = context.attached(index);
    if (!isHostHandle(Object(handle))) throw new TypeError("the attachment is not a handle of the runtime");
    return /** @type {object} */ (handle);
  },
};
