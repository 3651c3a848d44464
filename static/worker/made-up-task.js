import { allowedTask } from "../tasks/allowed-task.js";
import { taskTypes } from "../tasks/wording.js";

/** @import { Brief, Task } from "../types.js" */

/** Designs keep this far from the ends of each range, where they are often too dark or wild to read. */
const MARGIN = 0.2;

/**
 * A task between two random designs, for practice or a preview. Successive numbers take the study's types of
 * task in turn.
 * @param {Pick<Brief, "mode" | "parameters" | "fixed" | "constraints">} study
 * @param {number} task
 * @returns {Task}
 */
export function madeUpTask(study, task) {
  const left = study.parameters.map(() => MARGIN + (1 - 2 * MARGIN) * Math.random());
  // Half the span away in every parameter, so that the two ends always differ.
  const right = left.map((unit) => unit + (unit < 0.5 ? 1 : -1) * (0.5 - MARGIN));
  const types = taskTypes(study);
  return allowedTask(
    study,
    types[task % types.length] === "pair"
      ? { type: "pair", task, left, right }
      : { type: "slider", task, points: [left, right], start: Math.random() },
  );
}
