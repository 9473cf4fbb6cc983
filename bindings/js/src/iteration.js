// `for await` over a port. Departure: the standard's ports cannot be iterated.

/** @import { PlatformObject } from "./objects.js" */
/** @import { Realm } from "./realm.js" */

import * as calls from "./calls.gen.js";
import { NISO_MESSAGE_PORT_WAIT_CLOSED } from "./constants.gen.js";
import { propertiesIn } from "./interface.js";
import * as kinds from "./kinds.gen.js";
import { listenForEnd } from "./port-end.js";
import { toSelf } from "./webidl.js";

/** @param {Realm} realm @param {object} prototype That of its MessagePort. */
export function makeIterable(realm, prototype) {
  const key = Symbol.asyncIterator;
  if (key === undefined) return; // as in sobek
  const members = {
    [key]() {
      return iterate(toSelf(realm, this, "MessagePort[Symbol.asyncIterator]", kinds.MessagePort));
    },
  };
  Object.defineProperty(prototype, key, { ...propertiesIn(realm.intrinsics, members)[/** @type {any} */ (key)], enumerable: false });
}

/**
 * The port is paused whenever nobody waits for its next message. So a slow loop holds its sender back, and one that is left early
 * leaves the later messages in the queue.
 * @param {PlatformObject} port
 */
function iterate(port) {
  const { realm } = port;
  const target = /** @type {any} */ (port.wrapper);
  /** @type {{ resolve: (result: object) => void, reject: (error: unknown) => void }[]} The calls of `next`, oldest first. */
  const waiting = [];
  /** @type {object[]} Events that have fired with nobody waiting, because something else has started the port. */
  const early = [];
  /** @type {unknown} */
  let untoldError;
  let isOver = false;

  function answer() {
    while (waiting.length > 0 && (early.length > 0 || isOver)) {
      const { resolve, reject } = /** @type {(typeof waiting)[0]} */ (waiting.shift());
      if (early.length > 0 || untoldError === undefined) {
        resolve({ done: early.length === 0, value: early.shift() });
      } else {
        reject(untoldError);
        untoldError = undefined;
      }
    }
  }

  /** @param {unknown} [error] */
  function end(error) {
    if (isOver) return;
    isOver = true;
    untoldError = error;
    target.removeEventListener("message", onMessage);
    target.removeEventListener("messageerror", onMessageError);
    stopListeningForEnd();
    calls.MessagePort_pause(port);
    answer();
  }

  /** @param {object} event */
  function onMessage(event) {
    early.push(event);
    answer();
    if (waiting.length === 0) calls.MessagePort_pause(port);
  }

  const onMessageError = () => end(realm.error("DataCloneError", "A message cannot be deserialized. Loop again to go on with the next"));
  const onEnd = (/** @type {string} */ failure) => end(failure ? realm.error("NetworkError", `The channel broke: ${failure}`) : undefined);

  target.addEventListener("message", onMessage);
  target.addEventListener("messageerror", onMessageError);
  const stopListeningForEnd = listenForEnd(port, onEnd);
  calls.MessagePort_pause(port);

  return {
    next: () =>
      new realm.global.Promise((/** @type {any} */ resolve, /** @type {any} */ reject) => {
        waiting.push({ resolve, reject });
        if (!isOver && calls.MessagePort_wait(port, 0) === NISO_MESSAGE_PORT_WAIT_CLOSED) onEnd(calls.MessagePort_get_failure(port));
        answer();
        if (waiting.length > 0) calls.MessagePort_start(port);
      }),
    return(/** @type {unknown} */ value) {
      end();
      return realm.global.Promise.resolve({ done: true, value });
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
