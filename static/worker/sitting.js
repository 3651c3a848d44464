import { ApiError, fetchBlob, readJson, request, sleep } from "../api.js";
import { recall, remember } from "./memory.js";

/** @import { Answer, Brief, Question, Task } from "../types.js" */

/**
 * @typedef {{answered: number, quota: number | null}} Progress
 * @typedef {{type: "wait", reason: "paused" | "busy" | "rendering", retry_ms: number}} Wait
 * @typedef {{type: "done", reason: "quota" | "finished" | "ended" | "withdrawn", code: string | null, redirect: string | null, more: boolean}} Done
 * @typedef {Progress & {consented: boolean, practice: boolean, colour_check: boolean, questions: Question[], study: Brief}} Joined
 */

const REPLY_TIMEOUT_MS = 10_000;
const ASK_AGAIN_MS = 300;
const RETRY_FIRST_MS = 250;
const RETRY_LONGEST_MS = 4000;

/**
 * Waits, but no longer than it takes the network to come back.
 * @param {number} ms
 */
function backOff(ms) {
  return new Promise((resolve) => {
    addEventListener("online", resolve, { once: true, signal: AbortSignal.timeout(ms) });
    setTimeout(resolve, ms);
  });
}

/** One worker's side of the protocol. Each call keeps trying until the server accepts or refuses it. */
export class Sitting {
  #link;
  #token;
  #memory;
  #onConnection;
  #secret = "";

  /**
   * @param {URL} link The join link.
   * @param {(connected: boolean) => void} onConnection Hears how each attempt went.
   */
  constructor(link, onConnection) {
    this.#link = link;
    this.#token = link.pathname.split("/")[2];
    this.#memory = recall(this.#token);
    this.#onConnection = onConnection;
  }

  get hasUnsent() {
    return Boolean(this.#memory.unsent);
  }

  /**
   * @template T
   * @param {() => Promise<T>} attempt
   */
  async #persist(attempt) {
    for (let pause = RETRY_FIRST_MS; ; pause = Math.min(pause * 2, RETRY_LONGEST_MS)) {
      let connected = true;
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof ApiError && error.transient)) throw error;
        connected = false;
      } finally {
        this.#onConnection(connected);
      }
      await backOff(pause);
    }
  }

  /**
   * Asks again while the server answers 202, as it does until a platform has vouched for the worker.
   * @param {string} route
   * @param {object} body
   */
  async #post(route, body) {
    for (; ; await sleep(ASK_AGAIN_MS)) {
      const reply = await this.#persist(async () => {
        const signal = AbortSignal.timeout(REPLY_TIMEOUT_MS);
        const response = await request("POST", `/worker/${route}`, body, {
          signal,
          origin: this.#link.origin,
        });
        return response.status === 202 ? undefined : readJson(response);
      });
      if (reply !== undefined) return reply;
    }
  }

  /** @param {Answer} [unsent] */
  #keep(unsent) {
    this.#memory = { worker: this.#memory.worker, unsent };
    remember(this.#token, this.#memory);
  }

  /**
   * Starts or resumes the sitting. The link's query string holds its audience tags, and a platform's name for the
   * worker.
   * @param {{consent?: true, name?: string, colour_vision?: boolean, audience?: Record<string, string>}} [report]
   * @returns {Promise<Joined>}
   */
  async join(report) {
    const arrival = Object.fromEntries(this.#link.searchParams);
    const reply = await this.#post("join", {
      token: this.#token,
      worker: this.#memory.worker,
      arrival,
      audience: arrival,
      ...report,
    });
    this.#secret = reply.sitting;
    return reply;
  }

  /** @param {string} asset */
  asset(asset) {
    return this.#persist(() =>
      fetchBlob("POST", "/worker/asset", { sitting: this.#secret, asset }, { origin: this.#link.origin }),
    );
  }

  /**
   * Delivers `answer`, or one left over from before a reload, and then asks what comes next.
   * @param {Answer} [answer]
   * @returns {Promise<Progress & (Task | Wait | Done)>}
   */
  async next(answer = this.#memory.unsent) {
    if (answer) {
      this.#keep(answer);
      try {
        await this.#post("answer", { sitting: this.#secret, ...answer });
      } catch (error) {
        // The task is no longer this sitting's. If the whole study is gone, the next call says so.
        if (!(error instanceof ApiError && error.status === 404)) throw error;
      } finally {
        // A refused answer would only be refused again.
        this.#keep();
      }
    }
    return this.#post("next", { sitting: this.#secret });
  }

  /** Asks for another batch of tasks. */
  more() {
    return this.#post("more", { sitting: this.#secret });
  }
}
