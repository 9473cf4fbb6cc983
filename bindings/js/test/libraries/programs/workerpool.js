import { isMainThread } from "node:worker_threads";
import workerpool from "workerpool";
import { checkSquares, checkTransfer, pathOf } from "./support.js";
import work from "./work.cjs";

if (isMainThread) {
  const pool = workerpool.pool(pathOf("workerpool.js"), { workerType: "thread", maxWorkers: 2 });
  await checkSquares((number) => pool.exec("square", [number]));
  await checkTransfer((task, transfer) => pool.exec("measure", [task], { transfer }));
  await pool.terminate();
} else {
  workerpool.worker(work);
}
