import { messageOf } from "../api.js";
import { parameterValue } from "../format.js";
import { LightElement } from "../element.js";
import { icon } from "../icons.js";
import { TICKS } from "../model.js";
import { Limits } from "../subjects/limits.js";
import { isNamed, toVector } from "../subjects/units.js";
import { html, nothing } from "../vendor/lit.js";
import { barTemplate, placesOf } from "./bars.js";
import { level, paint, scaleOf } from "./colour.js";
import { allowed, moveTo, readValue } from "./designs.js";
import { driftUphill } from "./drift.js";
import { legend } from "./legend.js";
import { unitOfTick } from "./ticks.js";

/** @import { Field, Model } from "../model.js" */
/** @import { Design, Parameter } from "../types.js" */
/** @typedef {Event & {target: HTMLInputElement}} FieldEvent */

/** The drift goes by the clock, so that it is as quick on a slow screen. */
const DRIFT_STEP_MS = 16;
const MOST_STEPS_A_FRAME = 12;
/** A move lasts this long after its last input, so that a click or a key brings some drift too. */
const LINGER_MS = 300;

/**
 * `<goodness-sliders .model .limits .design .locks ?optimize>`: a control for each parameter, coloured
 * by goodness with the others held. With `optimize`, the unlocked ones drift uphill while one is moved, and give
 * way to it at a limit. It needs no server, and no styles but sliders.css.
 *
 * It keeps `design` and `locks` (parameter names) up to date itself, and fires `design-input` with the design
 * at most once a frame, `design-change` when a move is over, and `locks-change` with the locks.
 */
class GoodnessSliders extends LightElement {
  static properties = {
    model: { attribute: false },
    limits: { attribute: false },
    design: { attribute: false },
    locks: { attribute: false },
    optimize: { type: Boolean },
    refusal: { state: true },
  };

  /** @type {{index: number, unit: number, inputAt: number, driftedTo: number} | null} The move under way. */
  #move = null;
  #frame = 0;
  #pressed = false;
  /** @type {Design | null} To tell a design from outside from the echo of our own. */
  #published = null;
  /** @type {Field | null} Set when the bars need painting. */
  #unpainted = null;
  #scale = scaleOf([0]);
  #now = 0.5;
  /** @type {number[][]} */
  #places = [];
  /** @type {{low: number, high: number}[]} */
  #spans = [];

  constructor() {
    super();
    /** @type {Model | null} */
    this.model = null;
    this.limits = new Limits({ parameters: [] });
    /** @type {Design} */
    this.design = {};
    /** @type {string[]} */
    this.locks = [];
    this.optimize = false;
    /** @type {{index: number, message: string} | null} Why a typed value wasn't taken. */
    this.refusal = null;
  }

  get parameters() {
    return this.limits.parameters;
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#finish();
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    if (changed.has("design")) {
      this.refusal = null;
      if (this.design !== this.#published) this.#abandon();
    }
    if (changed.has("limits")) this.#places = placesOf(this.parameters);
    if (this.model && (changed.has("model") || changed.has("design"))) this.#measure(this.model);
  }

  /** The colours are spent on the designs that can be reached. @param {Model} model */
  #measure(model) {
    const { parameters, limits } = this;
    const x = toVector(parameters, this.design);
    const here = model.mean(x);
    this.#spans = x.map((_, i) => limits.span(x, i));
    this.#unpainted = model.bars(x);
    const isAllowed = (/** @type {number} */ _, /** @type {number} */ place) => {
      const i = Math.floor(place / TICKS);
      const unit = unitOfTick(parameters[i], place % TICKS);
      return unit >= this.#spans[i].low && unit <= this.#spans[i].high;
    };
    const { mean } = this.#unpainted;
    this.#scale = scaleOf(limits.constraints.length > 0 ? [here, ...mean.filter(isAllowed)] : mean);
    this.#now = level(this.#scale, here);
  }

