import { ApiError, messageOf } from "./api.js";
import { coalesce } from "./coalesce.js";

const RETRY_MS = 2000;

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
  #renewals = 0;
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

  /** For what may have changed though nothing here says so. @param {() => Promise<T>} load */
  renew(load) {
    this.want(++this.#renewals, load);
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
