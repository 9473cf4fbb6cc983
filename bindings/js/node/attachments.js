// The values that travel with messages by reference, by the ids that the core carries for them.

/** @import { Attachment } from "../src/agent.js" */

/** @type {Map<number, Attachment>} */
const table = new Map();

/** @param {number} id @param {Attachment} attachment */
export function keep(id, attachment) {
  table.set(id, attachment);
  return id;
}

/** @param {number} id */
export function find(id) {
  return table.get(id);
}

/** @param {number} id */
export function drop(id) {
  table.delete(id);
}
