import { api } from "../../api.js";
import "../../copy-field.js";
import { LightElement } from "../../element.js";
import { Remote } from "../../explore/remote.js";
import { html, nothing } from "../../vendor/lit.js";
import { errorNotice } from "../widgets.js";

/** @import { Question, Service, Study } from "../../types.js" */

/** `<join-links .study .question>`: a study's link to copy, or with a question one link for each of its choices. */
export class JoinLinks extends LightElement {
  static properties = { study: { attribute: false }, question: { attribute: false } };

  /** @type {Remote<Service>} */
  #service = new Remote(this, 0);

  constructor() {
    super();
    this.study = /** @type {Study} */ ({});
    /** @type {Question | null} */
    this.question = null;
  }

  render() {
    this.#service.want("once", () => api("GET", "/service"));
    if (!this.#service.value) return errorNotice(this.#service.error);
    const { base_url, reach } = this.#service.value;
    const { study, question } = this;
    // A platform's placeholders must stay as they are, so the link is not passed through URL.
    const link = `${base_url}/join/${study.join_token}${study.crowd.entry_query ?? ""}`;
    const links = question?.choices.map((choice) => [
      `Link for ${choice}`,
      `${link}${link.includes("?") ? "&" : "?"}${new URLSearchParams([[question.name, choice]])}`,
    ]) ?? [["Link to share", link]];
    const local = html`<p class="hint">
      For now only this computer can open ${question ? "them" : "it"}. Share says how to let others in.
    </p>`;
    return html`${links.map(
      ([label, value]) =>
        html`<div class="field">${label}<copy-field label=${label} .value=${value}></copy-field></div>`,
    )}
    ${reach === "machine" ? local : nothing}`;
  }
}

customElements.define("join-links", JoinLinks);
