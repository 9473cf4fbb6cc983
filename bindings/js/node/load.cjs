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

/** Says why the addon cannot run here, or returns undefined if it can. */
function findObstacle() {
  const { platform, arch } = realProcess;
  if (!/^(linux|darwin)-(x64|arm64)$|^freebsd-x64$/.test(`${platform}-${arch}`)) return `niso has no addon for ${platform} on ${arch}`;
  const hasMusl = platform === "linux" && existsSync(`/lib/ld-musl-${arch === "x64" ? "x86_64" : "aarch64"}.so.1`);
  if (!hasMusl || "glibcVersionRuntime" in /** @type {any} */ (realProcess.report.getReport()).header) return undefined;
  return "an addon is loaded with dlopen, and musl cannot load Go's runtime that way (https://go.dev/issue/54805)";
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

const obstacle = findObstacle();

/** @type {((name: string) => any) & { obstacle?: string }} */
module.exports = obstacle
  ? require("./fallback.cjs")(globalThis, obstacle, realProcess.getBuiltinModule("node:worker_threads"))
  : (/** @type {any} */ (realProcess)[Symbol.for("niso")] ??= createLoader()).load;
