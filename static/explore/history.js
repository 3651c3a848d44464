const MOST_STEPS = 500;

/**
 * Undo and redo. `present` may be set any number of times; `commit` makes one step of all those changes.
 * @template State Plain data, never changed in place.
 */
export class History {
  /** @type {State[]} */
  #steps;
  #at = 0;

  /** @param {State} first */
  constructor(first) {
    this.present = first;
    this.#steps = [first];
  }

  get #changed() {
    const committed = this.#steps[this.#at];
    return this.present !== committed && JSON.stringify(this.present) !== JSON.stringify(committed);
  }

  get canUndo() {
    return this.#at > 0 || this.#changed;
  }

  get canRedo() {
    return this.#at < this.#steps.length - 1 && !this.#changed;
  }

  commit() {
    if (!this.#changed) return;
    this.#steps = [...this.#steps.slice(0, this.#at + 1), this.present].slice(-MOST_STEPS);
    this.#at = this.#steps.length - 1;
  }

  undo() {
    this.commit();
    if (this.canUndo) this.present = this.#steps[--this.#at];
  }

  redo() {
    if (this.canRedo) this.present = this.#steps[++this.#at];
  }
}
