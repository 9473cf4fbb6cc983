// src/shared.js and glue/glue.h describe the same memory.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as layout from "../src/shared.js";

const header = readFileSync(new URL("../glue/glue.h", import.meta.url), "utf8");
const { shared, inbox, ...indices } = layout;

test("the shared numbers have the same names and places in C", () => {
  const names = /enum \{(\s*GLUE_TASKS_DONE[^}=]*)\}/.exec(header)[1].match(/(?<=GLUE_)\w+/g);
  assert.deepEqual(indices, Object.fromEntries(names.map((name, index) => [name, index])));
  assert.ok(names.length <= shared.length);
});

test("the shared memory has the same size in C", () => {
  const [, count] = /\{\s*double numbers\[(\d+)\];\s*uint8_t inbox\[GLUE_INBOX_SIZE\];\s*\} glue_shared/.exec(header);
  const [, shift] = /GLUE_INBOX_SIZE = 1 << (\d+)/.exec(header);
  assert.deepEqual([shared.byteOffset, shared.length, inbox.byteOffset, inbox.length], [0, Number(count), 8 * count, 2 ** shift]);
});
