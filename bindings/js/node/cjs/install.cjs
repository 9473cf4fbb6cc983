// "niso/install" for `require`.
"use strict";

module.exports = require("../load.cjs")("install");
