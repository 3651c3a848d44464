// The sentences of the limits editor, and the constraints that they stand for.

import { constraintText } from "../subjects/limit-words.js";
import { Limits } from "../subjects/limits.js";
import { fromUnit, rounded, startDesign, toNumber, toVector } from "../subjects/units.js";
import { faultOf, settingOf } from "./rows.js";

/** @import { Constraint } from "../types.js" */
/** @import { Row } from "./rows.js" */

/**
 * A sum of parameters that is at most (`max`) or at least (`min`) a number, or that number times `other`.
 * @typedef {{terms: {name: string, sign: number}[], end: "min" | "max", number: number, other: string | null}} Rule
 */

/** The API's limit on a study's constraints. */
export const MOST_RULES = 16;

/** The rows that can be added up, with those best suited first. @param {Row[]} rows */
export function summable(rows) {
  const rank = (/** @type {Row} */ { tuned, scale }) => (!tuned ? 2 : scale === "log" ? 1 : 0);
  return rows.filter(({ choices }) => !choices).sort((a, b) => rank(a) - rank(b));
}

/**
 * A rule to begin from, about two rows. It allows their start.
 * @param {"sum" | "order"} kind
 * @param {Row[]} rows
 * @returns {Rule}
 */
export function newRule(kind, rows) {
  const two = summable(rows).slice(0, 2);
  if (kind === "order") {
    const [low, high] = two.sort((a, b) => a.start - b.start);
    return { terms: [{ name: low.name, sign: 1 }], end: "max", number: 1, other: high.name };
  }
  const number = rounded(two.reduce((sum, { start, max }) => sum + (start + max) / 2, 0));
  return { terms: two.map(({ name }) => ({ name, sign: 1 })), end: "max", number, other: null };
}

/**
 * @param {Rule} rule
 * @returns {Constraint}
 */
function constraintOf({ terms, end, number, other }) {
  /** @type {Map<string, number>} */
  const factors = new Map();
  for (const { name, sign } of other === null ? terms : [...terms, { name: other, sign: -number }])
    factors.set(name, (factors.get(name) ?? 0) + sign);
  return {
    terms: Object.fromEntries([...factors].filter(([, factor]) => factor !== 0)),
    [end]: other === null ? number : 0,
  };
}

/**
 * The `parameters`, `fixed` and `constraints` of a study.
 * @param {Row[]} rows
 * @param {Rule[]} rules
 */
export function spaceOf(rows, rules) {
  const constraints = rules.map(constraintOf);
  return {
    ...settingOf(
      rows,
      constraints.flatMap(({ terms }) => Object.keys(terms)),
    ),
    constraints,
  };
}

/**
 * What is wrong with one rule, wherever the start is, or null.
 * @param {Row[]} rows
 * @param {Rule} rule
 * @param {number} index
 */
function faultOfRule(rows, rule, index) {
  if (!Number.isFinite(rule.number)) return `Limit ${index + 1} needs a number.`;
  const constraint = constraintOf(rule);
  const factors = new Map(Object.entries(constraint.terms));
  const named = rows.filter(({ name }) => factors.has(name));
  if (named.length === 0) return `Limit ${index + 1} compares a parameter with itself.`;
  const text = `“${constraintText(constraint, rows)}”`;
  if (!named.some(({ tuned }) => tuned))
    return `${text} is about fixed parameters only. Tick one, or remove it.`;
  const log = named.find(({ tuned, scale }) => tuned && scale === "log");
  if (log) return `A limit can't use a log scale. Turn off log for ${log.label}.`;
  const direction = rule.end === "max" ? 1 : -1;
  const least = named.reduce((sum, { name, tuned, min, max, start }) => {
    const factor = direction * (factors.get(name) ?? 0);
    return sum + factor * (!tuned ? start : factor > 0 ? min : max);
  }, 0);
  const room = direction * (constraint[rule.end] ?? 0) - least;
  return room > 0 ? null : `${text} leaves nothing to try within the ranges.`;
}

/** @param {Row[]} rows @param {Rule[]} rules */
function startAmongLimits(rows, rules) {
  const space = spaceOf(rows, rules);
  return { limits: new Limits(space), start: toVector(space.parameters, startDesign(space.parameters)) };
}

/** @param {Row[]} rows @param {Rule[]} rules */
const firstFault = (rows, rules) => rules.map((rule, i) => faultOfRule(rows, rule, i)).find(Boolean);

/**
 * Why the rules can't go with these rows, or null.
 * @param {Row[]} rows They must be sound.
 * @param {Rule[]} rules
 */
export function faultOfRules(rows, rules) {
  const { limits, start } = startAmongLimits(rows, rules);
  const broken = limits.broken(start);
  return (
    firstFault(rows, rules) ??
    (broken ? `Your start breaks the limit “${constraintText(broken, rows)}”.` : null)
  );
}

/**
 * The rows with a start that the rules allow, near their own. Null if it needs no move, or none was found.
 * @param {Row[]} rows They must be sound.
 * @param {Rule[]} rules
 */
export function withStartAllowed(rows, rules) {
  const { limits, start } = startAmongLimits(rows, rules);
  const allowed = !firstFault(rows, rules) && limits.broken(start) && limits.mended(start);
  if (!allowed) return null;
  /** @param {(number: number) => number} round */
  const moved = (round) =>
    rows.map((row) => {
      const i = limits.parameters.findIndex(({ name }) => name === row.name);
      if (i < 0 || allowed[i] === start[i]) return row;
      const number = toNumber(row, fromUnit(limits.parameters[i], allowed[i]));
      return { ...row, start: row.type === "real" ? round(number) : number };
    });
  const tidy = [3, 4, 5, 6].map((digits) => moved((number) => rounded(number, digits)));
  return tidy.find((each) => !each.some(faultOf) && !faultOfRules(each, rules)) ?? moved(Number);
}
