/** @import { Scope } from "./scope.js" */

const parts = /** @type {const} */ (["origin", "protocol", "host", "hostname", "port", "pathname", "search", "hash"]);

/**
 * @param {Scope} scope
 * @param {(url: string) => void} navigate
 */
export function createLocation(scope, navigate) {
  const url = scope.resolve(scope.identity.url);
  return {
    ...Object.fromEntries(parts.map((part) => [part, url[part]])),
    get href() {
      return url.href;
    },
    set href(target) {
      navigate(scope.resolve(target).href);
    },
    toString: () => url.href,
  };
}
