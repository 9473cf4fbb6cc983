// Turning a received message into a value and an event.

import { native } from "./agent.js";
import * as calls from "./calls.gen.js";
import * as kinds from "./kinds.gen.js";
import { PlatformObject, brand, find, own, recordOf } from "./objects.js";
import { settlePairs } from "./pairs.js";
import { Prefixes } from "./prefixes.js";
import { readEvent, withDataOf } from "./reading.js";
import { ATTACHMENT_COUNT, EVENT, IS_POSTPONED, LENGTH, PORT_COUNT, TARGET, TASKS_DONE, TIME_STAMP, inbox, shared } from "./shared.js";
import { NONE } from "./webidl.js";
import { windowForSource } from "./windows.js";

const incoming = new Prefixes();

/**
 * The record of a message's event. It only borrows its handle, which spares each message a finalizer.
 * If a script uses the event after its task, the core makes another just like it.
 */
class Delivered extends PlatformObject {
  origin = "";
  #task;
  #restored = 0;
  #timeStamp;

  /**
   * @param {PlatformObject} target @param {object} wrapper @param {number} handle @param {number} timeStamp
   * @param {number} task How many tasks were done before its own.
   * @param {boolean} hasPorts
   */
  constructor(target, wrapper, handle, timeStamp, task, hasPorts) {
    // What is undefined here is fetched from the core when it is first read.
    const ports = hasPorts ? undefined : target.realm.noPorts;
    const kept = { data: null, ports, source: target.kind === kinds.Window ? undefined : null, target: target.wrapper };
    super(kinds.MessageEvent, target.realm, handle, wrapper, kept);
    this.target = target;
    this.#task = task;
    this.#timeStamp = timeStamp;
  }

  get handle() {
    if (this.#task === shared[TASKS_DONE]) return super.handle;
    if (this.#restored === 0) {
      this.#restored = native.message_event_restore(this.realm.dom, this.target.handle, this.origin, this.#timeStamp);
      own(this, this.#restored);
    }
    return this.#restored;
  }

  /** @param {number} handle */
  wasLent(handle) {
    return super.handle === handle;
  }
}

/** @type {Delivered | undefined} */
let latest;

/**
 * The record for an event that the host has made itself, for a message with no ports.
 * @param {PlatformObject} target @param {object} wrapper @param {unknown} data @param {number} handle @param {number} timeStamp @param {number} task
 */
export function recordDelivery(target, wrapper, data, handle, timeStamp, task) {
  const event = new Delivered(target, wrapper, handle, timeStamp, task, false);
  event.kept.data = data;
  event.origin = target.kept.origin ?? "";
  return event;
}

/** Lets the binding call the further listeners of such an event. @param {any} record */
export function resumeDelivery(record) {
  latest = record;
}

/** Does what was left to an event's first listener. False if that is not to be called. @param {number} handle */
export function prepareForListener(handle) {
  if (shared[IS_POSTPONED] === 0 || shared[EVENT] !== handle) return true;
  shared[IS_POSTPONED] = 0;
  if (deserialize(null)) return true;
  native.message_event_reject(handle);
  return false;
}

/** @param {number} handle */
export function currentDelivery(handle) {
  return latest?.wasLent(handle) ? latest : undefined;
}

/** Where the batch's last message has gone. */
export const latestTarget = () => latest?.target;

/** The host calls this when it stops running tasks, so that the last message, and idle ports, can be collected. */
export function forgetDelivery() {
  latest = undefined;
  settlePairs();
}

/**
 * The core's call, before a message's listeners. False makes it fire messageerror instead.
 * @param {Uint8Array | null} bytes Null if they are in the inbox.
 */
export function deserialize(bytes) {
  const target = latest?.target.handle === shared[TARGET] ? latest.target : find(shared[TARGET]);
  if (!target) return true; // it has been collected, and its listeners with it
  target.pair?.noteTask();
  const event = (latest = new Delivered(target, target.realm.createMessageEvent(), shared[EVENT], shared[TIME_STAMP], shared[TASKS_DONE], shared[PORT_COUNT] > 0));
  brand(event.wrapper, event);
  try {
    const { kept } = event;
    if (target.kind === kinds.BroadcastChannel) {
      event.origin = target.kept.origin ??= calls.MessageEvent_get_origin(event);
    } else if (target.kind === kinds.Window) {
      event.origin = calls.MessageEvent_get_origin(event);
      kept.source = getSource(event);
    }
    const ports = calls.MessageEvent_get_ports(event);
    kept.data = readEvent(event, bytes ?? incoming.of(inbox, shared[LENGTH]), ports, shared[ATTACHMENT_COUNT] > 0);
    if (ports.length > 0 && ports.some(isClaimed)) kept.ports = target.realm.frozenArray(NONE.concat(ports).filter((port) => !isClaimed(port)));
    return true;
  } catch (error) {
    target.observer?.unreadable(error);
    return false;
  }
}

/** Whether it belongs to a registered type. @param {object} port */
const isClaimed = (port) => recordOf(port)?.kept.isClaimed === true;

/** Why the core itself makes a message a messageerror. @param {import("./realm.js").Realm} realm */
export function leftBehindError(realm) {
  const advice = "Memory from createSharedBuffer can";
  return realm.error("DataCloneError", `The message held something that cannot leave its process, such as a Blob or an ordinary SharedArrayBuffer. ${advice}`);
}

/** The error for a messageerror that a broadcast channel has got from the core. @param {PlatformObject} event @param {Uint8Array} reason In ASCII. */
const missingError = (event, reason) => event.realm.error("NotReadableError", reason.reduce((text, code) => text + String.fromCharCode(code), ""));

/** Only an event that the binding has not made lacks its data. @param {PlatformObject} self */
export function getData(self) {
  const { kept } = self;
  if (!("data" in kept) && calls.Event_get_type(self) === "messageerror") {
    kept.data = withDataOf(self, (bytes) => (bytes.length > 0 ? missingError(self, bytes) : null));
  }
  return calls.MessageEvent_get_data(self);
}

/** Takes a port's or a broadcast channel's oldest message, without an event. @param {PlatformObject} target */
export function receive(target) {
  const handle = (target.kind === kinds.MessagePort ? native.message_port_receive : native.broadcast_channel_receive)(target.handle);
  if (handle === 0) return undefined;
  target.pair?.noteTask();
  const event = new PlatformObject(kinds.MessageEvent, target.realm, handle, target.wrapper);
  let ports = NONE;
  try {
    ports = calls.MessageEvent_get_ports(event);
    return withDataOf(event, (bytes) => {
      const mayHaveFailed = bytes.length === 0 || target.kind === kinds.BroadcastChannel;
      if (mayHaveFailed && calls.Event_get_type(event) === "messageerror") throw bytes.length > 0 ? missingError(event, bytes) : leftBehindError(target.realm);
      return { message: readEvent(event, bytes, ports, true) };
    });
  } catch (error) {
    for (const port of ports) port.close();
    throw error;
  } finally {
    native.release(handle);
  }
}

/** @param {PlatformObject} self */
export function getSource(self) {
  return windowForSource(self.realm, calls.MessageEvent_get_source(self));
}
