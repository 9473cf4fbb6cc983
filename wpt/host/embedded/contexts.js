import { native } from "./native.js";

/** @import { Engine, ModuleResolver, Source } from "../types.js" */

/** @type {ModuleResolver[]} By realm. */
const resolvers = [];
/** @type {Map<string, string>} By URL. */
const moduleTexts = new Map();

native.hooks.resolveModule = (realm, specifier, referrer) => {
  const { url, text } = resolvers[realm](specifier, referrer || undefined);
  moduleTexts.set(url, text);
  return url;
};
native.hooks.moduleText = (url) => moduleTexts.get(url);

/** @type {Engine["createContext"]} */
export function createContext(resolve) {
  const realm = resolvers.push(resolve) - 1;
  /** @type {(source: Source, isModule: boolean) => () => any} */
  const compile = ({ url, text, lineOffset = 0 }, isModule) => native.compile(realm, "\n".repeat(lineOffset) + text, url, isModule);
  return {
    global: native.newRealm(),
    compile(source) {
      try {
        return compile(source, false);
      } catch (/** @type {any} */ error) {
        throw Object.assign(error, { line: Number(/:(\d+):\d+\)?$/m.exec(error.stack)?.[1]) });
      }
    },
    async link(source) {
      const run = compile(source, true);
      return async () => {
        try {
          await run();
        } catch (error) {
          throw native.thrownValue ? native.thrownValue(error) : error;
        }
      };
    },
  };
}
