// Converts between the unit cube, where tasks live, and the parameters' own units.

/** @import { Design, Value } from "../types.js" */
/** @import { Numbers, Range } from "./types.js" */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/**
 * How many values an integer, a switch or a category has, and 0 for a real. Each is a level, which owns an equal
 * share of the way from 0 to 1.
 * @param {Range} parameter
 */
export const levelsOf = ({ type = "real", min, max }) => (type === "real" ? 0 : max - min + 1);

/** Whether its values are names, with nothing between them. @param {Pick<Range, "type">} parameter */
export const isNamed = ({ type }) => type === "switch" || type === "category";

/** @param {number} levels @param {number} unit */
export const levelAt = (levels, unit) => clamp(Math.floor(unit * levels), 0, levels - 1);

/** @param {number} levels @param {number} level */
export const centreOf = (levels, level) => (level + 0.5) / levels;

/**
 * A value as a number: a switch is 0 or 1, and a category its place among the choices, or -1.
 * @param {Pick<Range, "choices">} parameter
 * @param {Value} value
 */
export const toNumber = ({ choices }, value) => (choices ? choices.indexOf(String(value)) : Number(value));

/**
 * @param {Pick<Range, "type" | "choices">} parameter
 * @param {number} number
 * @returns {Value}
 */
export const fromNumber = ({ type, choices }, number) =>
  choices ? choices[number] : type === "switch" ? number > 0 : number;

/**
 * The value at `unit` of the way through a parameter's range. Rounding never takes it outside the range.
 * @param {Range} parameter
 * @param {number} unit
 * @returns {Value}
 */
export function fromUnit(parameter, unit) {
  const { min, max, scale } = parameter;
  const levels = levelsOf(parameter);
  if (levels) return fromNumber(parameter, min + levelAt(levels, unit));
  if (unit >= 1) return max;
  return clamp(scale === "log" ? min * (max / min) ** unit : min + unit * (max - min), min, max);
}

/**
 * @param {Range} parameter
 * @param {Value} value
 */
export function toUnit(parameter, value) {
  const { min, max, scale } = parameter;
  const levels = levelsOf(parameter);
  const inside = clamp(toNumber(parameter, value), min, max);
  if (levels) return centreOf(levels, Math.round(inside) - min);
  return scale === "log" ? Math.log(inside / min) / Math.log(max / min) : (inside - min) / (max - min);
}

/**
 * The middle of the level that `unit` falls in. A real stays where it is.
 * @param {Range} parameter
 * @param {number} unit
 */
export function snapped(parameter, unit) {
  const levels = levelsOf(parameter);
  return levels ? centreOf(levels, levelAt(levels, unit)) : unit;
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
 * A design as the numbers that a subject draws from. What it leaves out is at its start.
 * @param {Range[]} controls
 * @param {Design} [design]
 * @returns {Numbers}
 */
export function toNumbers(controls, design) {
  const values = { ...startDesign(controls), ...design };
  return Object.fromEntries(controls.map((each) => [each.name, toNumber(each, values[each.name])]));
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
