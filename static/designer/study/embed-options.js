import { api } from "../../api.js";
import "../../copy-field.js";
import { parseUrl } from "../../url.js";
import { html, nothing } from "../../vendor/lit.js";
import { pathOf } from "../studies.js";
import { StudyElement } from "../study-element.js";
import { errorNotice } from "../widgets.js";

/** A page's address stands for its site. Anything else is left for the server to refuse. @param {string} typed */
const originOf = (typed) => (/^https?:/i.test(typed) && parseUrl(typed)?.origin) || typed;

/** `<embed-options .study .link>`: the sites that may show a study's tasks, and the HTML that does it. */
class EmbedOptions extends StudyElement {
  static properties = { link: { attribute: false }, saved: { state: true } };

  constructor() {
    super();
    this.link = "";
    this.saved = false;
  }

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async #save(event) {
    event.preventDefault();
    const field = /** @type {HTMLTextAreaElement} */ (event.target.querySelector("textarea"));
    const origins = [
      ...new Set(
        field.value
          .split(/[\s,]+/)
          .filter(Boolean)
          .map(originOf),
      ),
    ];
    await this.attempt(async () => {
      this.study = await api("PATCH", pathOf(this.study), { origins });
      field.value = this.study.origins.join("\n");
      this.saved = true;
    });
  }

  render() {
    const script = this.link.replace(/\/join\/.*/, "/embed.js");
    const snippet = `<script src="${script}"></script> <crowdtune-task link="${this.link}"></crowdtune-task>`;
    return html`<details class="folded">
      <summary>Embed in your site</summary>
      <form class="stack" @submit=${this.#save} @input=${() => (this.saved = false)}>
        <label class="field">
          <span>Sites that may show the tasks <span class="hint">(one a line)</span></span>
          <textarea
            rows="2"
            spellcheck="false"
            placeholder="https://example.org"
            .defaultValue=${this.study.origins.join("\n")}
          ></textarea>
        </label>
        ${errorNotice(this.error)}
        <div class="row">
          <button class="small">Save sites</button
          ><span class="hint" role="status">${this.saved ? "Saved." : nothing}</span>
        </div>
        <div class="field">
          Paste this into your page <copy-field label="HTML to embed" .value=${snippet}></copy-field>
        </div>
      </form>
    </details>`;
  }
}

customElements.define("embed-options", EmbedOptions);
