import { messageOf } from "../api.js";
import "../copy-field.js";
import { showDialog } from "../designer/dialogs.js";
import { pathOf, simulatedBadge } from "../designer/studies.js";
import { errorNotice, loading, menu } from "../designer/widgets.js";
import { LightElement } from "../element.js";
import { icon } from "../icons.js";
import { Model } from "../model.js";
import { exportDesign } from "../subjects/index.js";
import { startDesign } from "../subjects/units.js";
import { html, nothing } from "../vendor/lit.js";
import "./design-stage.js";
import { fromFragment, sameDesign, toFragment } from "./designs.js";
import { exportModel } from "./export-model.js";
import "./goodness-map.js";
import "./goodness-sliders.js";
import { History } from "./history.js";
import { optimizeSwitch } from "./optimize-switch.js";
import { consult, Remote } from "./remote.js";
import { keptDesigns, removeFavourite, saveFavourite, shelf } from "./shelf.js";
import "./smart-suggestions.js";
import { verdict } from "./verdict.js";

/** @import { View } from "../subjects/index.js" */
/** @import { Design, Study } from "../types.js" */
/** @import { Mark } from "./map-marks.js" */
/** @import { Kept } from "./shelf.js" */
/** @typedef {{design: Design, locks: string[]}} Place */

const MODEL_GAP_MS = 500;
const MARKS_GAP_MS = 2000;

/** @type {Map<string, History<Place>>} So that a look at a study's other tabs loses nothing. */
const histories = new Map();

/** `<explore-page .study .view>`: a study's map of goodness, and the tools to move about on it. */
export class ExplorePage extends LightElement {
  static properties = {
    study: { attribute: false },
    view: { attribute: false },
    preview: { state: true },
    optimize: { state: true },
    variant: { state: true },
    shelfEdits: { state: true },
    exporting: { state: true },
    error: { state: true },
  };

  #history = new History(/** @type {Place} */ ({ design: {}, locks: [] }));
  /** @type {Remote<Model>} */
  #model = new Remote(this, MODEL_GAP_MS);
  /** @type {Remote<Mark[]>} */
  #marks = new Remote(this, MARKS_GAP_MS);
  /** @type {Remote<Kept[]>} */
  #favourites = new Remote(this, 0);

  constructor() {
    super();
    this.study = /** @type {Study} */ ({});
    /** @type {View | null} */
    this.view = null;
    /** @type {Design | null} Shown in place of the current design while it is pointed at. */
    this.preview = null;
    this.optimize = false;
    this.variant = 0;
    this.shelfEdits = 0;
    this.exporting = false;
    this.error = "";
  }

  connectedCallback() {
    super.connectedCallback();
    addEventListener("hashchange", this.#followLink);
    addEventListener("keydown", this.#shortcut);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    removeEventListener("hashchange", this.#followLink);
    removeEventListener("keydown", this.#shortcut);
  }

  willUpdate() {
    const { id, parameters, best, fitted } = this.study;
    if (!this.hasUpdated) {
      const key = JSON.stringify([id, parameters]);
      const earlier = histories.get(key);
      this.#history = earlier?.canUndo
        ? earlier
        : new History({ design: best ?? startDesign(parameters), locks: [] });
      histories.set(key, this.#history);
      this.#followLink();
    }
    const get = (/** @type {string} */ part) => consult("GET", `${pathOf(this.study)}/${part}`);
    // The same answers are fitted again when the model has learned its scales, which moves the best design.
    this.#model.want([fitted, best], async () => new Model(await get("model")));
    this.#marks.want(fitted, async () => (await get("marks")).marks);
    this.#favourites.want(this.shelfEdits, async () => (await get("favourites")).favourites);
  }

  get #design() {
    return this.#history.present.design;
  }

  get #link() {
    return `${location.origin}${pathOf(this.study)}/explore${toFragment(this.study.parameters, this.#design)}`;
  }

  #followLink = () => {
    if (!location.hash) return;
    try {
      const design = fromFragment(this.study.parameters, location.hash);
      if (!sameDesign(this.study.parameters, design, this.#design)) this.#step({ design });
    } catch (error) {
      this.error = `The design in this link can't be shown. ${messageOf(error)}`;
    }
  };

  /** Text fields keep their own undo. @param {KeyboardEvent} event */
  #shortcut = (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    if (event.target instanceof Element && event.target.closest("dialog, input:not([type])")) return;
    event.preventDefault();
    this.#settle(key === "y" || event.shiftKey ? "redo" : "undo");
  };

  /** Part of a move. @param {Partial<Place>} change */
  #move(change) {
    this.#history.present = { ...this.#history.present, ...change };
    this.requestUpdate();
  }

  /** The end of a move. @param {Partial<Place>} change */
  #step(change) {
    this.#move(change);
    this.#settle("commit");
  }

  /** The address follows the design, so a reload keeps it. @param {"commit" | "undo" | "redo"} action */
  #settle(action) {
    this.#history[action]();
    this.preview = null;
    this.error = "";
    // A drift may end just after a link to another page was followed.
    if (this.#link.startsWith(`${location.origin}${location.pathname}#`))
      history.replaceState(null, "", this.#link);
    this.requestUpdate();
  }

  #share() {
    showDialog(
      "Link to this design",
      html`<div class="stack">
        <copy-field label="Link" .value=${this.#link}></copy-field>
        <p class="hint">It opens in any browser that is signed in to this crowdtune.</p>
      </div>`,
    );
  }

