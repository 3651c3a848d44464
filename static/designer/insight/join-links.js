import { api } from "../../api.js";
import { Remote } from "../../remote.js";
import { html, nothing } from "../../vendor/lit.js";
import { joinLink } from "../studies.js";
import { StudyElement } from "../study-element.js";
import { copyable, errorNotice } from "../widgets.js";

/** @import { Question, Service } from "../../types.js" */

/** `<join-links .study .question>`: a study's link to copy, or with a question one link for each of its choices. */
class JoinLinks extends StudyElement {
  static properties = { question: { attribute: false } };

  /** @type {Remote<Service>} */
  #service = new Remote(this, 0);

  constructor() {
    super();
    /** @type {Question | null} */
    this.question = null;
  }

  render() {
    this.#service.want("once", () => api("GET", "/service"));
    if (!this.#service.value) return errorNotice(this.#service.error);
    const { study, question } = this;
    const { reach } = this.#service.value;
    const link = joinLink(study, this.#service.value);
    const links = question?.choices.map((choice) => [
      `Link for ${choice}`,
      `${link}${link.includes("?") ? "&" : "?"}${new URLSearchParams([[question.name, choice]])}`,
    ]) ?? [["Link to share", link]];
    const local = html`<p class="hint">
      For now only this computer can open ${question ? "them" : "it"}. Share says how to let others in.
    </p>`;
    return html`${links.map(([label, value]) => copyable(label, value))}
    ${reach === "machine" ? local : nothing}`;
  }
}

customElements.define("join-links", JoinLinks);
