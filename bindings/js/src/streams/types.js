// ReadableStream, WritableStream and TransformStream as transferable types. https://streams.spec.whatwg.org/#rs-transfer

/** @import { DeserializeContext, OwnType, SerializeContext } from "../clone/contracts.js" */
/** @import { PlatformObject } from "../objects.js" */
/** @import { Realm } from "../realm.js" */

import { Refusal } from "../clone/refusal.js";
import { findPrototype } from "../clone/interfaces.js";
import { getOwnPropertyDescriptor } from "../clone/slots.js";
import { host } from "../agent.js";
import { recordOf } from "../objects.js";
import { createPorts } from "../posting.js";
import { readableOver, writableOver } from "./ends.js";

/** @type {WeakMap<object, PlatformObject>} By a stream that is being sent, the port that stays behind. */
const nearPorts = new WeakMap();
/** @type {WeakSet<object>} The end of a pipe unlocks its stream, which still must not be transferred again. */
const transferred = new WeakSet();
/** @type {WeakMap<object, [object, object]>} The sides of a TransformStream that has arrived. */
const arrivedSides = new WeakMap();

/** @type {Realm | undefined} */
let sender;

/** A window's realm serializes what is posted to it, but the end of a stream that stays behind is its sender's. @param {Realm} realm @param {() => void} send */
export function withStreamsOf(realm, send) {
  const outer = sender;
  sender = realm;
  try {
    send();
  } finally {
    sender = outer;
  }
}

/** The prototype of the class, of whichever realm, that the object is an instance of. @param {object} object @param {string} name @returns {any} */
const prototypeOf = (object, name) => findPrototype(host.engine, object, name);

/** Reads through the class's own getter, which throws for an object that only inherits. @param {object} object @param {string} name @param {string} key */
const read = (object, name, key) => getOwnPropertyDescriptor(prototypeOf(object, name), key)?.get?.call(object);

/** @param {object} object @param {string} name @param {string} key */
function isInstance(object, name, key) {
  try {
    return prototypeOf(object, name) !== undefined && read(object, name, key) !== undefined;
  } catch {
    return false;
  }
}

/** @param {object} stream @returns {[object, object]} */
const sidesOf = (stream) => arrivedSides.get(stream) ?? [read(stream, "TransformStream", "readable"), read(stream, "TransformStream", "writable")];

/** @param {any} source @param {object} destination */
function pipe(source, destination) {
  // A failure reaches both streams, so nobody needs the promise.
  prototypeOf(source, "ReadableStream").pipeTo.call(source, destination).catch(() => {});
}

/** @param {Realm} realm @returns {OwnType[]} */
export function streamTypes(realm) {
  /** @type {Map<string, any>} Even a look at one of Node's makes it load all of its streams, so each is taken when it is first needed. */
  const classes = new Map();

  /** @param {string} name */
  function findClass(name) {
    if (!classes.has(name) && typeof realm.global[name] === "function") classes.set(name, realm.global[name]);
    return classes.get(name);
  }

  /** @param {string} name */
  function classNamed(name) {
    if (!findClass(name)) throw new TypeError(`this realm has no ${name}`);
    return findClass(name);
  }

  /**
   * @param {string} name
   * @param {(port: PlatformObject) => object} standIn Makes the stream that arrives.
   * @param {(stream: object, port: PlatformObject) => void} connect Pipes the original to or from the port.
   * @param {string} counterpart The class that `connect` needs.
   */
  const oneWay = (name, standIn, connect, counterpart) => ({
    name: `niso.${name}`,
    shownAs: name,
    transferOnly: true,
    is: (/** @type {object} */ object) => isInstance(object, name, "locked"),
    isDetached: (/** @type {object} */ stream) => transferred.has(stream) || read(stream, name, "locked"),
    detachedAs: "locked",
    serialize(/** @type {object} */ stream, /** @type {SerializeContext} */ context) {
      if (!findClass(counterpart)) throw new Refusal(`is a ${name}, and this realm has no ${counterpart} to carry it`);
      const [near, far] = createPorts(sender ?? realm);
      nearPorts.set(stream, near);
      return context.attachPort(far.wrapper);
    },
    detach(/** @type {object} */ stream) {
      // One that is listed but is not in the value is locked all the same.
      connect(stream, nearPorts.get(stream) ?? createPorts(sender ?? realm)[0]);
      nearPorts.delete(stream);
      transferred.add(stream);
    },
    deserialize: (/** @type {number} */ index, /** @type {DeserializeContext} */ context) =>
      standIn(/** @type {PlatformObject} */ (recordOf(context.attachedPort(index)))),
  });

  const newReadable = (/** @type {PlatformObject} */ port) => readableOver(classNamed("ReadableStream"), port);
  const newWritable = (/** @type {PlatformObject} */ port) => writableOver(classNamed("WritableStream"), port);
  const readable = oneWay("ReadableStream", newReadable, (stream, port) => pipe(stream, newWritable(port)), "WritableStream");
  const writable = oneWay("WritableStream", newWritable, (stream, port) => pipe(newReadable(port), stream), "ReadableStream");
  const sides = [readable, writable];

  /** @type {OwnType} https://streams.spec.whatwg.org/#ts-transfer */
  const transform = {
    name: "niso.TransformStream",
    shownAs: "TransformStream",
    transferOnly: true,
    is: (object) => isInstance(object, "TransformStream", "readable"),
    isDetached: (stream) => sidesOf(stream).some((side, index) => sides[index].isDetached(side)),
    detachedAs: "locked",
    partsOf: sidesOf,
    serialize: (stream, context) => sidesOf(stream).map((side, index) => sides[index].serialize(side, context)),
    detach: (stream) => sidesOf(stream).forEach((side, index) => sides[index].detach(side)),
    deserialize(indices, context) {
      const [source, sink] = sides.map((side, index) => side.deserialize(indices[index], context));
      // Departure: no script can set a TransformStream's sides, so the new one gets properties that hide its own.
      const stream = Object.defineProperties(new (classNamed("TransformStream"))(), { readable: { value: source }, writable: { value: sink } });
      arrivedSides.set(stream, [source, sink]);
      return stream;
    },
  };
  return [readable, writable, transform];
}
