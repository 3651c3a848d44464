import { icon } from "../../icons.js";
import { html, nothing } from "../../vendor/lit.js";
import { canManage, pathOf } from "../studies.js";
import { guessesNotice } from "../study/convergence.js";
import { StudyElement } from "../study-element.js";
import { errorNotice, loading } from "../widgets.js";
import { audienceSection } from "./audience.js";
import { Findings } from "./findings.js";
import "./my-taste.js";
import { earlyNotice, stoppingSection } from "./stopping.js";
import { alternativesSection } from "./alternatives.js";
import { groupsSection } from "./tastes.js";
import { voteOffer } from "./vote.js";
import { whySection } from "./why.js";

/** @import { Study } from "../../types.js" */

/** `<insights-tab .study .view>`: what lies behind the best design, and what lies beside it. */
class InsightsTab extends StudyElement {
  #findings = new Findings(this);

  #accept = (/** @type {Promise<Study> | Study} */ change) =>
    this.attempt(async () => this.fire("study", await change));

  render() {
    const { study, view } = this;
    const scene = { study, view };
    const findings = this.#findings;
    const explanation = findings.read("explanation");
    const outlook = findings.read("outlook");
    const fitted = study.fitted > 0;
    const early = html`<p class="card muted">
      Once answers arrive, this shows which parameters matter, other good designs, and whether tastes differ.
    </p>`;
    const ownTaste = fitted && view && canManage(study) && study.crowd.platform !== "me";
    const report = html`<a class="button" href="${pathOf(study)}/report"
      >${icon("print")} Printable report</a
    >`;
    return html`<div class="stack">
        ${errorNotice(this.error || findings.error)} ${guessesNotice(study)} ${earlyNotice(study, outlook)}
        ${groupsSection(scene, findings.read("groups"))}
        ${fitted ? (explanation || findings.error ? nothing : loading) : early}
        ${whySection(scene, explanation, findings.read("marks")?.marks ?? [])}
        ${alternativesSection(scene, findings.read("alternatives"), this.#accept)}
        ${audienceSection(scene, findings.read("segments"), this.#accept)}
        ${ownTaste ? html`<my-taste .study=${study} .view=${view}></my-taste>` : nothing}
      </div>
      <div class="stack">
        ${stoppingSection(study, outlook, this.#accept)} ${voteOffer(study)} ${fitted ? report : nothing}
      </div>`;
  }
}

customElements.define("insights-tab", InsightsTab);
