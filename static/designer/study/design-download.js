import { messageOf } from "../../api.js";
import { LightElement } from "../../element.js";
import { icon } from "../../icons.js";
import { exportDesign } from "../../subjects/index.js";
import { html, nothing } from "../../vendor/lit.js";
import { canManage } from "../studies.js";
import { errorNotice, menu } from "../widgets.js";

/** @import { Design, Study } from "../../types.js" */
/** @import { View } from "../../subjects/index.js" */

/** `<design-download .study .view .design .variant look>`: saves a design in any of its subject's formats. */
export class DesignDownload extends LightElement {
  static properties = {
    study: { attribute: false },
    view: { attribute: false },
    design: { attribute: false },
    variant: { attribute: false },
    look: {},
    busy: { state: true },
    error: { state: true },
  };

  constructor() {
    super();
    this.study = /** @type {Study} */ ({});
    /** @type {View | null} */
    this.view = null;
    /** @type {Design} */
    this.design = {};
    this.variant = 0;
    /** The button's classes. */
    this.look = "small";
    this.busy = false;
    this.error = "";
  }

  /** @param {string} format */
  async #download(format) {
    this.busy = true;
    this.error = "";
    try {
      await exportDesign(this.view, this.study, this.design, format, this.variant);
    } catch (error) {
      this.error = messageOf(error);
    }
    this.busy = false;
  }

  render() {
    if (!canManage(this.study)) return nothing;
    const sign = this.busy
      ? html`<span class="spinner" role="status" aria-label="Preparing"></span>`
      : icon("download");
    const control = this.view
      ? menu(
          html`${sign} Download`,
          this.look,
          this.view.exports.map(({ format, label }) => ({ label, run: () => this.#download(format) })),
        )
      : html`<button class=${this.look} @click=${() => this.#download("json")}>
          ${sign} Download JSON
        </button>`;
    return html`${control}${errorNotice(this.error)}`;
  }
}

customElements.define("design-download", DesignDownload);
