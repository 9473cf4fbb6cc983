// "niso/process" for `require`.
"use strict";

module.exports = require("../load.cjs")("process");
