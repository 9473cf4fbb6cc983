// "niso/register": puts niso in the place of node:worker_threads and of the messaging globals, here and in every worker.
"use strict";

require("../load.cjs")("register");
