// Finds what a message's bytes only name: its ports, its attachments, and the types of the realm that reads it.

/** @import { Realm } from "./contracts.js" */

import { Unreadable } from "./byte-reader.js";

/** @param {Realm} realm @param {string} name */
export function typeNamed({ registry }, name) {
  const type = registry.named(name);
  if (!type) throw new Unreadable(`this realm has no type named "${name}"`);
  return type;
}

/**
 * @param {Realm} realm @param {readonly object[]} ports @param {readonly unknown[]} attachments
 * @returns {import("./contracts.js").DeserializeContext}
 */
export function contextOf({ platform }, ports, attachments) {
  return {
    attached: (index) => itemOf(attachments, index, "attachment"),
    attachedPort(index) {
      const port = itemOf(ports, index, "port");
      platform.claimPort?.(port);
      return port;
    },
  };
}

/**
 * @template T
 * @param {readonly T[]} list
 * @param {number} index
 * @param {string} what
 */
export function itemOf(list, index, what) {
  if (!Number.isInteger(index) || index < 0 || index >= list.length) throw new Unreadable(`it came without its ${what}`);
  return list[index];
}
