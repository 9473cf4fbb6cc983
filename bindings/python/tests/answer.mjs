// Checks the message that test_js.py sent, and prints the bytes of an answer that holds it.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import process from "node:process";
import { FakePort, cloner, fromHex, send, toHex } from "../../js/test/clone/support.js";

const reply = new FakePort();
const request = cloner.deserialize(fromHex(process.argv[2]), [reply], []);

const expected = { id: 1, data: new ArrayBuffer(1), big: 2n ** 64n, when: new Date("2020-01-02"), tags: new Set(["x"]), lookup: new Map([[1, null]]), reply };
expected.self = expected;
assert.deepEqual(request, expected);
assert.equal(request.reply, reply);

process.stdout.write(toHex(send({ request, missing: undefined, buffer: Buffer.from("hi"), error: new TypeError("no") }, [reply]).bytes));
