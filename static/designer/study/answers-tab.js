import { api, API_ROOT, messageOf } from "../../api.js";
import { LightElement } from "../../element.js";
import { icon } from "../../icons.js";
import { html, nothing } from "../../vendor/lit.js";
import { count, percent } from "../format.js";
import { pathOf, simulatedBadge } from "../studies.js";
import { errorNotice, fileButton, loading } from "../widgets.js";
import { coalesce } from "./coalesce.js";

/** @import { Study } from "../../types.js" */
/** @typedef {{worker: string, pseudonym: string, name: string | null, answers: number, trust: number | null, code: string | null}} Worker */

const REFRESH_GAP_MS = 1000;
const ROWS_AT_ONCE = 200;
const DOUBTFUL_TRUST = 0.5;

/** @param {Worker} worker */
const workerRow = ({ pseudonym, name, answers, trust, code }) =>
  html`<tr>
    <th scope="row">${name ? html`${name} <span class="hint">${pseudonym}</span>` : pseudonym}</th>
    <td class="number">${answers.toLocaleString("en")}</td>
    <td class="number">
      ${trust === null || answers === 0 ? "–" : html`<span class="badge ${trust < DOUBTFUL_TRUST ? "warn" : "good"}">${percent(trust)}</span>`}
    </td>
    <td>${code ? html`<code>${code}</code>` : "–"}</td>
  </tr>`;

/** `<answers-tab .study>`: who answered, and answers in and out as CSV. */
export class AnswersTab extends LightElement {
  static properties = {
    study: { attribute: false },
    workers: { state: true },
    rows: { state: true },
    withIds: { state: true },
    importing: { state: true },
    outcome: { state: true },
    error: { state: true },
  };

  #refresh = coalesce(() => this.#fetchWorkers(), REFRESH_GAP_MS);

  constructor() {
    super();
    this.study = /** @type {Study} */ ({});
    /** @type {Worker[] | null} */
    this.workers = null;
    this.rows = ROWS_AT_ONCE;
    this.withIds = false;
    this.importing = false;
    /** @type {unknown} What came of the last import. */
    this.outcome = nothing;
    this.error = "";
  }

  // While this tab shows, a file dropped anywhere on the page is answers to import.
  #onDrop = (/** @type {DragEvent} */ event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    this.#import(file);
  };

  connectedCallback() {
    super.connectedCallback();
    document.addEventListener("drop", this.#onDrop);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    document.removeEventListener("drop", this.#onDrop);
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    if (changed.has("study")) this.#refresh();
  }

  async #fetchWorkers() {
    if (!this.isConnected) return;
    try {
      this.workers = (await api("GET", `${pathOf(this.study)}/workers`)).workers;
      this.error = "";
    } catch (error) {
      this.error = messageOf(error);
    }
  }

  /** @param {File} file */
  async #import(file) {
    this.importing = true;
    this.outcome = nothing;
    try {
      // Systems disagree about a CSV file's type, so the page names it.
      const csv = new Blob([file], { type: "text/csv" });
      const { imported, repeated } = await api("POST", `${pathOf(this.study)}/answers`, csv);
      const message = repeated
        ? `${file.name} was imported before, so nothing was added.`
        : `Imported ${count(imported, "answer")} from ${file.name}.`;
      this.outcome = html`<p class="notice ${repeated ? "" : "good"}" role="status">${message}</p>`;
    } catch (error) {
      this.outcome = errorNotice(`Nothing was imported from ${file.name}: ${messageOf(error)}`);
    }
    this.importing = false;
  }

  /** @param {Worker[]} workers */
  #table(workers) {
    if (workers.length === 0) return html`<p class="muted">Nobody has answered yet.</p>`;
    const more = html`<p><button @click=${() => (this.rows += ROWS_AT_ONCE)}>Show more workers</button></p>`;
    return html`<table class="table workers">
        <thead>
          <tr>
            <th>Worker</th>
            <th class="number">Answers</th>
            <th class="number">Trust</th>
            <th>Code</th>
          </tr>
        </thead>
        <tbody>
          ${workers.slice(0, this.rows).map(workerRow)}
        </tbody>
      </table>
      ${workers.length > this.rows ? more : nothing}
      <p class="hint">
        Trust is the estimated chance that a worker answers in earnest. The lower it is, the less their
        answers count.
      </p>`;
  }

  #export() {
    const href = `${API_ROOT}${pathOf(this.study)}/answers.csv${this.withIds ? "?workers=ids" : ""}`;
    return html`<section class="card panel">
      <h2>Export</h2>
      <p class="hint">One row for each answer. Workers appear under pseudonyms.</p>
      <label class="check">
        <input type="checkbox" @change=${() => (this.withIds = !this.withIds)} />Use workers' real IDs instead
      </label>
      <p><a class="button" href=${href} download>${icon("download")} Download CSV</a></p>
    </section>`;
  }

  #importCard() {
    const label = html`${this.importing ? html`<span class="spinner"></span>` : icon("upload")} Import CSV`;
    const { name } = this.study.parameters[0];
    return html`<section class="card panel">
      <h2>Import</h2>
      <p class="hint">
        Takes an export, or pairs rated from 1 (left is better) to 5 under the columns <code>worker</code>,
        <code>left_${name}</code>…, <code>right_${name}</code>… and <code>answer</code>. Imports use no
        budget.
      </p>
      <p>
        ${fileButton(label, { accept: ".csv,.tsv,.txt", disabled: this.importing }, ([file]) => this.#import(file))}
      </p>
      ${this.outcome}
    </section>`;
  }

  render() {
    return html`
      <section class="card panel">
        <div class="row spread">
          <h2>${count(this.study.answers, "answer")}</h2>
          ${simulatedBadge(this.study)}
        </div>
        ${errorNotice(this.error)} ${this.workers ? this.#table(this.workers) : loading}
      </section>
      <div class="stack">${this.#export()} ${this.#importCard()}</div>
    `;
  }
}

customElements.define("answers-tab", AnswersTab);
