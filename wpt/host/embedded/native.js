/** @type {import("./types.js").Native} */
export const native = Reflect.get(globalThis, "native");
Reflect.deleteProperty(globalThis, "native"); // on sobek the page has this same global
