// The runtimes install signal handlers that would run on the Go runtime's small stacks. This follows each installation.

import { subscribe } from "node:diagnostics_channel";
import process from "node:process";

/** @param {() => void} adopt calls `niso_adopt_signal_handlers` */
export function adoptLateHandlers(adopt) {
  process.on("newListener", (type) => {
    if (typeof type !== "string" || !type.startsWith("SIG")) return;
    adopt();
    queueMicrotask(adopt); // for a runtime that installs its handler after this event
  });
  subscribe("child_process", () => queueMicrotask(adopt)); // Node is about to install one for SIGCHLD
}
