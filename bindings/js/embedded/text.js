// The part of an Engine that copies strings, over the functions that each embedded host has for that.

/** @import { Native } from "../src/agent.js" */
/** @import { Engine } from "../src/clone/contracts.js" */

/**
 * The last argument of each call is the bytes in a unit, where 0 stands for UTF-8.
 * @param {Native} native
 * @returns {Pick<Engine, "isLatin1" | "writeLatin1" | "writeUtf16" | "readLatin1" | "readUtf16" | "readUtf8">}
 */
export const textFunctions = ({ is_latin1: isLatin1, read_text: readText, write_units: writeUnits }) => ({
  isLatin1,
  writeLatin1: (text, bytes, start) => writeUnits(text, bytes, start, 1),
  writeUtf16: (text, bytes, start) => writeUnits(text, bytes, start, 2),
  readLatin1: (bytes, start, end) => readText(bytes, start, end, 1),
  readUtf16: (bytes, start, end) => readText(bytes, start, end, 2),
  readUtf8: (bytes, start, end) => readText(bytes, start, end, 0),
});
