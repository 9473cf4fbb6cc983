// A Cloner over a small stand-in for the binding.

import "niso"; // which loads the addon
import { createEngine } from "../../node/lib/engine.js";
import { addon } from "../../node/lib/runtime.js";
import { Cloner } from "../../src/clone/index.js";

// These messages are read from their bytes alone, so no buffer may be moved.
export const engine = { ...createEngine(addon), aliasBuffer: undefined };
export { createEngine };

export class FakePort {}
export class FakeChannel {}

export const uncloneable = new WeakSet();
export const untransferable = new WeakSet();

export function makeCloner(global = globalThis, { Exception = DOMException, using = engine } = {}) {
  return new Cloner(using, global, {
    isPort: (object) => object instanceof FakePort,
    nameOf(object) {
      if (using.isProxy(object)) return undefined;
      if (object instanceof FakePort) return "MessagePort";
      return object instanceof FakeChannel ? "MessageChannel" : undefined;
    },
    isUncloneable: (object) => uncloneable.has(object),
    isUntransferable: (object) => untransferable.has(object),
    error: (name, message) => new Exception(message, name),
    DOMException: Exception,
  });
}

export const cloner = makeCloner();

/** Serializes and commits, as a successful postMessage does. */
export function send(value, transfer = [], from = cloner) {
  const parcel = from.serialize(value, transfer);
  try {
    const bytes = parcel.segments ? new Uint8Array(Buffer.concat(Array.from(parcel.segments))) : parcel.buffer.slice(0, parcel.length);
    parcel.commit();
    return { bytes, ports: parcel.ports, attachments: parcel.attachments };
  } finally {
    parcel.release();
  }
}

export function clone(value, transfer = [], from = cloner, to = from) {
  const { bytes, ports, attachments } = send(value, transfer, from);
  return to.deserialize(bytes, ports, attachments);
}

export const toHex = (bytes) => Buffer.from(bytes).toString("hex");
export const fromHex = (hex) => new Uint8Array(Buffer.from(hex.replaceAll(" ", ""), "hex"));
export const decode = (hex, to = cloner) => to.deserialize(fromHex(hex), [], []);

/** What `assert.throws` should see. */
export const refused = (message = /./) => ({ name: "DataCloneError", message });

/**
 * A value's outermost levels are walked by recursion and the rest by frames, so a test of either
 * runs once as it is and once within a Set.
 */
export const cloneEachWay = [(value, transfer) => clone(value, transfer), (value, transfer) => [...clone(new Set([value]), transfer)][0]];
