// Evaluates a study's model at frame rate. This is the twin of bo/basis.c and bo/link.h, whose headers
// describe the terms. Designs are vectors in the unit cube, in parameter order. A discrete parameter
// counts as the level in whose bin it lies.

import { Peaks } from "./model-peaks.js";

/** How many evenly spaced values, from 0 to 1, make a bar or a side of the grid. */
export const TICKS = 32;

/**
 * Goodness at each of some designs, and the standard deviation of its change from the current design. That
 * comes from a few posterior draws, so it is good to about a fifth.
 * @typedef {{mean: Float64Array, sd: Float64Array}} Field
 */

/** @param {number} size @returns {Field} */
const field = (size) => ({ mean: new Float64Array(size), sd: new Float64Array(size) });

export class Model {
  /** @param {{arrays: Record<string, number[]>}} reply of `GET /studies/ID/model` */
  constructor({ arrays }) {
    const { start, degree, coupled, phases, frequencies, weights, draws, spread } = arrays;
    const { levels = start.map(() => 0), categories = [], tilts = [0], shift = [0] } = arrays;
    const n = start.length;
    this.parameters = n;
    this.start = Float64Array.from(start);
    this.degree = degree[0];
    this.pairs = coupled.flatMap((a, i) => coupled.slice(0, i).flatMap((b) => [a, b]));
    this.phases = Float64Array.from(phases);
    this.frequencies = Float64Array.from(frequencies);
    this.spread = spread[0];
    this.levels = levels;
    this.tilted = coupled.slice(0, tilts[0]);
    this.shift = shift[0];
    /** Where each category's terms begin. @type {Map<number, number>} */
    this.categories = new Map();
    this.terms = this.degree * n + 2 + this.pairs.length / 2;
    for (const i of categories) {
      this.categories.set(i, this.terms);
      this.terms += levels[i] * (1 + this.tilted.length);
    }
    this.peaks = new Peaks(arrays, this.terms);
    this.terms += this.peaks.features.length + phases.length + 2;
    // Member 0 is the posterior mode, and the others are draws.
    this.weights = Float64Array.from([...weights, ...draws]);
    this.members = this.weights.length / this.terms;
    if (weights.length !== this.terms || !this.weights.every(Number.isFinite)) {
      throw new Error("The study's model is not in the form that this page expects. Reload the page.");
    }
    this.z = new Float64Array(n);
    this.angles = new Float64Array(phases.length);
    this.cosines = new Float64Array(phases.length);
    this.waves = new Float64Array(TICKS * phases.length);
    this.merits = new Float64Array(this.members);
    this.peakMerits = new Float64Array(this.members);
    this.slopes = new Float64Array(this.members * n);
    this.swept = new Float64Array(this.members);
    this.current = new Float64Array(this.members);
    this.moved = new Float64Array(n);
    this.barField = field(n * TICKS);
    this.gridField = field(TICKS * TICKS);
  }

  /** @param {ArrayLike<number>} x */
  mean(x) {
    this.#visit(x, 1);
    return this.#goodness(0, this.merits[0]);
  }

  /**
   * The gradient of the mean, as if integers were reals. It is 0 for a category.
   * @param {ArrayLike<number>} x
   * @param {Float64Array} [out]
   */
  gradient(x, out = new Float64Array(this.parameters)) {
    const { parameters: n, weights, angles, terms, z } = this;
    this.#visit(x, 1);
    for (let i = 0; i < n; i++) {
      out[i] = this.slopes[i] + 2 * weights[this.degree * n + 1] * z[i];
      for (let p = 1; p < this.degree; p++) out[i] += (p + 1) * weights[p * n + i] * z[i] ** p;
    }
    for (let k = 0; k < angles.length; k++) {
      const turn = -Math.sin(angles[k]) * weights[terms - 2 - angles.length + k];
      for (let i = 0; i < n; i++) out[i] += turn * this.frequencies[i * angles.length + k];
    }
    this.peaks.addGradient(weights, out);
    const bent = weights[terms - 2] * (this.merits[0] - weights[terms - 1]);
    for (let i = 0; i < n; i++) out[i] *= 1 + bent / Math.sqrt(1 + bent * bent);
    for (const i of this.categories.keys()) out[i] = 0;
    return out;
  }

