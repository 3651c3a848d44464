import { dropdown } from "../designer/widgets.js";
import { LightElement } from "../element.js";
import { parameterValue } from "../format.js";
import { TICKS } from "../model.js";
import { Limits } from "../subjects/limits.js";
import { clamp, levelsOf, snapped, toVector } from "../subjects/units.js";
import { html, nothing } from "../vendor/lit.js";
import { level, paint, scaleOf } from "./colour.js";
import { moveTo } from "./designs.js";
import { legend } from "./legend.js";
import { axisLabels, pixelsAlong, weightiest } from "./map-axes.js";
import { bestMarker, curve, dots, ruledOut } from "./map-marks.js";
import { hasCells, ticksOf, unitOfTick } from "./ticks.js";

/** @import { Field, Model } from "../model.js" */
/** @import { Design } from "../types.js" */
/** @import { Mark } from "./map-marks.js" */

/** @type {Record<string, number[]>} Across and up. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const KEY_STEP = 0.02;
const SHIFTED_KEY_STEP = 0.1;

/**
 * `<goodness-map .model .limits .design .locks .best .marks>`: goodness over two parameters with the others
 * held, or a curve if there is only one. Fires `design-input` and `design-change` as the sliders do, and
 * `preview` with the design under the pointer or null.
 */
class GoodnessMap extends LightElement {
  static properties = {
    model: { attribute: false },
    limits: { attribute: false },
    design: { attribute: false },
    locks: { attribute: false },
    best: { attribute: false },
    marks: { attribute: false },
    axes: { state: true },
    pointed: { state: true },
    showMarks: { state: true },
  };

