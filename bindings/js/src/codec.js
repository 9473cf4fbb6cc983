// The general codec, and all else that a program which sends only plain values does without. The rest of the binding reaches it
// through these functions alone. So a host with a PlainCodec can leave it unloaded until one of them is called.

/** @import { Platform } from "./clone/contracts.js" */
/** @import { Realm } from "./realm.js" */

import { host } from "./agent.js";
import { Cloner } from "./clone/index.js";
import { MessagePort } from "./kinds.gen.js";
import { uncloneable, uncloneableClasses, untransferable } from "./marks.js";
import { recordOf } from "./objects.js";
import { sharedBufferType } from "./shared-buffers.js";
import { streamTypes } from "./streams/types.js";
import { valueClassesOf } from "./value-classes.js";

export { readAttached } from "./attached.js";
export { withAttachments } from "./attachments.js";
export { createSharedBuffer } from "./shared-buffers.js";
export { withStreamsOf } from "./streams/types.js";
export { valueClassesOf };

/** @param {Realm} realm @param {Platform["clonesAsData"]} clonesAsData @returns {Platform} */
function platformOf(realm, clonesAsData) {
  return {
    isPort: (object) => recordOf(object)?.kind === MessagePort,
    nameOf: (object) => recordOf(object)?.kind.name,
    isUncloneable: uncloneable.has,
    uncloneableClassOf: uncloneableClasses.nameOf,
    isUntransferable: untransferable.has,
    claimPort: (port) => void (/** @type {import("./objects.js").PlatformObject} */ (recordOf(port)).kept.isClaimed = true),
    clonesAsData,
    error: (name, message) => realm.error(name, message),
    DOMException: realm.DOMException,
  };
}

/** @param {Realm} realm */
export function createCloner(realm) {
  const cloner = new Cloner(host.engine, realm.global, platformOf(realm, undefined), undefined, realm.cloneIntrinsics);
  for (const type of [...host.typesFor(realm.global), ...streamTypes(realm)]) cloner.registerOwn(type);
  if (realm.sharesMemory) cloner.registerOwn(sharedBufferType(realm.global));
  for (const { type } of Object.values(valueClassesOf(realm))) cloner.registerClass(type);
  return cloner;
}

/** One that shares the types of the realm's own. @param {Realm} realm @param {Platform["clonesAsData"]} clonesAsData */
export const createSiblingCloner = (realm, clonesAsData) => new Cloner(host.engine, realm.global, platformOf(realm, clonesAsData), realm.cloner);
