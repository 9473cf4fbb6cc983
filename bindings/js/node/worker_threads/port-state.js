// When a Node-style port delivers, holds its thread and closes.

/** @import { Observer, PlatformObject } from "../../src/objects.js" */

import { realm } from "../realm.js";
import { holdLoop } from "../../src/agent.js";
import { replace } from "../../src/callbacks.js";
import * as calls from "../../src/calls.gen.js";
import { leftBehindError } from "../../src/delivery.js";
import { leaveOutOfReport } from "../../src/marks.js";
import { recordOf } from "../../src/objects.js";
import { TASKS_DONE, shared } from "../../src/shared.js";
import { Event, MessageChannel } from "../index.js";

/** @type {(() => void)[]} */
const deferred = [];
const ticker = new MessageChannel();
ticker.port2.onmessage = () => deferred.shift()?.();
[ticker.port1, ticker.port2].forEach(leaveOutOfReport);
const tick = /** @type {PlatformObject} */ (recordOf(ticker.port1));
const TICK = (() => {
  const parcel = realm.cloner.serialize(undefined);
  const bytes = parcel.buffer.slice(0, parcel.length);
  parcel.release();
  return bytes;
})();

/** Runs as a task, behind the messages that are ready now and ahead of later ones. @param {() => void} task */
function defer(task) {
  deferred.push(task);
  calls.MessagePort_send(tick, TICK, []);
}

/** @implements {Observer} */
export class PortState {
  /** @type {"open" | "closing" | "closed"} */
  phase = "open";
  hasRef = false;
  /** @type {Set<string> | undefined} The types that have had a listener. */
  types;
  /** @type {{ task: number, error: unknown } | undefined} */
  #unreadable;
  #listening = false;
  /** @type {import("../../src/callbacks.js").Callback | undefined} That of `onmessage`. */
  #handler;
  #record;

  /** @param {PlatformObject} record */
  constructor(record) {
    this.#record = record;
    record.observer = this;
    record.hearsOtherThreads = false;
    this.watchForClose();
    calls.MessagePort_pause(record);
  }

  /** This listener is also what keeps an open port from being collected. */
  watchForClose() {
    calls.EventTarget_addEventListener(this.#record, "close", onClose, { capture: true, passive: false, once: false });
  }

  /** @param {boolean} hasRef */
  setRef(hasRef) {
    this.hasRef = hasRef && this.phase !== "closed";
    holdLoop(this, this.hasRef);
  }

  /** The first message listener starts and holds, and the end of the last one undoes both. */
  syncWithListeners() {
    if (this.phase === "closed") return;
    const listening = calls.EventTarget_listenerCount(this.#record, "message") > 0;
    if (listening === this.#listening) return;
    this.#listening = listening;
    this.setRef(listening);
    (listening ? calls.MessagePort_start : calls.MessagePort_pause)(this.#record);
  }

  /** @param {object | null} handler */
  setHandler(handler) {
    if (!(handler && this.#handler && replace(this.#handler, handler))) this.#registerHandler(handler);
    if (handler && !this.hasRef) this.setRef(true);
    if (!handler || !this.#listening) this.syncWithListeners();
  }

  /** @param {object | null} handler */
  #registerHandler(handler) {
    const listening = this.#listening;
    this.#listening = false; // so that the drop of the old handler has nothing to check
    calls.EventTarget_setEventHandler(this.#record, "message", handler);
    this.#listening = listening;
    this.#handler = handler ? this.#record.callbacks?.get(handler) : undefined;
  }

  /** The core has removed the handler, but puts off its drop if it is running. */
  forgetHandler() {
    this.#handler = undefined;
  }

  close() {
    if (this.phase !== "open") return;
    const { realm: ownRealm, wrapper } = this.#record;
    const inOwnListener = recordOf(ownRealm.currentEvent)?.kept.target === wrapper;
    if (!inOwnListener) calls.MessagePort_pause(this.#record); // so that what is unread is dropped
    this.detached();
    calls.MessagePort_close(this.#record);
  }

  /** The close event has come, from the peer or from here. */
  finish() {
    this.phase = "closed";
    this.setRef(false);
    this.#record.kept.failure ||= calls.MessagePort_get_failure(this.#record); // closing forgets it
    calls.MessagePort_close(this.#record);
  }

  detached() {
    if (this.phase !== "open") return;
    this.phase = "closing";
    defer(() => {
      if (this.phase === "closed") return; // the peer's close was ahead in the queue
      if (!this.types?.has("close")) return this.finish();
      calls.EventTarget_fireEvent(this.#record, /** @type {PlatformObject} */ (recordOf(new Event("close"))));
    });
  }

  listenerDropped() {
    if (this.#listening) this.syncWithListeners();
  }

  /** @param {unknown} error */
  unreadable(error) {
    this.#unreadable = { task: shared[TASKS_DONE], error };
  }

  /** Why the message of the present task could not be read. */
  get error() {
    if (this.#unreadable?.task !== shared[TASKS_DONE]) this.unreadable(leftBehindError(this.#record.realm));
    return this.#unreadable?.error;
  }
}

/** @this {object} @param {{ isTrusted: boolean }} event */
function onClose(event) {
  const state = recordOf(this)?.observer;
  if (event.isTrusted && state instanceof PortState) state.finish();
}
