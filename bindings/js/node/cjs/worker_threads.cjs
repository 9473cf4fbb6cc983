// "niso/worker_threads" for `require`.
"use strict";

module.exports = require("../load.cjs")("worker_threads");
