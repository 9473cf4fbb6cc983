// The thread's connection to its host, which every realm of the thread shares.

/** @import { Engine, HostType } from "./clone/contracts.js" */

/**
 * The functions of the glue. A failure throws an Error whose code is the status's name.
 * @typedef {Record<string, (...parameters: any[]) => any>} Native
 */

/**
 * What travels with a message by reference.
 * @typedef {{ value: unknown, agentCluster: string }} Attachment
 */

/** @typedef {{ runInAsyncScope(call: (...parameters: any[]) => void, thisValue: unknown, ...parameters: any[]): void }} Context */

/**
 * Everything that the binding needs of an engine and its runtime.
 * @typedef {object} Host
 * @property {Native} native
 * @property {Engine} engine
 * @property {(global: any) => HostType[]} typesFor The runtime's own serializable types, for a realm.
 * @property {(attachment: Attachment) => number} attach Keeps it, until the glue drops the number.
 * @property {(id: number) => Attachment | undefined} attached
 * @property {() => void} [runMicrotasks] Without it, they run between tasks but not between listeners.
 * @property {() => Context | undefined} [captureContext] For a runtime whose callbacks inherit a context from where their source was made.
 * @property {(held: boolean) => void} holdLoop Keeps the thread from ending while it waits for a message.
 * @property {() => void} [stopSpinning] For a host that looks for tasks before its loop sleeps.
 * @property {(error: unknown) => void} reportUncaught Must not throw.
 * @property {() => number} now Milliseconds, as the runtime's `performance.now` has them.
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
