// The platforms' time: it runs with the real clock, and can be moved ahead of it.

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

export class Clock {
  #lead = 0;
  /** @type {{at: number, action: () => void}[]} Soonest first. */
  #agenda = [];

  now() {
    return Date.now() + this.#lead;
  }

  /**
   * @param {number} ms With 0, the action is taken at once.
   * @param {() => void} action
   */
  after(ms, action) {
    const at = this.now() + ms;
    this.#agenda.splice(this.#agenda.findLastIndex((entry) => entry.at <= at) + 1, 0, { at, action });
    this.advance(0);
  }

  /**
   * Moves ahead, and takes the actions that have fallen due. The server does so before each request.
   * @param {number} ms
   */
  advance(ms) {
    this.#lead += ms;
    while (this.#agenda[0]?.at <= this.now()) this.#agenda.shift()?.action();
  }
}
