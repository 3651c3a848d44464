import { messageOf } from "../api.js";
import { LightElement } from "../element.js";
import "../subjects/design-view.js";
import { kinds } from "../subjects/kinds.js";
import { html, nothing } from "../vendor/lit.js";
import { keepRows, openDraft, reopenDraft } from "./draft.js";
import { droppedFiles } from "./dropped-files.js";
import { completes, pastedFiles, takeFiles } from "./intake.js";
import "./limits-editor.js";
import "./parameter-editor.js";
import { designOf, faultAmong } from "./rows.js";
import { faultOfRules, spaceOf, withStartAllowed } from "./rules.js";
import { openSample } from "./samples.js";
import { invitation, subjectTools } from "./subject-tools.js";

/** @import { Design } from "../types.js" */
/** @import { Draft } from "./draft.js" */

/** @typedef {"add" | "replace" | undefined} Intent What new files do to the draft. A drop doesn't say. */

/**
 * `<subject-setup>` takes a designer's files (`.files`, a drop, a paste or its picker) or a sample (`.sample`), shows the
 * subject and edits its parameters. It fires `change` with `{subject, parameters, fixed, constraints, name, noun}`,
 * or with null while there is nothing that a study could start from. `.limit` is how many parameters a study may
 * have.
 */
export class SubjectSetup extends LightElement {
  static properties = {
    limit: { attribute: false },
    draft: { state: true },
    busy: { state: true },
    error: { state: true },
    peek: { state: true },
    variant: { state: true },
    hovering: { state: true },
  };

  /** Counts loads, so that a slow one can't overwrite a later one. */
  #loads = 0;
  /** @type {File[]} The files that could not be used, which more files may complete. */
  #wanting = [];
  /** @type {File[] | null} */
  #given = null;
  /** @type {string | null} */
  #sample = null;
  /** @type {Intent} */
  #intent;

  constructor() {
    super();
    this.limit = Infinity;
    /** @type {Draft | null} */
    this.draft = null;
    this.busy = false;
    this.error = "";
    /** @type {Design | null} */
    this.peek = null;
    this.variant = 0;
    this.hovering = false;
  }

  /** @param {string | null} id */
  set sample(id) {
    if (id && id !== this.#sample) this.#load(() => openSample(id));
    this.#sample = id;
  }

  /** @param {File[] | null} files */
  set files(files) {
    if (files && files !== this.#given) this.#take([...files]);
    this.#given = files;
  }

  connectedCallback() {
    super.connectedCallback();
    this.listen(window, "paste", this.#pasted);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#loads++;
    this.busy = false;
    this.#show(null);
  }

  /** @param {Draft | null} draft */
  #show(draft) {
    if (this.draft?.view !== draft?.view) this.draft?.view.dispose();
    this.draft = draft;
  }

  /**
   * A failure leaves what was there, with the designer's edits, but nothing can start until it is dismissed.
   * @param {() => Promise<Draft>} open
   * @param {File[]} [files] Those being opened.
   */
  async #load(open, files = []) {
    const load = ++this.#loads;
    this.#sample = null;
    Object.assign(this, { busy: true, error: "" });
    try {
      const draft = await open();
      if (load !== this.#loads) return draft.view.dispose();
      this.#show(draft);
      this.#wanting = [];
      this.variant = 0;
    } catch (error) {
      if (load !== this.#loads) return;
      this.error = messageOf(error);
      this.#wanting = files;
    }
    this.busy = false;
  }

  /**
   * @param {File[]} files
   * @param {Intent} [intent]
   */
  #take(files, intent) {
    if (files.length === 0) return;
    const { draft } = this;
    const wanting = intent !== "add" && this.#wanting.length > 0;
    const before = wanting ? this.#wanting : (draft?.files ?? []);
    const hasRoom = wanting || (intent !== "replace" && Boolean(draft?.view.takesPictures));
    const joins = intent === "add" || (hasRoom && completes(files, before));
    // A file that comes again is a mended one; but photos from two folders may well share a name.
    const kept = joins
      ? before.filter((old) => intent === "add" || !files.some(({ name }) => name === old.name))
      : [];
    const all = [...kept, ...files];
    const open = async () => {
      const source = await takeFiles(all);
      // A model that takes the teapot's place keeps the material being set up.
      const swaps = draft?.files.length === 0 && kinds[source.subject.kind].takes === "model";
      const subject = swaps ? { ...draft.subject, asset: source.subject.asset } : source.subject;
      const isRevision = draft?.name === source.name && draft.subject.kind === source.subject.kind;
      return keepRows(joins || swaps || isRevision ? draft : null, await openDraft({ ...source, subject }));
    };
    this.#load(open, all);
  }

  /** @param {Intent} [intent] */
  #browse(intent) {
    this.#intent = intent;
    this.querySelector("input")?.click();
  }

  /** @param {Event} event */
  #picked(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    this.#take([...(input.files ?? [])], this.#intent);
    this.#intent = undefined;
    input.value = "";
  }

