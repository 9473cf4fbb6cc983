// Hearing that a port's channel has ended, at either side.

/** @import { PlatformObject } from "./objects.js" */

import { MessagePort_get_failure } from "./calls.gen.js";

/**
 * A standard port fires `close` only for its peer, so closing and transferring call `onEnd` of what it keeps.
 * @param {PlatformObject} port
 * @param {(failure: string) => void} hear Gets why a channel to another process broke, or "".
 * @returns {() => void} Stops listening.
 */
export function listenForEnd(port, hear) {
  const target = /** @type {any} */ (port.wrapper);
  const listener = () => hear(port.kept.failure || MessagePort_get_failure(port));
  /** @type {Set<() => void>} */
  const listeners = (port.kept.endListeners ??= new Set());
  port.kept.onEnd ??= () => [...listeners].forEach((each) => each());
  listeners.add(listener);
  target.addEventListener("close", listener);
  return () => {
    listeners.delete(listener);
    target.removeEventListener("close", listener);
  };
}
