// Says where in a value the serializer is. Runs only once something has been refused.

import { isArrayIndex } from "./byte-writer.js";
import { Step } from "./frames.js";

const SHOWN_AT_EACH_END = 12;
const SHOWN_KEY_LENGTH = 60;

/** @param {import("./frames.js").FrameStack} stack */
export function pathOf({ frames, depth }) {
  let path = "value";
  for (let level = 0; level < depth; level++) {
    if (level < SHOWN_AT_EACH_END || level >= depth - SHOWN_AT_EACH_END) path += segment(frames[level]);
    else if (level === SHOWN_AT_EACH_END) path += " ... ";
  }
  return path;
}

/** @param {import("./frames.js").Frame} frame */
function segment({ step, items, index, detail }) {
  const current = index - 1;
  switch (step) {
    case Step.PROPERTIES:
      return property(items[current]);
    case Step.ELEMENTS:
      return `[${current}]`;
    case Step.MAP:
      return `.${current % 2 === 0 ? "keys" : "values"}()[${current >> 1}]`;
    case Step.SET:
      return `.values()[${current}]`;
    case Step.CAUSE:
      return ".cause";
    case Step.VIEW_BUFFER:
      return ".buffer";
    default:
      return `.<${detail.name} data>`;
  }
}

/** @param {string} key */
function property(key) {
  if (key.length > SHOWN_KEY_LENGTH) key = `${key.slice(0, SHOWN_KEY_LENGTH)}...`;
  if (/^[A-Za-z_$][\w$]*$/.test(key)) return `.${key}`;
  return `[${isArrayIndex(key) ? key : JSON.stringify(key)}]`;
}

/** @param {string} name */
export const withArticle = (name) => `${/^([AEIOaeio]|U[a-hj-z])/.test(name) ? "an" : "a"} ${name}`;
