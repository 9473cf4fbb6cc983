// The realm that imported niso.

import "./host.js";
import { Realm } from "../../src/realm.js";
import { startWorker } from "./web-worker.js";

export const realm = new Realm(globalThis, { startWorker });
