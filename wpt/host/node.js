// The page host on Node: the entry of a page's process and of each worker's thread. No other file
// of the host uses an API of Node.

import { Blob, File } from "node:buffer";
import fs from "node:fs";
import vm from "node:vm";
import { isMainThread, workerData } from "node:worker_threads";
import { install } from "../../bindings/js/node/install.js";
import load from "../../bindings/js/node/load.cjs";

/** @import { Context, Engine, ModuleResolver, Source } from "./types.js" */

// Only this kind of context has an ordinary global object, whose prototype niso can set.
const newGlobal = () => vm.createContext(vm.constants.DONT_CONTEXTIFY);

/** @type {(resolve: ModuleResolver) => Context} */
function createContext(resolve) {
  const context = newGlobal();
  /** @type {Map<string, vm.SourceTextModule>} */
  const modules = new Map();

  /** @param {Source} source */
  const parse = ({ url, text, lineOffset }) =>
    new vm.SourceTextModule(text, {
      context,
      identifier: url,
      lineOffset,
      importModuleDynamically: importFrom(url),
      initializeImportMeta: (meta) => (meta.url = url),
    });
  /** @type {(specifier: string, referrer: { identifier: string }) => vm.SourceTextModule} */
  const load = (specifier, { identifier }) => {
    const source = resolve(specifier, identifier);
    const module = modules.get(source.url) ?? parse(source);
    modules.set(source.url, module);
    return module;
  };
  /** @type {(identifier: string) => any} */
  const importFrom = (identifier) => async (/** @type {string} */ specifier) => {
    const module = load(specifier, { identifier });
    if (module.status === "unlinked") await module.link(load);
    await module.evaluate();
    return module;
  };

  return {
    global: context,
    compile({ url, text, lineOffset }) {
      try {
        const script = new vm.Script(text, { filename: url, lineOffset, importModuleDynamically: importFrom(url) });
        return () => script.runInContext(context, { displayErrors: false });
      } catch (/** @type {any} */ error) {
        throw Object.assign(error, { line: Number(/:(\d+)\n/.exec(error.stack)?.[1] ?? 0) });
      }
    },
    async link(source) {
      const module = parse(source);
      await module.link(load);
      return () => module.evaluate();
    },
  };
}

/** @type {Engine["openLine"]} */
function openLine(path) {
  const calls = fs.openSync(`${path}.calls`, "w");
  const answers = fs.openSync(`${path}.answers`, "r");
  return (call) => {
    fs.writeFileSync(calls, `${call}\n`);
    const chunks = [];
    do {
      const chunk = Buffer.allocUnsafe(1 << 16);
      const length = fs.readSync(answers, chunk);
      if (length === 0) throw new Error("the harness has gone");
      chunks.push(chunk.subarray(0, length));
    } while (chunks.at(-1)?.at(-1) !== 0x0a);
    return Buffer.concat(chunks).toString();
  };
}

const streams = { ByteLengthQueuingStrategy, CountQueuingStrategy, ReadableStream, TransformStream, WritableStream };

/** @type {Engine} */
const engine = {
  install,
  createContext,
  openLine,
  startThread(job, onExit) {
    const thread = load("internals").startThread(new URL(import.meta.url), { workerData: { job } }).on("exit", onExit);
    return { terminate: () => void thread.terminate() };
  },
  exitThread: () => process.exit(),
  setTimer(callback, milliseconds) {
    const timer = setTimeout(callback, milliseconds);
    return () => clearTimeout(timer);
  },
  queueTask: (callback) => void setImmediate(callback),
  microtasksDone: () => new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve))),
  onUnhandledRejection: (listener) => void process.on("unhandledRejection", listener),
  collectGarbage: () => globalThis.gc?.(),
  web: { Blob, File, ...streams, TextDecoder, TextEncoder, URL, URLSearchParams, atob, btoa, console, performance, queueMicrotask },
};

if (isMainThread && process.argv[2] === "describe") {
  console.log(JSON.stringify({ version: process.versions.node, globals: Object.getOwnPropertyNames(newGlobal()) }));
} else {
  setInterval(() => {}, 2 ** 30); // A page or worker lives until it is told to end.
  if (isMainThread) (await import("./page.js")).runPage(engine, JSON.parse(process.argv[2]));
  else (await import("./worker.js")).runWorker(engine, workerData.job);
}
