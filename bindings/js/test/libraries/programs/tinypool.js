import Tinypool from "tinypool";
import { checkSquares, checkTransfer, pathOf } from "./support.js";

const pool = new Tinypool({ filename: pathOf("work.cjs"), minThreads: 2, maxThreads: 2, env: {}, execArgv: [] });
await checkSquares((number) => pool.run(number, { name: "square" }));
await checkTransfer((task, transferList) => pool.run(task, { name: "measure", transferList }));
await pool.destroy();
