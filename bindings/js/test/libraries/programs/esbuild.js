// Its synchronous calls block on a worker, and take the answer with receiveMessageOnPort.
import assert from "node:assert/strict";
import { transformSync } from "esbuild";
import { report } from "niso";

for (let i = 0; i < 20; i++) assert.equal(transformSync(`const x: number = ${i}`, { loader: "ts" }).code, `const x = ${i};\n`);
assert.throws(() => transformSync("const ="), /Expected identifier/);
assert.ok(report().ports.some(({ type }) => type === "Worker"));
