// The Host of an engine that is embedded in a program, which gives niso its loop and its threads: QuickJS and sobek.

/** @import { Host, Native } from "../src/agent.js" */
/** @import { WorkerRequest } from "../types/install.js" */

import { native } from "../src/agent.js";
import { forgetDelivery, setHost } from "../src/connect.js";

/** @type {unknown[]} What the embedder's next runs are to fail with. */
const uncaught = [];
/** @type {Map<object, () => void>} By promise, what is to be said of it at the end of the run. */
const rejectionReports = new Map();

/** Tells the embedder's loop whether `afterRun` has anything to do. */
const noteErrors = () => native.note_errors(uncaught.length + rejectionReports.size > 0);

/** @param {Native} functions @param {Pick<Host, "engine"> & Partial<Host>} engines What depends on the engine. */
export function connectHost(functions, engines) {
  setHost({
    native: functions,
    typesFor: () => [],
    // The number 0 makes its message a messageerror.
    attach: () => 0,
    attached: () => undefined,
    holdLoop: functions.hold_loop,
    reportUncaught(error) {
      uncaught.push(error);
      noteErrors();
    },
    now: functions.now,
    sourcePrefix: "niso:",
    ...engines,
  });
}

/**
 * The engine's call, when a promise with no handler is rejected, and when such a one gets a handler.
 * https://html.spec.whatwg.org/multipage/webappapis.html#the-hostpromiserejectiontracker-implementation
 * @param {object} promise @param {() => void} report Fires the event for that, unless the opposite happens first.
 */
export function trackRejection(promise, report) {
  if (!rejectionReports.delete(promise)) rejectionReports.set(promise, report);
  noteErrors();
}

export function afterRun() {
  forgetDelivery();
  if (uncaught.length + rejectionReports.size === 0) return;
  for (const promise of [...rejectionReports.keys()]) {
    const report = rejectionReports.get(promise);
    rejectionReports.delete(promise);
    report?.();
  }
  const errors = uncaught.splice(0, 1);
  noteErrors();
  if (errors.length > 0) throw errors[0];
}

/** @type {Map<number, () => void>} By their workers' tickets. */
const exitListeners = new Map();

/** @param {WorkerRequest} request @param {new (message?: string, name?: string) => Error} DOMException */
export function startWorker({ url, type, name, ticket, onExit }, DOMException) {
  try {
    native.start_worker(url, type === "module", ticket, name);
  } catch (/** @type {any} */ cause) {
    throw typeof cause?.code === "string" ? new DOMException(cause.message, cause.code) : cause;
  }
  exitListeners.set(ticket, onExit);
  return { terminate: () => native.terminate_worker(ticket) };
}

/** @param {number} ticket */
export function workerEnded(ticket) {
  exitListeners.get(ticket)?.();
  exitListeners.delete(ticket);
}
