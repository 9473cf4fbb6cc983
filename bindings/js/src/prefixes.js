const LONGEST_KEPT = 512;

/** Views of the first bytes of a reused buffer. Making a view costs as much as decoding a small message. */
export class Prefixes {
  /** @type {Uint8Array | undefined} */
  #buffer;
  /** @type {(Uint8Array | undefined)[]} By length. */
  #views = [];

  /** @param {Uint8Array} buffer @param {number} length */
  of(buffer, length) {
    if (length > LONGEST_KEPT) return buffer.subarray(0, length);
    if (buffer !== this.#buffer) {
      this.#buffer = buffer;
      this.#views = Array.from({ length: LONGEST_KEPT + 1 });
    }
    return (this.#views[length] ??= buffer.subarray(0, length));
  }
}
