import { Limits } from "../subjects/limits.js";
import { levelsOf, startDesign, toVector } from "../subjects/units.js";

/** @import { Space } from "../subjects/limits.js" */
/** @import { Task } from "../types.js" */

/** @param {number[]} a @param {number[]} b */
const distance = (a, b) => Math.hypot(...a.map((unit, i) => unit - b[i]));

/**
 * A made-up task, changed as little as it takes for every design in it to keep to the study's constraints. A
 * slider becomes a pair if nothing in the study can slide.
 * @param {Space} study Its start must be allowed.
 * @param {Task} task A pair, or a slider with two points.
 * @returns {Task}
 */
export function allowedTask(study, task) {
  const { parameters } = study;
  const limits = new Limits(study);
  const [one, other] = task.type === "pair" ? [task.left, task.right] : task.points;
  const left = limits.approach(toVector(parameters, startDesign(parameters)), one);
  /** The far end, which is sought elsewhere if a limit leaves little room. @param {boolean[]} held */
  const farEnd = (held) => {
    const aims = [other, left.map((unit, i) => 2 * unit - other[i]), left.map((unit) => Number(unit < 0.5))];
    const ends = aims.map((aim) =>
      limits.approach(
        left,
        aim.map((unit, i) => (held[i] ? left[i] : unit)),
      ),
    );
    const farthest = Math.max(...ends.map((end) => distance(left, end)));
    return ends.find((end) => distance(left, end) >= farthest / 3) ?? left;
  };
  if (task.type === "slider") {
    // Choices have no order to slide through, and a step from one level to the next could cross a limit.
    const right = farEnd(
      parameters.map((each, i) => !!each.choices || (levelsOf(each) > 0 && limits.binds(i))),
    );
    if (distance(left, right) > 0) return { ...task, points: [left, right] };
  }
  return { type: "pair", task: task.task, left, right: farEnd([]) };
}
