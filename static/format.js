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
  return String(typeof value === "string" || Number.isInteger(value) ? value : Number(value.toPrecision(3)));
}

/**
 * A value as people read it. A real has the digits that matter over its parameter's range.
 * @param {Pick<Parameter, "min" | "max"> & Partial<Parameter>} parameter
 * @param {Value} value
 */
export function parameterValue({ type, min, max, scale }, value) {
  if (typeof value !== "number" || type === "integer") return plainValue(value);
  const decimals = 2 - Math.floor(Math.log10(scale === "log" ? value : max - min));
  if (decimals > 6 || Math.abs(value) >= 1e7) return value.toExponential(2);
  // Going through a number turns -0.00 into 0.00.
  const digits = Math.max(0, decimals);
  return (Number(value.toFixed(digits)) + 0).toFixed(digits);
}
