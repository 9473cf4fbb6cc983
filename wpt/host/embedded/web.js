// The web APIs that Node has and a bare engine lacks. None has to do with events, messages or cloning.

import { TextDecoder, TextEncoder, atob, btoa } from "./encoding.js";
// @ts-expect-error It has no types. It must load after encoding.js.
import { URL, URLSearchParams } from "whatwg-url";
import { ByteLengthQueuingStrategy, CountQueuingStrategy, ReadableStream, TransformStream, WritableStream } from "web-streams-polyfill";
import { Blob, File } from "./blob.js";
import { native } from "./native.js";

/** @param {unknown[]} values */
const log = (...values) => native.print(values.map(String).join(" "));
const start = native.now();

/** @type {any} Each has only the members that tests use. */
export const web = {
  Blob, File, TextDecoder, TextEncoder, URL, URLSearchParams, atob, btoa,
  ByteLengthQueuingStrategy, CountQueuingStrategy, ReadableStream, TransformStream, WritableStream,
  console: { debug: log, error: log, info: log, log, warn: log },
  performance: { now: () => native.now() - start, timeOrigin: Date.now() },
  queueMicrotask: (/** @type {() => void} */ callback) => void Promise.resolve().then(callback),
};
