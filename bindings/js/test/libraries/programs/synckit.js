import { isMainThread } from "node:worker_threads";
import { createSyncFn, runAsWorker } from "synckit";
import { checkSquares, pathOf } from "./support.js";
import work from "./work.cjs";

if (isMainThread) await checkSquares(createSyncFn(pathOf("synckit.js")));
else runAsWorker(async (number) => work.square(number));
