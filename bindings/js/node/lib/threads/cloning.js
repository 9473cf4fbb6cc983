// Where Node's structured clone differs from the standard's: what it takes for a transfer list, and what it refuses.

import { isArrayBuffer } from "node:util/types";
import { host } from "../../../src/agent.js";
import { getPrototypeOf } from "../../../src/clone/slots.js";
import { recordOf } from "../../../src/objects.js";
import { NONE, isObject, iteratorOf } from "../../../src/webidl.js";
import { realm } from "../realm.js";
import { original } from "../runtime.js";
import { invalidType } from "./errors.js";

/** Node 20 copies a buffer that it may not detach, where later ones refuse it. */
const copiesReserved = original.threads.isMarkedAsUntransferable === undefined;

/** @param {any} argument A list, or options with one. @returns {readonly object[]} */
export function toTransferList(argument) {
  if (argument == null) return NONE;
  if (!isObject(argument) || iteratorOf(argument) !== undefined) return toList(argument, "Optional transferList argument");
  const { transfer } = argument;
  return transfer === undefined ? NONE : toList(transfer, "Optional options.transfer argument");
}

/** @param {any} list @param {string} name */
export function toList(list, name) {
  const objects = Array.isArray(list) ? [...list] : iterate(list);
  if (objects === undefined) throw invalidType(`${name} must be an iterable`);
  for (const object of objects) {
    const problem = problemWith(object);
    if (problem) throw realm.error("DataCloneError", problem);
  }
  return copiesReserved ? objects.filter((object) => !isArrayBuffer(object) || !host.engine.isReserved(object)) : objects;
}

/** @param {any} list @returns {any[] | undefined} */
function iterate(list) {
  const iterator = typeof iteratorOf(list) === "function" ? list[Symbol.iterator]() : undefined;
  return typeof iterator?.next === "function" ? [...{ [Symbol.iterator]: () => iterator }] : undefined;
}

/** @param {any} object */
function problemWith(object) {
  if (!isObject(object)) return "Found invalid object in transferList";
  const record = recordOf(object);
  if (record) return record.observer?.isDetached ? "MessagePort in transfer list is already detached" : undefined;
  // HTML makes that a TypeError.
  const isUndetachable = isArrayBuffer(object) && !host.engine.isDetachable(object) && !host.engine.isDetached(object);
  return isUndetachable ? "The transfer list holds a buffer that cannot be detached" : undefined;
}

/** @type {WeakSet<object>} The prototypes of which the runtime has made a plain object. */
const dataPrototypes = new WeakSet();

/**
 * Node writes many of its web classes in JS, and clones their instances as it would any class's. Only it knows which, so it is asked.
 * @param {object} object @param {string | undefined} ownInterface
 */
export function clonesAsData(object, ownInterface) {
  if (ownInterface !== undefined) return ["EventTarget", "Event", "CustomEvent"].includes(ownInterface);
  const prototype = getPrototypeOf(object);
  try {
    if (!dataPrototypes.has(prototype) && getPrototypeOf(original.structuredClone(object)) === Object.prototype) dataPrototypes.add(prototype);
  } catch {
    // So it is refused.
  }
  return dataPrototypes.has(prototype);
}

/** The types that arrive the same by the runtime's own messaging. */
const RUNTIME_TYPES = ["SharedArrayBuffer", "Blob", "HostHandle", "HostTransferable"];

/**
 * Says whether the runtime could carry the value in niso's place. It throws for one that cannot be cloned, and detaches nothing.
 * @param {import("../../../src/realm.js").Realm} sender @param {unknown} value @param {readonly object[]} transfer
 */
export function examine(sender, value, transfer) {
  const parcel = sender.cloner.serialize(value, transfer);
  try {
    const isPlain = parcel.ports.length === 0 && [...parcel.typeNames].every((name) => RUNTIME_TYPES.includes(name));
    return { isPlain, hasAttachments: parcel.attachments.length > 0 };
  } finally {
    parcel.release();
  }
}
