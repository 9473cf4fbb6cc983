// Stands in for ../src/codec.js in the bundle, where that is a part of its own. It is nearly half of the binding.

import { native } from "../src/agent.js";

/** @type {Record<string, Function> | undefined} */
let codec;

/** @param {keyof typeof import("../src/codec.js")} name */
const lazily = (name) => (/** @type {unknown[]} */ ...parameters) => (codec ??= /** @type {Record<string, Function>} */ (native.load_codec()))[name](...parameters);

export const createCloner = lazily("createCloner");
export const createSharedBuffer = lazily("createSharedBuffer");
export const createSiblingCloner = lazily("createSiblingCloner");
export const readAttached = lazily("readAttached");
export const valueClassesOf = lazily("valueClassesOf");
export const withAttachments = lazily("withAttachments");
export const withStreamsOf = lazily("withStreamsOf");
