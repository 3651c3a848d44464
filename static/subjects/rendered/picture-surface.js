import { ApiError, messageOf } from "../../api.js";
import { html, nothing, render } from "../../vendor/lit.js";
import { imageBox, loadImage } from "./images.js";

/** @import { Design } from "../../types.js" */
/** @import { Surface } from "../types.js" */
/** @import { Pictures } from "./pictures.js" */

/**
 * During a drag, the picture that is under way is awaited, so that something keeps arriving. Once a design has
 * stood for this long, it alone is.
 */
const SETTLED_MS = 200;
const RETRY_MS = 2000;

/** @type {Record<number, string | undefined>} By status. A thumbnail has no room for the server's sentence. */
const TROUBLES = { 409: "No renderer", 422: "Render failed" };

/**
 * One place that shows a renderer's pictures. It asks for one at a time, and keeps the last up meanwhile.
 * @implements {Surface}
 */
export class PictureSurface {
  element = imageBox("group");

  #pictures;
  #onImage;
  /** @type {{design: Design, key: string, still: boolean, since: number} | null} */
  #wanted = null;
  /** @type {{key: string, image: HTMLImageElement} | null} */
  #shown = null;
  /** @type {unknown} */
  #error = null;
  #loading = false;
  #retry = 0;

  /**
   * @param {Pictures} pictures
   * @param {(image: HTMLImageElement) => void} onImage Hears of each one that arrives.
   */
  constructor(pictures, onImage) {
    this.#pictures = pictures;
    this.#onImage = onImage;
  }

  /** @type {Surface["show"]} */
  show({ design, still }) {
    const key = JSON.stringify(design);
    if (key === this.#wanted?.key) return true;
    this.#wanted = { design, key, still, since: performance.now() };
    this.#catchUp();
    this.#render();
    return true;
  }

  dispose() {
    this.#wanted = null;
  }

  async #catchUp() {
    if (this.#loading) return;
    this.#loading = true;
    clearTimeout(this.#retry);
    while (this.#wanted && this.#wanted.key !== this.#shown?.key) {
      const { design, key, still } = this.#wanted;
      try {
        const fetching = still ? "fetchThumbnail" : "fetch";
        const blob = await this.#pictures[fetching](design, () => this.#isWorthAwaiting(key));
        if (!blob) continue;
        this.#shown = { key, image: await loadImage(blob) };
        this.#error = null;
        this.#onImage(this.#shown.image);
      } catch (error) {
        if (key !== this.#wanted?.key) continue;
        this.#error = error;
        // A renderer that is started, or started again, draws what was missing or had failed.
        this.#retry = setTimeout(() => this.#catchUp(), RETRY_MS);
        break;
      }
      this.#render();
    }
    this.#loading = false;
    this.#render();
  }

  /** @param {string} key */
  #isWorthAwaiting(key) {
    const wanted = this.#wanted;
    if (!wanted || key === wanted.key) return wanted !== null;
    return (
      !wanted.still && performance.now() - wanted.since < SETTLED_MS && !this.#pictures.kept(wanted.design)
    );
  }

  #render() {
    const stale = this.#wanted?.key !== this.#shown?.key;
    if (!stale) this.#error = null;
    const error = this.#error;
    const brief = (error instanceof ApiError && TROUBLES[error.status]) || "No picture";
    const note = error
      ? html`<p class="rendered-trouble" role="status">${this.#wanted?.still ? brief : messageOf(error)}</p>`
      : html`<p class="rendered-pending"><span class="spinner"></span> <span>Rendering…</span></p>`;
    this.element.setAttribute("aria-busy", String(stale && !error));
    render(html`${this.#shown?.image}${stale ? note : nothing}`, this.element);
  }
}
