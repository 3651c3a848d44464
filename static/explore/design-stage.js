import { api } from "../api.js";
import { pathOf } from "../designer/studies.js";
import { dropdown } from "../designer/widgets.js";
import { LightElement } from "../element.js";
import { hedged, parameterValue } from "../format.js";
import { icon } from "../icons.js";
import { Remote } from "../remote.js";
import { isNamed, toUnit } from "../subjects/units.js";
import { html, nothing } from "../vendor/lit.js";
import { sameDesign } from "./designs.js";
import { aspectStyle, picture } from "./picture.js";
import { tasteQuery } from "./tastes.js";

/** @import { Design, Study } from "../types.js" */
/** @import { Look } from "./picture.js" */
/** @import { Kept } from "./shelf.js" */
/** @import { Taste } from "./tastes.js" */

const PREDICTION_GAP_MS = 150;

/** @type {Record<string, string | undefined>} By the signal in the answers. */
const DOUBTS = { none: "Unreliable: no signal.", too_few: "A guess: few answers." };

/**
 * `<design-stage .study .taste .look .design .kept ?previewing>`: a design, alone or beside one of those kept, with the
 * share of those with that taste that is predicted to prefer each.
 */
class DesignStage extends LightElement {
  static properties = {
    study: { attribute: false },
    taste: { attribute: false },
    look: { attribute: false },
    design: { attribute: false },
    kept: { attribute: false },
    previewing: { type: Boolean },
    sides: { type: Boolean, reflect: true },
    rivalId: { state: true },
  };

  /** @type {Remote<{share: number, low: number, high: number, rivalId: string}>} */
  #prediction = new Remote(this, PREDICTION_GAP_MS);

  constructor() {
    super();
    this.study = /** @type {Study} */ ({});
    this.taste = /** @type {Taste} */ ({});
    this.look = /** @type {Look} */ ({});
    /** @type {Design} */
    this.design = {};
    /** @type {Kept[]} */
    this.kept = [];
    this.previewing = false;
    this.sides = false;
    this.rivalId = "";
  }

  get #rival() {
    return this.kept.find(({ id }) => id === this.rivalId) ?? this.kept[0];
  }

  willUpdate() {
    const { study, design } = this;
    const { id: rivalId, design: against } = this.#rival;
    if (!study.fitted) return;
    const path = `${pathOf(study)}/predict${tasteQuery(this.taste.key)}`;
    // The best design stands for the fit, which can change without a new answer.
    this.#prediction.want([path, design, against, rivalId, study.fitted, study.best], async () => {
      const reply = await api("POST", path, { designs: [design], against });
      return { share: reply.share[0], low: reply.share_low[0], high: reply.share_high[0], rivalId };
    });
  }

  /** The prediction, or why there is none. */
  #outcome() {
    const { study, design } = this;
    const { value, error } = this.#prediction;
    if (sameDesign(study.parameters, design, this.#rival.design)) return "These are the same design.";
    if (!study.fitted) return "There is no prediction until answers arrive.";
    if (error) return `No prediction. ${error}`;
    return value?.rivalId === this.#rival.id ? value : "Predicting…";
  }

  /** Without a picture, the values are the design. @param {Design} design */
  #values(design) {
    return html`<dl tabindex="0">
      ${this.study.parameters.map(
        (each) =>
          html`<div>
            <dt>${each.label}</dt>
            <dd
              class="number ${isNamed(each) ? "named" : ""}"
              .style=${`--unit: ${toUnit(each, design[each.name])}`}
            >
              ${parameterValue(each, design[each.name])}
            </dd>
          </div>`,
      )}
    </dl>`;
  }

  /** @param {Design} design @param {string} name @param {number} [share] */
  #figure(design, name, share) {
    const { look } = this;
    return html`<figure class=${look.view ? "" : "undrawn"}>
      <figcaption>
        <span>${name}</span>
        ${this.sides && share !== undefined ? html`<strong class="number">${hedged(share)}</strong>` : nothing}
      </figcaption>
      ${look.view ? picture(look, design, name) : this.#values(design)}
    </figure>`;
  }

  /** @param {{share: number, low: number, high: number}} prediction */
  #sentence({ share, low, high }) {
    const { people } = this.taste;
    const likely = html`<span class="muted number">(likely ${hedged(low)} to ${hedged(high)})</span>`;
    return html`<strong class="number">${hedged(share)}</strong>
      ${people ? `of ${people} would prefer this` : "chance that this suits better"}
      ${hedged(low) === hedged(high) ? nothing : likely} <span class="doubt">${this.#doubt}</span>`;
  }

  get #doubt() {
    return DOUBTS[this.study.check?.signal ?? "too_few"];
  }

  render() {
    const { study, design, kept, sides } = this;
    const rival = this.#rival;
    const outcome = this.#outcome();
    const ours = typeof outcome === "string" ? undefined : outcome.share;
    const known = kept.findLast((each) => sameDesign(study.parameters, each.design, design));
    const name = this.previewing ? "Preview" : (known?.name ?? "Current design");
    return html`<div class="figures" .style=${aspectStyle(this.look)}>
        ${this.#figure(design, name, ours)}
        ${sides ? this.#figure(rival.design, rival.name, ours === undefined ? ours : 1 - ours) : nothing}
      </div>
      <div class="comparison">
        <label>
          <span>Compared with</span>
          ${dropdown(
            kept.map(({ id, name }) => [id, name]),
            rival.id,
            (id) => (this.rivalId = id),
          )}
        </label>
        <button class="small" aria-pressed=${sides} @click=${() => (this.sides = !sides)}>
          ${icon("columns")} <span class="wordy">Side by side</span>
        </button>
        <p
          class="prediction ${study.simulated || this.#doubt ? "long" : ""}"
          aria-busy=${study.fitted > 0 && !this.#prediction.fresh}
        >
          ${typeof outcome === "string" ? html`<span class="muted">${outcome}</span>` : this.#sentence(outcome)}
        </p>
      </div>`;
  }
}

customElements.define("design-stage", DesignStage);
