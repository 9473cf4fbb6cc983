// A thread that keeps pouches, for a runtime whose ports the addon cannot carry. It runs nobody's code, so it always answers at once.
//
// Each thread has one link to it, which it gets from its parent. The main thread starts it when the first pouch needs it.
// Until then, what is sent on the links waits in them.

/** @import { MessagePort } from "node:worker_threads" */

import { native } from "../../src/agent.js";
import { onDrop } from "./attachments.js";
import { entryPath, original } from "./runtime.js";

const { MessageChannel, Worker, getEnvironmentData, isMainThread, receiveMessageOnPort, setEnvironmentData } = original.threads;

/** How long a reader waits: for a main thread that is too busy to start the depot, or for one that was to put a pouch back. */
const PATIENCE_MILLISECONDS = 30_000;
const MAIN_AGENT_KEY = "niso: the main thread";
const LINK_KEY = "niso: the link to the depot";

/** @typedef {{ link?: MessagePort, id: number, pouch?: MessagePort, bell?: Int32Array }} Errand */

/** @type {MessagePort | undefined} */
let link = takeLink();
/** @type {MessagePort | undefined} On the main thread, the other end of its link, until the depot gets that. */
let firstLink;
let hasAsked = false;
/** @type {Int32Array | undefined} The depot rings it once it has answered. */
let bell;

/** Takes out of the thread's data what `withLink` has put in. */
function takeLink() {
  const { workerData } = original.threads;
  const taken = workerData?.[LINK_KEY];
  if (taken === undefined) return undefined;
  delete workerData[LINK_KEY];
  if (taken.isWrapper) original.threads.workerData = workerData.wrapped;
  return taken.link;
}

export const hasDepot = () => link !== undefined;

function ownLink() {
  if (link === undefined && isMainThread) {
    const channel = new MessageChannel();
    link = channel.port1;
    firstLink = channel.port2;
    setEnvironmentData(MAIN_AGENT_KEY, native.agent_serial());
  }
  return link;
}

/**
 * Calls `start` with a new thread's data and transfer list, to which a link has been added. Nothing else can carry a port to a
 * thread that has yet to run. If it can, it leaves the data as the thread's own modules expect it.
 * @template T
 * @param {any} data @param {any[]} transferList @param {(workerData: unknown, transferList: any[]) => T} start
 */
export function withLink(data, transferList, start) {
  const own = ownLink();
  if (own === undefined) return start(data, transferList);
  const { port1: far, port2: near } = new MessageChannel();
  own.postMessage({ link: far }, [far]);
  const isWrapper = Object(data) !== data || Object.getPrototypeOf(data) !== Object.prototype || !Object.isExtensible(data);
  const carrier = isWrapper ? { wrapped: data } : data;
  carrier[LINK_KEY] = { link: near, isWrapper };
  try {
    return start(carrier, [...transferList, near]);
  } catch (error) {
    near.close();
    throw error;
  } finally {
    delete carrier[LINK_KEY];
  }
}

/** Any thread can ask for it. The main thread has to start it before it blocks on shared memory, since it then hears nobody. */
export function startDepot() {
  if (hasAsked || link === undefined) return;
  hasAsked = true;
  if (firstLink) new Worker(entryPath("thread"), { workerData: { role: "depot", firstLink }, transferList: [firstLink] }).unref();
  else native.ask_for_depot(getEnvironmentData(MAIN_AGENT_KEY));
}

/** @param {number} id @param {MessagePort} pouch */
export function deposit(id, pouch) {
  startDepot();
  link?.postMessage({ id, pouch }, [pouch]);
}

/** It blocks until the depot has answered. @param {number} id @returns {MessagePort | undefined} */
export function withdraw(id) {
  if (link === undefined) return undefined;
  startDepot();
  const isNew = bell === undefined;
  bell ??= new Int32Array(new SharedArrayBuffer(4));
  link.postMessage({ id, bell: isNew ? bell : undefined });
  // The answer may be a moment behind the bell, and Bun can forget who waits. So each wait is short.
  for (const deadline = performance.now() + PATIENCE_MILLISECONDS; performance.now() < deadline; ) {
    const rung = Atomics.load(bell, 0);
    const answer = receiveMessageOnPort(link)?.message;
    if (answer?.id === id) return answer.pouch;
    if (answer === undefined) Atomics.wait(bell, 0, rung, 5);
  }
  return undefined;
}

/** The depot's own thread. */
export function runDepot() {
  /** @type {Map<number, MessagePort>} */
  const pouches = new Map();
  /** @type {Map<number, ((pouch?: MessagePort) => void)[]>} The readers that have come before their pouches. */
  const readers = new Map();

  /** Hands the pouch to a reader if there is one, or lets go of everything if its message is gone. @param {number} id */
  function review(id) {
    const [pouch, waiting = []] = [pouches.get(id), readers.get(id)];
    const isDropped = native.find_parked(id) === undefined;
    if (pouch && (isDropped || waiting.length > 0)) pouches.delete(id);
    if (isDropped) waiting.splice(0).forEach((answer) => answer());
    if (pouch && isDropped) discard(pouch);
    else if (pouch) waiting.shift()?.(pouch);
    if (waiting.length === 0) readers.delete(id);
  }

  /** @param {MessagePort} client */
  function serve(client) {
    /** @type {Int32Array} */
    let clientsBell;
    const answerTo = (/** @type {number} */ id) => (/** @type {MessagePort | undefined} */ pouch) => {
      client.postMessage({ id, pouch }, pouch ? [pouch] : []);
      Atomics.add(clientsBell, 0, 1);
      Atomics.notify(clientsBell, 0);
    };
    client.on("message", (/** @type {Errand} */ { link: another, id, pouch, bell: given }) => {
      if (another) return serve(another);
      if (given) clientsBell = given;
      if (pouch) pouches.set(id, pouch);
      else readers.set(id, [...(readers.get(id) ?? []), answerTo(id)]);
      review(id);
    });
  }

  native.become_depot();
  onDrop(review);
  serve(original.threads.workerData.firstLink);
}

/** Deno frees the shared memory in a message only by way of reading that. @param {MessagePort} pouch */
function discard(pouch) {
  receiveMessageOnPort(pouch);
  pouch.close();
}
