// The module that binding.go evaluates in each runtime.

/** @import { Native } from "../src/agent.js" */

import { collected, restoreGlobals } from "./weak.js"; // before any module that uses those classes
import { control } from "../embedded/control.js";
import { connectHost } from "../embedded/host.js";
import { glueCallbacks, shared } from "../src/connect.js";
import { resolveURL } from "../src/location.js";
import { createEngine } from "./engine.js";

restoreGlobals();

/**
 * In strict code sobek refuses to assign to a global that is inherited, as a worker's `onerror` is. So the global gets those as its own.
 * @type {NonNullable<import("../src/agent.js").Host["adaptInterface"]>}
 */
function copyInheritedSetters(_realm, { description, prototype, globalMembers }) {
  if (description.kind.name !== "DedicatedWorkerGlobalScope") return;
  for (const [name, property] of Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(prototype)))) {
    if (name.startsWith("on")) globalMembers[name] = property;
  }
}

/** @param {Native} native */
export function connect(native) {
  connectHost(native, { engine: createEngine(native), adaptInterface: copyInheritedSetters });
  return { callbacks: glueCallbacks, shared: new Uint8Array(shared.buffer), control: { ...control, collected, resolveURL } };
}
