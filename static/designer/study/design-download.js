import { icon } from "../../icons.js";
import { exportDesign } from "../../subjects/index.js";
import { html, nothing } from "../../vendor/lit.js";
import { menu } from "../menu.js";
import { formatsOf } from "../studies.js";
import { StudyElement } from "../study-element.js";
import { errorNotice } from "../widgets.js";

/** @import { Design } from "../../types.js" */

/** `<design-download .study .view .design .variant look>`: saves a design in any of its subject's formats. */
class DesignDownload extends StudyElement {
  static properties = {
    design: { attribute: false },
    variant: { attribute: false },
    look: {},
    busy: { state: true },
  };

  constructor() {
    super();
    /** @type {Design} */
    this.design = {};
    this.variant = 0;
    /** The button's classes. */
    this.look = "small";
    this.busy = false;
  }

  /** @param {string} format */
  async #download(format) {
    this.busy = true;
    await this.attempt(() => exportDesign(this.view, this.study, this.design, format, this.variant));
    this.busy = false;
  }

  render() {
    const formats = formatsOf(this.study, this.view);
    if (formats.length === 0) return nothing;
    const sign = this.busy
      ? html`<span class="spinner" role="status" aria-label="Preparing"></span>`
      : icon("download");
    const control = this.view
      ? menu(
          html`${sign} Download`,
          this.look,
          formats.map(({ format, label }) => ({ label, run: () => this.#download(format) })),
        )
      : html`<button class=${this.look} @click=${() => this.#download("json")}>
          ${sign} Download JSON
        </button>`;
    return html`${control}${errorNotice(this.error)}`;
  }
}

customElements.define("design-download", DesignDownload);
