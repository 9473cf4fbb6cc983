import { execFile } from "node:child_process";
import process from "node:process";
import { setImmediate as nextTurn } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import v8 from "node:v8";
import vm from "node:vm";
import { MessageChannel } from "niso";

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

export const fixture = (name) => new URL(`fixtures/${name}`, import.meta.url);

/** Runs a program in a process of this runtime. It rejects if that fails, or does not end by itself. */
export async function runProgram(url, { flags = [], parameters = [], env = {} } = {}) {
  const prefix = globalThis.Deno ? ["run", "-A", "--v8-flags=--expose-gc"] : ["--expose-gc", ...flags];
  const options = { timeout: 60_000, env: { ...process.env, ...env } };
  return (await promisify(execFile)(process.execPath, [...prefix, fileURLToPath(url), ...parameters], options)).stdout;
}
