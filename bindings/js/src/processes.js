// Ports across processes, for any engine. A host adds only how to start a child and read the environment.

/** @import { Realm } from "./realm.js" */

import { holdLoop, native } from "./agent.js";
import * as calls from "./calls.gen.js";
import * as kinds from "./kinds.gen.js";
import { wrappersOf } from "./objects.js";
import { createPorts, noteDeparture } from "./posting.js";
import { timeoutSignal } from "./signals.js";
import * as idl from "./webidl.js";

/** The environment variable that tells a child which descriptor leads to its parent. */
export const PARENT_VARIABLE = "NISO_PARENT_FD";

/** @param {Realm} realm @param {unknown} path @param {string} where */
function toPath(realm, path, where) {
  if (typeof path !== "string") throw realm.typeError(`${where}: path is not a string`);
  return path;
}

/** Web IDL would make 0 of null, and so take standard input. @param {Realm} realm @param {unknown} value @param {string} where */
function toCount(realm, value, where) {
  if (typeof value === "number" && value >= 0 && value === (value | 0)) return value;
  throw realm.typeError(`${where} is not an integer from 0 to 2147483647`);
}

/** @param {Realm} realm @param {unknown} path @param {unknown} [options] */
export function listen(realm, path, options) {
  const { anyUser, maxMessageSize = 0, maxConnections = 0 } = idl.toDictionary(realm, options, "listen: options");
  return calls.MessagePort_listen(realm, toPath(realm, path, "listen"), {
    anyUser: Boolean(anyUser),
    maxMessageSize: toCount(realm, maxMessageSize, "listen: options.maxMessageSize"),
    maxConnections: toCount(realm, maxConnections, "listen: options.maxConnections"),
  });
}

/** @param {Realm} realm @param {unknown} path */
export function connect(realm, path) {
  return calls.MessagePort_connect(realm, toPath(realm, path, "connect"));
}

/** The core's own wait would block the thread. @param {Realm} realm @param {unknown} path @param {unknown} timeout In milliseconds. */
export async function connectWithin(realm, path, timeout) {
  const end = Date.now() + (timeout === Infinity ? timeout : toCount(realm, timeout, "connectWithin: timeout"));
  for (;;) {
    try {
      return connect(realm, path);
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "NotFoundError" || Date.now() >= end) throw error;
    }
    await pause(realm, Math.min(CONNECTING_PAUSE, Math.max(end - Date.now(), 0)));
  }
}

/** In milliseconds. */
const CONNECTING_PAUSE = 10;

/** It takes the core's timer, since an embedded engine may have none. @param {Realm} realm @param {number} milliseconds */
async function pause(realm, milliseconds) {
  const signal = /** @type {any} */ (timeoutSignal(realm, milliseconds));
  const holder = {};
  holdLoop(holder, true);
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
  holdLoop(holder, false);
}

/** @param {Realm} realm @param {unknown} fd */
export function fromFd(realm, fd) {
  return calls.MessagePort_fromFd(realm, toCount(realm, fd, "fromFd: fd"));
}

/** @param {Realm} realm @param {unknown} port @returns {number} */
export function toFd(realm, port) {
  const record = idl.toPlatformObject(realm, port, "toFd: port", kinds.MessagePort);
  const fd = calls.MessagePort_toFd(record);
  noteDeparture(record);
  return fd;
}

/** @param {Realm} realm @param {unknown} [timeout] In milliseconds. */
export function flush(realm, timeout) {
  calls.MessagePort_flush(realm, timeout === undefined ? -1 : toCount(realm, timeout, "flush: timeout"));
}

/** @param {Realm} realm @param {unknown} name */
export function joinGroup(realm, name) {
  if (typeof name !== "string") throw realm.typeError("joinGroup: name is not a string");
  calls.BroadcastChannel_joinGroup(realm, name);
}

/** @param {Realm} realm @param {unknown} port @returns {string | null} */
export function failureOf(realm, port) {
  const record = idl.toPlatformObject(realm, port, "failureOf: port", kinds.MessagePort);
  return record.kept.failure || calls.MessagePort_get_failure(record) || null;
}

/** @param {Realm} realm @param {unknown} port @returns {{ pid: number, uid: number } | null} */
export function peerOf(realm, port) {
  const record = idl.toPlatformObject(realm, port, "peerOf: port", kinds.MessagePort);
  const pid = calls.MessagePort_get_peerPid(record);
  return pid < 0 ? null : { pid, uid: calls.MessagePort_get_peerUid(record) };
}

/**
 * @template Child
 * @param {Realm} realm
 * @param {(fd: number, describe: (numberInChild: number) => string) => Child} start Starts a process that inherits the
 *   descriptor, with its description in PARENT_VARIABLE.
 * @returns {{ child: Child, port: any }}
 */
export function startChild(realm, start) {
  const [port, far] = /** @type {any[]} */ (wrappersOf(createPorts(realm)));
  let fd;
  try {
    const socket = (fd = toFd(realm, far));
    return { child: start(socket, (numberInChild) => calls.MessagePort_describeFd(realm, socket, numberInChild)), port };
  } catch (error) {
    port.close();
    throw error;
  } finally {
    if (fd !== undefined) native.close_descriptor(fd);
  }
}

/** @param {Realm} realm @param {string} variable The value of PARENT_VARIABLE. */
export function portToParent(realm, variable) {
  return calls.MessagePort_fromParent(realm, variable);
}
