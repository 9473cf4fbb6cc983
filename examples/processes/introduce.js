// Starts the program that its parent names, passes the parent's port on to it, and exits. ask.py starts this.
import { parentPort, spawn } from "niso/process";

const parent = parentPort();
if (!parent) throw new Error("run ask.py, which starts this program");

parent.onmessage = ({ data, ports: [client] }) => {
  const { child, port } = spawn(data.program);
  port.postMessage({ client }, [client]);
  port.close();
  parent.close();
  child.unref();
};
