// The ways in which a call to a platform can go wrong, by script or by seeded chance.
import { setTimeout as sleep } from "node:timers/promises";
import { json, typed } from "./http.js";
import { Random } from "./random.js";

/** @import { Reply, Request } from "./http.js" */

/**
 * Stands between a request and its platform: `act` carries the request out. In place of a reply, "drop"
 * closes the connection and "hang" leaves it open for as long as the caller waits.
 * @typedef {Reply | "drop" | "hang"} Outcome
 * @typedef {(act: () => Reply) => Outcome | Promise<Outcome>} Fault
 */

const page = (/** @type {number} */ status) => typed("text/html", "<h1>We'll be right back</h1>", status);
const throttled = json({ detail: "Too many requests." }, 429);
const trouble = { status: 503, error_code: 140000, title: "Try again later." };

/** @type {(outcome: Outcome) => Fault} */
const actThen = (outcome) => (act) => (act(), outcome);

/** Those named "done, …" carry the request out first. The others leave it undone. */
export const FAULTS = /** @satisfies {Record<string, Fault>} */ ({
  429: () => throttled,
  "429 with Retry-After": () => ({ ...throttled, headers: { ...throttled.headers, "retry-after": "1" } }),
  500: () => page(500),
  "wrapped error": () => json({ error: { ...trouble, detail: ["One.", "Two."] } }, 503),
  "bare error": () => json({ ...trouble, detail: { service: ["It is down."] } }, 503),
  "message error": () => json({ message: trouble.title, detail: null }, 503),
  "200 with HTML": () => page(200),
  "cut-off JSON": () => typed("application/json", '{"results": [{"id": "6'),
  dropped: () => "drop",
  hang: () => "hang",
  "done, then 502": actThen(page(502)),
  "done, then dropped": actThen("drop"),
  "done, then hang": actThen("hang"),
  "done, then cut off": (act) => {
    const reply = act();
    return { ...reply, text: reply.text.slice(0, reply.text.length / 2) };
  },
});

/** @type {(ms: number) => Fault} Carries the request out late, even if the caller has given up by then. */
export const delayed = (ms) => (act) => sleep(ms).then(act);

/** @typedef {keyof typeof FAULTS} FaultName */

export class Faults {
  /** @type {{pattern: RegExp, fault: FaultName | Fault, left: number}[]} */
  #script = [];
  /** @type {((request: Request) => FaultName | undefined) | null} */
  #chance = null;

  /**
   * Lets the next calls that match go wrong. The result's `left` counts those still to come.
   * @param {RegExp} pattern Matched against "METHOD /path?query BODY".
   * @param {FaultName | Fault} fault
   */
  script(pattern, fault, times = 1) {
    if (typeof fault !== "function" && !(fault in FAULTS)) throw new Error(`There is no fault "${fault}".`);
    const entry = { pattern, fault, left: times };
    this.#script.push(entry);
    return entry;
  }

  /**
   * Lets a share of all reads, and of all writes, go wrong.
   * @param {{seed: number, reads: number, writes: number, names?: FaultName[]}} plan
   */
  scatter({ seed, reads, writes, names = /** @type {FaultName[]} */ (Object.keys(FAULTS)) }) {
    const random = new Random(seed);
    this.#chance = ({ method }) =>
      random.unit() < (method === "GET" ? reads : writes) ? random.pick(names) : undefined;
  }

  clear() {
    this.#script = [];
    this.#chance = null;
  }

  /**
   * The fault that befalls a request, if any.
   * @param {Request} request
   * @returns {{name: string, apply: Fault} | undefined}
   */
  choose(request) {
    const entry = this.#script.find(({ pattern, left }) => left > 0 && pattern.test(requestLine(request)));
    if (entry) entry.left--;
    const fault = entry?.fault ?? this.#chance?.(request);
    if (typeof fault === "function") return { name: "scripted", apply: fault };
    return fault && { name: String(fault), apply: FAULTS[fault] };
  }
}

/** @param {Request} request */
export function requestLine({ method, path, query, text }) {
  return `${method} ${path}${String(query) ? `?${query}` : ""} ${text}`;
}
