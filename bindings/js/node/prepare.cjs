// Builds the addon when the package is installed from git, unless the platform is one where niso gives the runtime's own classes.
"use strict";

if (!require("./load.cjs").isFallback) require("node:child_process").execFileSync("make", ["js"], { stdio: "inherit" });
