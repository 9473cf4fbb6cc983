import { Worker } from "jest-worker";
import { checkSquares, pathOf } from "./support.js";

const pool = new Worker(pathOf("work.cjs"), { enableWorkerThreads: true, numWorkers: 2 });
await checkSquares(pool.square);
await pool.end();
