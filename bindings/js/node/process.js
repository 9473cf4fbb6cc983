// "niso/process": ports to other processes. types/process.d.ts describes each function.

import load from "./load.cjs";

export const { PortServer, connect, connectWithin, failureOf, flush, fork, fromFd, joinGroup, listen, parentPort, peerOf, spawn, toFd } = load("process");
