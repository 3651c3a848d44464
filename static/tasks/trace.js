/** Enough for a smooth replay, and well within what the server takes with one answer. */
export const TRACE_LIMIT = 500;

/** A record of a drag. However long it lasts, it keeps its first and latest points and thins the rest evenly. */
export class Trace {
  /** @type {[ms: number, position: number][]} */
  points = [];
  #stride = 1;
  #added = 0;

  /**
   * @param {number} ms
   * @param {number} position
   */
  add(ms, position) {
    // A point off the stride stands in as the latest until another comes.
    if (this.#added > 0 && (this.#added - 1) % this.#stride !== 0) this.points.pop();
    if (this.points.length === TRACE_LIMIT) {
      this.points = this.points.filter((_, index) => index % 2 === 0);
      this.#stride *= 2;
    }
    this.points.push([ms, Math.round(position * 1e4) / 1e4]);
    this.#added++;
  }
}
