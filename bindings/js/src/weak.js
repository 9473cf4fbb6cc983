// Taken at load, so that a host whose engine has no WeakRef needs to supply one only for that long.
const { WeakRef: Weak } = globalThis;

/** @template {object} T @param {T} target @returns {WeakRef<T>} */
export const weakRefTo = (target) => new Weak(target);
