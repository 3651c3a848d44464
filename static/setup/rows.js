// The rows of the parameter editor: a subject's controls as the designer has set them.

import { shortened } from "../subjects/controls.js";
import { clamp } from "../subjects/units.js";

/** @import { Design, Parameter } from "../types.js" */
/** @import { Control } from "../subjects/types.js" */

/**
 * A row that isn't `tuned` is held at `start`. `usual` is the subject's own value.
 * @typedef {Omit<Parameter, "type"> & {least: number, most: number, tuned: boolean, usual: number | null}} Row
 */

/**
 * @param {Control[]} controls
 * @returns {Row[]}
 */
export function rowsOf(controls) {
  return controls.map(
    ({ name, label, min, max, start, scale = "linear", least = min, most = max, optional }) => ({
      ...{ name, label: shortened(label), min, max, start, scale, least, most },
      tuned: !optional,
      usual: optional ? start : null,
    }),
  );
}

/**
 * What is wrong with a row, or null.
 * @param {Row} row
 */
export function faultOf({ label, min, max, start, scale, least, most, tuned }) {
  const numbers = tuned ? [min, max, start] : [start];
  if (!numbers.every(Number.isFinite)) return `${label} needs a number in each box.`;
  if (numbers.some((value) => value < least || value > most))
    return `${label} must stay from ${least} to ${most}.`;
  if (!tuned) return null;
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
 * Moves a row's start into its range, once the range is sound.
 * @param {Row} row
 * @returns {Row}
 */
export function settled(row) {
  return row.tuned && row.min < row.max ? { ...row, start: clamp(row.start, row.min, row.max) } : row;
}

/**
 * The designer's own design, leaving out what can't be drawn.
 * @param {Row[]} rows
 * @returns {Design}
 */
export function designOf(rows) {
  const drawable = rows.filter(({ start }) => Number.isFinite(start));
  return Object.fromEntries(
    drawable.map(({ name, start, least, most }) => [name, clamp(start, least, most)]),
  );
}

/**
 * The `parameters` and `fixed` of a study. An optional control left alone appears in neither.
 * @param {Row[]} rows
 * @returns {{parameters: Parameter[], fixed: Design}}
 */
export function settingOf(rows) {
  return {
    parameters: rows
      .filter((row) => row.tuned)
      .map(({ name, label, min, max, scale, start }) => ({
        name,
        label,
        type: "real",
        min,
        max,
        scale,
        start,
      })),
    fixed: designOf(rows.filter((row) => !row.tuned && row.start !== row.usual)),
  };
}
