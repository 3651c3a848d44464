import { LightElement } from "../../element.js";
import { icon } from "../../icons.js";
import { html, nothing, repeat } from "../../vendor/lit.js";
import { ask } from "../dialogs.js";
import { percent } from "../../format.js";
import { choice } from "../widgets.js";
import {
  blankQuestion,
  choicesFault,
  choicesOf,
  fromDraft,
  MOST_QUESTIONS,
  toDraft,
  weightOf,
} from "./audience-draft.js";

/** @import { Audience } from "../../types.js" */
/** @import { TypedQuestion } from "./audience-draft.js" */

const AIMS = {
  sample: { label: "Whoever answers", hint: "Every answer counts alike." },
  weights: { label: "A mix that I set", hint: "Each segment has a weight." },
  all: { label: "Good for all of them", hint: "No segment is let down." },
};

/** `<audience-editor .draft>`: the fields of an audience. It changes its draft in place. */
class AudienceEditor extends LightElement {
  draft = toDraft(null);

  constructor() {
    super();
    this.addEventListener("input", () => this.requestUpdate());
  }

  updated() {
    this.querySelectorAll("textarea").forEach((field, i) =>
      field.setCustomValidity(choicesFault(this.draft.questions[i])),
    );
  }

  async #add() {
    const question = blankQuestion();
    this.draft.questions.push(question);
    this.draft.by ??= question;
    this.requestUpdate();
    await this.updateComplete;
    [...this.querySelectorAll(".question")].at(-1)?.querySelector("input")?.focus();
  }

  /** @param {TypedQuestion} question */
  async #remove(question) {
    const { draft } = this;
    draft.questions = draft.questions.filter((each) => each !== question);
    if (draft.by === question) draft.by = draft.questions[0] ?? null;
    this.requestUpdate();
    await this.updateComplete;
    /** @type {HTMLElement} */ (this.querySelector(".add")).focus();
  }

  /** @type {(question: TypedQuestion, index: number) => unknown} */
  #question(question, index) {
    /** @type {(key: keyof TypedQuestion) => (event: {target: HTMLInputElement}) => void} */
    const typed = (key) => (event) => (question[key] = event.target.value);
    return html`<fieldset class="question" aria-label="Question ${index + 1}">
      <label class="field">
        Short name
        <input
          required
          maxlength="40"
          pattern="[A-Za-z0-9_\\-]+"
          title="Letters, digits, - and _ only, since it goes into links."
          autocomplete="off"
          placeholder="e.g. role"
          .value=${question.name}
          @input=${typed("name")}
        />
      </label>
      <button type="button" class="quiet small" @click=${() => this.#remove(question)}>Remove</button>
      <label class="field">
        <span>Question to ask <span class="hint">(leave it empty to sort people by link alone)</span></span>
        <input
          maxlength="200"
          autocomplete="off"
          placeholder="e.g. What do you do?"
          .value=${question.text}
          @input=${typed("text")}
        />
      </label>
      <label class="field">
        <span>Choices <span class="hint">(one to a line)</span></span>
        <textarea
          rows="3"
          placeholder=${"e.g. Designer\nSomething else"}
          .value=${question.choices}
          @input=${typed("choices")}
        ></textarea>
      </label>
    </fieldset>`;
  }

  #segmentsBy() {
    const { draft } = this;
    /** @param {{target: HTMLSelectElement}} event */
    const picked = ({ target }) => (draft.by = draft.questions[target.selectedIndex]);
    return html`<label class="field">
      Compare segments by
      <select @input=${picked}>
        ${draft.questions.map(
          (each, i) =>
            html`<option .selected=${each === draft.by}>${each.name || `Question ${i + 1}`}</option>`,
        )}
      </select>
    </label>`;
  }

  /** @param {string[]} choices */
  #weights(choices) {
    const { draft } = this;
    const total = choices.reduce((sum, each) => sum + weightOf(draft, each), 0);
    /** @param {string} segment */
    const field = (segment) => {
      /** @param {{target: HTMLInputElement}} event */
      const typed = ({ target }) => draft.weights.set(segment, target.valueAsNumber || 0);
      return html`<label class="weight">
        <span>${segment}</span>
        <input
          type="number"
          min="0"
          step="any"
          required
          aria-label="Weight of ${segment}"
          value=${weightOf(draft, segment)}
          @input=${typed}
        />
        <span class="hint number">${total ? percent(weightOf(draft, segment) / total) : nothing}</span>
      </label>`;
    };
    return repeat([...new Set(choices)], (segment) => segment, field);
  }

  /** @param {TypedQuestion} by */
  #aim(by) {
    const { draft } = this;
    return html`${draft.questions.length > 1 ? this.#segmentsBy() : nothing}
    ${choice({
      look: "tiles",
      legend: "Who is the design for?",
      name: "aim",
      options: AIMS,
      value: draft.aim,
      pick: (aim) => ((draft.aim = aim), this.requestUpdate()),
    })}
    ${draft.aim === "weights" ? this.#weights(choicesOf(by)) : nothing}`;
  }

  render() {
    const { questions, by } = this.draft;
    return html`<p>
        Sort people into segments by a question, which they may skip, or by the link that you send them.
      </p>
      ${repeat(
        questions,
        (question) => question,
        (question, i) => this.#question(question, i),
      )}
      <p>
        <button
          type="button"
          class="small add"
          ?disabled=${questions.length >= MOST_QUESTIONS}
          @click=${this.#add}
        >
          ${icon("plus")} Add a question
        </button>
      </p>
      ${by ? this.#aim(by) : nothing}`;
  }
}

customElements.define("audience-editor", AudienceEditor);

/**
 * Opens the editor. It stays open, with the reason, if `save` fails.
 * @param {Audience | null} audience
 * @param {(audience: Audience) => unknown} save
 */
export function editAudience(audience, save) {
  const draft = toDraft(audience);
  ask({
    title: "Audience",
    fields: html`<audience-editor class="stack" .draft=${draft}></audience-editor>`,
    confirm: "Save",
    run: async () => void (await save(fromDraft(draft))),
  });
}
