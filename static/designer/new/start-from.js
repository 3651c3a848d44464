import { api } from "../../api.js";
import { LightElement } from "../../element.js";
import { Remote } from "../../remote.js";
import { html, nothing, repeat } from "../../vendor/lit.js";
import { count } from "../../format.js";

/** @import { Parameter } from "../../types.js" */
/** @typedef {{id: string, name: string, answers: number}} Relative */

const GAP_MS = 500;
const MOST = 20;

/**
 * `<start-from .parameters .simulated>`: a form's `start_from` checkboxes, one for each earlier study that fits.
 * It is empty when there is none. While `parameters` are missing, as during an edit, the list stays as it was.
 */
class StartFrom extends LightElement {
  static properties = { parameters: { attribute: false }, simulated: { attribute: false } };

  /** @type {Remote<{studies: Relative[]}>} */
  #relatives = new Remote(this, GAP_MS);
  /** @type {Set<string>} */
  #picked = new Set();

  constructor() {
    super();
    /** @type {Parameter[] | undefined} */
    this.parameters = undefined;
    /** Whether the new study's crowd is simulated. Only then may it learn from such a crowd. */
    this.simulated = false;
  }

  /** @type {(relative: Relative, full: boolean) => unknown} */
  #option({ id, name, answers }, full) {
    const toggle = () => {
      if (!this.#picked.delete(id)) this.#picked.add(id);
      this.requestUpdate();
    };
    return html`<label class="check">
      <input
        type="checkbox"
        name="start_from"
        value=${id}
        .checked=${this.#picked.has(id)}
        ?disabled=${full && !this.#picked.has(id)}
        @change=${toggle}
      />
      <span>${name} <span class="hint">${count(answers, "answer")}</span></span>
    </label>`;
  }

  render() {
    const request = { parameters: this.parameters, simulated: this.simulated };
    if (this.parameters) this.#relatives.want(request, () => api("POST", "/studies/relatives", request));
    // After a failure the last list stays, with its ticks. One that no longer fits is refused when the form is sent.
    const studies = this.#relatives.value?.studies ?? [];
    if (studies.length === 0) return nothing;
    const picked = studies.filter(({ id }) => this.#picked.has(id)).length;
    return html`<details class="folded">
      <summary>Start from earlier studies${picked ? ` (${picked} chosen)` : ""}</summary>
      <div class="stack">
        <p class="hint">
          These have the same parameters. Where people's taste carries over, fewer answers are needed.
        </p>
        <div class="relatives">
          ${repeat(
            studies,
            ({ id }) => id,
            (study) => this.#option(study, picked >= MOST),
          )}
        </div>
      </div>
    </details>`;
  }
}

customElements.define("start-from", StartFrom);
