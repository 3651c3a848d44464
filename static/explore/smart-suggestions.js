import { api } from "../api.js";
import { pathOf, simulatedBadge } from "../designer/studies.js";
import { errorNotice, loading } from "../designer/widgets.js";
import { LightElement } from "../element.js";
import { count } from "../format.js";
import { icon } from "../icons.js";
import { Remote } from "../remote.js";
import { Limits } from "../subjects/limits.js";
import { toVector } from "../subjects/units.js";
import { html, nothing } from "../vendor/lit.js";
import { moveTo, sameDesign } from "./designs.js";
import { aspectStyle, picture } from "./picture.js";
import { tasteQuery } from "./tastes.js";

/** @import { Design, Study } from "../types.js" */
/** @import { Look } from "./picture.js" */

/**
 * `<smart-suggestions .study .taste .look .design .locks>`: nine good designs that differ, and keep the locked values of
 * `design`. Fires `design-change` with the one picked, and `preview` with the one under the mouse or null.
 */
class SmartSuggestions extends LightElement {
  static properties = {
    study: { attribute: false },
    taste: {},
    look: { attribute: false },
    design: { attribute: false },
    locks: { attribute: false },
    round: { state: true },
  };

  /** @type {Remote<{designs: Design[], fitted: number}>} */
  #batch = new Remote(this, 0);

  constructor() {
    super();
    this.study = /** @type {Study} */ ({});
    this.taste = "";
    this.look = /** @type {Look} */ ({});
    /** @type {Design} */
    this.design = {};
    /** @type {string[]} */
    this.locks = [];
    this.round = 0;
  }

  get #locked() {
    return Object.fromEntries(this.locks.map((name) => [name, this.design[name]]));
  }

  willUpdate() {
    const { fitted, state } = this.study;
    const [locks, path] = [this.#locked, `${pathOf(this.study)}/suggestions${tasteQuery(this.taste)}`];
    // Each answer would otherwise change them while they are being weighed up.
    const stage = fitted > 0 && (state === "finished" ? fitted : true);
    this.#batch.want([path, locks, this.round, stage], async () => {
      const { designs } = await api("POST", path, { locks });
      return { designs, fitted };
    });
  }

  /** @param {Design} design @param {number} index */
  #tile(design, index) {
    const pick = () => {
      this.fire("preview", null);
      // The batch for a new lock may not be here yet.
      const { parameters } = this.study;
      const [from, to] = [this.design, { ...design, ...this.#locked }].map((each) =>
        toVector(parameters, each),
      );
      const held = parameters.map(({ name }) => this.locks.includes(name));
      const reached = new Limits(this.study).reach(from, to, held);
      this.fire("design-change", moveTo(parameters, { ...design, ...this.#locked }, reached));
    };
    return html`<button
      class="thumbnail"
      aria-pressed=${sameDesign(this.study.parameters, design, this.design)}
      @click=${pick}
      @pointerenter=${(/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && this.fire("preview", design)}
    >
      ${picture(this.look, design)} <span class="visually-hidden">Suggestion ${index + 1}</span>
    </button>`;
  }

  #hint() {
    const { locks, study } = this;
    const later = study.fitted - (this.#batch.value?.fitted ?? study.fitted);
    const guessing = !study.fitted || study.check?.signal === "none";
    return [
      guessing ? "Only guesses, until the answers show a taste." : "Good designs that differ, best first.",
      locks.length > 0 && "They keep what you locked.",
      later > 0 && `${count(later, "answer")} came in since.`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  render() {
    const { value, error, fresh } = this.#batch;
    const free = this.locks.length < this.study.parameters.length;
    const tiles = html`<div
      class="suggestions"
      aria-busy=${!fresh && !error}
      .style=${aspectStyle(this.look)}
      @pointerleave=${() => this.fire("preview", null)}
    >
      ${value?.designs.map((design, i) => this.#tile(design, i))}
    </div>`;
    return html`<section class="card panel">
      <div class="row spread">
        <div class="row">
          <h2>Smart Suggestions</h2>
          ${simulatedBadge(this.study)}
        </div>
        <button class="small" ?disabled=${!free} @click=${() => this.round++}>
          ${icon("refresh")} Suggest again
        </button>
      </div>
      ${errorNotice(error)} ${!free ? nothing : value ? tiles : error ? nothing : loading}
      <p class="hint">
        ${free ? this.#hint() : "Every parameter is locked, so there is nothing to suggest."}
      </p>
    </section>`;
  }
}

customElements.define("smart-suggestions", SmartSuggestions);
