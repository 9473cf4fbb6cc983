// The JS half of the paths in C, for plain values and the common delivery. The rest of the binding is their general case.

/** @import { Native, PlainCodec } from "../src/agent.js" */
/** @import { Interface } from "../src/interface.js" */
/** @import { PlatformObject } from "../src/objects.js" */
/** @import { Realm } from "../src/realm.js" */

import { native } from "../src/agent.js";
import * as callbacks from "../src/callbacks.js";
import { recordDelivery, resumeDelivery } from "../src/delivery.js";
import * as kinds from "../src/kinds.gen.js";
import { recordOf } from "../src/objects.js";

/** @param {Native} native @returns {PlainCodec} */
export const plainCodec = (native) => ({ post: native.post_plain, clone: native.clone_plain, read: native.read_plain });

/** Gives `data` a getter in C, which answers for an event that has no record yet. @param {Realm} realm @param {Interface} made */
export function useQuickEvents(realm, { description, prototype }) {
  if (description.kind !== kinds.MessageEvent) return;
  const get = native.quick_getter(Object.getOwnPropertyDescriptor(prototype, "data")?.get);
  Object.defineProperty(Object.setPrototypeOf(get, realm.intrinsics.functionPrototype), "name", { value: "get data", configurable: true });
  Object.defineProperty(prototype, "data", { get });
}

/** What native/delivery.c calls, in its order. */
export const quickDelivery = [
  /** What C needs to call a listener for a message, in the order of that file, or undefined if only JS can. @param {number} id */
  function describeListener(id) {
    const callback = callbacks.byId(id);
    if (!callback || typeof callback.value !== "function" || callback.watches !== undefined) return undefined;
    const { owner, value } = callback;
    const { realm, kind, pair } = owner;
    if (kind === kinds.Window || (kind === kinds.BroadcastChannel && owner.kept.origin === undefined)) return undefined;
    const { prototype, unforgeables } = realm.interface(kinds.MessageEvent);
    const { objectPrototype, arrayPrototype } = realm.intrinsics;
    return [value, owner.wrapper, owner, realm, prototype, unforgeables[0].property.get, objectPrototype, arrayPrototype, pair];
  },
  recordDelivery,
  /** Comes before a listener that only JS can call, for an event that C has made. @param {object} event */
  (event) => resumeDelivery(recordOf(event)),
  /** @param {PlatformObject} owner @param {Function} listener @param {unknown} error */
  (owner, listener, error) => owner.realm.realmOf(listener).reportException(error),
  /** @param {import("../src/pairs.js").Pair} pair */
  (pair) => pair.noteTask(),
];
