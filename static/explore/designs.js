// Designs as the explorer changes, compares and writes them.

import { fromUnit, rounded, startDesign, toUnit } from "../subjects/units.js";

/** @import { Design, Parameter } from "../types.js" */

/** Designs this close in the unit cube look the same. */
const ALIKE = 1e-5;

/** @param {Parameter} parameter @param {number} a @param {number} b */
const alike = (parameter, a, b) => Math.abs(toUnit(parameter, a) - toUnit(parameter, b)) <= ALIKE;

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

/**
 * Reads a value as people type it. Throws a sentence fit to show.
 * @param {Parameter} parameter
 * @param {string} text
 */
export function readValue({ label, min, max }, text) {
  const value = text.trim() ? Number(text.replace(",", ".").replace("−", "-")) : NaN;
  if (value >= min && value <= max) return value;
  throw new Error(`${label} must be a number from ${min} to ${max}, not “${text}”.`);
}

/** The value with the fewest digits that looks the same. @param {Parameter} parameter @param {number} value */
function shortest(parameter, value) {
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
