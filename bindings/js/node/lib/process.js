// What "niso/process" exports. types/process.d.ts describes each function.

/** @import { ForkOptions, ListenOptions, PortOptions, SpawnOptions } from "../../types/process.js" */

import { realm } from "./realm.js";
import * as kinds from "../../src/kinds.gen.js";
import * as processes from "../../src/processes.js";
import { toDictionary } from "../../src/webidl.js";
import { builtin, isDeno, original } from "./runtime.js";
import { realm as nodeStyleRealm } from "./threads/port.js";

/** @param {PortOptions | undefined} options */
function realmFor(options) {
  const { style = "web" } = toDictionary(realm, options, "options");
  if (style !== "web" && style !== "node") throw new TypeError(`the style is "${String(style)}", but must be "web" or "node"`);
  return style === "node" ? nodeStyleRealm : realm;
}

export const PortServer = realm.interface(kinds.PortServer).object;

/** @param {string} path @param {ListenOptions} [options] */
export const listen = (path, options) => processes.listen(realmFor(options), path, options);
/** @param {string} path @param {PortOptions} [options] */
export const connect = (path, options) => processes.connect(realmFor(options), path);
/** @param {string} path @param {number} timeout @param {PortOptions} [options] */
export const connectWithin = async (path, timeout, options) => processes.connectWithin(realmFor(options), path, timeout);
/** @param {number} fd @param {PortOptions} [options] */
export const fromFd = (fd, options) => processes.fromFd(realmFor(options), fd);
/** @param {object} port */
export const toFd = (port) => processes.toFd(realm, port);
/** @param {number} [timeout] */
export const flush = (timeout) => processes.flush(realm, timeout);
/** @param {object} port */
export const failureOf = (port) => processes.failureOf(realm, port);
/** @param {object} port */
export const peerOf = (port) => processes.peerOf(realm, port);
/** @param {string} name */
export const joinGroup = (name) => processes.joinGroup(realm, name);

/** @param {unknown} args */
function checkArguments(args) {
  if (!Array.isArray(args)) throw new TypeError("the child's arguments are not an array; options come after them");
}

/** @param {string} command @param {readonly string[]} args @param {SpawnOptions} [options] */
export function spawn(command, args = [], options = undefined) {
  checkArguments(args);
  return processes.startChild(realmFor(options), (fd, describe) => {
    const { stdio: given = "inherit", env = process.env, ...rest } = options ?? {};
    const stdio = typeof given === "string" ? [given, given, given] : [...given];
    while (stdio.length < 3) stdio.push("inherit");
    const numberInChild = stdio.push(fd) - 1;
    return builtin("node:child_process").spawn(command, args, { ...rest, stdio, env: { ...env, [processes.PARENT_VARIABLE]: describe(numberInChild) } });
  });
}

const EVALUATING_FLAG = /^(-e|-p|-pe|--eval|--print|--input-type)(=|$)/;

/** This process's flags, without those that would make a child run this program's text in place of its own module. */
function inheritedFlags() {
  if (isDeno) return ["run", "-A"]; // it does not tell its own, and niso needs these
  return process.execArgv.filter((flag, index, flags) => {
    const isOperand = !flag.startsWith("--") && EVALUATING_FLAG.exec(flags[index - 1] ?? "")?.[2] === "";
    return !isOperand && !EVALUATING_FLAG.test(flag);
  });
}

/** @param {string | URL} module @param {readonly string[]} args @param {ForkOptions} [options] */
export function fork(module, args = [], options = undefined) {
  if (typeof module !== "string" && !(module instanceof URL)) throw new TypeError("fork: module is not a path or a URL");
  checkArguments(args);
  const { execPath = process.execPath, execArgv = inheritedFlags(), ...rest } = toDictionary(realm, options, "fork: options");
  const path = typeof module === "string" && !module.startsWith("file:") ? module : builtin("node:url").fileURLToPath(module);
  return spawn(execPath, [...execArgv, path, ...args], rest);
}

/** @type {object | null} */
let toParent = null;

/** @param {PortOptions} [options] */
export function parentPort(options) {
  // Each thread has its own copy of the environment, so two could take the same descriptor.
  if (!original.threads.isMainThread) throw realm.error("InvalidStateError", "Only the main thread can take the port to the parent process; transfer it from there");
  const home = realmFor(options);
  const variable = process.env[processes.PARENT_VARIABLE];
  if (toParent || variable === undefined) return toParent;
  home.open(); // if niso cannot start, the variable stays for a later call
  delete process.env[processes.PARENT_VARIABLE];
  return (toParent = processes.portToParent(home, variable));
}
