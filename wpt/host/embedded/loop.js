// Tasks, timers and rejections, which the loop in C or Go asks for.

import { native } from "./native.js";

/** @import { Engine } from "../types.js" */

/** @type {{ due: number, callback: () => void }[]} Earliest first. */
let tasks = [];
/** @type {(() => void)[]} */
const awaitingMicrotasks = [];
/** @type {Map<Promise<unknown>, unknown>} The reasons of those that have no handler yet. */
const rejections = new Map();
/** @type {Parameters<Engine["onUnhandledRejection"]>[0]} */
let reportRejection = (reason) => {
  throw reason;
};

/** @type {Engine["setTimer"]} */
function setTimer(callback, milliseconds) {
  const task = { due: native.now() + milliseconds, callback };
  tasks.splice(tasks.findLastIndex(({ due }) => due <= task.due) + 1, 0, task);
  return () => (tasks = tasks.filter((other) => other !== task));
}

native.hooks.runTask = () => {
  if (tasks.length === 0) return -1;
  const wait = Math.ceil(tasks[0].due - native.now());
  if (wait > 0) return wait;
  tasks.shift()?.callback();
  return 0;
};

native.hooks.trackRejection = (promise, reason, isHandled) => {
  if (isHandled) rejections.delete(promise);
  else rejections.set(promise, reason);
};

native.hooks.afterMicrotasks = () => {
  if (awaitingMicrotasks.length > 0) {
    for (const resolve of awaitingMicrotasks.splice(0)) resolve();
    return true;
  }
  const [rejection] = rejections;
  if (!rejection) return false;
  const [promise, reason] = rejection;
  rejections.delete(promise);
  reportRejection(reason, promise);
  return true;
};

/** @type {Pick<Engine, "setTimer" | "queueTask" | "microtasksDone" | "onUnhandledRejection">} */
export const loop = {
  setTimer,
  queueTask: (callback) => void setTimer(callback, 0),
  microtasksDone: () => new Promise((resolve) => awaitingMicrotasks.push(resolve)),
  onUnhandledRejection: (listener) => void (reportRejection = listener),
};
