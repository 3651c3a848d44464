import { api, messageOf } from "../api.js";
import { canManage, pathOf } from "../designer/studies.js";
import { StudyElement } from "../designer/study-element.js";
import { errorNotice, loading } from "../designer/widgets.js";
import { Model } from "../model.js";
import { Remote } from "../remote.js";
import { Limits } from "../subjects/limits.js";
import { startDesign } from "../subjects/units.js";
import { html, nothing } from "../vendor/lit.js";
import { mapCard, slidersCard } from "./cards.js";
import "./design-stage.js";
import { allowed, fromFragment, sameDesign, toFragment } from "./designs.js";
import { History } from "./history.js";
import { keptDesigns, removeFavourite, saveFavourite, shelf } from "./shelf.js";
import "./smart-suggestions.js";
import { fetchTastes, tastePicker, tasteQuery, tastesAround } from "./tastes.js";
import { toolbar } from "./toolbar.js";
import { verdict } from "./verdict.js";

/** @import { Design } from "../types.js" */
/** @import { Mark } from "./map-marks.js" */
/** @import { Kept } from "./shelf.js" */
/** @import { Taste } from "./tastes.js" */
/** @typedef {{design: Design, locks: string[]}} Place */

const MODEL_GAP_MS = 500;
const MARKS_GAP_MS = 2000;
const TASTES_GAP_MS = 3000;

/** @type {Map<string, History<Place>>} So that a look at a study's other tabs loses nothing. */
const histories = new Map();

/** `<explore-page .study .view>`: a study's map of goodness, and the tools to move about on it. */
class ExplorePage extends StudyElement {
  static properties = {
    taste: { state: true },
    preview: { state: true },
    optimize: { state: true },
    variant: { state: true },
    shelfEdits: { state: true },
    exporting: { state: true },
  };

  #history = new History(/** @type {Place} */ ({ design: {}, locks: [] }));
  #limits = new Limits({ parameters: [] });
  /** Whether the design is still to be put at the best of the taste that the page was opened with. */
  #awaitsBest = false;
  /** Counts the study's updates. Groups and the owner's taste change with no trace in the study but an update. */
  #news = 0;
  /** @type {Remote<{model: Model, best?: Design, taste: string}>} */
  #fit = new Remote(this, MODEL_GAP_MS);
  /** @type {Remote<Taste[]>} */
  #tastes = new Remote(this, TASTES_GAP_MS);
  /** @type {Remote<Mark[]>} */
  #marks = new Remote(this, MARKS_GAP_MS);
  /** @type {Remote<Kept[]>} */
  #favourites = new Remote(this, 0);

  constructor() {
    super();
    /** @type {Design | null} Shown in place of the current design while it is pointed at. */
    this.preview = null;
    this.taste = "";
    this.optimize = false;
    this.variant = 0;
    this.shelfEdits = 0;
    this.exporting = false;
  }

  connectedCallback() {
    super.connectedCallback();
    this.listen(window, "hashchange", this.#followLink);
    this.listen(window, "keydown", this.#shortcut);
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    if (changed.has("study")) this.#news++;
    const { id, parameters, best, fitted } = this.study;
    if (!this.hasUpdated) {
      const key = JSON.stringify([id, parameters, this.study.constraints]);
      const earlier = histories.get(key);
      this.#history = earlier?.canUndo
        ? earlier
        : new History({ design: best ?? startDesign(parameters), locks: [] });
      histories.set(key, this.#history);
      this.#limits = new Limits(this.study);
      this.#followLink();
      this.#awaitsBest = this.taste !== "" && !location.hash;
    }
    const { taste } = this;
    const fit = this.#fit.value;
    if (this.#awaitsBest && fit) {
      this.#awaitsBest = false;
      if (fit.best) this.#step({ design: fit.best });
    }
    const get = (/** @type {string} */ part) => api("GET", `${pathOf(this.study)}/${part}`);
    // The same answers are fitted again when the model has learned its scales, which moves the best design.
    this.#fit.want([fitted, best, taste, taste && this.#news], async () => {
      const reply = await get(`model${tasteQuery(taste)}`);
      return { model: new Model(reply), best: reply.best, taste };
    });
    this.#tastes.want(this.#news, () => fetchTastes(this.study));
    this.#marks.want(fitted, async () => (await get("marks")).marks);
    this.#favourites.want(this.shelfEdits, async () => (await get("favourites")).favourites);
  }

  get #design() {
    return this.#history.present.design;
  }

