import { api, ApiError, messageOf } from "../../api.js";
import { LightElement } from "../../element.js";
import { icon } from "../../icons.js";
import "../../setup/sample-gallery.js";
import { samples } from "../../setup/samples.js";
import "../../setup/subject-setup.js";
import { instruction, taskTypes } from "../../tasks/wording.js";
import { html, nothing } from "../../vendor/lit.js";
import { madeUpTask } from "../../worker/made-up-task.js";
import "../crowd/crowd-picker.js";
import { USUAL_TASKS } from "../crowd/platforms.js";
import { readCrowd } from "../crowd/settings.js";
import { setTitle } from "../router.js";
import { crowdsource } from "../start.js";
import { pathOf, usualBudget } from "../studies.js";
import { showTasks } from "../study/task-dialog.js";
import { choice, errorNotice } from "../widgets.js";
import { effort } from "./effort.js";
import "./method-options.js";
import "./reference-picker.js";
import "./start-from.js";

/** @import { Goal, Platform, Service, Study } from "../../types.js" */
/** @import { SubjectSetup } from "../../setup/subject-setup.js" */
/** @typedef {Pick<Study, "subject" | "parameters" | "fixed" | "constraints" | "name"> & {noun: string}} Setup */

const MODES = { optimize: "Find the best design", map: "Map what looks good" };

const LACKS = {
  subject: "First add something to tune.",
  wait: "One moment…",
  mend: "First mend what is marked in red.",
};

/** What has been typed. A field left empty takes the default that its placeholder shows. */
const BLANK = { name: "", text: "", noun: "", adjective: "", example: "", budget: "", tasks: "" };

/** `<new-page .files .service>`: the form that starts a study. */
class NewPage extends LightElement {
  static properties = {
    files: { attribute: false },
    service: { attribute: false },
    setup: { state: true },
    lack: { state: true },
    typed: { state: true },
    reference: { state: true },
    mode: { state: true },
    platform: { state: true },
    busy: { state: true },
    error: { state: true },
  };

  /** Whether a subject has been loaded, after which the samples make way for it. */
  #begun = false;
  /** @type {Study | null} Left by a price that wasn't confirmed. The next try changes it, rather than adding another. */
  #draft = null;

  constructor() {
    super();
    /** @type {File[] | null} */
    this.files = null;
    /** @type {Service | null} */
    this.service = null;
    /** @type {Setup | null} */
    this.setup = null;
    this.lack = LACKS.subject;
    this.typed = BLANK;
    /** @type {{id?: string, url?: string, pending?: boolean}} */
    this.reference = {};
    /** @type {Study["mode"]} */
    this.mode = "optimize";
    /** @type {Platform} */
    this.platform = "link";
    this.busy = false;
    this.error = "";
    setTitle("New study");
  }

