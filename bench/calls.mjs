// Times one call after another from Node to a function in a Python process: by Comlink on niso, or by gRPC over a Unix socket.

import assert from "node:assert/strict";
import * as childProcess from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";

const PYTHON = "build/tools/python/bin/python";
const env = { ...process.env, PYTHONPATH: "build/python/site:build/tools/grpc" };
const WARM_UP = 2000;
const CALLS = 5000;

/** @typedef {{ add: (a: number, b: number) => Promise<number>, stop: () => void }} Client */

/** @returns {Promise<Client>} */
async function overNiso() {
  const [Comlink, { comlinkEndpoint }, { spawn }] = await Promise.all([import("comlink"), import("niso"), import("niso/process")]);
  const { port } = spawn(PYTHON, ["bench/calls.py"], { env, stdio: "inherit" });
  /** @type {any} */
  const remote = Comlink.wrap(comlinkEndpoint(port));
  return { add: (a, b) => remote.add(a, b), stop: () => port.close() };
}

/** Its messages are bare doubles, which cost gRPC less than protobuf would. @returns {Promise<Client>} */
async function overGrpc() {
  const grpc = createRequire(`${process.cwd()}/build/tools/grpc/`)("@grpc/grpc-js");
  const folder = mkdtempSync(`${tmpdir()}/calls-`);
  const address = `unix://${folder}/socket`;
  const child = childProcess.spawn(PYTHON, ["bench/calls.py", address], { env, stdio: ["pipe", "pipe", "inherit"] });
  await once(child.stdout, "data");
  const client = new grpc.Client(address, grpc.credentials.createInsecure());
  const write = (/** @type {number[]} */ numbers) => Buffer.from(Float64Array.from(numbers).buffer);
  const read = (/** @type {Buffer} */ bytes) => bytes.readDoubleLE();
  return {
    add: (a, b) =>
      new Promise((resolve, reject) => {
        client.makeUnaryRequest("/Math/add", write, read, [a, b], (/** @type {Error} */ error, /** @type {number} */ sum) => (error ? reject(error) : resolve(sum)));
      }),
    stop() {
      client.close();
      child.stdin.end();
      rmSync(folder, { recursive: true });
    },
  };
}

const { add, stop } = await (process.argv[2] === "niso" ? overNiso() : overGrpc());
for (let i = 0; i < WARM_UP; i++) assert.equal(await add(i, 1), i + 1);
const start = process.hrtime.bigint();
for (let i = 0; i < CALLS; i++) await add(i, 1);
console.log(JSON.stringify({ "Node calls Python": Number(process.hrtime.bigint() - start) / CALLS }));
stop();
