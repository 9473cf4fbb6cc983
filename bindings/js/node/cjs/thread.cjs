// The entry of a thread that niso starts for itself: a standard Worker's, or the depot.
"use strict";

require("../load.cjs")(require("node:worker_threads").workerData.role)((/** @type {string} */ url) => import(url));
