/** @import { Agent } from "./agent.js" */

/** @param {Agent} agent */
export const newOpaqueOrigin = (agent) => `null:${agent.uniqueID()}`;

/** @param {string} origin */
export const serializeOrigin = (origin) => (origin.startsWith("null:") ? "null" : origin);

/**
 * The scheme and the registrable domain, which for every test host is its last two labels.
 * @param {string} origin
 */
export const siteOf = (origin) => origin.replace(/^(\w+:\/\/).*?([^.]+\.[^.:]+)(:\d+)?$/, "$1$2");
