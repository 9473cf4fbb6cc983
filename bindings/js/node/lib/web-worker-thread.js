// What a standard Worker's thread runs. https://html.spec.whatwg.org/multipage/workers.html#run-a-worker

import { setImmediate } from "node:timers";
import { install } from "../../src/install.js";
import { builtin, original } from "./runtime.js";
import { startWorker } from "./web-worker.js";

/** @param {(url: string) => Promise<unknown>} importModule The binding's own script cannot import. */
export async function runWorker(importModule) {
  const { url, type, ticket } = original.threads.workerData;
  const realm = install(globalThis, {
    scope: "Worker",
    ticket,
    url,
    type,
    loadScript: (imported) => compile(builtin("node:fs").readFileSync(new URL(imported), "utf8"), imported),
    startWorker: (request) => startWorker({ ...request, url: URL.canParse(request.url, url) ? new URL(request.url, url).href : request.url }),
    onClose: () => setImmediate(() => process.exit()),
  });
  Object.defineProperty(globalThis, "self", { value: globalThis, writable: true, enumerable: true, configurable: true });
  process.on("uncaughtException", (error) => realm.reportException(error));

  let hasBegun = false;
  const begin = () => void (hasBegun = true);
  try {
    await (type === "module" ? runModule(url, { begin, end: () => realm.scriptDone() }, importModule) : runClassic(url, begin));
  } catch (error) {
    if (hasBegun) realm.reportException(error);
    else {
      // The parent may have no listener, so it also goes to the runtime's log, as it does in a browser.
      process.emitWarning(`The worker's script ${url.slice(0, 200)} did not load: ${error}`);
      realm.scriptFailed(error);
    }
  }
  realm.scriptDone();
}

/** @param {string} url @param {() => void} begin */
async function runClassic(url, begin) {
  const source = url.startsWith("data:") ? await (await fetch(url)).text() : builtin("node:fs").readFileSync(new URL(url), "utf8");
  const run = compile(source, url);
  begin();
  run();
}

/** @param {string} source @param {string} url */
function compile(source, url) {
  const script = new (builtin("node:vm").Script)(source, { filename: url });
  return () => script.runInThisContext({ displayErrors: false });
}

/**
 * Modules on either side of the script tell when it begins, and when it has run as far as its first await.
 * @param {string} url @param {{ begin(): void, end(): void }} hooks @param {(url: string) => Promise<unknown>} importModule
 */
function runModule(url, hooks, importModule) {
  const key = Symbol.for("niso worker");
  Object.defineProperty(globalThis, key, { value: hooks });
  const module = (/** @type {string} */ source) => `data:text/javascript;base64,${Buffer.from(source).toString("base64")}`;
  const hook = (/** @type {string} */ name) => module(`globalThis[Symbol.for("${key.description}")].${name}();`);
  return importModule(module([hook("begin"), url, hook("end")].map((each) => `import ${JSON.stringify(each)};`).join("")));
}
