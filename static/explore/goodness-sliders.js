import { messageOf } from "../api.js";
import { parameterValue } from "../designer/format.js";
import { LightElement } from "../element.js";
import { icon } from "../icons.js";
import { TICKS } from "../model.js";
import { toVector } from "../subjects/units.js";
import { html, live, nothing } from "../vendor/lit.js";
import { colour, level, scaleOf } from "./colour.js";
import { moveTo, readValue } from "./designs.js";
import { stepUphill } from "./drift.js";
import { legend } from "./legend.js";

/** @import { Field, Model } from "../model.js" */
/** @import { Design, Parameter } from "../types.js" */
/** @typedef {Event & {target: HTMLInputElement}} FieldEvent */

/** The drift goes by the clock, so that it is as quick on a slow screen: a whole slider in about a second. */
const DRIFT_STEP_MS = 16;
const DRIFT_REACH = 0.015;
const MOST_STEPS_A_FRAME = 12;
/** A move lasts this long after its last input, so that a click or a key brings some drift too. */
const LINGER_MS = 300;

/**
 * `<goodness-sliders .model .parameters .design .locks ?optimize>`: a slider for each parameter, over a bar of
 * goodness with the others held. With `optimize`, the unlocked sliders drift uphill while one is moved. It
 * needs no server, and no styles but sliders.css.
 *
 * It keeps `design` and `locks` (parameter names) up to date itself, and fires `design-input` with the design
 * at most once a frame, `design-change` when a move is over, and `locks-change` with the locks.
 */
export class GoodnessSliders extends LightElement {
  static properties = {
    model: { attribute: false },
    parameters: { attribute: false },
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
  #row = new ImageData(TICKS, 1);

  constructor() {
    super();
    /** @type {Model | null} */
    this.model = null;
    /** @type {Parameter[]} */
    this.parameters = [];
    /** @type {Design} */
    this.design = {};
    /** @type {string[]} */
    this.locks = [];
    this.optimize = false;
    /** @type {{index: number, message: string} | null} Why a typed value wasn't taken. */
    this.refusal = null;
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
    if (this.model && (changed.has("model") || changed.has("design"))) {
      const x = toVector(this.parameters, this.design);
      this.#unpainted = this.model.bars(x);
      this.#scale = scaleOf(this.#unpainted.mean);
      this.#now = level(this.#scale, this.model.mean(x));
    }
  }

  updated() {
    const bars = this.#unpainted;
    this.#unpainted = null;
    if (!bars) return;
    this.querySelectorAll("canvas").forEach((canvas, i) => {
      colour(this.#row, bars, this.#scale, i * TICKS);
      canvas.getContext("2d")?.putImageData(this.#row, 0, 0);
    });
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
    const { model, parameters, design, locks } = this;
    if (!this.#move) return;
    const { index, unit } = this.#move;
    const before = toVector(parameters, design);
    const held = parameters.map(({ name }, i) => i === index || locks.includes(name));
    let x = before.with(index, unit);
    for (let step = 0; model && step < steps; step++) {
      const higher = stepUphill(model, x, held, DRIFT_REACH);
      if (!higher) break;
      x = higher;
    }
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
      this.#publish({ ...this.design, [parameter.name]: readValue(parameter, field.value) });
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
  #slider(parameter, index, unit) {
    const { name, label, min } = parameter;
    const locked = this.locks.includes(name);
    const text = parameterValue(parameter, this.design[name]);
    const refusal = this.refusal?.index === index && this.refusal.message;
    // A phone's decimal keypad has no minus sign.
    return html`<div class="slider">
      <span class="name" title=${label}>${label}</span>
      <span class="bar">
        <span class="hatched"><canvas width=${TICKS} height="1" aria-hidden="true"></canvas></span>
        <input
          type="range"
          step="any"
          aria-label=${label}
          aria-valuetext=${text}
          ?disabled=${locked}
          .value=${live(String(100 * (this.#move?.index === index ? this.#move.unit : unit)))}
          @pointerdown=${this.#press}
          @input=${(/** @type {FieldEvent} */ { target }) => this.#slide(index, target.valueAsNumber / 100)}
        />
      </span>
      <input
        class="value"
        inputmode=${min < 0 ? "text" : "decimal"}
        autocomplete="off"
        aria-label="${label} value"
        ?disabled=${locked}
        .value=${text}
        @focus=${(/** @type {FieldEvent} */ { target }) => target.select()}
        @change=${(/** @type {FieldEvent} */ { target }) => this.#type(index, target)}
      />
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
        ${this.parameters.map((each, i) => this.#slider(each, i, x[i]))}
      </div>
      ${legend(this.#now)}`;
  }
}

customElements.define("goodness-sliders", GoodnessSliders);
