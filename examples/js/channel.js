// A thread serves sums. Each request brings a port of its own for the answer.
import { MessageChannel, Worker, isMainThread, parentPort } from "niso/worker_threads";

if (isMainThread) {
  const server = new Worker(new URL(import.meta.url));
  const { port1, port2: reply } = new MessageChannel();
  server.postMessage({ terms: [1, 2, 39], reply }, [reply]);
  port1.once("message", (answer) => {
    console.log(answer);
    server.terminate();
  });
} else {
  parentPort.on("message", ({ terms, reply }) => reply.postMessage({ sum: terms.reduce((sum, term) => sum + term, 0) }));
}