  /** @returns {Goal} */
  get #goal() {
    const { text, noun, adjective, example } = this.typed;
    const goal = {
      text,
      reference: this.reference.id,
      noun: noun.trim() || this.setup?.noun,
      ...(this.mode === "map" && { adjective, example }),
    };
    return Object.fromEntries(
      Object.entries(goal).flatMap(([key, value]) => (value?.trim() ? [[key, value.trim()]] : [])),
    );
  }

  get #budget() {
    return Number(this.typed.budget || usualBudget(this.mode, this.platform));
  }

  /** @type {(body: object) => Promise<Study>} */
  async #save(body) {
    try {
      if (this.#draft) return await api("PATCH", pathOf(this.#draft), body);
    } catch (error) {
      // It may have been deleted in another tab.
      if (!(error instanceof ApiError && error.status === 404)) throw error;
    }
    return api("POST", "/studies", body);
  }

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async #submit(event) {
    event.preventDefault();
    if (!this.setup || this.busy) return;
    const { subject, parameters, fixed, constraints, name } = this.setup;
    const form = new FormData(event.target);
    const values = Object.fromEntries(form);
    this.busy = true;
    this.error = "";
    try {
      this.#draft = await this.#save({
        name: this.typed.name.trim() || name,
        mode: this.mode,
        method: values.method,
        subject,
        parameters,
        fixed,
        constraints,
        start_from: form.getAll("start_from"),
        audience: JSON.parse(String(values.audience ?? null)) ?? { questions: [] },
        goal: this.#goal,
        crowd: readCrowd(values),
        budget: {
          answers: this.#budget,
          stop_early: form.has("stop_early"),
          seek_alternatives: form.has("seek_alternatives"),
        },
      });
      await crowdsource(this.#draft);
    } catch (error) {
      // The sign-in page tells of that, and it is no longer true when the form comes back.
      if (!(error instanceof ApiError && error.status === 401)) this.error = messageOf(error);
    }
    this.busy = false;
  }

  /**
   * @param {keyof typeof BLANK} key
   * @param {unknown} label
   * @param {string | number} placeholder A number makes it a field for a count.
   * @param {number} [most] The largest count, or the longest text.
   */
  #field(key, label, placeholder, most) {
    const numeric = typeof placeholder === "number";
    /** @param {{target: HTMLInputElement}} event */
    const typed = ({ target }) => (this.typed = { ...this.typed, [key]: target.value });
    return html`<label class="field">
      <span>${label}</span>
      <input
        type=${numeric ? "number" : "text"}
        min=${numeric ? 1 : nothing}
        max=${numeric ? most : nothing}
        maxlength=${numeric ? nothing : most}
        value=${this.typed[key]}
        placeholder=${placeholder}
        autocomplete="off"
        @input=${typed}
      />
    </label>`;
  }

  #preview() {
    if (!this.setup) return;
    const study = { ...this.setup, mode: this.mode, goal: this.#goal };
    let shown = 0;
    showTasks("What workers see", study, async () => ({ task: madeUpTask(study, shown++) }));
  }

  /** @param {Study["mode"]} mode */
  #taskTypes(mode) {
    return taskTypes({ mode, parameters: this.setup?.parameters ?? [] });
  }

  #question() {
    const { setup, mode } = this;
    /** @param {Study["mode"]} each */
    const tile = (each) => ({
      label: MODES[each],
      hint: `Each task is one ${this.#taskTypes(each).join(" or ")}.`,
    });
    const { question, guidance } = instruction(this.#taskTypes(mode)[0], this.#goal);
    const mapFields = html`<div class="field-pair">
        ${this.#field("noun", "Noun", setup?.noun ?? "design", 60)}
        ${this.#field("adjective", "Adjective", "e.g. natural", 60)}
      </div>
      ${this.#field("example", "Example", "e.g. skin should not look orange", 300)}`;
    return html`
      ${choice({
        look: "tiles",
        legend: "What do you need?",
        name: "mode",
        options: { optimize: tile("optimize"), map: tile("map") },
        value: mode,
        pick: (picked) => (this.mode = picked),
      })}
      <div class="goal-fields">
        ${this.#field("text", html`Goal <span class="hint">(optional)</span>`, "e.g. Warm and inviting", 300)}
        <reference-picker
          @reference=${(/** @type {CustomEvent} */ event) => (this.reference = event.detail)}
        ></reference-picker>
      </div>
      ${mode === "map" ? mapFields : nothing}
      <div class="asked">
        <span class="hint">Workers are asked</span>
        <button type="button" class="quiet small" ?disabled=${!setup} @click=${this.#preview}>
          ${icon("eye")} Preview
        </button>
        <p><strong>${question}</strong> ${guidance}</p>
      </div>
    `;
  }

  #crowd() {
    const budget = html`<div class="budget">
      ${this.#field("budget", "Answers to collect", usualBudget(this.mode, this.platform), this.service?.limits.answers)}
      <p class="hint">${effort(this.platform, this.#budget, Number(this.typed.tasks || USUAL_TASKS))}</p>
    </div>`;
    const options = html`${this.#field("name", "Name", this.setup?.name ?? "", 120)}
      <method-options .mode=${this.mode} .platform=${this.platform}></method-options>`;
    const earlier = html`<start-from
      .parameters=${this.setup?.parameters}
      .simulated=${this.platform === "rehearsal"}
    ></start-from>`;
    /** @param {CustomEvent<Platform>} event */
    const picked = ({ detail }) => {
      this.platform = detail;
      this.typed = { ...this.typed, tasks: "" };
    };
    /** @param {{target: HTMLInputElement}} event */
    const typed = ({ target }) => {
      if (target.name === "tasks_per_worker") this.typed = { ...this.typed, tasks: target.value };
    };
    return html`<crowd-picker
      .platform=${this.platform}
      .between=${[budget, earlier]}
      .options=${options}
      @platform=${picked}
      @input=${typed}
    ></crowd-picker>`;
  }

  /** @param {CustomEvent<Setup | null> & {target: SubjectSetup}} event */
  #setupChanged({ detail, target }) {
    this.setup = detail;
    this.#begun ||= Boolean(target.draft);
    this.lack = target.isFaulty ? LACKS.mend : target.busy ? LACKS.wait : LACKS.subject;
  }

  /** @param {CustomEvent<string>} event */
  #pickSample({ detail: id }) {
    const { text = "", adjective = "" } = samples.find((sample) => sample.id === id)?.goal ?? {};
    this.typed = {
      ...this.typed,
      text: this.typed.text || text,
      adjective: this.typed.adjective || adjective,
    };
    /** @type {SubjectSetup} */ (this.querySelector("subject-setup")).sample = id;
  }

  render() {
    const gallery = html`<h2 class="legend">Or start from a sample</h2>
      <sample-gallery @pick=${this.#pickSample}></sample-gallery>`;

    const ready = this.setup && !this.reference.pending;
    return html`
      <h1>New study</h1>
      <div class="stack">
        <subject-setup
          .files=${this.files}
          .limit=${this.service?.limits.parameters}
          @change=${this.#setupChanged}
        ></subject-setup
        >${this.#begun ? nothing : gallery}
      </div>
      <form class="card stack" @submit=${this.#submit}>
        ${this.#question()} ${this.#crowd()} ${errorNotice(this.error)}
        <button class="primary large" ?disabled=${!ready || this.busy}>Crowdsource</button>
        ${this.setup ? nothing : html`<p class="hint centred">${this.lack}</p>`}
      </form>
    `;
  }
}

customElements.define("new-page", NewPage);
