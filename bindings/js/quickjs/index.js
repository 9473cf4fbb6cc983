// The entry of the bundle that libniso-quickjs embeds. native/binding.c calls it once for each context.

/** @import { Native } from "../src/agent.js" */

import { control } from "../embedded/control.js";
import { connectHost } from "../embedded/host.js";
import { glueCallbacks, shared } from "../src/connect.js";
import { setLateRecords } from "../src/objects.js";
import { createEngine } from "./engine.js";
import { plainCodec, quickDelivery, useQuickEvents } from "./quick.js";

/** @param {Native} native @returns {unknown[]} In the order of native/host.h. */
export function connect(native) {
  const engine = createEngine(native);
  connectHost(native, {
    engine,
    // Nothing but shared memory can be shown to another runtime.
    attach: ({ value, agentCluster }) => (engine.kindOf(Object(value)) === "SharedArrayBuffer" ? native.attach_memory(value, agentCluster) : 0),
    attached(id) {
      const found = native.attached_memory(id);
      return found && { value: found[0], agentCluster: found[1] };
    },
    adoptsBytes: true,
    countMemory: native.count_memory,
    maxSharedBufferSize: 2 ** 31 - 1,
    runMicrotasks: native.run_microtasks,
    plain: plainCodec(native),
    adaptInterface: useQuickEvents,
  });
  setLateRecords(native.record_of_event);
  return [glueCallbacks, new Uint8Array(shared.buffer), control, quickDelivery];
}
