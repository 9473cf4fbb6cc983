// A worker's `location`, and the URLs that are relative to it. Many runtimes name their scripts by paths and have no URL class,
// so this needs none, and takes its text as the embedder has normalized it. https://www.rfc-editor.org/rfc/rfc3986#section-5

/** @import { Realm } from "./realm.js" */

import * as kinds from "./kinds.gen.js";
import { PlatformObject, brand } from "./objects.js";

/** Each part keeps its delimiter. @param {string} url */
function split(url) {
  const [, protocol = "", authority = "", pathname, search = "", hash = ""] = /** @type {string[]} */ (
    /^([a-z][a-z\d+.-]*:)?(\/\/[^/?#]*)?([^?#]*)(\?[^#]*)?(#.*)?$/is.exec(url)
  );
  return { protocol, authority, pathname, search, hash };
}

/** A relative path keeps the steps that lead out of it. @param {string} path */
function withoutDots(path) {
  /** @type {string[]} */
  const kept = [];
  for (const segment of path.replace(/(^|\/)\.\.?$/, "$&/").split("/")) {
    const isAtRoot = kept.length === 1 && kept[0] === "";
    if (segment === "." || (segment === ".." && isAtRoot)) continue;
    if (segment === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else kept.push(segment);
  }
  return kept.join("/");
}

/** @param {string} url @param {string} base */
export function resolveURL(url, base) {
  const [to, from] = [split(url), split(base)];
  if (to.protocol) return url;
  if (to.authority) return from.protocol + url;
  if (!to.pathname) return from.protocol + from.authority + from.pathname + (to.search || from.search) + to.hash;
  const folder = to.pathname.startsWith("/") ? "" : from.pathname.replace(/[^/]*$/, "") || (from.authority && "/");
  return from.protocol + from.authority + withoutDots(folder + to.pathname) + to.search + to.hash;
}

/** @param {string} href @returns {Record<string, string>} */
function partsOf(href) {
  const { protocol, authority, pathname, search, hash } = split(href);
  const host = authority.replace(/^\/\/(.*@)?/, "");
  const port = /:(\d*)$/.exec(host)?.[1];
  const origin = /^(https?|wss?|ftp):$/.test(protocol) ? `${protocol}//${host}` : protocol === "blob:" ? partsOf(pathname).origin : "null";
  const hostname = port === undefined ? host : host.slice(0, -port.length - 1);
  return { href, origin, protocol, host, hostname, port: port ?? "", pathname, search: search.length > 1 ? search : "", hash: hash.length > 1 ? hash : "" };
}

/** @param {Realm} realm */
function createLocation(realm) {
  const wrapper = realm.createWrapper(kinds.WorkerLocation);
  brand(wrapper, new PlatformObject(kinds.WorkerLocation, realm, 0, wrapper));
  return wrapper;
}

export const getLocation = (/** @type {PlatformObject} */ self) => (self.kept.location ??= createLocation(self.realm));

/** @param {string} name @returns {(self: PlatformObject) => string} */
const part = (name) => (self) => partsOf(self.realm.options.url ?? "")[name];

export const WorkerLocation_get_href = part("href");
export const WorkerLocation_get_origin = part("origin");
export const WorkerLocation_get_protocol = part("protocol");
export const WorkerLocation_get_host = part("host");
export const WorkerLocation_get_hostname = part("hostname");
export const WorkerLocation_get_port = part("port");
export const WorkerLocation_get_pathname = part("pathname");
export const WorkerLocation_get_search = part("search");
export const WorkerLocation_get_hash = part("hash");
export const WorkerLocation_toString = WorkerLocation_get_href;
