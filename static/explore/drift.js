import { clamp } from "../subjects/units.js";

/** @import { Model } from "../model.js" */

/** A move shorter than this, in the unit cube, can't be seen. */
const LEAST_STEP = 1e-4;

/**
 * One step up the model's mean, or null at the top. The step is halved until it gains half of what the slope
 * promises, so it never overshoots and the sliders come to rest without trembling.
 * @param {Pick<Model, "mean" | "gradient">} model
 * @param {number[]} x In the unit cube.
 * @param {boolean[]} held The parameters that stay put.
 * @param {number} reach How far the fastest parameter may go.
 * @returns {number[] | null}
 */
export function stepUphill(model, x, held, reach) {
  const slope = model.gradient(x).map((g, i) => (held[i] || x[i] === (g > 0 ? 1 : 0) ? 0 : g));
  const steepest = Math.max(...slope.map(Math.abs));
  const here = model.mean(x);
  for (let step = reach; steepest > 0 && step >= LEAST_STEP; step /= 2) {
    const next = x.map((unit, i) => clamp(unit + (step * slope[i]) / steepest, 0, 1));
    const promised = next.reduce((sum, unit, i) => sum + (unit - x[i]) * slope[i], 0);
    if (model.mean(next) - here >= promised / 2) return next;
  }
  return null;
}
