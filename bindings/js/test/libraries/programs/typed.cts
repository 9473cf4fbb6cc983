import { MessageChannel, isFallback, toRuntimePort } from "niso";
import { fork } from "niso/process";
import "niso/register";
import { Worker, fromRuntimePort } from "niso/worker_threads";

export const fallsBack: boolean = isFallback;
fromRuntimePort(toRuntimePort(new MessageChannel().port1)).on("message", () => {});
new Worker("worker.js").postMessage(fork("child.js").child.pid);
// @ts-expect-error A standard port is not an emitter.
new MessageChannel().port1.on("message", () => {});
