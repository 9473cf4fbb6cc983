// BroadcastChannel as Node has it: it holds its thread from the start, with or without a listener.

/** @import { PlatformObject } from "../../../src/objects.js" */

import { holdLoop } from "../../../src/agent.js";
import * as kinds from "../../../src/kinds.gen.js";
import { recordOf, setHearsOtherThreads } from "../../../src/objects.js";
import { broadcast } from "../../../src/posting.js";
import { addMethods, helperMethods } from "../compat/emitter.js";
import * as standard from "../niso.js";
import { invalidThis, missingArgument } from "./errors.js";
import { realm } from "./port.js";

/** @param {unknown} channel */
function recordOfChannel(channel) {
  const record = recordOf(channel);
  if (record?.kind !== kinds.BroadcastChannel) throw invalidThis("BroadcastChannel");
  return record;
}

export class BroadcastChannel extends standard.BroadcastChannel {
  /** @param {unknown} name */
  constructor(name) {
    if (arguments.length === 0) throw missingArgument("name");
    super(`${name}`);
    const record = /** @type {PlatformObject} */ (recordOf(this));
    record.realm = realm;
    setHearsOtherThreads(record, false);
    this.ref();
  }

  get name() {
    recordOfChannel(this);
    return super.name;
  }

  /** @param {unknown} message */
  postMessage(message) {
    const record = recordOfChannel(this);
    if (arguments.length === 0) throw missingArgument("message");
    broadcast(record, message);
  }

  ref() {
    holdLoop(this, !recordOfChannel(this).kept.closed);
    recordOfChannel(this).isUnreferenced = false;
    return this;
  }

  unref() {
    holdLoop(recordOfChannel(this).wrapper, false);
    recordOfChannel(this).isUnreferenced = true;
    return this;
  }

  close() {
    holdLoop(recordOfChannel(this).wrapper, false);
    super.close();
  }

  /** @param {number} depth @param {object} options @param {(value: unknown, options: object) => string} inspect */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options, inspect) {
    const active = !recordOfChannel(this).kept.closed;
    return depth < 0 ? "BroadcastChannel" : `BroadcastChannel ${inspect({ name: this.name, active }, options)}`;
  }
}
addMethods(BroadcastChannel.prototype, helperMethods);
