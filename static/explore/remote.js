import { ApiError, messageOf, readJson, whenReady } from "../api.js";
import { coalesce } from "../designer/study/coalesce.js";

const RETRY_MS = 2000;

/**
 * Calls the API, and waits if the model is being fitted again.
 * @param {Parameters<typeof whenReady>} call
 */
export const consult = async (...call) => readJson(await whenReady(...call));

/**
 * Something fetched from the server, and fetched again whenever what it depends on changes. Requests never
 * overlap, and the last value stays until the next one arrives.
 * @template T
 */
export class Remote {
  /** @type {T | null} */
  value = null;
  error = "";

  #host;
  /** @type {{key: string, load: () => Promise<T>} | null} */
  #wanted = null;
  #loadedKey = "";
  #refresh;

  /**
   * @param {import("lit").LitElement} host Redrawn after each reply.
   * @param {number} gapMs The least pause between requests.
   */
  constructor(host, gapMs) {
    this.#host = host;
    this.#refresh = coalesce(() => this.#fetch(), gapMs);
  }

  /** Whether `value` is of what was last wanted. */
  get fresh() {
    return this.#wanted?.key === this.#loadedKey;
  }

  /**
   * @param {unknown} inputs Plain data. Nothing is fetched while it stays the same.
   * @param {() => Promise<T>} load
   */
  want(inputs, load) {
    const key = JSON.stringify(inputs);
    if (key === this.#wanted?.key) return;
    this.#wanted = { key, load };
    this.#refresh();
  }

  async #fetch() {
    if (!this.#wanted || !this.#host.isConnected) return;
    const { key, load } = this.#wanted;
    try {
      if (!this.fresh) this.value = await load();
      this.#loadedKey = key;
      this.error = "";
    } catch (error) {
      this.error = messageOf(error);
      if (error instanceof ApiError && error.transient) setTimeout(this.#refresh, RETRY_MS);
    }
    this.#host.requestUpdate();
  }
}
