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

/** The core watches for one mark at a time, so this gives it the highest of those that are waited for. */
class Waiters {
  /** @type {{ mark: number, resolve: () => void }[]} */
  #list = [];
  #port;

  /** @param {PlatformObject} port */
  constructor(port) {
    this.#port = port;
    calls.MessagePort_set_ondrain(port, () => this.#resolve());
  }

  /** @param {number} mark @param {() => void} resolve */
  add(mark, resolve) {
    this.#list.push({ mark, resolve });
    this.#watch();
  }

  #resolve() {
    const amount = calls.MessagePort_get_bufferedAmount(this.#port);
    for (const { mark, resolve } of this.#list) if (amount <= mark) resolve();
    this.#list = this.#list.filter(({ mark }) => amount > mark);
    this.#watch();
  }

  #watch() {
    const port = this.#port;
    const isWaiting = this.#list.length > 0;
    if (isWaiting) calls.MessagePort_watchDrain(port, this.#list.reduce((highest, { mark }) => Math.max(highest, mark), 0));
    // A Node-style port decides for itself whether it holds the thread, and knows nothing of this wait.
    if (port.observer) holdLoop(this, isWaiting);
  }
}

/** @param {Realm} realm @param {unknown} port @param {unknown} [mark] @returns {Promise<void>} */
export function drained(realm, port, mark = 0) {
  return new realm.global.Promise((/** @type {() => void} */ resolve) => {
    const record = idl.toPlatformObject(realm, port, "drained: port", kinds.MessagePort);
    (record.kept.drainWaiters ??= new Waiters(record)).add(toBytes(realm, mark, "drained: mark"), resolve);
  });
}
