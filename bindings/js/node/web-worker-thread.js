// The entry point of a standard Worker's thread. https://html.spec.whatwg.org/multipage/workers.html#run-a-worker

import { readFileSync } from "node:fs";
import process from "node:process";
import { setImmediate } from "node:timers";
import { Script } from "node:vm";
import { workerData } from "node:worker_threads";
import { install } from "./install.js";
import { startWorker } from "./web-worker.js";

const { url, type, ticket } = workerData;

const realm = install(globalThis, {
  scope: "Worker",
  ticket,
  startWorker: (request) => startWorker({ ...request, url: URL.canParse(request.url, url) ? new URL(request.url, url).href : request.url }),
  onClose: () => setImmediate(() => process.exit()),
});
Object.defineProperty(globalThis, "self", { value: globalThis, writable: true, enumerable: true, configurable: true });
process.on("uncaughtException", (error) => realm.reportException(error));

let hasBegun = false;

async function runClassic() {
  const source = url.startsWith("data:") ? await (await fetch(url)).text() : readFileSync(new URL(url), "utf8");
  const script = new Script(source, { filename: url });
  hasBegun = true;
  script.runInThisContext({ displayErrors: false });
}

/** Modules on either side of the script tell when it begins, and when it has run as far as its first await. */
async function runModule() {
  const key = Symbol.for("niso worker");
  Object.defineProperty(globalThis, key, { value: { begin: () => (hasBegun = true), end: () => realm.scriptDone() } });
  const module = (/** @type {string} */ source) => `data:text/javascript;base64,${Buffer.from(source).toString("base64")}`;
  const hook = (/** @type {string} */ name) => module(`globalThis[Symbol.for("${key.description}")].${name}();`);
  await import(module([hook("begin"), url, hook("end")].map((each) => `import ${JSON.stringify(each)};`).join("")));
}

/** The parent's event has no cause, so it goes to the runtime's log, as it does in a browser. @param {unknown} cause */
function fail(cause) {
  process.emitWarning(`The worker's script ${url.slice(0, 200)} did not load: ${cause}`);
  realm.scriptFailed();
}

try {
  await (type === "module" ? runModule() : runClassic());
} catch (error) {
  if (hasBegun) realm.reportException(error);
  else fail(error);
}
realm.scriptDone();
