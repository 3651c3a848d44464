import { fit } from "./view.js";

/** @import { Design } from "../types.js" */
/** @import { Surface } from "./types.js" */
/** @import { View } from "./view.js" */

/**
 * `<design-view .view .design .variant label="…">` shows one design, as large as fits its box. With the
 * attribute `still` it doesn't follow an animation. Any number may share a view.
 */
class DesignView extends HTMLElement {
  static observedAttributes = ["label"];

  /** @type {Surface | null} */
  #surface = null;
  /** @type {View | null} */
  #view = null;
  /** @type {Design | null} */
  #design = null;
  #variant = 0;
  #box = { width: 0, height: 0 };
  #onScreen = true;
  #queued = false;
  /** What the surface shows, so that an equal design isn't drawn again. */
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
    this.#surface?.element.setAttribute("aria-label", label ?? "Design");
    this.#surface?.element.setAttribute("aria-hidden", String(label === ""));
  }

  connectedCallback() {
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
    this.#surface?.dispose?.();
    this.#surface?.element.remove();
    this.#surface = null;
    if (!this.isConnected || !this.#view) return;
    this.#surface = this.#view.mount();
    this.#surface.element.hidden = true;
    this.append(this.#surface.element);
    this.attributeChangedCallback();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    this.#view.addEventListener("change", () => this.#invalidate(), { signal });
    this.#view.addEventListener("frame", () => this.#advance(), { signal });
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
    const [surface, design, variant] = [this.#surface, this.#design, this.#variant];
    if (!surface) return;
    surface.element.hidden = !design;
    const { width, height } = this.#box;
    if (!design || !width || !height) return;
    const size = fit(this.#view?.aspectOf(variant) ?? width / height, width, height);
    const wanted = JSON.stringify([design, variant, size, devicePixelRatio]);
    if (wanted === this.#shown) return;
    surface.element.style.width = `${size.width}px`;
    surface.element.style.height = `${size.height}px`;
    const drawn = surface.show({ design, variant, size, still: this.hasAttribute("still") });
    this.#shown = drawn ? wanted : "";
  }
}

customElements.define("design-view", DesignView);
