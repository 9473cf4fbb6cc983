// Builds the addon when the package is installed from git, unless the platform is one where niso gives the runtime's own classes.
"use strict";

const { obstacle } = require("./load.cjs");

if (obstacle) console.warn(`niso will give the runtime's own classes here: ${obstacle}`);
else require("node:child_process").execFileSync(process.platform === "freebsd" ? "gmake" : "make", ["js"], { stdio: "inherit" });
