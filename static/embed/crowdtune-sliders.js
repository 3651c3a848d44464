import { messageOf } from "../api.js";
import { allowed, readValue } from "../explore/designs.js";
import "../explore/goodness-sliders.js";
import { optimizeSwitch } from "../explore/optimize-switch.js";
import { Model } from "../model.js";
import { Limits } from "../subjects/limits.js";
import { startDesign } from "../subjects/units.js";
import { html, LitElement, nothing } from "../vendor/lit.js";
import { sheet } from "./sheet.js";

/** @import { ModelFile } from "../explore/export-model.js" */
/** @import { Design } from "../types.js" */
/** @typedef {{file: ModelFile, evaluator: Model, limits: Limits}} Loaded */

/** @type {Record<string, string | undefined>} By the signal in the answers. */
const DOUBTS = {
  none: "The answers carry no signal, so don't rely on the colours.",
  too_few: "There are too few answers yet, so the colours are a guess.",
};

/** @param {ModelFile} file @returns {Loaded} */
function load(file) {
  try {
    const evaluator = new Model(file);
    const sound = file.parameters.every(({ name, label, min, max }) => name && label && min < max);
    if (sound && file.parameters.length === evaluator.parameters)
      return { file, evaluator, limits: new Limits(file) };
  } catch {
    // Whatever is missing, the remedy is the same.
  }
  throw new Error(
    "It is not a model that this script can read. Export it again from the study's Explore tab.",
  );
}

/** @param {string} src */
async function fetchModel(src) {
  const response = await fetch(src);
  if (!response.ok) throw new Error(`${src} answered with HTTP ${response.status}.`);
  return response.json().catch(() => null);
}

/**
 * `<crowdtune-sliders src .model .design ?optimize>`: Explore's sliders over an exported model. It fires
 * `design-input` once loaded and then as the design moves, and `design-change` when a move is over.
 */
class CrowdtuneSliders extends LitElement {
  static styles = sheet;
  static properties = {
    src: {},
    model: { attribute: false },
    design: { attribute: false },
    optimize: { type: Boolean, reflect: true },
  };

  /** @type {Loaded | null} */
  #loaded = null;
  #problem = "";
  /** @type {Design} Free parameters only. It is the very object that the sliders made, so a drag goes on. */
  #free = {};
  /** @type {Design | null} The `design` that matches `#free`. */
  #known = null;

  constructor() {
    super();
    this.src = "";
    /** @type {ModelFile | null} */
    this.model = null;
    /** @type {Design | null} */
    this.design = null;
    this.optimize = false;
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    if (changed.has("src") && this.src) this.#fetch(this.src);
    if (changed.has("model") && this.model) this.#open(this.model);
    else if (this.design !== this.#known) this.#adopt();
  }

  /** @param {Map<string, unknown>} changed */
  updated(changed) {
    if (changed.has("model") && this.#loaded) this.#tell("design-input");
  }

  /** @param {string} src */
  async #fetch(src) {
    try {
      const file = await fetchModel(src);
      if (src === this.src) this.model = file ?? {};
    } catch (error) {
      if (src === this.src) this.#refuse(error);
      this.requestUpdate();
    }
  }

  /** @param {unknown} error */
  #refuse(error) {
    this.#loaded = null;
    this.#problem = `The model could not be loaded. ${messageOf(error)}`;
  }

  /** @param {ModelFile} file */
  #open(file) {
    try {
      this.#loaded = load(file);
    } catch (error) {
      return this.#refuse(error);
    }
    this.#free = { ...startDesign(file.parameters), ...file.best };
    this.#adopt();
  }

  /** Takes in the values that the page has set. Those that it leaves out stay. */
  #adopt() {
    if (!this.#loaded) return;
    const given = { ...this.#free, ...(this.design === this.#known ? {} : this.design) };
    try {
      const { file, limits } = this.#loaded;
      const values = file.parameters.map((each) => [each.name, readValue(each, `${given[each.name]}`)]);
      this.#move(allowed(limits, Object.fromEntries(values)));
    } catch (error) {
      this.#move(this.#free);
      this.#problem = messageOf(error);
    }
  }

  /** @param {Design} free */
  #move(free) {
    this.#problem = "";
    this.#free = free;
    this.design = this.#known = { ...this.#loaded?.file.fixed, ...free };
  }

  /** @param {string} type */
  #tell(type) {
    this.dispatchEvent(new CustomEvent(type, { detail: { ...this.design }, bubbles: true }));
  }

  /** @param {CustomEvent<Design>} event */
  #relay(event) {
    event.stopPropagation();
    this.#move(event.detail);
    this.#tell(event.type);
  }

  /** @param {Design} best */
  #goTo(best) {
    this.#move({ ...best });
    for (const type of ["design-input", "design-change"]) this.#tell(type);
  }

  /** @param {Loaded} loaded */
  #sliders({ file, evaluator, limits }) {
    const { parameters, best, simulated, fitted, signal = "" } = file;
    const doubt = DOUBTS[fitted ? signal : "too_few"];
    return html`<div class="row spread">
        ${optimizeSwitch(parameters, this.optimize, (on) => (this.optimize = on))}
        <span class="row">
          ${simulated ? html`<span class="badge warn">Simulated crowd</span>` : nothing}
          ${best ? html`<button class="small" @click=${() => this.#goTo(best)}>Best design</button>` : nothing}
        </span>
      </div>
      <goodness-sliders
        class=${signal === "none" ? "no-signal" : nothing}
        .model=${evaluator}
        .limits=${limits}
        .design=${this.#free}
        ?optimize=${this.optimize}
        @design-input=${this.#relay}
        @design-change=${this.#relay}
      ></goodness-sliders>
      ${doubt ? html`<p class="hint">${doubt}</p>` : nothing}`;
  }

  render() {
    const waiting = html`<span class="spinner" role="status" aria-label="Loading"></span>`;
    return html`<div class="shell padded" lang="en">
      ${this.#loaded ? this.#sliders(this.#loaded) : this.#problem ? nothing : waiting}
      ${this.#problem ? html`<p class="notice bad" role="alert">${this.#problem}</p>` : nothing}
    </div>`;
  }
}

customElements.define("crowdtune-sliders", CrowdtuneSliders);
