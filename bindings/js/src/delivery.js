// Turning a received message into a value and an event.

import { host, native } from "./agent.js";
import * as calls from "./calls.gen.js";
import * as kinds from "./kinds.gen.js";
import { PlatformObject, brand, find, own } from "./objects.js";
import { Prefixes } from "./prefixes.js";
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
  #task = shared[TASKS_DONE];
  #restored = 0;
  #timeStamp;

  /** @param {PlatformObject} target @param {number} handle @param {number} timeStamp */
  constructor(target, handle, timeStamp) {
    // What is undefined here is fetched from the core when it is first read.
    const ports = shared[PORT_COUNT] > 0 ? undefined : target.realm.noPorts;
    const kept = { data: null, ports, source: target.kind === kinds.Window ? undefined : null, target: target.wrapper };
    super(kinds.MessageEvent, target.realm, handle, target.realm.createMessageEvent(), kept);
    this.target = target;
    this.#timeStamp = timeStamp;
    brand(this.wrapper, this);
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

/** The host calls this when it stops running tasks, so that the last message can be collected. */
export function forgetDelivery() {
  latest = undefined;
}

/** @param {PlatformObject} event */
function attachmentsOf(event) {
  return native.message_event_get_attachments(event.handle).map((/** @type {number} */ id) => {
    const attachment = host.attached(id);
    const isMemory = attachment && host.engine.kindOf(Object(attachment.value)) === "SharedArrayBuffer";
    if (!attachment || (isMemory && attachment.agentCluster !== event.realm.agentCluster)) {
      throw event.realm.error("DataCloneError", "The message holds something that cannot reach this realm");
    }
    return attachment.value;
  });
}

/**
 * The core's call, before a message's listeners. False makes it fire messageerror instead.
 * @param {Uint8Array | null} bytes Null if they are in the inbox.
 */
export function deserialize(bytes) {
  const target = latest?.target.handle === shared[TARGET] ? latest.target : find(shared[TARGET]);
  if (!target) return true; // it has been collected, and its listeners with it
  const { realm } = target;
  const event = (latest = new Delivered(target, shared[EVENT], shared[TIME_STAMP]));
  try {
    const { kept } = event;
    if (target.kind === kinds.BroadcastChannel) {
      event.origin = target.kept.origin ??= calls.MessageEvent_get_origin(event);
    } else if (target.kind === kinds.Window) {
      event.origin = calls.MessageEvent_get_origin(event);
      kept.source = getSource(event);
    }
    const attachments = shared[ATTACHMENT_COUNT] > 0 ? attachmentsOf(event) : NONE;
    kept.data = realm.cloner.deserialize(bytes ?? incoming.of(inbox, shared[LENGTH]), calls.MessageEvent_get_ports(event), attachments);
    return true;
  } catch (error) {
    target.observer?.unreadable(error);
    return false;
  }
}

/** Why the core itself makes a message a messageerror. @param {import("./realm.js").Realm} realm */
export function leftBehindError(realm) {
  return realm.error("DataCloneError", "The message held something that cannot leave its process, such as a SharedArrayBuffer or a Blob");
}

/** Takes a port's or a broadcast channel's oldest message, without an event. @param {PlatformObject} target */
export function receive(target) {
  const handle = (target.kind === kinds.MessagePort ? native.message_port_receive : native.broadcast_channel_receive)(target.handle);
  if (handle === 0) return undefined;
  const event = new PlatformObject(kinds.MessageEvent, target.realm, handle, target.wrapper);
  let ports = NONE;
  try {
    ports = calls.MessageEvent_get_ports(event);
    const bytes = native.message_event_get_data(handle);
    if (bytes.length === 0 && calls.Event_get_type(event) === "messageerror") throw leftBehindError(target.realm);
    return { message: target.realm.cloner.deserialize(bytes, ports, attachmentsOf(event)) };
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
