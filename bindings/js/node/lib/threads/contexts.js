// moveMessagePortToContext. The port that it gives is a standard one of that context, with `ref` and `unref`.

import * as calls from "../../../src/calls.gen.js";
import * as kinds from "../../../src/kinds.gen.js";
import { recordOf } from "../../../src/objects.js";
import { noteDeparture } from "../../../src/posting.js";
import { propertiesIn } from "../../../src/interface.js";
import { Realm } from "../../../src/realm.js";
import { holdingMethods } from "../compat/globals.js";
import { builtin, original } from "../runtime.js";
import { invalidType, nodeError } from "./errors.js";
import { isRuntimePort } from "./port.js";

/** @type {WeakMap<object, Realm>} By context. */
const realms = new WeakMap();

/** @param {object} context */
function createRealm(context) {
  const realm = new Realm(builtin("node:vm").runInContext("globalThis", context), {});
  const { ref, unref, hasRef } = holdingMethods;
  const methods = { ref() { ref.call(this); }, unref() { unref.call(this); }, hasRef() { return hasRef.call(this); } };
  Object.defineProperties(realm.interface(kinds.MessagePort).prototype, propertiesIn(realm.intrinsics, methods));
  realms.set(context, realm);
  return realm;
}

/** @param {unknown} port @param {any} context */
export function moveMessagePortToContext(port, context) {
  if (isRuntimePort(port)) return original.threads.moveMessagePortToContext(port, context);
  const record = recordOf(port);
  if (record?.kind !== kinds.MessagePort) throw invalidType('The "port" argument must be a MessagePort instance');
  if (record.observer?.isDetached) throw nodeError(Error, "ERR_CLOSED_MESSAGE_PORT", "Cannot send data on closed MessagePort");
  if (Object(context) !== context || !builtin("node:vm").isContext(context)) throw invalidType("Invalid context argument");
  const [moved] = calls.MessagePort_transferHere(realms.get(context) ?? createRealm(context), [record]);
  noteDeparture(record);
  return moved;
}
