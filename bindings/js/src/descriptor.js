// Descriptor: an open file, socket or the like, which travels in messages to any thread or process.

/** @import { ClassType } from "./clone/contracts.js" */
/** @import { Realm } from "./realm.js" */

import { host, native } from "./agent.js";
import { Refusal } from "./clone/refusal.js";
import { NISO_ATTACHMENT_DESCRIPTOR, NISO_DESCRIPTOR_NAME } from "./constants.gen.js";
import { DESCRIPTOR_WEIGHT, Hold } from "./holds.js";

/** @type {WeakMap<object, Hold>} Those of every realm's descriptors. */
const holds = new WeakMap();

const uncount = () => host.countMemory?.(-DESCRIPTOR_WEIGHT);
const finalizer = new FinalizationRegistry(uncount);

/** @param {object} descriptor @param {Hold} hold */
function keep(descriptor, hold) {
  holds.set(descriptor, hold);
  host.countMemory?.(DESCRIPTOR_WEIGHT);
  finalizer.register(descriptor, undefined, hold);
}

/** @param {Hold} hold */
function letGo(hold) {
  hold.drop();
  const wasCounted = finalizer.unregister(hold);
  if (wasCounted) uncount();
}

/** @param {Realm} realm @param {any} source */
function holdFor(realm, source) {
  const fd = Object(source) === source ? source.fd : source;
  if (typeof fd !== "number" || fd < 0 || fd !== (fd | 0)) {
    throw realm.typeError("new Descriptor: the argument is neither an integer from 0 to 2147483647 nor an object with one as its fd");
  }
  try {
    return new Hold(native.descriptor_new(fd));
  } catch (cause) {
    throw realm.failure(cause);
  }
}

/**
 * Its constructor reaches every descriptor of the process, and any script that is sent a Descriptor can find that.
 * So it works only once the embedder has asked for the class.
 * @param {Realm} realm
 * @returns {{ object: any, unlock(): void, type: ClassType }}
 */
export function defineDescriptor(realm) {
  let isUnlocked = false;

  /** @param {object} object @param {string} member */
  function holdOf(object, member) {
    const hold = holds.get(object);
    if (!hold) throw realm.typeError(`Descriptor.${member}: this is not a Descriptor`);
    return hold;
  }

  class Descriptor {
    /** @param {unknown} source */
    constructor(source) {
      if (!isUnlocked) throw realm.typeError("new Descriptor: the embedder has not given this realm the class");
      keep(this, holdFor(realm, source));
    }

    get fd() {
      const hold = holdOf(this, "fd");
      return hold.handle ? hold.describe().fd : -1;
    }

    /** It has to be a duplicate, since other threads and queued messages may hold the same one. @returns {number} */
    take() {
      const hold = holdOf(this, "take");
      if (!hold.handle) throw realm.error("InvalidStateError", "Descriptor.take: it is closed");
      try {
        const fd = native.duplicate_descriptor(hold.describe().fd);
        letGo(hold);
        return fd;
      } catch (cause) {
        throw realm.failure(cause);
      }
    }

    close() {
      letGo(holdOf(this, "close"));
    }
  }

  const { prototype } = Descriptor;
  const dispose = Reflect.get(Symbol, "dispose");
  if (dispose) Object.defineProperty(prototype, dispose, { value: prototype.close, writable: true, configurable: true });

  /** @type {ClassType} */
  const type = {
    name: NISO_DESCRIPTOR_NAME,
    is: (object) => holds.has(object),
    serialize(descriptor, context) {
      const hold = holdOf(descriptor, "serialize");
      if (!hold.handle) throw new Refusal("is a closed Descriptor");
      return context.attach(hold);
    },
    deserialize(index, context) {
      const hold = context.attached(index);
      if (Hold.is(hold) && !hold.handle) throw new TypeError("a Descriptor was closed while it was being serialized");
      if (!Hold.is(hold) || hold.describe().kind !== NISO_ATTACHMENT_DESCRIPTOR) throw new TypeError("the attachment is not a descriptor");
      const descriptor = Object.create(prototype);
      keep(descriptor, hold.copy());
      return descriptor;
    },
  };
  return { object: Descriptor, unlock: () => void (isUnlocked = true), type };
}
