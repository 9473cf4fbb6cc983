// Gives the module of that name, for each of the package's entries. The binding itself is lib/index.js, which is built into the addon.
//
// One copy of niso serves a whole process, as the system loads only one libniso. So whichever copy is asked first leaves its
// loader on the process object, and tells later threads where it lies.
"use strict";

// A test runner such as Jest gives its code a process object and a `require` of its own, which cannot load an addon for good.
const { Script, runInThisContext } = globalThis.process.getBuiltinModule("node:vm");
/** @type {NodeJS.Process} */
const realProcess = runInThisContext("process");
const ADDON_KEY = "niso: the addon";

const { existsSync } = realProcess.getBuiltinModule("node:fs");

function isSupported() {
  const machine = { x64: "x86_64", arm64: "aarch64" }[/** @type {string} */ (realProcess.arch)];
  if (realProcess.platform !== "linux" || machine === undefined) return false;
  // Go's runtime cannot be loaded into a running process of musl's.
  return !existsSync(`/lib/ld-musl-${machine}.so.1`) || "glibcVersionRuntime" in /** @type {any} */ (realProcess.report.getReport()).header;
}

function findAddon() {
  const folder = typeof __dirname === "string" ? __dirname : "";
  if (!existsSync(`${folder}/load.cjs`)) {
    throw new Error('niso has a native addon, and cannot be bundled: mark "niso" and "niso/*" as external in your bundler');
  }
  const path = realProcess.getBuiltinModule("node:path").join(folder, "../../../build/js/niso.node");
  if (!existsSync(path)) throw new Error(`niso's addon has not been built: run \`make js\` to make ${path}`);
  return path;
}

/** @returns {import("./lib/runtime.js").Loader} */
function createLoader() {
  const { CustomEvent, Event, EventTarget, structuredClone } = runInThisContext("globalThis");
  const threads = { ...realProcess.getBuiltinModule("node:worker_threads") };
  /** @type {((name: string) => any) | undefined} */
  let moduleNamed;

  function loadBinding() {
    const path = (loader.addonPath = /** @type {string | undefined} */ (threads.getEnvironmentData(ADDON_KEY)) ?? findAddon());
    const addon = (loader.addon = realProcess.getBuiltinModule("node:module").createRequire(path)(path));
    threads.setEnvironmentData(ADDON_KEY, path);
    const script = (loader.script = new Script(addon.getSource(), { filename: "niso:binding.js", cachedData: addon.getCodeCache() }));
    return script.runInThisContext()(realProcess.getBuiltinModule).moduleNamed;
  }

  /** @type {import("./lib/runtime.js").Loader} */
  const loader = {
    // They are taken now, before niso/global or niso/register can replace them.
    original: { CustomEvent, Event, EventTarget, structuredClone, threads },
    load: (name) => (moduleNamed ??= loadBinding())(name),
  };
  return loader;
}

/** @type {((name: string) => any) & { isFallback?: true }} */
module.exports = isSupported()
  ? (/** @type {any} */ (realProcess)[Symbol.for("niso")] ??= createLoader()).load
  : require("./fallback.cjs")(globalThis, realProcess.getBuiltinModule("node:worker_threads"));
