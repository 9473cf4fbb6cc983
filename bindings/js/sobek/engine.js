// What the structured-clone codec needs from the engine, for sobek.

/** @import { Native } from "../src/agent.js" */
/** @import { Engine } from "../src/clone/contracts.js" */

import { textFunctions } from "../embedded/text.js";
import { getPrototypeOf, uncurry } from "../src/clone/slots.js";

const objectPrototype = Object.prototype;
const weakTests = [uncurry(WeakMap.prototype.has), uncurry(WeakSet.prototype.has)];

/** From Go these look like ordinary objects. An exception is slow, so a plain object is spared the test. @param {object} object */
function isWeakCollection(object) {
  return getPrototypeOf(object) !== objectPrototype && weakTests.some((has) => {
    try {
      return has(object, object) !== undefined;
    } catch {
      return false;
    }
  });
}

/** @param {Native} native @returns {Engine} */
export function createEngine(native) {
  const { kind_of: kindOf } = native;
  return {
    isProxy: (object) => kindOf(object) === "Proxy",
    kindOf(object) {
      const kind = kindOf(object);
      return kind === "Proxy" || (kind === "ordinary" && isWeakCollection(object)) ? "opaque" : kind;
    },
    hostInterface: () => undefined,
    isDetached: native.is_detached,
    isReserved: () => false,
    isDetachable: () => true,
    detach: native.detach,
    aliasSharedBuffer: (buffer) => buffer,
    ...textFunctions(native),
  };
}
