import { setPrototypeOf } from "./slots.js";

/**
 * The type to register in a realm that may share memory. The memory travels as an attachment.
 * @param {import("./contracts.js").Engine} engine
 * @param {any} global
 * @returns {import("./contracts.js").HostType}
 */
export function sharedArrayBufferType(engine, global) {
  const prototype = global.SharedArrayBuffer?.prototype;
  return {
    name: "SharedArrayBuffer",
    is: (_object, kind) => kind === "SharedArrayBuffer",
    serialize: (buffer, context) => context.attach(buffer),
    deserialize(index, context) {
      const sent = /** @type {SharedArrayBuffer} */ (context.attached(index));
      if (Object(sent) !== sent || engine.kindOf(sent) !== "SharedArrayBuffer") throw new TypeError("the attachment is not shared memory");
      const received = engine.aliasSharedBuffer(sent);
      return received === sent || !prototype ? received : setPrototypeOf(received, prototype);
    },
  };
}
