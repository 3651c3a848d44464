import { centreOf, isNamed, levelAt, levelsOf } from "../subjects/units.js";

/** @import { Model } from "../model.js" */
/** @import { Limits } from "../subjects/limits.js" */

/** @typedef {{model: Pick<Model, "mean" | "gradient">, limits: Limits}} Terrain */

/** A move shorter than this, in the unit cube, can't be seen. */
const LEAST_STEP = 1e-4;
/** At sixty steps a second, this crosses a slider in about one. */
const REACH = 0.015;

/**
 * One step of the reals up the model's mean, along any limit that is in the way, or null at the top. The step is
 * halved until it gains half of what the slope promises, so it never overshoots and the sliders come to rest
 * without trembling.
 * @param {Terrain} terrain
 * @param {number[]} x In the unit cube.
 * @param {boolean[]} held The parameters that stay put.
 * @param {number} reach How far the fastest parameter may go.
 * @returns {number[] | null}
 */
export function stepUphill({ model, limits }, x, held, reach) {
  const stays = (/** @type {number} */ i) => held[i] || levelsOf(limits.parameters[i]) > 0;
  const slope = model.gradient(x).map((g, i) => (stays(i) ? 0 : g));
  const steepest = Math.max(...slope.map((g, i) => (x[i] === (g > 0 ? 1 : 0) ? 0 : Math.abs(g))));
  const here = model.mean(x);
  for (let step = reach; steepest > 0 && step >= LEAST_STEP; step /= 2) {
    const next = limits.nearest(
      x.map((unit, i) => unit + (step * slope[i]) / steepest),
      held,
    );
    if (!next) continue;
    if (next.every((unit, i) => Math.abs(unit - x[i]) < LEAST_STEP / 2)) break;
    const promised = next.reduce((sum, unit, i) => sum + (unit - x[i]) * slope[i], 0);
    if (promised > 0 && model.mean(next) - here >= promised / 2) return next;
  }
  return null;
}

/**
 * The best allowed design that differs from x in one level, or x if none is better. An integer goes no
 * further than `reach`, or its next level.
 * @param {Terrain} terrain
 * @param {number[]} x
 * @param {boolean[]} held
 * @param {number} reach
 */
function hopUphill({ model, limits }, x, held, reach) {
  let [best, highest] = [x, model.mean(x)];
  limits.parameters.forEach((parameter, i) => {
    const levels = levelsOf(parameter);
    if (held[i] || !levels) return;
    const [level, stride] = [levelAt(levels, x[i]), Math.ceil(reach * levels)];
    const others = isNamed(parameter)
      ? Array(levels).keys()
      : new Set([-stride, -1, 1, stride].map((by) => level + by));
    for (const other of others) {
      if (other === level || other < 0 || other >= levels) continue;
      const next = limits.nearest(
        x.map((unit, j) => (j === i ? centreOf(levels, other) : unit)),
        held,
      );
      const height = next ? model.mean(next) : -Infinity;
      if (next && height > highest) [best, highest] = [next, height];
    }
  });
  return best;
}

/**
 * Where x comes to after so many steps of the reals, and one change of level.
 * @param {Terrain} terrain
 * @param {number[]} x
 * @param {boolean[]} held
 * @param {number} steps
 */
export function driftUphill(terrain, x, held, steps) {
  let at = hopUphill(terrain, x, held, steps * REACH);
  for (let step = 0; step < steps; step++) {
    const higher = stepUphill(terrain, at, held, REACH);
    if (!higher) break;
    at = higher;
  }
  return at;
}
