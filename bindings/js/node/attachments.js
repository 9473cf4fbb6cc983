// The values that travel with messages by reference, by the ids that the core carries for them.
//
// Node-API cannot show a SharedArrayBuffer or a Blob to another thread, and nobody knows where a message
// will be read, since its port can move. So each thread has a channel of the runtime's own to every other
// that niso started, and offers such a value on all of them before the message is sent. A receiver then
// finds it waiting, without the sender having to answer.

/** @import { MessagePort } from "node:worker_threads" */
/** @import { Attachment } from "../src/agent.js" */

import workerThreads from "node:worker_threads";
import { native } from "../src/agent.js";
import { crossesThreads } from "./host-handles.js";

/** @typedef {{ attachment: Attachment, shared: boolean, toldLate: MessagePort[] }} Entry */

/** @type {Map<number, Entry>} */
const table = new Map();
/** @type {Set<MessagePort>} */
const links = new Set();

/** @param {{ link?: MessagePort, id: number, attachment?: Attachment }} news */
function hear({ link, id, attachment }) {
  if (link) addLink(link);
  else if (!attachment) forget(id);
  else if (!table.has(id)) table.set(id, { attachment, shared: true, toldLate: [] });
}

function catchUp() {
  for (const link of links) {
    for (let news; (news = workerThreads.receiveMessageOnPort(link)); ) hear(news.message);
  }
}

/** @param {MessagePort} link */
function addLink(link) {
  links.add(link);
  // It is read only by catchUp: on Deno, a listener takes messages before it fires them.
  link.once("close", () => links.delete(link));
  link.unref();
  for (const [id, { attachment, shared, toldLate }] of table) {
    if (!shared) continue;
    offer(link, id, attachment);
    toldLate.push(link); // that thread may have been born too late to hear the drop
  }
}

/** @param {MessagePort} link @param {number} id @param {Attachment} attachment */
function offer(link, id, attachment) {
  try {
    link.postMessage({ id, attachment });
  } catch {
    // This runtime cannot pass it on. If the message is read on another thread, it is a messageerror there.
  }
}

/** @param {number} id */
function forget(id) {
  for (const link of table.get(id)?.toldLate ?? []) link.postMessage({ id });
  table.delete(id);
}

/** @param {Attachment} attachment @returns {number} */
export function keep(attachment) {
  const id = native.new_attachment_id();
  const shared = crossesThreads(attachment.value);
  table.set(id, { attachment, shared, toldLate: [] });
  if (shared) {
    for (const link of links) offer(link, id, attachment);
    catchUp(); // a thread that has just been born gets it through addLink
  }
  return id;
}

/** @param {number} id */
export function find(id) {
  if (!table.has(id)) catchUp();
  return table.get(id)?.attachment;
}

/** @param {number[]} ids Those that the core has dropped. */
export function drop(ids) {
  catchUp();
  ids.forEach(forget);
}

/** The links of a thread that is about to be started: to this one, and to each that this one knows. */
export function linksForNewThread() {
  catchUp();
  const theirs = [...links].map((link) => {
    const { port1, port2 } = new workerThreads.MessageChannel();
    link.postMessage({ link: port1 }, [port1]);
    return port2;
  });
  catchUp(); // for what was offered before the others could hear of it
  if (theirs.length > 0) native.announce_drop(0); // which makes them catch up, so that links do not pile up unread
  const { port1, port2 } = new workerThreads.MessageChannel();
  addLink(port1);
  return [port2, ...theirs];
}

workerThreads.workerData?.nisoLinks?.forEach(addLink);
