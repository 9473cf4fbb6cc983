// A library that depends on niso, for bundlers.
import { MessageChannel, isFallback, report } from "niso";
import * as threads from "niso/worker_threads";

const { port1, port2 } = new MessageChannel();
port2.onmessage = ({ data }) => {
  console.log(data, isFallback, threads.isFallback, MessageChannel === globalThis.MessageChannel, typeof report);
  port2.close();
};
port1.postMessage("hello");
