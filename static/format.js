import { rounded } from "./subjects/units.js";

/** @import { Parameter, Value } from "./types.js" */

/**
 * "1 answer", "1,200 answers".
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export const count = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** A predicted share, which never claims everyone or nobody. @param {number} share */
export const hedged = (share) => (share > 0.99 ? "over 99%" : share < 0.01 ? "under 1%" : percent(share));

/** The ends of a predicted share, or the one that they both come to. @param {{low: number, high: number}} interval */
export const intervalText = ({ low, high }) => [...new Set([low, high].map(hedged))].join(" to ");

/** "a, b and c". @param {string[]} items */
export const list = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {string} timestamp */
export const day = (timestamp) => new Date(timestamp).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {string} timestamp */
export const moment = (timestamp) =>
  new Date(timestamp).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A value whose parameter's range isn't known. @param {Value} value */
export function plainValue(value) {
  if (typeof value === "boolean") return value ? "On" : "Off";
  return String(typeof value === "string" || Number.isInteger(value) ? value : rounded(value));
}

/** @param {number} number */
const magnitude = (number) => Math.floor(Math.log10(Math.abs(number)));

/**
 * A value as people read it. A real has the digits that matter over its parameter's range.
 * @param {Pick<Parameter, "min" | "max"> & Partial<Parameter>} parameter
 * @param {Value} value
 */
export function parameterValue({ type, min, max, scale }, value) {
  if (typeof value !== "number" || type === "integer") return plainValue(value);
  const decimals = 2 - magnitude(Math.min(max - min, scale === "log" ? value : Infinity));
  if (decimals > 6 || Math.abs(value) >= 1e7)
    return value.toExponential(Math.max(2, magnitude(value || max - min) + decimals));
  // Going through a number turns -0.00 into 0.00.
  const digits = Math.max(0, decimals);
  return (Number(value.toFixed(digits)) + 0).toFixed(digits);
}
