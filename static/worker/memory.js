// What the worker's page remembers for one link: a made-up worker id, and an answer not yet acknowledged.
// It lives in localStorage and, for browsers that block that, in the tab's history entry, which outlasts a
// reload. It is never in the URL, which people pass on.

/** @import { Answer } from "../types.js" */
/** @typedef {{worker: string, unsent?: Answer}} Memory */

/** @param {string} token */
const keyOf = (token) => `crowdtune:${token}`;

/** crypto.randomUUID would do, but plain HTTP doesn't get it. */
function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} token */
function stored(token) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(token)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} token
 * @param {Memory} memory
 */
export function remember(token, memory) {
  try {
    localStorage.setItem(keyOf(token), JSON.stringify(memory));
  } catch {
    history.replaceState({ ...history.state, [keyOf(token)]: memory }, "");
  }
}

/**
 * @param {string} token
 * @returns {Memory}
 */
export function recall(token) {
  const memory = [history.state?.[keyOf(token)], stored(token)].find(
    (found) => typeof found?.worker === "string",
  ) ?? {
    worker: randomId(),
  };
  remember(token, memory);
  return memory;
}
