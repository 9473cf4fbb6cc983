// "niso" for `require`.
"use strict";

module.exports = require("../load.cjs")("niso");
