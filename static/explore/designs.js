// Designs as the explorer changes, compares and writes them.

import { constraintText } from "../subjects/limit-words.js";
import { fromUnit, levelsOf, rounded, startDesign, toUnit, toVector } from "../subjects/units.js";

/** @import { Limits } from "../subjects/limits.js" */
/** @import { Design, Parameter, Value } from "../types.js" */

/** Designs this close in the unit cube look the same. */
const ALIKE = 1e-5;

const GROUPED = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const SWITCH_WORDS = new Map(
  Object.entries({ true: true, on: true, 1: true, false: false, off: false, 0: false }),
);

/** @param {Parameter} parameter @param {Value} a @param {Value} b */
const alike = (parameter, a, b) =>
  levelsOf(parameter) ? a === b : Math.abs(toUnit(parameter, a) - toUnit(parameter, b)) <= ALIKE;

/** @param {Parameter[]} parameters @param {Design} a @param {Design} b */
export const sameDesign = (parameters, a, b) =>
  parameters.every((each) => alike(each, a[each.name], b[each.name]));

/**
 * A design moved to a vector. A value that stays put keeps its digits, which the unit cube would disturb.
 * @param {Parameter[]} parameters
 * @param {Design} design
 * @param {number[]} vector
 * @returns {Design}
 */
export function moveTo(parameters, design, vector) {
  return Object.fromEntries(
    parameters.map((each, i) => {
      const value = design[each.name];
      return [each.name, vector[i] === toUnit(each, value) ? value : fromUnit(each, vector[i])];
    }),
  );
}

/** What a typed number may mean, since a comma is a decimal sign to some and parts thousands for others. @param {string} text */
function readingsOf(text) {
  const plain = text.trim().replace("−", "-");
  const decimal = plain ? Number(plain.replace(",", ".")) : NaN;
  return GROUPED.test(plain) ? [decimal, Number(plain.replaceAll(",", ""))] : [decimal];
}

/**
 * Reads a value as people type it. Throws a sentence fit to show.
 * @param {Parameter} parameter
 * @param {string} text
 * @returns {Value}
 */
export function readValue({ label, type, min, max, choices }, text) {
  if (choices?.includes(text)) return text;
  if (choices) throw new Error(`${label} must be one of ${choices.join(", ")}, not “${text}”.`);
  if (type === "switch") {
    const state = SWITCH_WORDS.get(text.trim().toLowerCase());
    if (state === undefined) throw new Error(`${label} must be true or false, not “${text}”.`);
    return state;
  }
  const isWhole = type === "integer";
  const [value, other] = readingsOf(text).filter(
    (each) => each >= min && each <= max && (!isWhole || Number.isInteger(each)),
  );
  if (other !== undefined)
    throw new Error(`${label}: “${text}” could be ${value} or ${other}. Type one of those.`);
  if (value !== undefined) return value;
  throw new Error(
    `${label} must be a ${isWhole ? "whole " : ""}number from ${min} to ${max}, not “${text}”.`,
  );
}

/**
 * Gives back a design that keeps to the limits, or one that looks the same and does, as after the rounding in a link.
 * Otherwise it throws a sentence fit to show.
 * @param {Limits} limits
 * @param {Design} design
 */
export function allowed(limits, design) {
  const { parameters } = limits;
  const x = toVector(parameters, design);
  const broken = limits.broken(x);
  if (!broken) return design;
  const inside = limits.nearest(x, []);
  if (inside?.every((unit, i) => Math.abs(unit - x[i]) <= 10 * ALIKE))
    return moveTo(parameters, design, inside);
  throw new Error(`That breaks the limit “${constraintText(broken, parameters)}”.`);
}

/** The value with the fewest digits that looks the same. @param {Parameter} parameter @param {Value} value */
function shortest(parameter, value) {
  if (typeof value !== "number" || levelsOf(parameter)) return value;
  for (let digits = 1; digits < 17; digits++) {
    const short = rounded(value, digits);
    if (short >= parameter.min && short <= parameter.max && alike(parameter, short, value)) return short;
  }
  return value;
}

/**
 * A design as the fragment of an address.
 * @param {Parameter[]} parameters
 * @param {Design} design
 */
export function toFragment(parameters, design) {
  return `#${new URLSearchParams(parameters.map((each) => [each.name, String(shortest(each, design[each.name]))]))}`;
}

/**
 * The design in a fragment, with start values for what it leaves out. Throws a sentence fit to show.
 * @param {Parameter[]} parameters
 * @param {string} fragment
 * @returns {Design}
 */
export function fromFragment(parameters, fragment) {
  const values = [...new URLSearchParams(fragment.slice(1))].map(([name, text]) => {
    const parameter = parameters.find((each) => each.name === name);
    if (!parameter) throw new Error(`This study has no parameter “${name}”.`);
    return [name, readValue(parameter, text)];
  });
  return { ...startDesign(parameters), ...Object.fromEntries(values) };
}
