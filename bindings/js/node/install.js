// "niso/install": the binding for any realm. See docs/javascript.md.

import "./host.js";

export { install } from "../src/install.js";