  /** @param {() => Promise<void>} save */
  async #download(save) {
    Object.assign(this, { exporting: true, error: "" });
    await save().catch((error) => (this.error = messageOf(error)));
    this.exporting = false;
  }

  /** @param {Kept[]} kept */
  #toolbar(kept) {
    const { view, study } = this;
    /** @type {(symbol: Parameters<typeof icon>[0], label: string, run: () => void, enabled?: boolean) => unknown} */
    const tool = (symbol, label, run, enabled = true) =>
      html`<button class="quiet small" title=${label} ?disabled=${!enabled} @click=${run}>
        ${icon(symbol)} <span class="wordy">${label}</span>
      </button>`;
    const photos = view?.variants ?? 1;
    const nextPhoto = html`<button
      class="quiet small number"
      title="Next photo"
      @click=${() => (this.variant = (this.variant + 1) % photos)}
    >
      <span class="wordy">Photo</span> ${this.variant + 1}/${photos} ${icon("next")}
    </button>`;
    const busy = html`<span class="spinner" role="status" aria-label="Preparing"></span>`;
    const formats = view?.exports ?? [{ format: "json", label: "Parameters (JSON)" }];
    const files = [
      ...formats.map(({ format, label }) => ({
        label,
        save: () => exportDesign(view, study, this.#design, format, this.variant),
      })),
      { label: "Export model", save: () => exportModel(study) },
    ];
    return html`<div class="tools">
      ${tool("undo", "Undo", () => this.#settle("undo"), this.#history.canUndo)}
      ${tool("redo", "Redo", () => this.#settle("redo"), this.#history.canRedo)}
      <span class="gap">${photos > 1 ? nextPhoto : nothing}</span>
      ${tool("star", "Save", () => saveFavourite(study, this.#design, kept, () => this.shelfEdits++))}
      ${tool("link", "Link", () => this.#share())}
      ${menu(
        html`${this.exporting ? busy : icon("download")} <span class="wordy">Download</span>`,
        "small",
        files.map(({ label, save }) => ({ label, run: () => this.#download(save) })),
      )}
    </div>`;
  }

  /** @param {Model} model */
  #sliders(model) {
    const { design, locks } = this.#history.present;
    return html`<section class="card panel">
      <div class="row spread">
        <div class="row">
          <h2>Sliders</h2>
          ${simulatedBadge(this.study)}
        </div>
        ${optimizeSwitch(this.study.parameters, this.optimize, (on) => (this.optimize = on))}
      </div>
      <goodness-sliders
        .model=${model}
        .parameters=${this.study.parameters}
        .design=${design}
        .locks=${locks}
        ?optimize=${this.optimize}
      ></goodness-sliders>
    </section>`;
  }

  /** @param {Model} model */
  #map(model) {
    const { parameters, best } = this.study;
    const { design, locks } = this.#history.present;
    return html`<section class="card panel">
      <div class="row">
        <h2>Map</h2>
        ${simulatedBadge(this.study)}
      </div>
      <goodness-map
        .model=${model}
        .parameters=${parameters}
        .design=${design}
        .locks=${locks}
        .best=${best}
        .marks=${this.#marks.value}
      ></goodness-map>
      ${errorNotice(this.#marks.error && `The answers couldn't be marked. ${this.#marks.error}`)}
      <p class="hint" ?hidden=${parameters.length <= 2}>
        The colours hold the other parameters as they are now. The best design and the answers differ in those
        too.
      </p>
    </section>`;
  }

  render() {
    const { study, view, variant, preview } = this;
    const { design, locks } = this.#history.present;
    const { value: model, error: modelError } = this.#model;
    const look = { view, variant, parameters: study.parameters };
    const kept = keptDesigns(study, this.#favourites.value ?? []);
    return html`<div class="showing">
        <section class="card stage" aria-label="Design">
          ${this.#toolbar(kept)} ${errorNotice(this.error)}
          <design-stage
            .study=${study}
            .look=${look}
            .design=${preview ?? design}
            .kept=${kept}
            ?previewing=${preview !== null}
          ></design-stage>
        </section>
        <section class="card kept" aria-label="Favourites">
          ${shelf(look, kept, design, {
            load: (design) => this.#step({ design }),
            remove: (favourite) => removeFavourite(study, favourite, () => this.shelfEdits++),
          })}
          ${errorNotice(this.#favourites.error && `The favourites couldn't be loaded. ${this.#favourites.error}`)}
        </section>
      </div>
      <div
        class="stack ${study.check?.signal === "none" ? "no-signal" : ""}"
        @design-input=${(/** @type {CustomEvent<Design>} */ { detail }) => this.#move({ design: detail })}
        @design-change=${(/** @type {CustomEvent<Design>} */ { detail }) => this.#step({ design: detail })}
        @locks-change=${(/** @type {CustomEvent<string[]>} */ { detail }) => this.#step({ locks: detail })}
        @preview=${(/** @type {CustomEvent<Design | null>} */ { detail }) => (this.preview = detail)}
      >
        ${verdict(study)} ${errorNotice(modelError && `The latest map couldn't be loaded. ${modelError}`)}
        ${model ? this.#sliders(model) : modelError ? nothing : loading}
        <smart-suggestions
          .study=${study}
          .look=${look}
          .design=${design}
          .locks=${locks}
        ></smart-suggestions>
        ${model ? this.#map(model) : nothing}
      </div>`;
  }
}

customElements.define("explore-page", ExplorePage);