  updated() {
    const bars = this.#unpainted;
    this.#unpainted = null;
    if (!bars) return;
    this.querySelectorAll("canvas").forEach((canvas, i) => paint(canvas, bars, this.#scale, this.#places[i]));
  }

  /** @param {Design} design */
  #publish(design) {
    this.design = this.#published = design;
    this.fire("design-input", design);
  }

  #press() {
    this.#finish();
    this.#pressed = true;
    const pressing = new AbortController();
    const before = this.design;
    const release = (/** @type {Event} */ { type }) => {
      pressing.abort();
      this.#pressed = false;
      // The handle jumps to a finger before the browser knows that it only means to scroll.
      if (type === "pointercancel") {
        this.#abandon();
        this.#publish({ ...before });
      } else if (!this.optimize) {
        this.#finish();
      }
    };
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(type, release, { signal: pressing.signal, capture: true });
    }
  }

  /** @param {number} index @param {number} unit */
  #slide(index, unit) {
    if (this.#move?.index !== index) this.#finish();
    const now = performance.now();
    this.#move = { index, unit, inputAt: now, driftedTo: this.#move?.driftedTo ?? now };
    this.#frame ||= requestAnimationFrame(this.#tick);
  }

  #tick = () => {
    if (!this.#move) return;
    const now = performance.now();
    const steps = Math.floor((now - this.#move.driftedTo) / DRIFT_STEP_MS);
    this.#move.driftedTo += steps * DRIFT_STEP_MS;
    this.#advance(this.optimize ? Math.min(steps, MOST_STEPS_A_FRAME) : 0);
    if (this.#pressed || now - this.#move.inputAt < LINGER_MS)
      this.#frame = requestAnimationFrame(this.#tick);
    else this.#finish();
  };

  /** Takes in where the moved slider is, and lets the others drift. @param {number} steps */
  #advance(steps) {
    const { model, parameters, limits, design, locks } = this;
    if (!this.#move) return;
    const { index, unit } = this.#move;
    const before = toVector(parameters, design);
    const held = parameters.map(({ name }, i) => i === index || !this.optimize || locks.includes(name));
    let x = limits.reach(before, before.with(index, unit), held);
    // A handle that a limit has stopped is put back.
    if (x[index] !== unit) this.requestUpdate();
    this.#move.unit = x[index];
    if (model && steps > 0) x = driftUphill({ model, limits }, x, held, steps);
    const next = moveTo(parameters, design, x);
    if (parameters.some(({ name }) => next[name] !== design[name])) this.#publish(next);
  }

  #finish() {
    if (!this.#move) return;
    this.#advance(0);
    this.#abandon();
    this.fire("design-change", this.design);
  }

  #abandon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#move = null;
  }

  /** @param {number} index @param {HTMLInputElement} field */
  #type(index, field) {
    const parameter = this.parameters[index];
    this.#finish();
    try {
      this.#publish(
        allowed(this.limits, { ...this.design, [parameter.name]: readValue(parameter, field.value) }),
      );
      this.fire("design-change", this.design);
    } catch (error) {
      this.refusal = { index, message: messageOf(error) };
    }
    field.value = parameterValue(parameter, this.design[parameter.name]);
  }

  /** @param {string} name */
  #toggleLock(name) {
    this.#finish();
    const { locks } = this;
    this.locks = locks.includes(name) ? locks.filter((each) => each !== name) : [...locks, name];
    this.fire("locks-change", this.locks);
  }

  /** @param {Parameter} parameter @param {number} index @param {number} unit */
  #row(parameter, index, unit) {
    const { name, label, min } = parameter;
    const locked = this.locks.includes(name);
    const text = parameterValue(parameter, this.design[name]);
    const refusal = this.refusal?.index === index && this.refusal.message;
    const bar = barTemplate({
      ...{ parameter, text, locked, span: this.#spans[index] },
      unit: this.#move?.index === index ? this.#move.unit : unit,
      press: () => this.#press(),
      slide: (to) => this.#slide(index, to),
    });
    // A phone's decimal keypad has no minus sign.
    const field = html`<input
      class="value"
      inputmode=${min < 0 ? "text" : "decimal"}
      autocomplete="off"
      aria-label="${label} value"
      ?disabled=${locked}
      .value=${text}
      @focus=${(/** @type {FieldEvent} */ { target }) => target.select()}
      @change=${(/** @type {FieldEvent} */ { target }) => this.#type(index, target)}
    />`;
    return html`<div class="slider">
      <span class="name" title=${label}>${label}</span>
      ${bar} ${isNamed(parameter) ? nothing : field}
      <button
        type="button"
        class="lock"
        aria-label="Lock ${label}"
        aria-pressed=${locked}
        title=${locked ? "Unlock" : "Lock at this value"}
        @click=${() => this.#toggleLock(name)}
      >
        ${icon(locked ? "lock" : "unlock")}
      </button>
      ${refusal ? html`<p class="refusal" role="alert">${refusal}</p>` : nothing}
    </div>`;
  }

  render() {
    const x = toVector(this.parameters, this.design);
    const letters = Math.max(...this.parameters.map(({ label }) => label.length));
    return html`<div class="sliders" .style=${`--letters: ${letters}`}>
        ${this.parameters.map((each, i) => this.#row(each, i, x[i]))}
      </div>
      ${legend(this.#now, this.limits)}`;
  }
}

customElements.define("goodness-sliders", GoodnessSliders);
