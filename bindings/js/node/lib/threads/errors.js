/**
 * An error with one of Node's codes.
 * @param {ErrorConstructor | TypeErrorConstructor | RangeErrorConstructor} Type @param {string} code @param {string} message
 */
export function nodeError(Type, code, message) {
  return Object.assign(new Type(message), { code });
}

/** @param {string} type */
export const invalidThis = (type) => nodeError(TypeError, "ERR_INVALID_THIS", `Value of "this" must be of type ${type}`);
/** @param {string} message */
export const invalidType = (message) => nodeError(TypeError, "ERR_INVALID_ARG_TYPE", message);
/** @param {string} name */
export const missingArgument = (name) => nodeError(TypeError, "ERR_MISSING_ARGS", `The "${name}" argument must be specified`);
