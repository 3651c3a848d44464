import { fit } from "./view.js";

/** @import { Design } from "../types.js" */
/** @import { View } from "./view.js" */

/** Finer pixels than these cost time that the eye doesn't repay. */
const MOST_PIXEL_RATIO = 2;
/** The moment that stands for an animation, late enough to be past a fade from black. */
const STILL_SECONDS = 2;

/**
 * `<design-view .view .design .variant label="…">` shows one design, as large as fits its box. With the
 * attribute `still` it doesn't follow an animation. Any number may share a view.
 */
export class DesignView extends HTMLElement {
  static observedAttributes = ["label"];

  #canvas = document.createElement("canvas");
  /** @type {View | null} */
  #view = null;
  /** @type {Design | null} */
  #design = null;
  #variant = 0;
  #box = { width: 0, height: 0 };
  #onScreen = true;
  #queued = false;
  /** What the canvas shows, so that an equal design isn't drawn again. */
  #shown = "";
  /** @type {AbortController | null} */
  #listening = null;

  #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.#box = contentRect;
    this.#paint();
  });

  #sightings = new IntersectionObserver((entries) => {
    this.#onScreen = entries[entries.length - 1].isIntersecting;
    this.#advance();
  });

  constructor() {
    super();
    this.#canvas.setAttribute("role", "img");
    this.#canvas.setAttribute("aria-label", "Design");
    this.#canvas.hidden = true;
    this.#canvas.addEventListener("contextrestored", () => this.#invalidate());
  }

  get view() {
    return this.#view;
  }

  set view(view) {
    if ((view ?? null) === this.#view) return;
    this.#view = view ?? null;
    this.#listen();
  }

  get design() {
    return this.#design;
  }

  set design(design) {
    this.#design = design;
    this.#queue();
  }

  get variant() {
    return this.#variant;
  }

  set variant(variant) {
    this.#variant = variant ?? 0;
    this.#queue();
  }

  attributeChangedCallback() {
    const label = this.getAttribute("label");
    this.#canvas.setAttribute("aria-label", label ?? "Design");
    this.#canvas.setAttribute("aria-hidden", String(label === ""));
  }

  connectedCallback() {
    this.append(this.#canvas);
    this.#resizes.observe(this);
    this.#sightings.observe(this);
    this.#listen();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.#listen();
  }

  #listen() {
    this.#listening?.abort();
    if (!this.isConnected) return;
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    this.#view?.addEventListener("change", () => this.#invalidate(), { signal });
    this.#view?.addEventListener("frame", () => this.#advance(), { signal });
    this.#invalidate();
  }

  #advance() {
    if (this.#view?.animated && this.#onScreen && !this.hasAttribute("still")) this.#invalidate();
  }

  #invalidate() {
    this.#shown = "";
    this.#queue();
  }

  /** Properties set together make one drawing, before the browser next paints. */
  #queue() {
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      this.#paint();
    });
  }

  #paint() {
    const [canvas, view, design] = [this.#canvas, this.#view, this.#design];
    canvas.hidden = !view || !design;
    if (!view || !design || !this.isConnected || !this.#box.width || !this.#box.height) return;
    const size = fit(view.aspectOf(this.#variant), this.#box.width, this.#box.height);
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    const wanted = JSON.stringify([design, this.#variant, width, height]);
    if (wanted === this.#shown) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.style.width = `${size.width}px`;
    canvas.style.height = `${size.height}px`;
    const drawn = view.draw(
      canvas,
      design,
      this.#variant,
      this.hasAttribute("still") ? STILL_SECONDS : undefined,
    );
    this.#shown = drawn ? wanted : "";
  }
}

customElements.define("design-view", DesignView);
