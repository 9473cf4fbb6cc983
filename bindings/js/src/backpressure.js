// How much waits for a port's peer, and waiting for that to fall.

/** @import { PlatformObject } from "./objects.js" */
/** @import { Realm } from "./realm.js" */

import { holdLoop } from "./agent.js";
import * as calls from "./calls.gen.js";
import * as kinds from "./kinds.gen.js";
import * as idl from "./webidl.js";

/** @param {Realm} realm @param {unknown} value @param {string} where */
const toBytes = (realm, value, where) => idl.toInteger(realm, value, where, 64, true, "enforce");

/** @param {Realm} realm @param {unknown} port @returns {number} */
export function bufferedAmount(realm, port) {
  return calls.MessagePort_get_bufferedAmount(idl.toPlatformObject(realm, port, "bufferedAmount: port", kinds.MessagePort));
}

/** @param {Realm} realm @param {unknown} bytes */
export function setQueueLimit(realm, bytes) {
  calls.MessagePort_setQueueLimit(realm, toBytes(realm, bytes, "setQueueLimit: bytes"));
}

/** A Node-style port decides for itself whether it holds the thread, and knows nothing of waits. @param {PlatformObject} port @param {1 | -1} step */
function countWait(port, step) {
  if (step > 0) port.pair?.expectTask();
  else port.pair?.noteTask();
  if (!port.observer) return;
  const waits = (port.kept.drainWaits ??= { count: 0 });
  waits.count += step;
  holdLoop(waits, waits.count > 0);
}

/** @param {Realm} realm @param {unknown} port @param {unknown} [mark] @returns {Promise<void>} */
export function drained(realm, port, mark = 0) {
  return new realm.global.Promise((/** @type {() => void} */ resolve) => {
    const record = idl.toPlatformObject(realm, port, "drained: port", kinds.MessagePort);
    calls.MessagePort_addDrainWaiter(record, toBytes(realm, mark, "drained: mark"), () => {
      countWait(record, -1);
      resolve();
    });
    countWait(record, 1);
  });
}
