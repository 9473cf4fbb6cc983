// Shows an object's attributes in console.log, although they are accessors on its prototypes.

import { recordOf } from "../../src/objects.js";
import { isDeno } from "./runtime.js";

/** @this {any} @param {number} depth @param {any} options @param {(value: unknown, options: object) => string} inspect */
function inspectAttributes(depth, options, inspect) {
  const name = this.constructor?.name ?? this[Symbol.toStringTag];
  if (!recordOf(this)) return `${name} {}`;
  if (depth < 0) return `[${name}]`;
  const shown = { ...this };
  for (const key of ["type", "name", "data", "detail", "message", "filename", "lineno", "colno", "error", "origin", "ports", "port1", "port2"]) {
    if (key in this) shown[key] = this[key];
  }
  return `${name} ${inspect(shown, { ...options, depth: options.depth == null ? null : depth })}`;
}

/** @param {Function[]} classes */
export function showAttributes(...classes) {
  for (const { prototype } of classes) {
    Object.defineProperty(prototype, Symbol.for("nodejs.util.inspect.custom"), { value: inspectAttributes, writable: true, configurable: true });
    // Deno would prefer the one that they inherit from its own classes.
    if (isDeno) Object.defineProperty(prototype, Symbol.for("Deno.privateCustomInspect"), { value: undefined, configurable: true });
  }
}
