// Connects this thread of Node, Bun or Deno to niso, and gives it turns on the event loop.

import { AsyncResource } from "node:async_hooks";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { setImmediate } from "node:timers";
import { forgetDelivery, glueCallbacks, setHost, shared } from "../src/connect.js";
import * as attachments from "./attachments.js";
import { createEngine } from "./engine.js";
import { hostHandleType } from "./host-handles.js";
import { native as addon } from "./native.js";
import { adoptLateHandlers } from "./signals.js";
import { blobTypes } from "./types.js";

// A batch of tasks ends, and lets timers and I/O run, after so many tasks or so many milliseconds.
const BATCH_TASKS = 1024;
const BATCH_MILLISECONDS = 2;
const TASKS_PER_CLOCK_READING = 16;

const isDeno = "Deno" in globalThis;

let tasksInBatch = 0;
let batchStart = 0;

function batchIsOver() {
  if (++tasksInBatch % TASKS_PER_CLOCK_READING !== 0) return false;
  return tasksInBatch >= BATCH_TASKS || performance.now() - batchStart > BATCH_MILLISECONDS;
}

let willBeginBatch = false;

function endBatch() {
  if (!willBeginBatch) setImmediate(beginBatch);
  willBeginBatch = true;
}

function beginBatch() {
  willBeginBatch = false;
  tasksInBatch = 0;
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

function afterBatch() {
  forgetDelivery();
  const dropped = native.take_dropped();
  if (dropped) attachments.drop(dropped);
}

// Since Node 24 a context is a frame, which each task begins without, so there may be nothing to restore.
const frameKey = Object.getOwnPropertySymbols(new AsyncResource("niso")).find(({ description }) => description === "context_frame");

function captureContext() {
  const resource = new AsyncResource("MESSAGEPORT");
  return frameKey && Reflect.get(resource, frameKey) === undefined ? undefined : resource;
}

const native = addon.connect(glueCallbacks, shared, turn, afterBatch);
if (process.env.NISO_SPIN === "0") native.stop_spinning();
adoptLateHandlers(addon.adoptSignalHandlers);

setHost({
  native,
  engine: createEngine(addon),
  typesFor: (global) => [...blobTypes(global), hostHandleType],
  attach: attachments.keep,
  attached: attachments.find,
  runMicrotasks: addon.runMicrotasks,
  holdLoop: native.hold_loop,
  stopSpinning: native.stop_spinning,
  reportUncaught(error) {
    if (isExiting()) return native.take_no_more_turns();
    queueMicrotask(() => {
      throw error;
    });
  },
  captureContext,
  now: () => performance.now(),
  sourcePrefix: new URL("..", import.meta.url).href,
});
