// A study's constraints, as the part of the unit cube that they allow.

import { centreOf, clamp, levelsOf, snapped } from "./units.js";

/** @import { Constraint, Design, Parameter } from "../types.js" */

/** @typedef {{parameters: Parameter[], fixed?: Design, constraints?: Constraint[]}} Space */

/**
 * One side of a constraint: `normal · x <= bound`. The normal has length 1, or 0 if every term is fixed.
 * @typedef {{constraint: Constraint, normal: number[], bound: number}} Wall
 */

/** How far past a wall rounding may put a design that lies on it. */
const ROUNDING = 1e-9;
/** Projection only tends to its aim, so it aims this far inside. */
const INSET = 1e-7;
const MOST_SWEEPS = 200;
const REACH_PRECISION = 1e-3;

/**
 * @param {Space} space
 * @param {Constraint} constraint
 * @returns {Wall[]}
 */
function wallsOf({ parameters, fixed = {} }, constraint) {
  const terms = new Map(Object.entries(constraint.terms));
  let offset = 0;
  for (const [name, value] of Object.entries(fixed)) offset += (terms.get(name) ?? 0) * (Number(value) || 0);
  const slopes = parameters.map((each) => {
    const [factor, levels] = [terms.get(each.name) ?? 0, levelsOf(each)];
    offset += factor * (levels ? each.min - 0.5 : each.min);
    return factor * (levels || each.max - each.min);
  });
  const length = Math.hypot(...slopes) || 1;
  /** @type {(sign: number, end?: number | null) => Wall[]} */
  const wall = (sign, end) =>
    typeof end === "number"
      ? [
          {
            constraint,
            normal: slopes.map((s) => (sign * s) / length),
            bound: (sign * (end - offset)) / length,
          },
        ]
      : [];
  return [...wall(-1, constraint.min), ...wall(1, constraint.max)];
}

/** How far x lies beyond a wall. @param {Wall} wall @param {number[]} x */
const excess = ({ normal, bound }, x) => normal.reduce((sum, each, i) => sum + each * x[i], -bound);

/** Every vector that it takes or gives has its integers, switches and categories at the middles of their levels. */
export class Limits {
  #walls;

  /** @param {Space} space */
  constructor(space) {
    this.parameters = space.parameters;
    this.constraints = space.constraints ?? [];
    this.#walls = this.constraints.flatMap((constraint) => wallsOf(space, constraint));
  }

  /** Whether some constraint has a say in a parameter. @param {number} i */
  binds(i) {
    return this.#walls.some(({ normal }) => normal[i] !== 0);
  }

  /** The first constraint that x breaks, if any. @param {number[]} x */
  broken(x) {
    return this.#walls.find((wall) => excess(wall, x) > ROUNDING)?.constraint;
  }

  /**
   * How far one parameter can go with the others held. `low` is above `high` if nowhere is allowed.
   * @param {number[]} x
   * @param {number} i
   */
  span(x, i) {
    const levels = levelsOf(this.parameters[i]);
    let [low, high] = [0, 1];
    for (const wall of this.#walls) {
      const [slope, over] = [wall.normal[i], excess(wall, x)];
      const edge = x[i] - (over - (levels ? ROUNDING / 2 : 0)) / slope;
      if (slope > 0) high = Math.min(high, edge);
      else if (slope < 0) low = Math.max(low, edge);
      else if (over > ROUNDING) return { low: 1, high: 0 };
    }
    if (!levels) return { low, high };
    return {
      low: centreOf(levels, Math.ceil(low * levels - 0.5)),
      high: centreOf(levels, Math.floor(high * levels - 0.5)),
    };
  }

  /**
   * Moves one parameter after another from an allowed design towards any other, each as far as it may go.
   * @param {number[]} from
   * @param {number[]} to
   */
  approach(from, to) {
    const x = [...from];
    // One parameter's move can make room for an earlier one's.
    for (const i of [...x.keys(), ...x.keys()]) {
      const wanted = snapped(this.parameters[i], to[i]);
      if (wanted === x[i]) continue;
      const { low, high } = this.span(x, i);
      if (low <= high) x[i] = clamp(wanted, low, high);
    }
    return x;
  }

  /**
   * An allowed design, nearly the nearest to x, that differs from it only in reals that aren't held, or null if there is none.
   * This is coordinate ascent on the dual of that projection: each wall pushes until x is clear of it.
   * @param {number[]} x Its reals may lie outside the cube.
   * @param {boolean[]} held
   */
  nearest(x, held) {
    const free = [...x.keys()].filter((i) => !held[i] && !levelsOf(this.parameters[i]));
    const leverages = this.#walls.map(({ normal }) => free.reduce((sum, i) => sum + normal[i] ** 2, 0));
    const pushes = this.#walls.map(() => 0);
    const pushed = [...x];
    const inside = x.map((unit) => clamp(unit, 0, 1));
    if (!this.broken(inside)) return inside;
    for (let sweep = 0; sweep < MOST_SWEEPS && free.length > 0; sweep++) {
      this.#walls.forEach((wall, w) => {
        const more = leverages[w] && Math.max(-pushes[w], (excess(wall, inside) + INSET) / leverages[w]);
        pushes[w] += more;
        for (const i of free) inside[i] = clamp((pushed[i] -= more * wall.normal[i]), 0, 1);
      });
      // The server allows less for rounding than `broken` does, so a wall that can push is cleared in full.
      if (this.#walls.every((wall, w) => excess(wall, inside) <= (leverages[w] ? 0 : ROUNDING)))
        return inside;
    }
    return null;
  }

  /**
   * Where a move from an allowed design ends: at `to`, with the reals that aren't held giving way if they must, or
   * else as near to it as the limits let it come.
   * @param {number[]} from
   * @param {number[]} to
   * @param {boolean[]} held
   */
  reach(from, to, held) {
    const inside = this.nearest(to, held);
    if (inside || !held.includes(false)) return inside ?? this.approach(from, to);
    let [reached, low, high] = [from, 0, 1];
    while (high - low > REACH_PRECISION) {
      const share = (low + high) / 2;
      const part = this.parameters.map((each, i) => snapped(each, from[i] + share * (to[i] - from[i])));
      const found = this.nearest(part, held);
      if (found) [reached, low] = [found, share];
      else high = share;
    }
    return this.approach(
      reached,
      to.map((unit, i) => (unit === from[i] ? reached[i] : unit)),
    );
  }

  /**
   * An allowed design near x, or null if none was found. Levels change only where moving the reals isn't enough.
   * @param {number[]} x
   */
  mended(x) {
    const moved = [...x];
    for (let tries = 0; tries < x.length + this.#walls.length; tries++) {
      const inside = this.nearest(moved, []);
      if (inside) return inside;
      const wall = this.#walls.find((each) => excess(each, moved) > ROUNDING);
      const steps = this.parameters.map((each, i) => {
        const [levels, slope] = [levelsOf(each), wall?.normal[i]];
        if (!wall || !levels || !slope) return moved[i];
        const needed = Math.ceil(((excess(wall, moved) - ROUNDING) / Math.abs(slope)) * levels);
        return snapped(each, moved[i] - (Math.sign(slope) * needed) / levels);
      });
      const i = steps.findLastIndex((unit, i) => unit !== moved[i]);
      if (i < 0) break;
      moved[i] = steps[i];
    }
    return null;
  }
}
