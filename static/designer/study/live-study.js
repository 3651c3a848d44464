import { api, API_ROOT, ApiError } from "../../api.js";
import { coalesce } from "../../coalesce.js";

/** @import { Study } from "../../types.js" */

const REFRESH_GAP_MS = 200;
const RECONNECT_MS = 2000;

/** Keeps a study up to date from its server-sent events, and redraws its host whenever it changes. */
export class LiveStudy {
  /** @type {Study | null} */
  study = null;
  /** @type {"live" | "unreachable" | "missing"} */
  status = "live";

  #host;
  #path;
  /** @type {EventSource | null} */
  #events = null;
  #reconnect = 0;
  #version = 0;
  #refresh = coalesce(() => this.#fetch(), REFRESH_GAP_MS);

  /**
   * @param {import("lit").ReactiveControllerHost} host
   * @param {string} path The study's path in the API.
   */
  constructor(host, path) {
    this.#host = host;
    this.#path = path;
    host.addController(this);
  }

  hostConnected() {
    document.addEventListener("visibilitychange", this.#listen);
    this.#refresh();
    this.#listen();
  }

  hostDisconnected() {
    document.removeEventListener("visibilitychange", this.#listen);
    this.#hangUp();
  }

  /** Shows a study that an action returned, ahead of any fetch that is still under way. @param {Study} study */
  accept(study) {
    this.#version++;
    this.study = study;
    this.#host.requestUpdate();
    this.#refresh();
  }

  #hangUp() {
    clearTimeout(this.#reconnect);
    this.#events?.close();
    this.#events = null;
  }

  // A browser allows six connections to a server, so hidden tabs give theirs up.
  #listen = () => {
    this.#hangUp();
    if (document.hidden || this.status === "missing") return;
    this.#events = new EventSource(`${API_ROOT}${this.#path}/events`);
    this.#events.onmessage = this.#refresh;
    // The stream doesn't say why it broke; fetching the study does.
    this.#events.onerror = () => {
      this.#listenLater();
      this.#refresh();
    };
  };

  #listenLater() {
    if (!this.#events) return;
    this.#hangUp();
    this.#reconnect = setTimeout(this.#listen, RECONNECT_MS);
  }

  async #fetch() {
    const version = this.#version;
    try {
      const study = await api("GET", this.#path);
      if (version === this.#version) this.study = study;
      this.status = "live";
    } catch (error) {
      this.status = error instanceof ApiError && error.status === 404 ? "missing" : "unreachable";
      // A new stream opens with an event, which brings another try.
      this.#listenLater();
    }
    this.#host.requestUpdate();
  }
}
