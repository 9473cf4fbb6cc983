import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { Worker } from "niso/worker_threads";
import pino from "pino";

const folder = mkdtempSync(`${tmpdir()}/niso-pino-`);
const transport = pino.transport({ target: "pino/file", options: { destination: `${folder}/log` } });
assert.equal(Object.getPrototypeOf(transport.worker), Worker.prototype);
const logger = pino(transport);
for (let line = 0; line < 1000; line++) logger.info({ line });
await once(transport, "ready");
transport.end();
const lines = readFileSync(`${folder}/log`, "utf8").trim().split("\n");
rmSync(folder, { recursive: true });
assert.deepEqual(lines.map((line) => JSON.parse(line).line), [...Array(1000).keys()]);
