// What a host uses: the callbacks to hand to its glue, and the calls that it owes the binding.

import * as callbacks from "./callbacks.js";
import { deserialize } from "./delivery.js";
import { reportUnhandled } from "./errors.js";
import { invokers } from "./interfaces.gen.js";
import { keepAlive } from "./objects.js";
import { readLentData } from "./reading.js";

export { setHost } from "./agent.js";
export { forgetDelivery } from "./delivery.js";
export { shared } from "./shared.js";

/** In the order of glue.h. */
export const glueCallbacks = [
  callbacks.drop,
  keepAlive,
  deserialize,
  reportUnhandled,
  readLentData,
  ...invokers,
];
