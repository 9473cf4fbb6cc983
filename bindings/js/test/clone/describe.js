import { types } from "node:util";

/**
 * Spells out all that a clone must keep, shared identity included, as a string to compare. The
 * runtimes' deep equality differs on holes, invalid dates and errors, and ignores identity.
 */
export function describeValue(value, ids = new Map()) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  if (ids.has(value)) return `#${ids.get(value)}`;
  ids.set(value, ids.size);
  return `${value.constructor.name}(${partsOf(value).map((part) => describeValue(part, ids)).join(" ")})`;
}

function partsOf(object) {
  if (object instanceof DOMException) return [object.name, object.message, object.stack];
  if (types.isNativeError(object)) return [object.stack, ...["message", "cause"].flatMap((key) => (Object.hasOwn(object, key) ? [key, object[key]] : []))];
  if (types.isBoxedPrimitive(object) || types.isDate(object)) return [object.valueOf()];
  if (types.isRegExp(object)) return [object.source, object.flags];
  if (types.isMap(object)) return [...object].flat();
  if (types.isSet(object)) return [...object];
  if (types.isArrayBuffer(object)) return [object.resizable, object.maxByteLength, new Uint8Array(object).join()];
  if (ArrayBuffer.isView(object)) return [object.buffer, object.byteOffset, object.byteLength];
  return [Array.isArray(object) ? object.length : "", ...Object.entries(object).flat()];
}