  /** @type {Field | null} Set when the canvas needs painting. */
  #unpainted = null;
  #scale = scaleOf([0]);
  /** @type {unknown} */
  #curve = nothing;
  /** @type {unknown} */
  #dots = nothing;
  /** @type {unknown} */
  #ruledOut = nothing;
  /** The canvas's size, and the place in a field of each pixel. */
  #raster = { width: 1, height: 1, places: [0] };
  #onScreen = true;
  #sightings = new IntersectionObserver((entries) => {
    this.#onScreen = entries[entries.length - 1].isIntersecting;
    if (this.#onScreen) this.requestUpdate("design");
  });

  constructor() {
    super();
    this.model = /** @type {Model} */ ({});
    this.limits = new Limits({ parameters: [] });
    /** @type {Design} */
    this.design = {};
    /** @type {string[]} */
    this.locks = [];
    /** @type {Design | undefined} */
    this.best = undefined;
    /** @type {Mark[] | null} */
    this.marks = null;
    /** @type {number[]} The parameter across and, unless it is the only one, the parameter up. */
    this.axes = [];
    /** @type {Design | null} */
    this.pointed = null;
    this.showMarks = true;
  }

  get parameters() {
    return this.limits.parameters;
  }

  connectedCallback() {
    super.connectedCallback();
    this.#sightings.observe(this);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#sightings.disconnect();
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    const x = toVector(this.parameters, this.design);
    if (!this.hasUpdated) this.axes = weightiest(this.model, x);
    if (changed.has("marks") || changed.has("axes")) this.#dots = dots(this.marks ?? [], this.axes);
    if (changed.has("axes")) {
      const [columns, rows] = [0, 1].map((axis) => pixelsAlong(this.parameters[this.axes[axis]]));
      const places = rows.flatMap((row) => columns.map((column) => row * TICKS + column));
      this.#raster = { width: columns.length, height: rows.length, places };
    }
    // A map that is out of sight would only take time from a drag.
    if (changed.has("model") || changed.has("axes") || (changed.has("design") && this.#onScreen))
      this.#measure(x);
  }

  /** The colours are spent on the designs that can be reached. @param {number[]} x */
  #measure(x) {
    const { model, parameters, limits } = this;
    const [across, up] = this.axes;
    const here = model.mean(x);
    const field = up === undefined ? model.bars(x) : model.grid(x, across, up);
    const isBound = this.axes.some((i) => limits.binds(i));
    const isAllowed = (/** @type {number} */ _, /** @type {number} */ place) => {
      const at = x.with(across, unitOfTick(parameters[across], place % TICKS));
      if (up !== undefined) at[up] = unitOfTick(parameters[up], Math.floor(place / TICKS));
      return !limits.broken(at);
    };
    this.#scale = scaleOf(isBound ? [here, ...field.mean.filter(isAllowed)] : field.mean);
    this.#unpainted = field;
    this.#ruledOut = isBound ? ruledOut(limits, x, this.axes) : nothing;
    if (up !== undefined) return;
    const heights = ticksOf(parameters[across]).map((tick) => this.#height(field.mean[tick]));
    this.#curve = curve(heights, hasCells(parameters[across]));
  }

  updated() {
    const canvas = this.querySelector("canvas");
    if (canvas && this.#unpainted) paint(canvas, this.#unpainted, this.#scale, this.#raster.places);
    this.#unpainted = null;
  }

  /** How high the curve is drawn, leaving room for the answers below it. @param {number} goodness */
  #height(goodness) {
    return 0.22 + 0.68 * level(this.#scale, goodness);
  }

  /** Where a design is on the plot, as a style. @param {Design} design */
  #place(design) {
    const x = toVector(this.parameters, design);
    const [across, up] = this.axes;
    return `left: ${100 * x[across]}%; bottom: ${100 * (x[up] ?? this.#height(this.model.mean(x)))}%`;
  }

  /**
   * The current design with its unlocked axes changed, as far as the limits allow.
   * @param {(unit: number, axis: number) => number} change
   */
  #moved(change) {
    const { parameters, limits, design, locks, axes } = this;
    const from = toVector(parameters, design);
    const held = parameters.map(({ name }, i) => !axes.includes(i) || locks.includes(name));
    const to = from.map((unit, i) =>
      held[i] ? unit : snapped(parameters[i], clamp(change(unit, axes.indexOf(i)), 0, 1)),
    );
    return moveTo(parameters, design, limits.reach(from, to, held));
  }

  /** @param {Design | null} design */
  #point(design) {
    if (design === this.pointed) return;
    this.pointed = design;
    this.fire("preview", design);
  }

  /** A finger scrolls the page or taps, while a mouse or a pen also hovers and drags. @param {PointerEvent} event */
  #pointer(event) {
    const plot = /** @type {HTMLElement} */ (event.currentTarget);
    const { left, bottom, width, height } = plot.getBoundingClientRect();
    const at = [(event.clientX - left) / width, (bottom - event.clientY) / height];
    const design = this.#moved((_, axis) => at[axis]);
    if (event.type === "pointerdown" && event.button === 0) plot.setPointerCapture(event.pointerId);
    const pressed = plot.hasPointerCapture(event.pointerId);
    this.#point(pressed ? null : design);
    if (pressed && event.type === "pointerup") this.fire("design-change", design);
    else if (pressed && event.pointerType !== "touch") this.fire("design-input", design);
  }

  /** A key held down makes one move. @param {KeyboardEvent} event */
  #key(event) {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#point(null);
    if (event.type === "keyup") return this.fire("design-change", this.design);
    const step = event.shiftKey ? SHIFTED_KEY_STEP : KEY_STEP;
    const design = this.#moved((unit, axis) => {
      const levels = levelsOf(this.parameters[this.axes[axis]]);
      return unit + (levels ? Math.max(step, 1 / levels) : step) * arrow[axis];
    });
    this.fire("design-input", design);
  }

  /** An axis with its ends, and the choice of its parameter. @param {number} axis */
  #axis(axis) {
    const { parameters, axes } = this;
    const parameter = parameters[axes[axis]];
    if (!parameter) return nothing;
    /** Taking the other axis's parameter swaps the two. @param {number} picked */
    const pick = (picked) =>
      (this.axes = axes.map((i, each) => (each === axis ? picked : i === picked ? axes[axis] : i)));
    const choice = html`<label>
      <span>${axis ? "Up" : "Across"}</span>
      ${dropdown(
        parameters.map(({ label }, i) => [i, label]),
        axes[axis],
        pick,
      )}
    </label>`;
    return html`${axisLabels(parameter, axis, this.locks.includes(parameter.name))}
    ${axes.length > 1 ? choice : nothing}`;
  }

  #keyToMarks() {
    const answers = html`<label class="check">
      <input type="checkbox" .checked=${this.showMarks} @change=${() => (this.showMarks = !this.showMarks)} />
      Answers: <span class="dot chosen"></span> chosen
      ${this.marks?.some(({ other }) => other) ? html`<span class="dot passed"></span> not chosen` : nothing}
    </label>`;
    return html`<div class="map-key">
      <span><span class="current"></span> Current</span>
      ${this.best ? html`<span>${bestMarker()} Best</span>` : nothing}
      ${this.marks?.length ? answers : nothing}
    </div>`;
  }

  render() {
    const { parameters, design, best, pointed, axes } = this;
    const where = axes
      .map((i) => parameters[i])
      .map((each) => `${each.label} ${parameterValue(each, (pointed ?? design)[each.name])}`)
      .join(", ");
    const cells = axes.flatMap((i, axis) => (hasCells(parameters[i]) ? (axis ? "rows" : "columns") : []));
    return html`<div class="chart ${axes.length > 1 ? "" : "single"}">
        ${this.#axis(0)} ${this.#axis(1)}
        <div
          class="plot"
          role="application"
          tabindex="0"
          aria-label="Goodness map. The arrow keys move the design."
          @pointerdown=${this.#pointer}
          @pointermove=${this.#pointer}
          @pointerup=${this.#pointer}
          @pointerleave=${() => this.#point(null)}
          @keydown=${this.#key}
          @keyup=${this.#key}
        >
          <div class="heat hatched">
            <canvas
              class=${cells.join(" ")}
              width=${this.#raster.width}
              height=${this.#raster.height}
            ></canvas>
            ${this.#ruledOut} ${this.showMarks ? this.#dots : nothing} ${this.#curve}
          </div>
          ${best ? bestMarker(this.#place(best)) : nothing}
          <span class="current" .style=${this.#place(design)}></span>
          <span class="where ${pointed ? "" : "resting"}" role="status">${where}</span>
        </div>
      </div>
      ${this.#keyToMarks()}
      ${legend(level(this.#scale, this.model.mean(toVector(parameters, design))), this.limits)}`;
  }
}

customElements.define("goodness-map", GoodnessMap);
