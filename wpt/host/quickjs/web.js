// The web APIs that Node has and QuickJS lacks. None has to do with events, messages or cloning.

import { TextDecoder, TextEncoder, atob, btoa } from "./encoding.js";
// @ts-expect-error It has no types. It must load after encoding.js.
import { URL, URLSearchParams } from "whatwg-url";
import { Blob, File } from "./blob.js";
import { native } from "./native.js";

/** @param {unknown[]} values */
const log = (...values) => native.print(values.map(String).join(" "));
const start = native.now();

/** @type {any} Each has only the members that tests use. */
export const web = {
  Blob, File, TextDecoder, TextEncoder, URL, URLSearchParams, atob, btoa,
  console: { debug: log, error: log, info: log, log, warn: log },
  performance: { now: () => native.now() - start, timeOrigin: Date.now() },
  queueMicrotask: (/** @type {() => void} */ callback) => void Promise.resolve().then(callback),
};
