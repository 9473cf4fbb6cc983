// The AsyncLocalStorage context of a listener, which is the one in which its port, channel or worker was made.

/** @import { PlatformObject } from "../../src/objects.js" */

import { AsyncResource } from "node:async_hooks";
import { isHolding } from "../../src/agent.js";

class PortResource extends AsyncResource {
  /** @type {PlatformObject | undefined} */
  #record;

  /** @param {PlatformObject} record */
  constructor(record) {
    super("MESSAGEPORT");
    this.#record = record;
  }

  /** Tools that look for what keeps a process running ask this, as they do of Node's own handles. */
  hasRef() {
    const record = #record in this ? this.#record : undefined;
    return record !== undefined && [record, record.observer, record.wrapper].some(isHolding);
  }
}

/** @param {PlatformObject} record */
export const captureContext = (record) => new PortResource(record);
