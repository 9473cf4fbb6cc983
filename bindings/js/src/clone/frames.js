// The containers that are open during a walk. They are kept here, not on the call stack, so that
// how deep a value may be hardly depends on how deep the caller is.

import { bareList } from "./slots.js";

/**
 * Recursion is about a quarter faster than frames, so the outermost plain objects and arrays use
 * it, down to this depth.
 */
export const MAX_RECURSION = 12;

/** What a frame is working through. */
export const Step = Object.freeze({
  PROPERTIES: 0,
  ELEMENTS: 1,
  MAP: 2,
  SET: 3,
  CAUSE: 4,
  HOST_DATA: 5,
  VIEW_BUFFER: 6,
});

export class Frame {
  /** @type {number} */
  step = Step.PROPERTIES;
  /** @type {any} The container. */
  object = undefined;
  /** @type {any} When writing, the keys or members to visit. When reading, a key that awaits its value. */
  items = undefined;
  /** @type {any} The registered type or the view's shape. */
  detail = undefined;
  /** The next element or item. */
  index = 0;
  /** The properties so far, which the end tag repeats. */
  count = 0;
  /** An array's length. */
  length = 0;
  /** @type {number} */
  endTag = 0;
}

const RETAINED_FRAMES = 64;

/** Reuses its frames from one message to the next. */
export class FrameStack {
  /** @type {Frame[]} */
  frames = bareList();
  depth = 0;

  /**
   * @param {number} step
   * @param {unknown} object
   * @param {number} endTag
   */
  push(step, object, endTag) {
    if (this.depth === this.frames.length) this.frames[this.depth] = new Frame();
    const frame = this.frames[this.depth++];
    frame.step = step;
    frame.object = object;
    frame.endTag = endTag;
    frame.index = frame.count = 0;
    return frame;
  }

  top() {
    return this.frames[this.depth - 1];
  }

  pop() {
    const frame = this.frames[--this.depth];
    frame.object = frame.items = frame.detail = undefined;
  }

  clear() {
    while (this.depth > 0) this.pop();
    if (this.frames.length > RETAINED_FRAMES) this.frames.length = RETAINED_FRAMES;
  }
}
