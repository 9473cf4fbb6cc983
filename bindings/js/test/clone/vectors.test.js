// Stored messages must stay readable, so a vector is never changed or removed. One marked readOnly
// is a form that niso reads but does not write.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { describeValue } from "./describe.js";
import { FakePort, fromHex, makeCloner, send, toHex } from "./support.js";

class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
}

const cloner = makeCloner();
cloner.register({ name: "Point", is: (object) => object instanceof Point, serialize: ({ x, y }) => [x, y], deserialize: ([x, y]) => new Point(x, y) });

const ports = [0, 1].map((index) => Object.assign(new FakePort(), { index }));
const withStack = (error, value) => Object.defineProperty(error, "stack", { value });

const vectors = JSON.parse(readFileSync(new URL("../../../../testdata/clone-vectors.json", import.meta.url), "utf8"));

for (const { name, js, hex, readOnly } of vectors) {
  test(`vector: ${name}`, () => {
    const value = new Function("Point", "ports", "withStack", `return ${js}`)(Point, ports, withStack);
    assert.equal(describeValue(cloner.deserialize(fromHex(hex), ports, [])), describeValue(value));
    if (!readOnly) assert.equal(toHex(send(value, ports, cloner).bytes), hex);
  });
}
