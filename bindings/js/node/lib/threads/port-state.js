// When a Node-style port delivers, holds its thread and closes.

/** @import { Observer, PlatformObject } from "../../../src/objects.js" */

import { holdLoop } from "../../../src/agent.js";
import { replace } from "../../../src/callbacks.js";
import * as calls from "../../../src/calls.gen.js";
import { Tag, WRITTEN_VERSION } from "../../../src/clone/format.js";
import { NISO_MESSAGE_PORT_WAIT_CLOSED } from "../../../src/constants.gen.js";
import { leftBehindError } from "../../../src/delivery.js";
import { leaveOutOfReport } from "../../../src/marks.js";
import { recordOf } from "../../../src/objects.js";
import { createPorts } from "../../../src/posting.js";
import { TASKS_DONE, shared } from "../../../src/shared.js";
import { NONE } from "../../../src/webidl.js";
import { Event } from "../niso.js";
import { realm } from "../realm.js";

/** @type {(() => void)[]} */
const deferred = [];
/** @type {PlatformObject | undefined} The port whose messages run those. It is made on first use, so that importing starts nothing. */
let ticker;

function runDeferred() {
  const task = deferred.shift();
  holdLoop(deferred, deferred.length > 0);
  task?.();
}

function createTicker() {
  const [sender, receiver] = createPorts(realm);
  calls.MessagePort_set_onmessage(receiver, runDeferred);
  sender.pair?.split(sender, false);
  for (const port of [sender, receiver]) leaveOutOfReport(port.wrapper);
  receiver.context = undefined; // or it would be that of whoever has deferred first
  return sender;
}

const UNDEFINED = Uint8Array.of(Tag.VERSION, WRITTEN_VERSION, Tag.UNDEFINED);

/** Runs as a task, behind the messages that are ready now and ahead of later ones. @param {() => void} task */
function defer(task) {
  deferred.push(task);
  holdLoop(deferred, true);
  ticker ??= createTicker();
  calls.MessagePort_send(ticker, UNDEFINED, NONE);
}

/** @implements {Observer} */
export class PortState {
  /** @type {"open" | "closing" | "closed"} */
  phase = "open";
  hasRef = false;
  messageListeners = 0;
  /** @type {{ task: number, error: unknown } | undefined} */
  #unreadable;
  #listening = false;
  /** @type {import("../../../src/callbacks.js").Callback | undefined} That of `onmessage`. */
  #handler;
  #record;

  /** @param {PlatformObject} record */
  constructor(record) {
    this.#record = record;
    record.observer = this;
    record.hearsOtherThreads = false;
    record.decidesHolding = true;
    this.#watchForClose();
    calls.MessagePort_pause(record);
    this.#closeIfEnded();
  }

  get isDetached() {
    return this.phase !== "open";
  }

  /** This listener is also what keeps an open port from being collected, while a script can reach it or its peer. */
  #watchForClose() {
    calls.EventTarget_addEventListener(this.#record, "close", onClose, { capture: true, passive: false, once: false });
  }

  /** @param {boolean} hasRef */
  setRef(hasRef) {
    this.hasRef = hasRef && this.phase !== "closed";
    if (hasRef) this.#record.isUnreferenced = false;
    holdLoop(this, this.hasRef);
  }

  /** The first message listener starts and holds, and the end of the last one undoes both. */
  syncWithListeners() {
    if (this.phase === "closed") return;
    this.messageListeners = calls.EventTarget_listenerCount(this.#record, "message");
    const listening = this.messageListeners > 0;
    if (listening === this.#listening) return;
    this.#listening = listening;
    this.setRef(listening);
    (listening ? calls.MessagePort_start : calls.MessagePort_pause)(this.#record);
  }

  /** @param {object | null} handler */
  setHandler(handler) {
    const isReplaced = handler && this.#handler && replace(this.#handler, handler);
    if (!isReplaced) this.#registerHandler(handler);
    if (handler && !this.hasRef) this.setRef(true);
    if (!isReplaced) this.syncWithListeners();
  }

  /** @param {object | null} handler */
  #registerHandler(handler) {
    const listening = this.#listening;
    this.#listening = false; // so that the drop of the old handler has nothing to check
    calls.EventTarget_setEventHandler(this.#record, "message", handler);
    this.#listening = listening;
    this.#handler = handler ? this.#record.callbacks?.byValue.get(handler) : undefined;
  }

  /** @param {string} type One of which the core has removed every listener. */
  listenersRemoved(type) {
    if (type === "message") this.#handler = undefined; // whose drop the core puts off if it is running
    if (type === "close") this.#watchForClose();
    this.syncWithListeners();
  }

  close() {
    if (this.phase !== "open") return;
    const { realm: ownRealm, wrapper } = this.#record;
    const inOwnListener = recordOf(ownRealm.currentEvent)?.kept.target === wrapper;
    if (!inOwnListener) calls.MessagePort_pause(this.#record); // so that what is unread is dropped
    this.#record.pair?.split(this.#record, false);
    this.detached();
    calls.MessagePort_close(this.#record);
  }

  /** The close event has come, from the peer or from here. */
  finish() {
    this.phase = "closed";
    this.setRef(false);
    this.#record.kept.failure ||= calls.MessagePort_get_failure(this.#record); // closing forgets it
    calls.MessagePort_pause(this.#record); // so that a close event which the core still has is dropped
    calls.MessagePort_close(this.#record);
  }

  detached() {
    if (this.phase !== "open") return;
    this.phase = "closing";
    this.#fireCloseLater();
  }

  /** A port that arrives after it has fired `close` gets no other from the core, and would hold its thread for ever. */
  #closeIfEnded() {
    if (calls.MessagePort_wait(this.#record, 0) === NISO_MESSAGE_PORT_WAIT_CLOSED) this.#fireCloseLater();
  }

  #fireCloseLater() {
    defer(() => {
      // The peer's close may have been ahead in the queue, or the port may have become a stream's.
      if (this.phase === "closed" || this.#record.observer !== this) return;
      if (calls.EventTarget_listenerCount(this.#record, "close") === 1) return this.finish();
      const fire = () => calls.EventTarget_fireEvent(this.#record, /** @type {PlatformObject} */ (recordOf(new Event("close"))));
      if (this.#record.context) this.#record.context.runInAsyncScope(fire, undefined);
      else fire();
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
