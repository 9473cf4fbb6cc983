// Blob and File as serializable types. Their contents cannot be read synchronously, so they travel
// as an attachment. https://w3c.github.io/FileAPI/#blob-section

/** @import { DeserializeContext, HostType } from "../../src/clone/contracts.js" */

import { Blob, File } from "node:buffer";
import { getter, uncurry } from "../../src/clone/slots.js";
import { Carried, receiveCarried } from "./host-handles.js";

const inherits = uncurry(Object.prototype.isPrototypeOf);
const blobSize = getter(Blob.prototype, "size");
const blobType = getter(Blob.prototype, "type");
const fileName = getter(File.prototype, "name");
const fileLastModified = getter(File.prototype, "lastModified");
const blobPrototype = Blob.prototype;

/**
 * @param {(object: object) => unknown} read A getter that checks its receiver's brand.
 * @param {object} object
 */
function hasBrand(read, object) {
  try {
    return read(object) !== undefined;
  } catch {
    return false;
  }
}

/** The prototype is asked first, as a failed brand check costs an exception. */
const isBlob = (/** @type {object} */ object) => inherits(blobPrototype, object) && hasBrand(blobSize, object);

/**
 * @param {unknown} Interface
 * @param {string} name
 * @returns {any}
 */
function required(Interface, name) {
  if (typeof Interface !== "function") throw new TypeError(`this realm has no ${name}`);
  return Interface;
}

/**
 * @param {DeserializeContext} context
 * @param {number} index
 */
function contents(context, index) {
  const blob = /** @type {object} */ (receiveCarried(context, index));
  if (!isBlob(blob)) throw new TypeError("the attachment is not a Blob");
  return [blob];
}

/**
 * The types to register in a realm, in order.
 * @param {any} global The realm's `globalThis`, before its scripts have run.
 * @returns {HostType[]}
 */
export function blobTypes(global) {
  const { Blob: RealmBlob, File: RealmFile } = global;
  return [
    {
      name: "Blob",
      is: isBlob,
      serialize: (blob, context) => [context.attach(new Carried(blob, false)), blobType(blob)],
      deserialize: ([index, type], context) => new (required(RealmBlob, "Blob"))(contents(context, index), { type }),
    },
    {
      name: "File",
      is: (object) => isBlob(object) && object instanceof File && hasBrand(fileName, object),
      serialize: (file, context) => [context.attach(new Carried(file, false)), blobType(file), fileName(file), fileLastModified(file)],
      deserialize: ([index, type, name, lastModified], context) =>
        new (required(RealmFile, "File"))(contents(context, index), name, { type, lastModified }),
    },
  ];
}
