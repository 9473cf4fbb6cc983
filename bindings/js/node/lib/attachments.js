// The values that travel with messages by reference, by the ids that the core carries for them.
//
// Nobody knows where a message will be read, since its port can move, and its sender may be blocked or gone by then. So a value
// waits in a place that belongs to no thread, in one of these forms, until the one that reads the message fetches it:
//
// - On Node, a SharedArrayBuffer is V8's backing store, in addon/parking.c.
// - Whatever else only the runtime can carry is in a pouch; see pouches.js.
// - Anything else that a registered type attaches stays here, and so reaches only this thread.

/** @import { Attachment } from "../../src/agent.js" */

import { types } from "node:util";
import { native } from "../../src/agent.js";
import { startDepot } from "./depot.js";
import { Carried, crossesThreads } from "./host-handles.js";
import { fetchFromPouch, pouchPlace, putInPouch } from "./pouches.js";
import { addon } from "./runtime.js";

const parksMemory = addon.takesForeignStores?.() === true;

/** @type {Map<number, unknown>} */
const keptHere = new Map();
/** @type {Map<number, () => void>} How to deposit those of them that were sent before the process had a second thread. */
const awaitingDepot = new Map();

/** @param {Attachment} attachment @returns {number} */
export function keep({ value, agentCluster, isBroadcast = false }) {
  hearOfDrops(); // a thread that blocks on each answer would otherwise never do that
  if (parksMemory && types.isSharedArrayBuffer(value)) return native.park(agentCluster, value, false, false);
  const isCarried = value instanceof Carried;
  const carried = isCarried ? value : crossesThreads(value) ? new Carried(value, false) : undefined;
  const place = carried && pouchPlace();
  const staysHere = place === undefined || (!isCarried && !types.isSharedArrayBuffer(value));
  const id = native.park(agentCluster, null, staysHere, carried !== undefined && place !== "addon");
  if (carried && !place) awaitingDepot.set(id, () => putInPouch(id, carried, isBroadcast));
  try {
    if (place) putInPouch(id, carried, isBroadcast);
  } catch (error) {
    native.unpark(id);
    if (isCarried && value.isTransferred) throw error;
    return keepHere(native.park(agentCluster, null, true, false), value); // as for a Blob of a file, which cannot leave its thread
  }
  return staysHere ? keepHere(id, value) : id;
}

/** @param {number} id @param {unknown} value */
function keepHere(id, value) {
  keptHere.set(id, value);
  return id;
}

/** Comes before another thread is started, which may be the one to read them. */
export function depositKeptValues() {
  hearOfDrops();
  for (const [id, deposit] of awaitingDepot) {
    try {
      deposit();
    } catch {
      // This runtime cannot carry it. On another thread its message is a messageerror.
    }
    awaitingDepot.delete(id);
  }
}

/** @param {number} id @returns {Attachment | undefined} */
export function find(id) {
  const [agentCluster, memory, hasPouch] = native.find_parked(id) ?? [];
  if (memory || keptHere.has(id)) return { value: memory ?? keptHere.get(id), agentCluster };
  const fetched = hasPouch ? fetchFromPouch(id) : undefined;
  return fetched && { value: fetched.value, agentCluster };
}

/** @param {number} id */
export const abandon = (id) => native.unpark(id);

/** @type {(id: number) => void} */
let forget = (id) => (id === 0 ? startDepot() : [keptHere, awaitingDepot].forEach((table) => table.delete(id)));

/** For the depot, whose drops are those of pouches. @param {typeof forget} listener */
export const onDrop = (listener) => void (forget = listener);

export function hearOfDrops() {
  native.take_dropped()?.forEach((/** @type {number} */ id) => forget(id));
}
