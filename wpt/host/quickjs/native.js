/** @type {import("./types.js").Native} */
export const native = Reflect.get(globalThis, "native");