  /**
   * Every parameter's bar, with the others held at x: tick t of parameter i is at `i * TICKS + t`. The next
   * call overwrites the result.
   * @param {ArrayLike<number>} x
   */
  bars(x) {
    this.#standAt(x);
    for (let i = 0; i < this.parameters; i++) this.#sweep(x, i, this.barField, i * TICKS);
    return this.barField;
  }

  /**
   * A grid over two different parameters, with the others held at x: ticks a of `across` and u of `up` are at
   * `u * TICKS + a`. The next call overwrites the result.
   * @param {ArrayLike<number>} x @param {number} across @param {number} up
   */
  grid(x, across, up) {
    this.#standAt(x);
    const row = Float64Array.from(x);
    for (let u = 0; u < TICKS; u++) {
      row[up] = u / (TICKS - 1);
      this.#visit(row, this.members);
      this.#sweep(row, across, this.gridField, u * TICKS);
    }
    return this.gridField;
  }

  /** @param {number} i a discrete parameter @param {number} value */
  #level(i, value) {
    return Math.min(this.levels[i] - 1, Math.floor(value * this.levels[i]));
  }

  /** The z of a value of parameter i, unless that is a category. @param {number} i @param {number} value */
  #offset(i, value) {
    return (this.levels[i] ? (this.#level(i, value) + 0.5) / this.levels[i] : value) - this.start[i];
  }

  /** @param {number} member @param {number} merit */
  #goodness(member, merit) {
    const link = (member + 1) * this.terms - 2;
    const h = merit - this.weights[link + 1];
    const bent = this.weights[link] * h;
    return merit + (bent * h) / (1 + Math.sqrt(1 + bent * bent));
  }

  /** Makes x the design from which changes are measured. @param {ArrayLike<number>} x */
  #standAt(x) {
    this.#visit(x, this.members);
    for (let m = 0; m < this.members; m++) this.current[m] = this.#goodness(m, this.merits[m]);
  }

  /**
   * Finds the merit of x for the first few members, and in `slopes` the factor on each parameter from all the
   * terms that are linear in it.
   * @param {ArrayLike<number>} x @param {number} members
   */
  #visit(x, members) {
    const { parameters: n, weights, pairs, tilted, angles, cosines, slopes, z } = this;
    angles.set(this.phases);
    for (let i = 0; i < n; i++) {
      z[i] = this.categories.has(i) ? 0 : this.#offset(i, x[i]);
      for (let k = 0; k < angles.length; k++) angles[k] += this.frequencies[i * angles.length + k] * z[i];
    }
    const chosen = [];
    for (const [i, first] of this.categories) {
      const level = this.#level(i, x[i]);
      chosen.push(first + level * (1 + tilted.length));
      for (let k = 0; k < angles.length; k++) {
        angles[k] += this.shift * this.frequencies[i * angles.length + ((k + level) % angles.length)];
      }
    }
    for (let k = 0; k < angles.length; k++) cosines[k] = Math.cos(angles[k]);
    this.peaks.visit(z);
    for (let m = 0; m < members; m++) {
      let term = m * this.terms + this.degree * n;
      let merit = (this.peakMerits[m] = this.peaks.merit(weights, m * this.terms));
      for (let i = 0; i < n; i++) {
        slopes[m * n + i] = weights[m * this.terms + i] + weights[term];
        merit += slopes[m * n + i] * z[i] + this.#curve(m, i, z[i]);
      }
      term += 2;
      for (let p = 0; p < pairs.length; p += 2, term++) {
        merit += weights[term] * z[pairs[p]] * z[pairs[p + 1]];
        slopes[m * n + pairs[p]] += weights[term] * z[pairs[p + 1]];
        slopes[m * n + pairs[p + 1]] += weights[term] * z[pairs[p]];
      }
      for (const first of chosen) {
        term = m * this.terms + first;
        merit += weights[term++];
        for (const i of tilted) {
          merit += weights[term] * z[i];
          slopes[m * n + i] += weights[term++];
        }
      }
      term = (m + 1) * this.terms - 2 - angles.length;
      for (let k = 0; k < angles.length; k++) merit += weights[term + k] * cosines[k];
      this.merits[m] = merit;
    }
  }

  /** A member's squares and higher powers of parameter i. @param {number} m @param {number} i @param {number} z */
  #curve(m, i, z) {
    const { parameters: n, weights, terms, degree } = this;
    let sum = 0;
    for (let p = degree - 1; p > 0; p--) sum = sum * z + weights[m * terms + p * n + i];
    return (sum + weights[m * terms + degree * n + 1]) * z * z;
  }

  /**
   * Fills TICKS places of a field by moving parameter i of x, the design last visited.
   * @param {ArrayLike<number>} x @param {number} i @param {Field} out @param {number} first
   */
  #sweep(x, i, out, first) {
    if (this.categories.has(i)) return this.#sweepLevels(x, i, out, first);
    const { weights, waves, members, terms, swept } = this;
    const count = this.angles.length;
    this.#sweepWaves(i);
    this.moved.set(this.z);
    for (let t = 0; t < TICKS; t++) {
      const z = (this.moved[i] = this.#offset(i, t / (TICKS - 1)));
      this.peaks.visit(this.moved);
      for (let m = 0; m < members; m++) {
        let merit = this.merits[m] + this.slopes[m * this.parameters + i] * (z - this.z[i]);
        merit += this.#curve(m, i, z) - this.#curve(m, i, this.z[i]);
        merit += this.peaks.merit(weights, m * terms) - this.peakMerits[m];
        const term = (m + 1) * terms - 2 - count;
        for (let k = 0; k < count; k++) merit += weights[term + k] * waves[t * count + k];
        swept[m] = merit;
      }
      this.#record(swept, out, first + t);
    }
  }

  /** Finds how each wave changes at each tick of parameter i. @param {number} i */
  #sweepWaves(i) {
    const { waves, angles, cosines } = this;
    const count = angles.length;
    for (let k = 0; k < count; k++) {
      const frequency = this.frequencies[i * count + k];
      if (this.levels[i]) {
        for (let t = 0; t < TICKS; t++) {
          const step = this.#offset(i, t / (TICKS - 1)) - this.z[i];
          waves[t * count + k] = Math.cos(angles[k] + frequency * step) - cosines[k];
        }
        continue;
      }
      // Evenly spaced cosines follow cos(a + s) = 2 cos(s) cos(a) - cos(a - s).
      const angle = angles[k] - frequency * (this.z[i] + this.start[i]);
      const step = frequency / (TICKS - 1);
      const twice = 2 * Math.cos(step);
      for (let t = 0, now = Math.cos(angle), last = Math.cos(angle - step); t < TICKS; t++) {
        waves[t * count + k] = now - cosines[k];
        const next = twice * now - last;
        last = now;
        now = next;
      }
    }
  }

  /** @param {ArrayLike<number>} x @param {number} i a category @param {Field} out @param {number} first */
  #sweepLevels(x, i, out, first) {
    this.moved.set(x);
    for (let t = 0, last = -1; t < TICKS; t++) {
      this.moved[i] = t / (TICKS - 1);
      const level = this.#level(i, this.moved[i]);
      if (level !== last) this.#visit(this.moved, this.members);
      last = level;
      this.#record(this.merits, out, first + t);
    }
    this.#visit(x, this.members);
  }

  /** @param {Float64Array} merits of every member @param {Field} out @param {number} place */
  #record(merits, { mean, sd }, place) {
    mean[place] = this.#goodness(0, merits[0]);
    let squares = 0;
    for (let m = 1; m < this.members; m++) {
      squares += (this.#goodness(m, merits[m]) - this.current[m] - (mean[place] - this.current[0])) ** 2;
    }
    sd[place] = Math.sqrt(squares / (this.members - 1)) / this.spread;
  }
}