  /** The study as the taste on show has it. */
  get #shown() {
    const { study } = this;
    const fit = this.#fit.value;
    return fit?.taste ? { ...study, best: fit.best } : study;
  }

  get #path() {
    return `${pathOf(this.study)}/explore`;
  }

  get #link() {
    return `${location.origin}${this.#path}${tasteQuery(this.taste)}${toFragment(this.study.parameters, this.#design)}`;
  }

  #followLink = () => {
    this.taste = new URLSearchParams(location.search).get("taste") ?? "";
    if (!location.hash) return;
    try {
      const design = allowed(this.#limits, fromFragment(this.study.parameters, location.hash));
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
    if (location.pathname === this.#path) history.replaceState(null, "", this.#link);
    this.requestUpdate();
  }

  /** @param {string} taste */
  #pickTaste(taste) {
    this.taste = taste;
    this.#settle("commit");
  }

  /** @param {() => Promise<void>} save */
  async #download(save) {
    this.exporting = true;
    await this.attempt(save);
    this.exporting = false;
  }

  /** @param {Kept[]} kept */
  #toolbar(kept) {
    const { study, view, variant, taste, exporting } = this;
    const { canUndo, canRedo } = this.#history;
    return toolbar(
      { study, view, variant, taste, exporting, canUndo, canRedo, design: this.#design, link: this.#link },
      {
        settle: (action) => this.#settle(action),
        showVariant: (next) => (this.variant = next),
        save: () => saveFavourite(study, this.#design, kept, () => this.shelfEdits++),
        download: (save) => this.#download(save),
      },
    );
  }

  render() {
    const { view, variant, preview } = this;
    const study = this.#shown;
    const { design, locks } = this.#history.present;
    const { value: fit, error: modelError } = this.#fit;
    // One taste's map must not stay up under the name of another, which can't be loaded.
    const model = modelError && fit?.taste !== this.taste ? null : fit?.model;
    const choice = tastesAround(study, this.#tastes.value ?? [], this.taste);
    const remove = (/** @type {Kept} */ favourite) =>
      removeFavourite(study, favourite, () => this.shelfEdits++);
    const look = { view, variant, parameters: study.parameters };
    const scene = { study, limits: this.#limits, design, locks };
    const kept = keptDesigns(study, this.#favourites.value ?? []);
    return html`<div class="showing">
        <section class="card stage" aria-label="Design">
          ${this.#toolbar(kept)} ${errorNotice(this.error)}
          <design-stage
            .study=${study}
            .taste=${choice.taste}
            .look=${look}
            .design=${preview ?? design}
            .kept=${kept}
            ?previewing=${preview !== null}
          ></design-stage>
        </section>
        <section class="card kept" aria-label="Favourites">
          ${shelf(look, kept, design, {
            load: (design) => this.#step({ design }),
            remove: canManage(study) ? remove : undefined,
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
        ${tastePicker(choice, (key) => this.#pickTaste(key))}
        ${errorNotice(this.#tastes.error && `The groups and segments couldn't be listed. ${this.#tastes.error}`)}
        ${verdict(study)} ${errorNotice(modelError && `The latest map couldn't be loaded. ${modelError}`)}
        ${model ? slidersCard({ ...scene, model }, this.optimize, (on) => (this.optimize = on)) : modelError ? nothing : loading}
        <smart-suggestions
          .study=${study}
          .taste=${this.taste}
          .look=${look}
          .design=${design}
          .locks=${locks}
        ></smart-suggestions>
        ${model ? mapCard({ ...scene, model }, this.#marks) : nothing}
      </div>`;
  }
}

customElements.define("explore-page", ExplorePage);
