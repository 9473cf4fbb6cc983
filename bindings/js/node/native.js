// Loads the addon.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const path = fileURLToPath(new URL("../../../build/js/niso.node", import.meta.url));
if (!existsSync(path)) throw new Error(`niso's addon has not been built: run \`make js\` to make ${path}`);

/** @type {import("./engine.js").NativeEngine & { connect(callbacks: unknown[], shared: Float64Array, turn: () => void, afterBatch: () => void): import("../src/agent.js").Native }} */
export const native = createRequire(import.meta.url)(path);
