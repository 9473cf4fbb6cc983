// The runtime's own handles, which only the runtime can copy or transfer to another thread. They travel as attachments.

/** @import { DeserializeContext, OwnType } from "../../src/clone/contracts.js" */

import { Blob } from "node:buffer";
import { types } from "node:util";
import { findPrototype } from "../../src/clone/interfaces.js";
import { getOwnPropertyDescriptor, getPrototypeOf } from "../../src/clone/slots.js";
import { host } from "../../src/agent.js";
import { builtin, original } from "./runtime.js";

/** What one of the types here attaches. Its receiver gets the runtime's clone of the value. */
export class Carried {
  /** @param {unknown} value @param {boolean} isTransferred */
  constructor(value, isTransferred) {
    this.value = value;
    this.isTransferred = isTransferred;
  }
}

/** The attachment, which the runtime clones here if it has not come by way of a pouch. @param {DeserializeContext} context @param {number} index */
export function receiveCarried(context, index) {
  const attached = context.attached(index);
  if (!(attached instanceof Carried)) return attached;
  const { value, isTransferred } = attached;
  return value instanceof Blob ? value : original.structuredClone(value, { transfer: isTransferred ? [value] : [] });
}

/** The cloneable classes that nothing but their names gives away, on some runtime. @type {Record<string, () => object | undefined>} */
const PROTOTYPES = Object.setPrototypeOf({
  BlockList: () => builtin("node:net").BlockList.prototype,
  RecordableHistogram: () => getPrototypeOf(builtin("node:perf_hooks").createHistogram()),
  X509Certificate: () => builtin("node:crypto").X509Certificate.prototype,
}, null);

/** @type {WeakMap<object, "clone" | "transfer" | undefined>} */
const abilities = new WeakMap();

/** Node's own classes have methods under symbols of these names. @param {object} prototype */
function findAbility(prototype) {
  const symbols = Object.getOwnPropertySymbols(prototype).map(({ description }) => description);
  if (symbols.includes("messaging_clone_symbol")) return "clone";
  if (symbols.includes("messaging_transfer_list_symbol") || prototype === original.threads.MessagePort.prototype) return "transfer";
  const constructor = getOwnPropertyDescriptor(prototype, "constructor")?.value;
  const name = typeof constructor === "function" && !types.isProxy(constructor) && getOwnPropertyDescriptor(constructor, "name")?.value;
  return typeof name === "string" && PROTOTYPES[name]?.() === prototype ? "clone" : undefined;
}

/** @param {object} object */
function abilityOf(object) {
  for (let link = getPrototypeOf(object); link !== null; link = getPrototypeOf(link)) {
    if (!abilities.has(link) && types.isProxy(link)) return undefined;
    if (!abilities.has(link)) abilities.set(link, findAbility(link));
    const ability = abilities.get(link);
    if (ability) return ability;
  }
  return undefined;
}

const { Module, Memory } = /** @type {any} */ (globalThis).WebAssembly ?? {};

/** A module or a shared memory, of any realm. @param {object} object */
function isOfWebAssembly(object) {
  try {
    if (findPrototype(host.engine, object, "WebAssembly.Module")) return Boolean(Module.exports(object));
    return findPrototype(host.engine, object, "WebAssembly.Memory") !== undefined && types.isSharedArrayBuffer(Reflect.get(Memory.prototype, "buffer", object));
  } catch {
    return false; // it only inherits from one
  }
}

/** https://webassembly.github.io/spec/web-api/#serialization @param {unknown} attached */
export const staysInCluster = (attached) => isOfWebAssembly(Object(attached instanceof Carried ? attached.value : attached));

/** @param {any} object */
function isHostHandle(object) {
  if (abilityOf(object) === "clone") return !(object instanceof Blob || object instanceof Error || findPrototype(host.engine, object, "DOMException"));
  return isOfWebAssembly(object) || types.isKeyObject(object) || types.isCryptoKey(object);
}

/** Whether the runtime's channel passes the value on as it is, and not a copy of its properties. @param {unknown} value */
export function crossesThreads(value) {
  return Object(value) === value && (types.isSharedArrayBuffer(value) || value instanceof Blob || isHostHandle(value));
}

/** Such as a FileHandle, an AbortSignal or one of the runtime's ports. @param {object} object */
export const isHostTransferable = (object) => abilityOf(object) === "transfer";

/** @param {(object: object) => boolean} is @returns {OwnType["deserialize"]} */
const receiving = (is) => (index, context) => {
  const handle = Object(receiveCarried(context, index));
  if (!is(handle)) throw new TypeError("the attachment is not a handle of the runtime");
  return handle;
};

/** @type {OwnType[]} */
export const hostHandleTypes = [
  {
    name: "HostHandle",
    is: isHostHandle,
    serialize: (handle, context) => context.attach(new Carried(handle, false)),
    deserialize: receiving(isHostHandle),
  },
  {
    name: "HostTransferable",
    shownAs: "transferable object of the runtime's",
    transferOnly: true,
    is: isHostTransferable,
    needsListing: (object) => findPrototype(host.engine, object, "AbortSignal") !== undefined,
    serialize: (handle, context) => context.attach(new Carried(handle, true)),
    detach() {}, // the runtime has done that
    deserialize: receiving(() => true), // a signal that has arrived is an ordinary one on some versions
  },
];
