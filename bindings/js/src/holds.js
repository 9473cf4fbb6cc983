// Holds on shared buffers and descriptors, whose holders niso counts across threads and processes.

import { native } from "./agent.js";

/** What the collector is told that a descriptor weighs, so that it runs before the process is out of them. */
export const DESCRIPTOR_WEIGHT = 256 * 1024;

/** It ends when it is dropped, when it is collected, or with its thread. */
export class Hold {
  /** @type {object | undefined} The glue's object, until it is dropped. */
  #handle;

  /** @param {object} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /** @param {unknown} value @returns {value is Hold} */
  static is(value) {
    return typeof value === "object" && value !== null && #handle in value;
  }

  get handle() {
    return this.#handle;
  }

  /** @returns {{ kind: number, fd: number, size: number, number: number, offset: number }} All holds on one thing have the same number. */
  describe() {
    const fields = native.hold_describe(this.#handle);
    return { kind: fields[0], fd: fields[1], size: fields[2], number: fields[3], offset: fields[4] };
  }

  copy() {
    return new Hold(native.hold_copy(this.#handle));
  }

  drop() {
    if (this.#handle !== undefined) native.hold_drop(this.#handle);
    this.#handle = undefined;
  }
}
