// The far end of quickjs.js. A message out of order gets an answer that fails the run.
const parent = globalThis.postMessage ? globalThis : (await import("os")).Worker.parent;

let next = 0;
parent.onmessage = ({ data: { sequence, answer } }) => {
  if (sequence !== next && sequence !== 0) parent.postMessage({ sequence: -1 });
  else if (answer) parent.postMessage({ sequence });
  next = sequence + 1;
};
