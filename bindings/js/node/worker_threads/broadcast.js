// BroadcastChannel as Node has it: it holds its thread from the start, with or without a listener.

/** @import { PlatformObject } from "../../src/objects.js" */

import * as standard from "../index.js";
import { holdLoop } from "../../src/agent.js";
import { recordOf, setHearsOtherThreads } from "../../src/objects.js";
import { realm } from "./port.js";

export class BroadcastChannel extends standard.BroadcastChannel {
  #closed = false;

  /** @param {[name: string]} parameters */
  constructor(...parameters) {
    super(...parameters);
    const record = /** @type {PlatformObject} */ (recordOf(this));
    record.realm = realm;
    setHearsOtherThreads(record, false);
    this.ref();
  }

  ref() {
    holdLoop(this, !this.#closed);
    return this;
  }

  unref() {
    holdLoop(this, false);
    return this;
  }

  close() {
    this.#closed = true;
    this.unref();
    super.close();
  }
}
