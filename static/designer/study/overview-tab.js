import { count } from "../../format.js";
import { icon } from "../../icons.js";
import { Remote } from "../../remote.js";
import { startDesign } from "../../subjects/units.js";
import { html, nothing } from "../../vendor/lit.js";
import { aimLine } from "../insight/audience.js";
import { Findings } from "../insight/findings.js";
import { outlookLine } from "../insight/stopping.js";
import { groupsNotice } from "../insight/tastes.js";
import { voteSection } from "../insight/vote.js";
import { bestLabel } from "../studies.js";
import { StudyElement } from "../study-element.js";
import { choice, errorNotice } from "../widgets.js";
import { LAYOUTS } from "./before-after.js";
import { convergencePanel } from "./convergence.js";
import "./design-download.js";
import { fetchSteps } from "./evolution.js";
import { keyframes } from "./keyframes.js";
import { platformPanel, progressPanel } from "./progress.js";
import { parametersPanel } from "./values.js";

/** @import { Design } from "../../types.js" */
/** @import { View } from "../../subjects/index.js" */
/** @import { Step } from "./evolution.js" */

const FRAMES = 8;
const HISTORY_GAP_MS = 500;

/** `<overview-tab .study .view>`: the best design so far, how it came about, and its downloads. */
class OverviewTab extends StudyElement {
  static properties = {
    picked: { state: true },
    pointed: { state: true },
    layout: { state: true },
    variant: { state: true },
  };

  /** @type {Design} */
  #start = {};
  #findings = new Findings(this);
  /** @type {Remote<Step[]>} */
  #history = new Remote(this, HISTORY_GAP_MS);

  constructor() {
    super();
    /** @type {Step | null} An earlier best, chosen on the filmstrip. */
    this.picked = null;
    /** @type {Step | null} The step under the pointer on the plot. */
    this.pointed = null;
    /** @type {keyof typeof LAYOUTS} */
    this.layout = "split";
    this.variant = 0;
  }

  willUpdate() {
    if (!this.hasUpdated) {
      this.#start = startDesign(this.study.parameters);
      // A divider suits only pictures whose shapes stay put.
      if (this.study.subject.kind !== "photo") this.layout = "sides";
    }
    const { study } = this;
    // Shares are added up from the taste groups, and a change of audience or of workers moves the best.
    const shares = this.#findings.read("groups")?.groups.map(({ share }) => share) ?? [];
    this.#history.want([study.fitted, study.best, shares.slice(1)], () => fetchSteps(study));
  }

  get steps() {
    return this.#history.value ?? [];
  }

  get #design() {
    return this.picked?.best ?? this.study.best ?? this.#start;
  }

  get #label() {
    const { picked, study } = this;
    if (!study.best || picked?.answers === 0) return "Start";
    if (!picked) return bestLabel(study);
    return `After ${count(picked.answers, "answer")}${study.simulated ? " (simulated)" : ""}`;
  }

  /** @param {string} look */
  #download(look) {
    return html`<design-download
      look=${look}
      .study=${this.study}
      .view=${this.view}
      .design=${this.#design}
      .variant=${this.variant}
    ></design-download>`;
  }

  /** @param {View} view */
  #toolbar(view) {
    const layouts = choice({
      look: "segments",
      legend: "Comparison",
      name: "layout",
      options: LAYOUTS,
      value: this.layout,
      pick: (layout) => (this.layout = layout),
    });
    const step = (/** @type {number} */ by) =>
      (this.variant = (this.variant + by + view.variants) % view.variants);
    const variants = html`<div class="row">
      <button class="quiet small" aria-label="Previous photo" @click=${() => step(-1)}>
        ${icon("back")}
      </button>
      <span class="hint number">Photo ${this.variant + 1} of ${view.variants}</span>
      <button class="quiet small" aria-label="Next photo" @click=${() => step(1)}>${icon("next")}</button>
    </div>`;
    return html`<div class="row spread toolbar">
      ${this.study.best ? layouts : html`<p class="hint">The best design will appear here as answers arrive.</p>`}
      ${view.variants > 1 ? variants : nothing}
      ${this.#download(this.study.state === "finished" ? "primary" : "")}
    </div>`;
  }

  /** @param {View} view */
  #filmstrip(view) {
    const latest = this.steps.at(-1);
    /** @param {Step} step */
    const frame = (step) => {
      const label = step.answers ? count(step.answers, "answer") : "Start";
      return html`<button
        aria-pressed=${step.answers === (this.picked ?? latest)?.answers}
        @click=${() => (this.picked = step === latest ? null : step)}
      >
        <design-view
          still
          aria-hidden="true"
          .view=${view}
          .design=${step.best}
          .variant=${this.variant}
        ></design-view>
        ${label}
      </button>`;
    };
    return html`<div
      class="filmstrip"
      role="group"
      aria-label="How the best design evolved"
      .style=${`--aspect: ${view.aspectOf(this.variant)}`}
    >
      ${keyframes(this.steps, FRAMES).map(frame)}
    </div>`;
  }

  /** @param {View} view */
  #result(view) {
    return html`<section class="card result">
      <h2 class="visually-hidden">Best design</h2>
      ${this.#toolbar(view)}
      <before-after
        .view=${view}
        .variant=${this.variant}
        .layout=${this.study.best ? this.layout : "single"}
        .earlier=${{ design: this.#start, label: "Start" }}
        .later=${{ design: this.#design, label: this.#label }}
      ></before-after>
      ${this.steps.length > 1 ? this.#filmstrip(view) : nothing}
    </section>`;
  }

  render() {
    const { study, view, steps, picked } = this;
    const step = this.pointed ?? steps.find(({ answers }) => answers === picked?.answers) ?? steps.at(-1);
    // Without a picture the values are the result, so they carry its label and its download.
    const extra = html`<div class="row">
      <span class="hint">${this.#label}</span>${this.#download("small")}
    </div>`;
    const remarks = [
      aimLine(study, this.#findings.read("segments")),
      outlookLine(study, this.#findings.read("outlook")),
    ];
    const values = parametersPanel(study, this.#start, this.#design, view ? nothing : extra);
    return html`
      ${view ? this.#result(view) : values}
      <div class="stack" @point=${(/** @type {CustomEvent} */ event) => (this.pointed = event.detail)}>
        ${groupsNotice({ study, view }, this.#findings.read("groups"))}
        ${progressPanel(study, (changed) => this.fire("study", changed), remarks)} ${platformPanel(study)}
        ${voteSection(study)}
        ${errorNotice(this.#history.error && `The history couldn't be loaded. ${this.#history.error}`)}
        ${convergencePanel(study, steps, step)} ${view ? values : nothing}
      </div>
    `;
  }
}

customElements.define("overview-tab", OverviewTab);
