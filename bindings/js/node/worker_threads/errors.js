/**
 * An error with one of Node's codes.
 * @param {ErrorConstructor | TypeErrorConstructor} Type @param {string} code @param {string} message
 */
export function nodeError(Type, code, message) {
  return Object.assign(new Type(message), { code });
}

/** @param {string} name */
export function unsupported(name) {
  return nodeError(Error, "ERR_NOT_IMPLEMENTED", `niso/worker_threads does not support ${name}`);
}
