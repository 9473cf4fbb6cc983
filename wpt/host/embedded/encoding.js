// UTF-8 and base64, as far as the page host and whatwg-url use them.

import { native } from "./native.js";

/** A copy of the bytes. @param {ArrayBufferLike | ArrayBufferView} source */
export const bytesOf = (source) =>
  (ArrayBuffer.isView(source) ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : new Uint8Array(source)).slice();

export class TextEncoder {
  encode(text = "") {
    return new Uint8Array(native.encodeUtf8(String(text).toWellFormed()));
  }
}

export class TextDecoder {
  #keepsBOM;
  constructor(label = "utf-8", { ignoreBOM = false } = {}) {
    if (!/^utf-?8$/i.test(label)) throw new RangeError(`The page host cannot decode ${label}.`);
    this.#keepsBOM = ignoreBOM;
  }
  /** @param {ArrayBufferLike | ArrayBufferView} source */
  decode(source = new ArrayBuffer(0)) {
    const text = native.decodeUtf8(bytesOf(source).buffer);
    return this.#keepsBOM ? text : text.replace(/^\ufeff/, "");
  }
}

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** @param {number[]} numbers @param {number} width */
function toBits(numbers, width) {
  if (numbers.some((number) => number >> width !== 0)) throw new TypeError("The string has an invalid character.");
  return numbers.map((number) => number.toString(2).padStart(width, "0")).join("");
}

/** @param {unknown} text */
export function btoa(text) {
  const bits = toBits([...String(text)].map((char) => char.charCodeAt(0)), 8);
  const digits = bits.replace(/.{1,6}/g, (group) => DIGITS[parseInt(group.padEnd(6, "0"), 2)]);
  return digits.padEnd(Math.ceil(digits.length / 4) * 4, "=");
}

/** @param {unknown} text */
export function atob(text) {
  const bits = toBits([...String(text).replace(/\s|=+\s*$/g, "")].map((digit) => DIGITS.indexOf(digit)), 6);
  return (bits.match(/.{8}/g) ?? []).map((group) => String.fromCharCode(parseInt(group, 2))).join("");
}

// whatwg-url looks for these as it loads.
Object.assign(globalThis, { TextDecoder, TextEncoder });