  /** What is pasted into a text field is that field's. @param {ClipboardEvent} event */
  #pasted = ({ target, clipboardData }) => {
    const isTyping = target instanceof Element && target.matches("textarea, dialog *, input:read-write");
    if (!isTyping) this.#take(pastedFiles(clipboardData));
  };

  /** @param {DragEvent} event */
  async #dropped(event) {
    event.preventDefault();
    this.hovering = false;
    try {
      this.#take(await droppedFiles(event.dataTransfer));
    } catch (error) {
      this.error = `The folder could not be read: ${messageOf(error)}`;
    }
  }

  /** @param {DragEvent} event */
  #dragged(event) {
    event.preventDefault();
    this.hovering = event.type === "dragover";
  }

  #dismiss() {
    this.error = "";
    this.#wanting = [];
  }

  /** @param {Draft} draft */
  #fault({ rows, rules }) {
    return faultAmong(rows, this.limit) ?? faultOfRules(rows, rules);
  }

  /** Whether it shows something in red that keeps a study from starting. */
  get isFaulty() {
    return !this.busy && Boolean(this.error || (this.draft && this.#fault(this.draft)));
  }

  /** @param {Map<string, unknown>} changed */
  updated(changed) {
    if (!["draft", "busy", "error", "limit"].some((key) => changed.has(key))) return;
    const { draft } = this;
    if (!draft || this.busy || this.isFaulty) return this.fire("change", null);
    const { subject, name, noun = kinds[subject.kind].noun } = draft;
    this.fire("change", { subject, ...spaceOf(draft.rows, draft.rules), name, noun });
  }

  /** @param {Draft} draft */
  #tools(draft) {
    return subjectTools(draft, {
      busy: this.busy,
      variant: this.variant,
      choose: (field, value) => this.#load(() => reopenDraft(draft, field, value)),
      showVariant: (variant) => (this.variant = variant),
      browse: (intent) => this.#browse(intent),
    });
  }

  /** @param {Draft} draft */
  #editor(draft) {
    return html`
      <parameter-editor
        role="group"
        aria-label="Parameters"
        .rows=${draft.rows}
        @edit=${(/** @type {CustomEvent} */ { detail }) => this.#show({ ...draft, rows: detail })}
        @peek=${(/** @type {CustomEvent} */ { detail }) => (this.peek = detail)}
      ></parameter-editor>
      <limits-editor
        .rows=${draft.rows}
        .rules=${draft.rules}
        @edit=${(/** @type {CustomEvent} */ { detail }) => this.#show({ ...draft, rules: detail })}
      ></limits-editor>
      <div class="setup-notes" aria-live="polite">${this.#notes(draft)}</div>
    `;
  }

  /** @param {Draft} draft */
  #notes(draft) {
    const fault = this.#fault(draft);
    const rows = !faultAmong(draft.rows, this.limit) && withStartAllowed(draft.rows, draft.rules);
    const move = () => rows && this.#show({ ...draft, rows });
    const problem = html`<div class="notice bad setup-error">
      <p>${fault}</p>
      ${rows ? html`<button type="button" class="small" @click=${move}>Move the start</button>` : nothing}
    </div>`;
    const hint = html`<p class="hint">
      The search begins around your start. An unticked parameter stays fixed there.
    </p>`;
    return [fault ? problem : hint, draft.view.notes.map((note) => html`<p class="notice warn">${note}</p>`)];
  }

  #failure() {
    return html`<div class="notice bad setup-error" role="alert">
      <p>${this.error}</p>
      <button type="button" class="small" @click=${this.#dismiss}>
        ${this.draft ? "Keep what I had" : "Dismiss"}
      </button>
    </div>`;
  }

  render() {
    const { draft } = this;
    // The controls' own change events stop here, so that listeners hear only this element's.
    return html`<div class="setup" @change=${(/** @type {Event} */ event) => event.stopPropagation()}>
      <input type="file" multiple hidden aria-label="Files" @change=${this.#picked} />
      <div
        class="setup-stage ${draft ? "" : "empty"} ${this.hovering ? "hovering" : ""}"
        aria-busy=${this.busy}
        @dragover=${this.#dragged}
        @dragleave=${this.#dragged}
        @drop=${this.#dropped}
      >
        ${
          draft
            ? html`<design-view
                label="Preview of ${draft.name}"
                .view=${draft.view}
                .design=${{ ...designOf(draft.rows), ...this.peek }}
                .variant=${this.variant}
              ></design-view>`
            : invitation(() => this.#browse())
        }
        ${this.busy ? html`<p class="setup-busy" role="status"><span class="spinner"></span> Preparing…</p>` : nothing}
      </div>
      ${this.error ? this.#failure() : nothing} ${draft ? [this.#tools(draft), this.#editor(draft)] : nothing}
    </div>`;
  }
}

customElements.define("subject-setup", SubjectSetup);
