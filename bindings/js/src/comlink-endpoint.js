// An endpoint for Comlink's `wrap`. Comlink itself waits for a reply for ever, so this gives one in the server's place.

/** @import { Realm } from "./realm.js" */

import { MessagePort_get_disconnected } from "./calls.gen.js";
import * as kinds from "./kinds.gen.js";
import { listenForEnd } from "./port-end.js";
import * as idl from "./webidl.js";

/** @param {Realm} realm @param {any} port @param {unknown} [options] @returns {any} */
export function comlinkEndpoint(realm, port, options) {
  const record = idl.toPlatformObject(realm, port, "comlinkEndpoint: port", kinds.MessagePort);
  const { timeout } = idl.toDictionary(realm, options, "comlinkEndpoint: options");
  if (timeout !== undefined && !(timeout >= 0 && timeout < 2 ** 31)) throw realm.typeError("comlinkEndpoint: options.timeout is not a number of milliseconds");
  /** @type {Map<unknown, unknown>} The timer of each call that has no reply yet, by its id. */
  const pending = new Map();
  /** @type {Set<(event: { data: unknown }) => void>} */
  const listeners = new Set();
  let ending = "the port has closed";

  /** @param {any} data */
  function deliver(data) {
    if (timeout !== undefined) realm.global.clearTimeout(pending.get(data.id));
    pending.delete(data.id);
    for (const listener of listeners) listener({ data });
  }

  const fail = (/** @type {unknown} */ id, /** @type {string} */ name, /** @type {string} */ message) =>
    deliver({ id, type: "HANDLER", name: "throw", value: { isError: true, value: { name, message } } });
  const failAsClosed = (/** @type {unknown} */ id) => fail(id, "ClosedError", `The call has no reply: ${ending}`);

  port.addEventListener("message", (/** @type {any} */ { data, ports }) => {
    if (!pending.has(data?.id)) return ports.forEach((/** @type {any} */ late) => late.close());
    const isProxy = data.type === "HANDLER" && data.name === "proxy" && ports.includes(data.value);
    return deliver(isProxy ? { ...data, value: comlinkEndpoint(realm, data.value, options) } : data);
  });
  listenForEnd(record, (failure) => {
    ending = failure || ending;
    [...pending.keys()].forEach(failAsClosed);
  });

  return {
    start: () => port.start(),
    addEventListener: (/** @type {string} */ _type, /** @type {any} */ listener) => void listeners.add(listener),
    removeEventListener: (/** @type {string} */ _type, /** @type {any} */ listener) => void listeners.delete(listener),
    postMessage(/** @type {any} */ request, /** @type {object[]} */ transfer = []) {
      const { id } = request;
      port.postMessage(request, transfer);
      if (MessagePort_get_disconnected(record)) return failAsClosed(id);
      const giveUp = () => fail(id, "TimeoutError", `The call has had no reply in ${timeout} ms`);
      return void pending.set(id, timeout === undefined ? undefined : realm.global.setTimeout(giveUp, timeout));
    },
  };
}
