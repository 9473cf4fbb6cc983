// DOMException, for a realm that has none. https://webidl.spec.whatwg.org/#idl-DOMException

/** @import { Realm } from "./realm.js" */

import { createInterface } from "./interface.js";
import { toDOMString } from "./webidl.js";

/** The legacy codes, from 1: each constant, and the name that has that code. */
const CODES = `INDEX_SIZE:IndexSize DOMSTRING_SIZE HIERARCHY_REQUEST:HierarchyRequest WRONG_DOCUMENT:WrongDocument
  INVALID_CHARACTER:InvalidCharacter NO_DATA_ALLOWED NO_MODIFICATION_ALLOWED:NoModificationAllowed NOT_FOUND:NotFound
  NOT_SUPPORTED:NotSupported INUSE_ATTRIBUTE:InUseAttribute INVALID_STATE:InvalidState SYNTAX:Syntax
  INVALID_MODIFICATION:InvalidModification NAMESPACE:Namespace INVALID_ACCESS:InvalidAccess VALIDATION
  TYPE_MISMATCH:TypeMismatch SECURITY:Security NETWORK:Network ABORT:Abort URL_MISMATCH:URLMismatch
  QUOTA_EXCEEDED:QuotaExceeded TIMEOUT:Timeout INVALID_NODE_TYPE:InvalidNodeType DATA_CLONE:DataClone`;

/** @type {WeakMap<object, { name: string, message: string }>} */
const exceptions = new WeakMap();

/** @param {Realm} realm */
export function createDOMException(realm) {
  const codes = CODES.replaceAll("\n  ", " ").split(" ").map((entry) => entry.split(":"));

  /** @param {any} value */
  function read(value) {
    const exception = exceptions.get(value);
    if (!exception) throw realm.typeError("Illegal invocation: this is not of type DOMException");
    return exception;
  }

  /** @param {unknown} message @param {unknown} name */
  function DOMException(message = "", name = "Error") {
    if (!new.target) throw realm.typeError("DOMException must be called with new");
    const fields = { message: toDOMString(realm, message, "message"), name: toDOMString(realm, name, "name") };
    const error = Reflect.construct(realm.intrinsics.Error, [], new.target);
    exceptions.set(error, fields);
    // QuickJS's stacks have no heading, and its printer calls no getters, so it would show neither name nor message.
    if (typeof error.stack === "string") error.stack = `${fields.name}: ${fields.message}\n${error.stack.replace(/^(?! +at ).*\n?/, "")}`;
    return error;
  }

  const { prototype } = createInterface(realm.intrinsics, {
    kind: { name: "DOMException", parent: null, exposed: ["*"] },
    isGlobal: false,
    construct: DOMException,
    constants: Object.fromEntries(codes.map(([constant], index) => [`${constant}_ERR`, index + 1])),
    members: {
      get name() {
        return read(this).name;
      },
      get message() {
        return read(this).message;
      },
      get code() {
        const { name } = read(this);
        return codes.findIndex(([, stem]) => stem && `${stem}Error` === name) + 1;
      },
    },
  }, undefined);
  Object.setPrototypeOf(prototype, realm.intrinsics.Error.prototype);
  return DOMException;
}
