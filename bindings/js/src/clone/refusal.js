// Says what could not be cloned and where in the value it is. None of this runs on success.

import { Step } from "./frames.js";

const SHOWN_AT_EACH_END = 12;
const SHOWN_KEY_LENGTH = 60;

/** Thrown within the serializer. It gathers its path on the way out, then becomes an error of the realm. */
export class Refusal {
  /** @type {string[]} Innermost first. */
  #segments = [];
  #problem;
  #name;

  /**
   * @param {string} problem Completes a sentence that starts with the path.
   * @param {"DataCloneError" | "TypeError"} name
   */
  constructor(problem, name = "DataCloneError") {
    this.#problem = problem;
    this.#name = name;
  }

  /** @param {string} name */
  static uncloneable(name) {
    return new Refusal(`is ${withArticle(name)}, which cannot be cloned`);
  }

  /**
   * Not `instanceof`, which would run the traps of a Proxy that a getter threw.
   * @param {unknown} error
   * @returns {error is Refusal}
   */
  static is(error) {
    return typeof error === "object" && error !== null && #problem in error;
  }

  /** @param {string | number} key */
  inProperty(key) {
    this.#segments.push(property(`${key}`));
  }

  /** @param {import("./frames.js").FrameStack} stack */
  inFrames({ frames, depth }) {
    for (let level = depth - 1; level >= 0; level--) this.#segments.push(segment(frames[level]));
  }

  /** @param {import("./contracts.js").Realm} realm */
  toError({ platform, intrinsics }) {
    const segments = [...this.#segments].reverse();
    const hidden = segments.length - 2 * SHOWN_AT_EACH_END;
    if (hidden > 0) segments.splice(SHOWN_AT_EACH_END, hidden, " ... ");
    const message = `value${segments.join("")} ${this.#problem}`;
    return this.#name === "TypeError" ? new intrinsics.TypeError(message) : platform.error(this.#name, message);
  }
}

/** @param {import("./frames.js").Frame} frame */
function segment({ step, items, index, detail }) {
  const current = index - 1;
  switch (step) {
    case Step.PROPERTIES:
      return current < 0 ? "" : property(items[current]);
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
  return `[${/^(0|[1-9]\d*)$/.test(key) ? key : JSON.stringify(key)}]`;
}

/** @param {string} name */
export const withArticle = (name) => `${/^([AEIOaeio]|U[a-hj-z])/.test(name) ? "an" : "a"} ${name}`;

/** @param {import("./contracts.js").OwnType} type */
export const describeDetached = (type) => `is a ${type.detachedAs ?? "detached"} ${type.shownAs ?? type.name}`;
