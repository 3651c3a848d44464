// Seeded chance, so that a run of faults or of simulated answers can be repeated.
import { createHash } from "node:crypto";

export class Random {
  #draws = 0;

  /** @param {string | number} seed */
  constructor(seed) {
    this.seed = seed;
  }

  /** @param {number} length At most 64. */
  hex(length) {
    return createHash("sha256").update(`${this.seed}/${this.#draws++}`).digest("hex").slice(0, length);
  }

  /** From 0 up to, but not including, 1. */
  unit() {
    return parseInt(this.hex(12), 16) / 16 ** 12;
  }

  /**
   * @template T
   * @param {readonly T[]} choices
   */
  pick(choices) {
    return choices[Math.floor(this.unit() * choices.length)];
  }
}
