// What the codec needs from its engine and its binding, and what it offers to an embedder.

/** @typedef {import("../../types/host-type.js").Kind} Kind */
/** @typedef {import("../../types/host-type.js").HostType} HostType */
/** @typedef {import("../../types/host-type.js").SerializeContext} SerializeContext */
/** @typedef {import("../../types/host-type.js").DeserializeContext} DeserializeContext */

/**
 * A type of the binding's or its host's. It is not asked about plain objects, which so pay nothing for it.
 * @typedef {HostType & OwnMembers} OwnType
 */

/**
 * @typedef {object} OwnMembers
 * @property {string} [shownAs] Its name in errors.
 * @property {string} [detachedAs] The word in errors for one that `isDetached`.
 * @property {(object: object) => boolean} [needsListing] True for an object that has the type only while it is in the transfer list.
 * @property {(object: any) => object[]} [partsOf] What is transferred along with the object, and so must not be listed too.
 */

/**
 * The type of one of the binding's own classes. Where `plainView` gives a view, that is written in the object's place.
 * @typedef {HostType & { plainView?(object: any): ArrayBufferView | undefined }} ClassType
 */

/**
 * What ECMAScript cannot do, or cannot do quickly. One engine serves every realm of a thread. No
 * member may run a script's code.
 * @typedef {object} Engine
 * @property {(object: object) => boolean} isProxy
 * @property {(object: object) => Kind} kindOf
 * @property {(object: object) => boolean | undefined} [classify] Undefined only if the object is ordinary, and no proxy, array or view.
 *   True only for an array that has no named property, and whose elements are all enumerable data; it may have holes. False is always safe.
 * @property {(name: string) => unknown} hostInterface The host's own global constructor of that
 *   name, if it has one. Its instances are platform objects.
 * @property {(buffer: ArrayBuffer) => boolean} isDetached
 * @property {(buffer: ArrayBuffer) => boolean} isReserved Whether the host keeps using the buffer,
 *   so that a script must not transfer it.
 * @property {(buffer: ArrayBuffer, view: ArrayBufferView) => boolean} [isPool] Whether the host puts unrelated data into the view's buffer.
 * @property {(buffer: ArrayBuffer) => boolean} isDetachable False for a buffer with a detach key,
 *   such as that of a WebAssembly.Memory.
 * @property {(buffer: ArrayBuffer) => void} detach
 * @property {(buffer: SharedArrayBuffer) => SharedArrayBuffer} aliasSharedBuffer A new object for
 *   the same memory, or the argument if the engine cannot make one.
 * @property {(buffer: ArrayBuffer) => ArrayBuffer} [aliasBuffer] The same for a buffer that is about to be detached. With it, large
 *   transferred buffers are moved, and the host has to have `moveBuffer`.
 * @property {(text: string) => boolean} isLatin1
 * @property {(text: string, bytes: Uint8Array, start: number) => void} writeLatin1
 * @property {(text: string, bytes: Uint8Array, start: number) => void} writeUtf16 Little-endian.
 * @property {(bytes: Uint8Array, start: number, end: number) => string} readLatin1
 * @property {(bytes: Uint8Array, start: number, end: number) => string} readUtf16 Little-endian;
 *   keeps lone surrogates.
 * @property {(bytes: Uint8Array, start: number, end: number) => string} readUtf8
 * @property {(parameters: string, body: string) => any} [compile] Makes a function in the codec's
 *   own realm, or gives undefined if that is forbidden. Without it, reading is only slower.
 */

/**
 * What the binding knows about one realm's platform objects.
 * @typedef {object} Platform
 * @property {(object: object) => boolean} isPort
 * @property {(object: object) => string | undefined} nameOf The interface of one of the binding's
 *   own objects, ports included, or of a global.
 * @property {(object: object) => boolean} isUncloneable
 * @property {(object: object) => string | undefined} [uncloneableClassOf] The name of the object's class, if that is marked.
 * @property {(object: object) => boolean} isUntransferable
 * @property {(object: object) => void} [claimPort] Hears that a port of the message belongs to a registered type.
 * @property {(object: object, ownInterface: string | undefined) => boolean} [clonesAsData] Lets a platform object pass for an ordinary one.
 * @property {(name: string, message: string) => Error} error Makes a DOMException of the realm.
 * @property {new (message?: string, name?: string) => object} DOMException
 */

/**
 * Where a reader can get a message's large buffers without copying them.
 * @typedef {object} BufferSource
 * @property {readonly ArrayBuffer[]} [gaps] Those that were left out of the bytes, by a writer on this thread.
 * @property {readonly MovedBuffer[]} [moved] Those whose contents are missing from the bytes, in order.
 * @property {(contents: Uint8Array) => ArrayBuffer | undefined} [adopt] Makes a buffer over that part of the message, if it can.
 */

/** @typedef {{ buffer: ArrayBuffer, offset: number }} MovedBuffer The offset is where in the bytes its contents would be. */

/**
 * All that reading or writing needs to know about one realm.
 * @typedef {object} Realm
 * @property {Engine} engine
 * @property {Platform} platform
 * @property {import("./intrinsics.js").Intrinsics} intrinsics
 * @property {import("./interfaces.js").Interfaces} interfaces
 * @property {import("./registry.js").Registry} registry
 */

export {};
