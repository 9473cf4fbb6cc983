// Node's part in processes.js.
import { MessageChannel } from "niso";
import { parentPort } from "niso/process";

const quickjs = parentPort();
if (!quickjs) throw new Error("run processes.py, which starts this program");

quickjs.onmessage = ({ data }) => {
  const { port1, port2 } = new MessageChannel();
  quickjs.postMessage({ total: data.get("prices").reduce((a, b) => a + b), at: new Date(0) }, [port2]);
  port1.onmessage = ({ ports: [python] }) => {
    python.postMessage("hello, by way of QuickJS");
    python.close();
  };
};
