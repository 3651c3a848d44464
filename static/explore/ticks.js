// Which of the model's evenly spaced ticks stand for a parameter's values.

import { TICKS } from "../model.js";
import { levelAt, levelsOf, snapped } from "../subjects/units.js";

/** @import { Parameter } from "../types.js" */

const EVERY_TICK = Array.from({ length: TICKS }, (_, tick) => tick);

/** Whether each of its levels is drawn as a cell of its own. More than there are ticks blend like a real. */
export const hasCells = (/** @type {Parameter} */ parameter) =>
  levelsOf(parameter) > 0 && levelsOf(parameter) <= TICKS;

/** Where a tick lies in the unit cube. @param {Parameter} parameter @param {number} tick */
export const unitOfTick = (parameter, tick) => snapped(parameter, tick / (TICKS - 1));

/**
 * A tick for each cell, or else all of them.
 * @param {Parameter} parameter
 */
export function ticksOf(parameter) {
  if (!hasCells(parameter)) return EVERY_TICK;
  const levels = levelsOf(parameter);
  return Array.from({ length: levels }, (_, level) => {
    const own = EVERY_TICK.filter((tick) => levelAt(levels, tick / (TICKS - 1)) === level);
    return own[own.length >> 1];
  });
}
