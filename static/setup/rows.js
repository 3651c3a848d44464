// The rows of the parameter editor: a subject's controls as the designer has set them.

import { shortened } from "../subjects/controls.js";
import { clamp, fromNumber, toNumber } from "../subjects/units.js";

/** @import { Design, Parameter } from "../types.js" */
/** @import { Control } from "../subjects/types.js" */

/**
 * @typedef {object} RowState
 * @property {number} start As a number, whatever the type.
 * @property {number} least
 * @property {number} most
 * @property {boolean} tuned Otherwise it is held at `start`.
 * @property {number | null} usual The value that needs no mention in a study.
 * @property {string[]} dropped The choices that are left out of the study.
 */

/** @typedef {Omit<Parameter, "start"> & RowState} Row */

/** The API's limit for a category. */
const MOST_CHOICES = 32;

/** @param {Row} row */
export const keptChoices = ({ choices = [], dropped }) => choices.filter((each) => !dropped.includes(each));

/**
 * @param {Control[]} controls
 * @returns {Row[]}
 */
export function rowsOf(controls) {
  return controls.map((control) => {
    const { name, label, type = "real", min, max, scale = "linear", least = min, most = max } = control;
    const { choices, start, unnamed = start, optional } = control;
    return {
      ...{ name, label: shortened(label), type, min, max, scale, least, most, choices },
      start: toNumber(control, start),
      tuned: !optional,
      usual: optional ? toNumber(control, unnamed) : null,
      dropped: choices?.filter((each) => each !== start).slice(MOST_CHOICES - 1) ?? [],
    };
  });
}

/**
 * What is wrong with a row, or null.
 * @param {Row} row
 */
export function faultOf(row) {
  const { label, type, min, max, start, scale, least, most, tuned } = row;
  const numbers = tuned ? [min, max, start] : [start];
  if (!numbers.every(Number.isFinite)) return `${label} needs a number in each box.`;
  if (type === "integer" && !numbers.every(Number.isInteger)) return `${label} takes whole numbers only.`;
  if (numbers.some((value) => value < least || value > most))
    return `${label} must stay from ${least} to ${most}.`;
  if (!tuned) return null;
  const kept = keptChoices(row).length;
  if (row.choices && kept < 2) return `${label} needs two choices to compare. To fix it at one, untick it.`;
  if (kept > MOST_CHOICES)
    return `${label} can have ${MOST_CHOICES} choices; leave out ${kept - MOST_CHOICES}.`;
  if (min >= max) return `${label}: the lowest value must be below the highest.`;
  if (start < min || start > max) return `${label}: the start must lie from ${min} to ${max}.`;
  if (scale === "log" && min <= 0) return `${label}: a log scale needs a lowest value above 0.`;
  return null;
}

/**
 * Why the rows can't make a study, or null.
 * @param {Row[]} rows
 * @param {number} limit How many parameters a study may have.
 */
export function faultAmong(rows, limit) {
  const tuned = rows.filter((row) => row.tuned).length;
  if (tuned === 0) return "Tick at least one parameter to tune.";
  if (tuned > limit) return `A study can tune ${limit} parameters; untick ${tuned - limit} of these.`;
  return rows.map(faultOf).find(Boolean) ?? null;
}

/**
 * Moves a row's start into its range or its choices, once those are sound.
 * @param {Row} row
 * @returns {Row}
 */
export function settled(row) {
  if (!row.tuned || !(row.min < row.max)) return row;
  const [first] = keptChoices(row);
  const isDropped = first !== undefined && row.dropped.includes(String(fromNumber(row, row.start)));
  return { ...row, start: isDropped ? toNumber(row, first) : clamp(row.start, row.min, row.max) };
}

/**
 * The designer's own design, leaving out what can't be drawn.
 * @param {Row[]} rows
 * @returns {Design}
 */
export function designOf(rows) {
  const drawable = rows.filter(({ start }) => Number.isFinite(start));
  return Object.fromEntries(
    drawable.map((row) => [row.name, fromNumber(row, clamp(row.start, row.least, row.most))]),
  );
}

/**
 * @param {Row} row
 * @returns {Parameter}
 */
function parameterOf(row) {
  const { name, label, type, min, max, scale } = row;
  const choices = keptChoices(row);
  const parameter = { name, label, type, min, max, scale, start: fromNumber(row, row.start) };
  return row.choices ? { ...parameter, choices, max: choices.length - 1 } : parameter;
}

/**
 * The `parameters` and `fixed` of a study. An optional control left alone appears in neither.
 * @param {Row[]} rows
 * @param {string[]} [needed] The names that must appear all the same.
 * @returns {{parameters: Parameter[], fixed: Design}}
 */
export function settingOf(rows, needed = []) {
  return {
    parameters: rows.filter((row) => row.tuned).map(parameterOf),
    fixed: designOf(
      rows.filter((row) => !row.tuned && (row.start !== row.usual || needed.includes(row.name))),
    ),
  };
}
