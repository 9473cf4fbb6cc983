// Shows that importing niso starts none of its threads, and that using it does.
import { readFileSync, readdirSync } from "node:fs";
import { MessageChannel } from "niso";
import "niso/global";
import "niso/process";
import "niso/worker_threads";

const hasStarted = () => readdirSync("/proc/self/task").some((id) => readFileSync(`/proc/self/task/${id}/comm`, "utf8") === "niso\n");

const before = hasStarted();
new MessageChannel();
console.log(`imported: ${before}; used: ${hasStarted()}`);
