// The page host on QuickJS and on sobek: the entry of the bundle that their programs run on a page's thread and on each worker's.

import { runPage } from "../page.js";
import { runWorker } from "../worker.js";
import { blobTypes } from "./blob.js";
import { createContext } from "./contexts.js";
import { loop } from "./loop.js";
import { native } from "./native.js";
import { web } from "./web.js";

/** @import { Engine } from "../types.js" */

/** @type {(() => void)[]} By thread. */
const exitListeners = [];
native.hooks.threadEnded = (id) => exitListeners[id]();

/** @type {Engine} */
const engine = {
  ...loop,
  install(global, options) {
    const controls = native.niso.install(global, options);
    for (const type of blobTypes) controls.registerType(type);
    return controls;
  },
  createContext,
  openLine(path) {
    native.openLine(`${path}.calls`, `${path}.answers`);
    return native.callHarness;
  },
  startThread(job, onExit) {
    const id = native.startThread(JSON.stringify(job));
    exitListeners[id] = onExit;
    return { terminate: () => native.terminateThread(id) };
  },
  exitThread: native.exitThread,
  collectGarbage: native.collectGarbage,
  web,
};

if (native.job === "describe") {
  const version = /\d[\w.-]+/.exec(native.describeEngine())?.[0];
  native.print(JSON.stringify({ version, globals: native.languageGlobals?.() ?? Object.getOwnPropertyNames(native.newRealm()) }));
  native.exitThread();
} else {
  loop.queueTask(() => (native.isWorker ? runWorker : runPage)(engine, JSON.parse(native.job)));
}
