/** @import { Brief, Task } from "../types.js" */

/** Designs keep this far from the ends of each range, where they are often too dark or wild to read. */
const MARGIN = 0.2;

/**
 * A task between two random designs, for practice or a preview.
 * @param {Pick<Brief, "mode" | "parameters">} study
 * @param {number} [task]
 * @returns {Task}
 */
export function madeUpTask({ mode, parameters }, task = 0) {
  const left = parameters.map(() => MARGIN + (1 - 2 * MARGIN) * Math.random());
  // Half the span away in every parameter, so that the two ends always differ.
  const right = left.map((unit) => unit + (unit < 0.5 ? 1 : -1) * (0.5 - MARGIN));
  return mode === "map"
    ? { type: "pair", task, left, right }
    : { type: "slider", task, points: [left, right], start: Math.random() };
}
