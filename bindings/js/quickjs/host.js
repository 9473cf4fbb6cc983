// Connects a context of QuickJS to niso.

/** @import { Native } from "../src/agent.js" */
/** @import { WorkerRequest } from "../types/install.js" */

import { native } from "../src/agent.js";
import { forgetDelivery, setHost } from "../src/connect.js";
import { createEngine } from "./engine.js";

/** @type {unknown[]} What the embedder's next runs are to fail with. */
const uncaught = [];

/** @param {Native} functions */
export function connectHost(functions) {
  const engine = createEngine(functions);
  setHost({
    native: functions,
    engine,
    typesFor: () => [],
    // Nothing but shared memory can be shown to another runtime. The number 0 makes its message a messageerror.
    attach: ({ value, agentCluster }) => (engine.kindOf(Object(value)) === "SharedArrayBuffer" ? native.attach_memory(value, agentCluster) : 0),
    attached(id) {
      const found = native.attached_memory(id);
      return found && { value: found[0], agentCluster: found[1] };
    },
    runMicrotasks: functions.run_microtasks,
    holdLoop: functions.hold_loop,
    reportUncaught(error) {
      uncaught.push(error);
      native.note_errors(true);
    },
    now: functions.now,
    sourcePrefix: "niso:",
  });
}

export function afterRun() {
  forgetDelivery();
  if (uncaught.length === 0) return;
  native.note_errors(uncaught.length > 1);
  throw uncaught.shift();
}

/** @type {Map<number, () => void>} By their workers' tickets. */
const exitListeners = new Map();

/** @param {WorkerRequest} request */
export function startWorker({ url, type, ticket, onExit }) {
  try {
    native.start_worker(url, type === "module", ticket);
  } catch (/** @type {any} */ cause) {
    throw new globalThis.DOMException(cause.message, cause.code);
  }
  exitListeners.set(ticket, onExit);
  return { terminate: () => native.terminate_worker(ticket) };
}

/** @param {number} ticket */
export function workerEnded(ticket) {
  exitListeners.get(ticket)?.();
  exitListeners.delete(ticket);
}
