// What niso/global adds to the standard classes, so that code which was written for the runtime's globals goes on working.

/** @import { PlatformObject } from "../../../src/objects.js" */

import { isHolding } from "../../../src/agent.js";
import * as calls from "../../../src/calls.gen.js";
import { recordOf, setHearsOtherThreads } from "../../../src/objects.js";
import * as standard from "../niso.js";
import { realm } from "../realm.js";
import { original } from "../runtime.js";
import { addMethods, emitterMethods, helperMethods } from "./emitter.js";
import { countAsInstances, isNamed, offerEventsToRuntime } from "./events.js";

/** @param {object} target @param {boolean} holds */
function decideHolding(target, holds) {
  const record = /** @type {PlatformObject} */ (recordOf(target));
  record.decidesHolding = true;
  record.isUnreferenced = !holds;
  setHearsOtherThreads(record, holds);
}

/** They say whether a standard port or channel, while it listens, holds its thread. */
export const holdingMethods = {
  ref() {
    decideHolding(this, true);
    return this;
  },
  unref() {
    decideHolding(this, false);
    return this;
  },
  hasRef() {
    return isHolding(recordOf(this));
  },
};

/** As on Node, a listener for the values of messages starts the port. @param {"on" | "once"} name */
const starting = (name) => /** @this {object} @param {string} type @param {Function} listener */ function (type, listener) {
  emitterMethods[name].call(this, type, listener);
  if (type === "message") calls.MessagePort_start(/** @type {PlatformObject} */ (recordOf(this)));
  return this;
};

export function adaptToGlobals() {
  realm.listsListeners = true;
  addMethods(standard.EventTarget.prototype, helperMethods);
  addMethods(standard.MessagePort.prototype, { ...emitterMethods, ...holdingMethods, on: starting("on"), addListener: starting("on"), once: starting("once") });
  addMethods(standard.BroadcastChannel.prototype, holdingMethods);
  for (const name of /** @type {const} */ (["BroadcastChannel", "CustomEvent", "ErrorEvent", "Event", "EventTarget", "MessageEvent", "MessagePort"])) {
    countAsInstances(standard[name], isNamed(name));
  }
  countAsInstances(standard.MessageChannel, (value) => value instanceof original.threads.MessageChannel);
  offerEventsToRuntime();
}
