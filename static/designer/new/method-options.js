import { LightElement } from "../../element.js";
import { html, nothing } from "../../vendor/lit.js";
import { list } from "../../format.js";
import { editAudience } from "../insight/audience-editor.js";
import { choosesSpending, SPENDING } from "../insight/spending.js";

/** @import { Audience, Platform, Study } from "../../types.js" */

/** `<method-options .mode .platform>`: a form's fields for the method, the audience and how the budget is spent. */
class MethodOptions extends LightElement {
  static properties = {
    mode: { attribute: false },
    platform: { attribute: false },
    method: { state: true },
    audience: { state: true },
  };

  constructor() {
    super();
    /** @type {Study["mode"]} */
    this.mode = "optimize";
    /** @type {Platform} */
    this.platform = "link";
    /** @type {Study["method"]} */
    this.method = "adaptive";
    /** @type {Audience | null} */
    this.audience = null;
  }

  #audienceField() {
    const names = this.audience?.questions.map(({ name }) => name) ?? [];
    const edit = () => editAudience(this.audience, (audience) => (this.audience = audience));
    return html`<div class="row">
      <input type="hidden" name="audience" .value=${JSON.stringify(this.audience)} />
      <button type="button" class="small" @click=${edit}>Audience…</button>
      <span class="hint"
        >${names.length ? `Sorted by ${list(names)}.` : "Compare or weight kinds of people."}</span
      >
    </div>`;
  }

  render() {
    /** @param {{target: {value: Study["method"]}}} event */
    const picked = ({ target }) => (this.method = target.value);
    const spending = Object.entries(SPENDING).map(
      ([name, label]) => html`<label class="check"><input type="checkbox" name=${name} />${label}</label>`,
    );
    return html`<label class="field">
        Method
        <select name="method" @change=${picked}>
          <option value="adaptive">Adaptive: needs the fewest answers</option>
          <option value="classic">Classic: the published protocol</option>
        </select>
      </label>
      ${this.platform === "me" ? nothing : this.#audienceField()}
      ${choosesSpending(this) ? spending : nothing}`;
  }
}

customElements.define("method-options", MethodOptions);
