import assert from "node:assert/strict";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Gives a pool's `square` a hundred numbers at once. */
export async function checkSquares(square) {
  const numbers = Array.from({ length: 100 }, (_, number) => number);
  assert.deepEqual(await Promise.all(numbers.map((number) => square(number))), numbers.map((number) => ({ square: number * number, isOnNiso: true })));
}

/** Gives a pool's `measure` a buffer and a port. */
export async function checkTransfer(measure) {
  const { port1, port2: port } = new MessageChannel();
  const buffer = new ArrayBuffer(1 << 20);
  assert.deepEqual(await Promise.all([measure({ buffer, port }, [buffer, port]), once(port1, "message")]), [true, [1 << 20]]);
  assert.equal(buffer.byteLength, 0);
}
