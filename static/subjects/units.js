// Converts between the unit cube, where tasks live, and the parameters' own units.

/** @import { Design } from "../types.js" */
/** @import { Range } from "./types.js" */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/**
 * The value at `unit` of the way through a parameter's range. Rounding never takes it outside the range.
 * @param {Range} parameter
 * @param {number} unit
 */
export function fromUnit({ min, max, scale }, unit) {
  if (unit >= 1) return max;
  return clamp(scale === "log" ? min * (max / min) ** unit : min + unit * (max - min), min, max);
}

/**
 * @param {Range} parameter
 * @param {number} value
 */
export function toUnit({ min, max, scale }, value) {
  const inside = clamp(value, min, max);
  return scale === "log" ? Math.log(inside / min) / Math.log(max / min) : (inside - min) / (max - min);
}

/**
 * @param {Range[]} parameters
 * @param {ArrayLike<number>} vector
 * @returns {Design}
 */
export function toDesign(parameters, vector) {
  return Object.fromEntries(parameters.map((each, i) => [each.name, fromUnit(each, vector[i])]));
}

/**
 * @param {Range[]} parameters
 * @param {Design} design
 */
export function toVector(parameters, design) {
  return parameters.map((each) => toUnit(each, design[each.name]));
}

/**
 * @param {Range[]} parameters
 * @returns {Design}
 */
export function startDesign(parameters) {
  return Object.fromEntries(parameters.map((each) => [each.name, each.start ?? fromUnit(each, 0.5)]));
}

/**
 * The vector at position `t`, from 0 to 1, of a slider through two or more evenly spaced points.
 * @param {number[][]} points
 * @param {number} t
 */
export function along(points, t) {
  const position = clamp(t, 0, 1) * (points.length - 1);
  const segment = Math.min(Math.floor(position), points.length - 2);
  const share = position - segment;
  return points[segment].map((from, i) => from * (1 - share) + points[segment + 1][i] * share);
}

/**
 * Rounds a value for people to read, to well within what an eye can tell.
 * @param {number} value
 * @param {number} [digits] Significant ones.
 */
export const rounded = (value, digits = 6) => Number(value.toPrecision(digits));
