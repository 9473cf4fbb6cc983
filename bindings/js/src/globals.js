// Which globals a realm gets, and what stands behind each.

/** @import { Realm } from "./realm.js" */

import { joinEvents } from "./foreign-events.js";
import { expose } from "./interface.js";
import * as kinds from "./kinds.gen.js";
import { rebrand } from "./objects.js";

const FUNCTIONS = ["reportError", "structuredClone"];
/** The rest of a runtime, such as its `fetch`, tends to depend on its own. So niso replaces these only if it is told to. */
const YIELDING = ["AbortController", "AbortSignal", "DOMException", "PromiseRejectionEvent"];

/** The names of the interfaces that a realm's scripts can get. @param {Realm} realm */
function interfaceNames(realm) {
  const { scope, startWorker } = realm.options;
  const isHere = (/** @type {string[]} */ exposed) => exposed.includes("*") || (scope ? [scope] : ["Window", "Worker"]).every((name) => exposed.includes(name));
  return Object.values(kinds.byName).filter((kind) => isHere(kind.exposed) && (kind !== kinds.Worker || startWorker)).map(({ name }) => name);
}

/** @param {Realm} realm @param {string} name */
export function globalValue(realm, name) {
  if (name === "DOMException") return realm.DOMException;
  return FUNCTIONS.includes(name) ? realm.interface(realm.scope.kind).globalMembers[name].value : realm.interface(kinds.byName[name]).object;
}

/** Those interfaces' objects, by name. @param {Realm} realm @returns {Record<string, any>} */
export const exposedInterfaces = (realm) => Object.fromEntries(interfaceNames(realm).map((name) => [name, globalValue(realm, name)]));

/** It comes before the realm is made, so that a refusal uses up no ticket. @param {readonly string[] | undefined} chosen */
export function checkGlobals(chosen) {
  const isKnown = (/** @type {string} */ name) => [...FUNCTIONS, ...YIELDING].includes(name) || kinds.byName[name]?.exposed?.length > 0;
  const unknown = chosen?.find((name) => !isKnown(name));
  if (unknown !== undefined) throw new TypeError(`niso has no global named "${unknown}"`);
}

/** @param {Realm} realm */
export function defineGlobals(realm) {
  const { global, options } = realm;
  const isChosen = (/** @type {string} */ name) => options.globals?.includes(name) ?? !(YIELDING.includes(name) && name in global);
  for (const name of [...interfaceNames(realm), "DOMException"].filter(isChosen)) expose(global, name, globalValue(realm, name));
  const { prototype, globalMembers } = realm.interface(realm.scope.kind);
  const members = { ...globalMembers };
  const holderOfFunctions = options.scope === "Worker" ? Object.getPrototypeOf(prototype) : members;
  for (const name of FUNCTIONS) if (!isChosen(name)) delete holderOfFunctions[name];
  if (options.scope) Object.setPrototypeOf(global, prototype);
  if (options.scope) delete global[Symbol.toStringTag]; // QuickJS's own would hide the interface's
  Object.defineProperties(global, members);
  if (options.scope) rebrand(receiverOfAccessors(global), realm.scope);
  joinOwnClasses(realm);
}

/** In a contextified vm context, that is the object that the context was made from. @param {any} global @returns {object} */
function receiverOfAccessors(global) {
  const key = "nisoProbe";
  Object.defineProperty(global, key, { get() { return [this]; }, configurable: true });
  const [receiver] = global[key];
  delete global[key];
  return receiver;
}

/** Makes niso's classes heirs of the Event and the EventTarget that the embedder has kept. It can be called again. @param {Realm} realm */
export function joinOwnClasses(realm) {
  for (const { name } of [kinds.Event, kinds.EventTarget]) {
    const own = realm.options.globals?.includes(name) === false ? realm.global[name] : undefined;
    if (typeof own !== "function" || Object.getPrototypeOf(globalValue(realm, name).prototype) !== realm.intrinsics.objectPrototype) continue;
    if (name === "Event") joinEvents(globalValue(realm, name), globalValue(realm, "EventTarget"), own);
    else Object.setPrototypeOf(globalValue(realm, name).prototype, own.prototype);
  }
}
