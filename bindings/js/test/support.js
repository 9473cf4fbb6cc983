import { execFile } from "node:child_process";
import { readFileSync, readdirSync, readlinkSync } from "node:fs";
import process from "node:process";
import { setImmediate as nextTurn } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import v8 from "node:v8";
import vm from "node:vm";
import { MessageChannel } from "niso";
import load from "../node/load.cjs";

/** The modules of src/ as the package has them. Importing one would make a second, unconnected copy. */
export const { calls, native, realm, receive, recordOf, withAttachments } = load("internals");

export const isNode = !globalThis.Bun && !globalThis.Deno;

export const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Resolves once every message sent so far within this thread has been delivered. */
export function drained() {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null);
  return new Promise((resolve) => (port2.onmessage = resolve)).then(() => port2.close());
}

function findCollector() {
  if (globalThis.Bun) return () => globalThis.Bun.gc(true);
  if (globalThis.gc) return globalThis.gc;
  v8.setFlagsFromString("--expose-gc");
  return vm.runInNewContext("gc");
}

/** Collects, and lets finalizers and what they cause run, until the condition holds or `rounds` is spent. */
export async function collectUntil(condition, rounds = 200) {
  const collect = findCollector();
  for (let round = 0; round < rounds && !condition(); round++) {
    await nextTurn();
    collect();
    await nextTurn();
    await drained();
  }
  return condition();
}

/** Sends a value over a new channel, and resolves to its event, which is a message or a messageerror. */
export function deliver(value, transfer = [], { port1, port2 } = new MessageChannel()) {
  port1.postMessage(value, transfer);
  return nextEvent(port2).finally(() => port2.close());
}

/** Reads a message that has the given bytes after its version, and the attachments of the given value. */
export function sendRaw(bytes, attached) {
  const { port1, port2 } = new MessageChannel();
  const sender = recordOf(port1);
  const parcel = sender.realm.cloner.serialize(attached);
  parcel.release();
  withAttachments(sender.realm, parcel, { agentCluster: "" }, (list) => calls.MessagePort_sendWithAttachments(sender, Uint8Array.of(0xff, 15, ...bytes), [], list));
  return receive(recordOf(port2)).message;
}

export const nextEvent = (target) => new Promise((resolve) => (target.onmessage = target.onmessageerror = resolve)).then(({ type, data }) => ({ type, data }));

export const exitOf = (child) => new Promise((resolve) => child.on("exit", (code, signal) => resolve(signal ?? code)));

/** What each of the process's descriptors refers to. */
export function openFiles() {
  return readdirSync("/proc/self/fd").flatMap((fd) => {
    try {
      return readlinkSync(`/proc/self/fd/${fd}`);
    } catch {
      return []; // the listing's own
    }
  });
}

/** The inodes of the shared buffers that the process has mapped. */
export const mappedBuffers = () => readFileSync("/proc/self/maps", "utf8").match(/\d+(?= +\/\S*niso-buffer)/g) ?? [];

export const fixture = (name) => new URL(`fixtures/${name}`, import.meta.url);

/** Runs a program in a process of this runtime. It rejects if that fails, or does not end by itself. */
export async function runProgram(url, { flags = [], parameters = [], env = {} } = {}) {
  const prefix = globalThis.Deno ? ["run", "-A", "--v8-flags=--expose-gc"] : ["--expose-gc", ...flags];
  const options = { timeout: 60_000, env: { ...process.env, ...env } };
  return (await promisify(execFile)(process.execPath, [...prefix, fileURLToPath(url), ...parameters], options)).stdout;
}
