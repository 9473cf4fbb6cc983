// "niso/install": the binding for any realm. See docs/javascript.md.

import load from "./load.cjs";

export const { install } = load("install");
