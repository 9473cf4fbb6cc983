// A pouch is a port of the runtime's with one unread message. So the runtime holds the value as it would for a message of its own,
// and no thread's heap does. On Node the addon takes the pouch from thread to thread. Elsewhere it waits in the depot.

/** @import { MessagePort } from "node:worker_threads" */
/** @import { Carried } from "./host-handles.js" */

import { native } from "../../src/agent.js";
import { deposit, hasDepot, withdraw } from "./depot.js";
import { isNode, original } from "./runtime.js";

const { MessageChannel, receiveMessageOnPort } = original.threads;

/** @type {boolean | undefined} */
let addonCarries;

/** Whether the addon knows how this runtime's ports are made. */
export function addonCarriesPouches() {
  if (addonCarries !== undefined || !isNode) return addonCarries === true;
  const { port1 } = new MessageChannel();
  addonCarries = native.can_detach_port(port1);
  port1.close();
  return addonCarries === true;
}

/** Undefined in a thread that has no way to the depot. */
export const pouchPlace = () => (addonCarriesPouches() ? "addon" : hasDepot() ? "depot" : undefined);

/** @param {number} id @param {Pick<Carried, "value" | "isTransferred">} carried @param {boolean} isBroadcast */
export function putInPouch(id, { value, isTransferred }, isBroadcast) {
  const { port1: opening, port2: pouch } = new MessageChannel();
  try {
    opening.postMessage([value, isBroadcast], isTransferred ? [/** @type {any} */ (value)] : []);
    if (addonCarries) native.put_pouch(id, pouch);
    else deposit(id, pouch);
  } finally {
    opening.close(); // only now, or Deno would drop the message
  }
}

/** @param {number} id @returns {{ value: unknown } | undefined} */
export function fetchFromPouch(id) {
  const place = pouchPlace();
  /** @type {MessagePort | undefined} */
  const pouch = place === "addon" ? native.take_pouch(id) : place && withdraw(id);
  if (!pouch) return undefined;
  const [value, isBroadcast] = receiveMessageOnPort(pouch)?.message ?? [];
  pouch.close();
  if (isBroadcast) putInPouch(id, { value, isTransferred: false }, true); // for the next receiver
  return { value };
}
