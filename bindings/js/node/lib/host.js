// Connects this thread of Node, Bun or Deno to niso, and gives it turns on the event loop.

import { setImmediate } from "node:timers";
import { bytesOf } from "../../src/clone/buffers.js";
import { forgetDelivery, glueCallbacks, setHost, shared } from "../../src/connect.js";
import { latestTarget } from "../../src/delivery.js";
import { captureContext } from "./async-context.js";
import * as attachments from "./attachments.js";
import { createEngine } from "./engine.js";
import { hostHandleTypes, staysInCluster } from "./host-handles.js";
import { addon, isBun, isDeno, isNode } from "./runtime.js";
import { blobTypes } from "./types.js";

// A batch of tasks ends, and lets timers and I/O run, after so many milliseconds.
const BATCH_MILLISECONDS = 2;
const TASKS_PER_CLOCK_READING = 16;

let tasks = 0;
let batchStart = 0;

const batchIsOver = () => ++tasks % TASKS_PER_CLOCK_READING === 0 && performance.now() - batchStart > BATCH_MILLISECONDS;

let willBeginBatch = false;

function endBatch() {
  if (!willBeginBatch) setImmediate(beginBatch);
  willBeginBatch = true;
}

function beginBatch() {
  willBeginBatch = false;
  batchStart = performance.now();
  turn();
}

/** In a Deno worker, `process.exit` only throws, and the thread ends when its loop has nothing left. */
const isExiting = () => Reflect.get(process, "_exiting") === true;

/** On Bun and Deno the addon calls this once for each task. On Node it runs whole batches itself. */
function turn() {
  if (isExiting()) return native.take_no_more_turns();
  if (owesMicrotasks || batchIsOver()) return endBatch();
  const isWaiting = native.take_turn();
  if (isDeno) awaitMicrotasks();
  afterBatch();
  if (isWaiting) spinSoon();
  if (isDeno) lookAgain();
}

// Deno makes the calls that are waiting for it one after another, with no microtasks in between.
let owesMicrotasks = false;
const noteMicrotasks = () => void (owesMicrotasks = false);

function awaitMicrotasks() {
  owesMicrotasks = true;
  queueMicrotask(noteMicrotasks);
}

// Bun and Deno do not say when they are about to sleep. An immediate is the nearest: it comes after the task's
// microtasks, which may send what is to be answered, and the loop polls for I/O between one and the next.
let willSpin = false;

function spinSoon() {
  if (!willSpin) setImmediate(spin);
  willSpin = true;
}

function spin() {
  willSpin = false;
  if (native.spin()) turn();
}

// Deno looks for calls of a thread-safe function and only then asks to be woken by the next, so it sleeps through a
// call that lands in between. Its request stands until a wake uses it up, so one more pass of the loop is enough.
let immediatesOwed = 0;

function lookAgain() {
  native.await_wakes(); // one that ended later would use up the new request
  if (immediatesOwed === 0) setImmediate(countImmediate);
  immediatesOwed = 2; // the first runs in the present pass
}

function countImmediate() {
  if (--immediatesOwed > 0) setImmediate(countImmediate);
}

/** @returns {boolean} Whether the last message was for a port that a script has unreferenced. */
function afterBatch() {
  const isUnreferenced = latestTarget()?.isUnreferenced === true;
  forgetDelivery();
  attachments.hearOfDrops();
  return isUnreferenced;
}

/** Bun has such a function too, but that runs microtasks ahead of ticks. @returns {(() => boolean) | undefined} */
function findEndOfTask() {
  // Node's own timers call this between two callbacks. Under --pending-deprecation it is a wrapper that warns.
  const runTicks = Reflect.get(process, "_tickCallback");
  if (!isNode || runTicks?.name !== "runNextTicks") return undefined;
  return () => {
    try {
      runTicks();
      return true;
    } catch (error) {
      native.raise_uncaught(error);
      return false;
    }
  };
}

// Fake timers may replace it.
const { nextTick } = process;

const native = addon.connect(glueCallbacks, shared, turn, afterBatch);
if (process.env.NISO_SPIN === "0") native.stop_spinning();

setHost({
  native,
  engine: createEngine(addon),
  typesFor: (global) => [...blobTypes(global), ...hostHandleTypes],
  attach: attachments.keep,
  attached: attachments.find,
  staysInCluster,
  abandon: attachments.abandon,
  moveBuffer: (buffer, offset) => native.move_buffer(buffer, bytesOf(buffer), offset),
  // Bun refuses to transfer an external ArrayBuffer, and frees it with its thread. So does Node, unless V8 itself is asked for one.
  adoptsBytes: isDeno || addon.takesForeignStores?.() === true,
  maxSharedBufferSize: isBun ? 2 ** 32 : undefined,
  // When Bun frees any object for some memory, it forgets all that wait on that memory in Atomics.wait.
  reusesSharedBuffers: isBun,
  countMemory: native.count_memory,
  runMicrotasks: addon.runMicrotasks,
  endTask: findEndOfTask(),
  holdLoop: native.hold_loop,
  stopSpinning: native.stop_spinning,
  reportUncaught(error) {
    if (isExiting()) return native.take_no_more_turns();
    native.end_batch(); // a tick that throws leaves the rest of its task for the runtime's next callback
    (isNode ? nextTick : queueMicrotask)(() => {
      throw error;
    });
  },
  captureContext,
  now: () => process.uptime() * 1000,
  sourcePrefix: "niso:",
});
