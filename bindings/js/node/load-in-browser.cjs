// Stands for load.cjs in a build for browsers; see "browser" in package.json.
"use strict";

module.exports = require("./fallback.cjs")(globalThis, "a browser cannot load native code");
