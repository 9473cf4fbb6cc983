// The thread's connection to its host, which every realm of the thread shares.

/** @import { Engine, OwnType } from "./clone/contracts.js" */

/**
 * The functions of the glue. A failure throws an Error whose code is the status's name.
 * @typedef {Record<string, (...parameters: any[]) => any>} Native
 */

/**
 * What travels with a message by reference.
 * @typedef {{ value: unknown, agentCluster: string, isBroadcast?: boolean }} Attachment
 */

/** @typedef {{ runInAsyncScope(call: (...parameters: any[]) => void, thisValue: unknown, ...parameters: any[]): void }} Context */

/**
 * Native code for values that are made of nothing but primitives, ordinary objects and dense arrays. Each function gives up on any
 * other before it has had an effect. `isSpecial`, if it is given, says of an ordinary object that the general codec has to look at it.
 * @typedef {object} PlainCodec
 * @property {(route: number, handle: number, value: unknown, objectPrototype: object, isSpecial?: Function) => boolean} post Returns whether it has sent the value.
 * @property {(value: unknown, objectPrototype: object, arrayPrototype: object, otherwise: object, isSpecial?: Function) => unknown} clone
 * @property {(bytes: Uint8Array, objectPrototype: object, arrayPrototype: object, otherwise: object) => unknown} read
 */

/**
 * Everything that the binding needs of an engine and its runtime.
 * @typedef {object} Host
 * @property {Native} native
 * @property {Engine} engine
 * @property {(global: any) => OwnType[]} typesFor The runtime's own serializable types, for a realm.
 * @property {(attachment: Attachment) => number} attach Keeps it, until the glue drops the number.
 * @property {(id: number) => Attachment | undefined} attached
 * @property {(value: unknown) => boolean} [staysInCluster] Whether the value, like shared memory, reaches only its own agent cluster.
 * @property {(id: number) => void} [abandon] Forgets one that was attached to a message that was then not sent.
 * @property {(buffer: ArrayBuffer, offset: number) => object} [moveBuffer] Makes a hold on moved bytes, for an engine with `aliasBuffer`.
 * @property {boolean} [adoptsBytes] Whether an ArrayBuffer over a message's memory behaves as any other. If not, the bytes are copied.
 * @property {(change: number) => void} [countMemory] Tells the collector of bytes that it cannot see, and later of their end.
 * @property {boolean} [reusesSharedBuffers] Makes a thread keep one object for each shared buffer, however often that arrives.
 * @property {number} [maxSharedBufferSize] The engine's, if that is below niso's.
 * @property {PlainCodec} [plain] For an engine that only interprets the general codec.
 * @property {(realm: import("./realm.js").Realm, made: import("./interface.js").Interface) => void} [adaptInterface] Sees each before any script does.
 * @property {() => void} [runMicrotasks] Without it, they run between tasks but not between listeners.
 * @property {() => boolean} [endTask] Runs all that the runtime runs between two tasks, and returns false if it could not finish. With it, the
 *   host need not return to the runtime for each message.
 * @property {(record: import("./objects.js").PlatformObject) => Context | undefined} [captureContext] For a runtime whose callbacks inherit a context from where their source was made.
 * @property {(held: boolean) => void} holdLoop Keeps the thread from ending while it waits for a message.
 * @property {() => void} [stopSpinning] For a host that looks for tasks before its loop sleeps.
 * @property {(error: unknown) => void} reportUncaught Must not throw.
 * @property {() => number} now Milliseconds on a steady clock. A realm without `performance` has its events stamped by it.
 * @property {string} sourcePrefix How stack traces begin the names of the binding's own files.
 */

/** @type {Host} */
export let host;
/** @type {Native} */
export let native;

/** @param {Host} connected */
export function setHost(connected) {
  host = connected;
  native = connected.native;
}

/** @type {Set<object>} */
const holders = new Set();

/** @param {object | undefined} holder */
export const isHolding = (holder) => holder !== undefined && holders.has(holder);

/**
 * The thread stays while anything holds it.
 * @param {object} holder
 * @param {boolean} holds
 */
export function holdLoop(holder, holds) {
  const before = holders.size > 0;
  if (holds) holders.add(holder);
  else holders.delete(holder);
  if (before !== holders.size > 0) host.holdLoop(!before);
}
