import { api, API_ROOT, messageOf } from "../../api.js";
import { count } from "../../format.js";
import { icon } from "../../icons.js";
import { html, nothing } from "../../vendor/lit.js";
import { isVote, pathOf, simulatedBadge } from "../studies.js";
import { StudyElement } from "../study-element.js";
import { errorNotice, fileButton } from "../widgets.js";

/** `<answers-tab .study>`: answers in and out as CSV. A vote counts only those that it collects. */
class AnswersTab extends StudyElement {
  static properties = { withIds: { state: true }, importing: { state: true }, outcome: { state: true } };

  constructor() {
    super();
    this.withIds = false;
    this.importing = false;
    /** @type {unknown} What came of the last import. */
    this.outcome = nothing;
  }

  // While this tab shows, a file dropped anywhere on the page is answers to import.
  #onDrop = (/** @type {DragEvent} */ event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || isVote(this.study)) return;
    event.preventDefault();
    this.#import(file);
  };

  connectedCallback() {
    super.connectedCallback();
    this.listen(document, "drop", this.#onDrop);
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

  #export() {
    const href = `${API_ROOT}${pathOf(this.study)}/answers.csv${this.withIds ? "?workers=ids" : ""}`;
    return html`<section class="card panel">
      <div class="row spread">
        <h2>Export ${count(this.study.answers, "answer")}</h2>
        ${simulatedBadge(this.study)}
      </div>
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
    return html`${this.#export()} ${isVote(this.study) ? nothing : this.#importCard()}`;
  }
}

customElements.define("answers-tab", AnswersTab);
