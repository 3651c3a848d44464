// A simulated participant, who opens an entry link and answers through crowdtune's worker API.
import { setTimeout as sleep } from "node:timers/promises";
import { loopbackUrl } from "./http.js";
import { Random } from "./random.js";

/**
 * @typedef {{type: "slider", task: number, points: number[][], start: number}} Slider
 * @typedef {{type: "pair", task: number, left: number[], right: number[]}} Pair
 * @typedef {{type: "done", reason: string, code: string | null, redirect?: string}} Done
 * @typedef {(task: Slider | Pair, random: Random) => {value: number, elapsed_ms: number}} Manner
 */

const POSITIONS = Array.from({ length: 101 }, (_, step) => step / 100);

/** All share one taste: the nearer a design is to a fixed point off the centre, the better. */
const flaw = (/** @type {number[]} */ design) =>
  Math.hypot(...design.map((value, i) => value - 0.5 - 0.2 * Math.cos(2.4 * i)));

/** @type {(points: number[][], position: number) => number[]} */
function designAt(points, position) {
  const scaled = position * (points.length - 1);
  const leg = Math.min(Math.floor(scaled), points.length - 2);
  return points[leg].map((value, i) => value + (scaled - leg) * (points[leg + 1][i] - value));
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

const MANNERS = /** @satisfies {Record<string, Manner>} */ ({
  earnest(task, random) {
    const [slip, elapsed_ms] = [random.unit() - 0.5, Math.round(3000 + 6000 * random.unit())];
    if (task.type === "pair")
      return {
        value: clamp(Math.round(3 + 10 * (flaw(task.left) - flaw(task.right)) + slip), 1, 5),
        elapsed_ms,
      };
    const flaws = POSITIONS.map((position) => flaw(designAt(task.points, position)));
    return { value: clamp(POSITIONS[flaws.indexOf(Math.min(...flaws))] + slip / 10, 0, 1), elapsed_ms };
  },
  careless: (task, random) => ({
    value: task.type === "pair" ? random.pick([1, 2, 3, 4, 5]) : random.unit(),
    elapsed_ms: 250,
  }),
  alike: () => ({ value: 1, elapsed_ms: 250 }),
});

/** What crowdtune told a participant whom it did not let in, or on. */
export class TurnedAway extends Error {
  /** @param {number} status @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export class Participant {
  sitting = "";
  answered = 0;

  /**
   * @param {string} link As the platform hands it out.
   * @param {object} [options]
   * @param {keyof typeof MANNERS} [options.manner]
   * @param {number} [options.pace] The pause before each answer, in ms.
   * @param {number} [options.patience] How long to be kept waiting at a stretch, in ms.
   */
  constructor(link, { manner = "earnest", pace = 0, patience = 60_000 } = {}) {
    this.url = loopbackUrl(link);
    this.manner = MANNERS[manner];
    this.pace = pace;
    this.patience = patience;
    this.random = new Random(this.url.search);
  }

  /**
   * Asks again for as long as crowdtune says to wait.
   * @param {string} route
   * @param {object} body
   * @returns {Promise<any>}
   */
  async #post(route, body) {
    const deadline = Date.now() + this.patience;
    while (Date.now() < deadline) {
      const response = await fetch(new URL(`/api/v1/worker/${route}`, this.url), {
        method: "POST",
        body: JSON.stringify(body),
        redirect: "error",
      });
      const reply = /** @type {any} */ (await response.json());
      if (!response.ok) throw new TurnedAway(response.status, reply.detail);
      if (response.status !== 202 && reply.type !== "wait") return reply;
      await sleep(Math.min(reply.retry_ms ?? 100, 250));
    }
    throw new Error(`A simulated participant gave up waiting for /worker/${route}.`);
  }

  /** @param {object} [extra] More fields for the request. */
  async join(extra) {
    const reply = await this.#post("join", {
      token: this.url.pathname.split("/").at(-1),
      arrival: Object.fromEntries(this.url.searchParams),
      name: "Simulated participant",
      consent: true,
      colour_vision: true,
      ...extra,
    });
    this.sitting = reply.sitting;
    return reply;
  }

  /** @returns {Promise<Slider | Pair | Done>} */
  next() {
    return this.#post("next", { sitting: this.sitting });
  }

  /** @param {Slider | Pair} task */
  async answer(task) {
    await this.#post("answer", { sitting: this.sitting, task: task.task, ...this.manner(task, this.random) });
    this.answered++;
  }

  /** Joins, and answers until the sitting is done; or gives null after `most` answers. */
  async work(most = Infinity) {
    if (!this.sitting) await this.join();
    for (let count = 0; count < most; count++) {
      const task = await this.next();
      if (task.type === "done") return task;
      if (this.pace > 0) await sleep(this.pace);
      await this.answer(task);
    }
    return null;
  }
}
