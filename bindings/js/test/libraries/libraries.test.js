// Unmodified libraries under niso/register, and the tools that have to resolve the package. `make test-matrix` installs them.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { buildSync } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const scratch = mkdtempSync(`${here}scratch-`); // from which "niso" resolves
after(() => rmSync(scratch, { recursive: true }));

const run = (program, ...parameters) => promisify(execFile)(program, parameters, { cwd: `${here}programs`, timeout: 120_000, env: { ...process.env, NODE_TEST_CONTEXT: undefined } });
const node = (...parameters) => run(process.execPath, ...parameters);

for (const name of ["piscina", "tinypool", "workerpool", "jest-worker", "synckit", "pino", "esbuild", "comlink"]) {
  test(`${name} runs unmodified`, async () => {
    assert.deepEqual(await node("--import", "niso/register", `${name}.js`), { stdout: "", stderr: "" });
  });
}

test("vitest's thread pool runs unmodified", async () => {
  assert.match((await node("--import", "niso/register", "../node_modules/vitest/vitest.mjs", "run", "--no-color")).stdout, /Tests +1 passed/);
});

test("Jest can require it, in one file after another", async () => {
  const config = JSON.stringify({ testMatch: ["**/*.jest.cjs"], transform: {}, rootDir: `${here}programs` });
  const { stderr } = await node("../node_modules/jest/bin/jest.js", "--runInBand", "--detectOpenHandles", "--no-color", "--config", config);
  assert.match(stderr, /Tests: +4 passed/);
  assert.doesNotMatch(stderr, /open handle/);
});

for (const [module, resolution, extension] of [["node16", "node16", "cts"], ["nodenext", "nodenext", "cts"], ["nodenext", "nodenext", "mts"], ["preserve", "bundler", "ts"]]) {
  test(`TypeScript resolves it from a .${extension} file with ${resolution}`, async () => {
    const file = `${scratch}/${resolution}.${extension}`;
    copyFileSync(`${here}programs/typed.cts`, file);
    const flags = ["--ignoreConfig", "--noEmit", "--strict", "--types", "node", "--module", module, "--moduleResolution", resolution];
    assert.equal((await run(`${here}node_modules/niso/node_modules/.bin/tsc`, ...flags, file)).stdout, "");
  });
}

function bundle(name, options) {
  const outfile = `${scratch}/${name}`;
  buildSync({ entryPoints: [`${here}programs/library.js`], bundle: true, outfile, logLevel: "error", ...options });
  return outfile;
}

for (const [format, name] of [["esm", "bundle.mjs"], ["cjs", "bundle.cjs"]]) {
  test(`a bundle for Node in the format ${format} says to mark it external, and then works`, async () => {
    await assert.rejects(node(bundle(name, { platform: "node", format })), /mark "niso" and "niso\/\*" as external/);
    assert.equal((await node(bundle(name, { platform: "node", format, external: ["niso"] }))).stdout, "hello false false false function\n");
  });
}

test("a build for browsers has the runtime's own classes, and says so", async () => {
  assert.equal((await node(bundle("browser.mjs", { platform: "browser", format: "esm" }))).stdout, "hello true true true function\n");
});

test("so has a platform that niso does not support", async () => {
  writeFileSync(`${scratch}/platform.cjs`, 'Object.defineProperty(process, "platform", { value: "aix" });');
  const { stdout } = await node("--require", `${scratch}/platform.cjs`, "--import", "niso/register", "--import", "niso/global", "library.js");
  assert.equal(stdout, "hello true true true function\n");
});

test("on musl, what only niso has says why it is missing", async () => {
  writeFileSync(`${scratch}/musl.cjs`, `
    const fs = require("node:fs"), { existsSync } = fs;
    fs.existsSync = (path) => path.startsWith("/lib/ld-musl-") || existsSync(path);
    process.report.getReport = () => ({ header: {} });`);
  await assert.rejects(node("--require", `${scratch}/musl.cjs`, "--eval", 'require("niso").report()'), /NotSupportedError.*musl cannot load Go's runtime/);
  const { stderr } = await node("--require", `${scratch}/musl.cjs`, new URL("../../node/prepare.cjs", import.meta.url).pathname);
  assert.match(stderr, /runtime's own classes here: .*musl cannot load Go's runtime/);
});
