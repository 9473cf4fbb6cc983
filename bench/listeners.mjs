// Times adding and removing one listener, beside a given number of others.
//   node listeners.mjs OTHERS
// Prints one JSON object: way of listening -> nanoseconds for the pair, the median of five rounds.
import { EventTarget } from "niso";
import { MessageChannel } from "niso/worker_threads";

const PAIRS = 10_000;
const others = Number(process.argv[2]);
const reused = () => {};

function measure(target, add, remove, { options, listenerFor = () => () => {} } = {}) {
  for (let n = 0; n < others; n++) target[add]("message", () => {}, options);
  const rounds = [];
  for (let round = 0; round < 6; round++) {
    const start = performance.now();
    for (let n = 0; n < PAIRS; n++) {
      const listener = listenerFor();
      target[add]("message", listener, options);
      target[remove]("message", listener);
    }
    if (round > 0) rounds.push(((performance.now() - start) * 1e6) / PAIRS);
  }
  return Math.round(rounds.sort((a, b) => a - b)[2]);
}

const standard = (settings) => measure(new EventTarget(), "addEventListener", "removeEventListener", settings);

console.log(JSON.stringify({
  "a new listener": standard(),
  "the same listener again": standard({ listenerFor: () => reused }),
  "a listener with a signal": standard({ options: { signal: new AbortController().signal } }),
  "once and off": measure(new MessageChannel().port1, "once", "off"),
}));
process.exit(0);
