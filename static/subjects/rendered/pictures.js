import { request, sleep } from "../../api.js";

/** @import { Design } from "../../types.js" */

const POLL_MS = 100;
const MOST_KEPT_BYTES = 64 << 20;
/** A browser opens six connections to a server, and the study's events and large pictures need the rest. */
const MOST_THUMBNAILS = 3;

/** The pictures of one study's designs, which its renderer draws when they are asked for. */
export class Pictures {
  #path;
  /** @type {Map<string, Blob>} Least recently used first. */
  #kept = new Map();
  #keptBytes = 0;
  #thumbnails = 0;
  /** @type {((value?: unknown) => void)[]} Thumbnails that wait for their turn. */
  #queue = [];

  /** @param {string} studyId */
  constructor(studyId) {
    this.#path = `/studies/${encodeURIComponent(studyId)}/picture`;
  }

  /** @param {Design} design */
  kept(design) {
    const key = JSON.stringify(design);
    const blob = this.#kept.get(key);
    if (blob && this.#kept.delete(key)) this.#kept.set(key, blob);
    return blob;
  }

  /**
   * Waits for a picture. Rejects with the server's reason if there is no renderer, or it failed.
   * @param {Design} design
   * @param {() => boolean} isWanted The server drops what is no longer asked for.
   * @returns {Promise<Blob | null>} Null once it is not wanted.
   */
  async fetch(design, isWanted) {
    while (!this.kept(design) && isWanted()) {
      const response = await request("POST", this.#path, { design });
      const blob = await response.blob();
      if (response.status === 202) await sleep(POLL_MS);
      else this.#keep(design, blob);
    }
    return this.kept(design) ?? null;
  }

  /**
   * The same, but only a few at a time.
   * @type {Pictures["fetch"]}
   */
  async fetchThumbnail(design, isWanted) {
    const kept = this.kept(design);
    if (kept) return kept;
    while (this.#thumbnails >= MOST_THUMBNAILS) await new Promise((turn) => this.#queue.push(turn));
    this.#thumbnails++;
    return this.fetch(design, isWanted).finally(() => {
      this.#thumbnails--;
      this.#queue.shift()?.();
    });
  }

  /**
   * @param {Design} design
   * @param {Blob} blob
   */
  #keep(design, blob) {
    if (this.kept(design)) return;
    for (const [key, { size }] of this.#kept) {
      if (this.#keptBytes + blob.size <= MOST_KEPT_BYTES) break;
      this.#kept.delete(key);
      this.#keptBytes -= size;
    }
    this.#kept.set(JSON.stringify(design), blob);
    this.#keptBytes += blob.size;
  }
}
