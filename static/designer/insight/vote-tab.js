import { startDesign } from "../../subjects/units.js";
import { html, nothing } from "../../vendor/lit.js";
import { hasLink, pathOf } from "../studies.js";
import "../study/before-after.js";
import { platformPanel, progressPanel } from "../study/progress.js";
import { parametersPanel } from "../study/values.js";
import { StudyElement } from "../study-element.js";
import "./join-links.js";
import { section } from "./section.js";
import { tally } from "./vote.js";

/** `<vote-tab .study .view>`: the overview of a study that is a blind vote. */
class VoteTab extends StudyElement {
  render() {
    const { study, view } = this;
    const { vote, vote_of } = study;
    if (!vote) return nothing;
    const start = startDesign(study.parameters);
    const pictures = html`<section class="card result">
      <div class="row spread toolbar">
        <h2>Voters see these two unnamed, in random order</h2>
      </div>
      <before-after
        layout="sides"
        .view=${view}
        .earlier=${{ design: start, label: "Start" }}
        .later=${{ design: vote.design, label: "Result" }}
      ></before-after>
    </section>`;
    const invitation = html`<section class="card panel"><join-links .study=${study}></join-links></section>`;
    const back = vote_of
      ? html`<a class="button small" href=${pathOf({ id: vote_of })}>Back to the study</a>`
      : nothing;
    return html`${view ? pictures : parametersPanel(study, start, vote.design)}
      <div class="stack">
        ${section("Tally", tally(vote), back)} ${hasLink(study) ? invitation : nothing}
        ${progressPanel(study, (changed) => this.fire("study", changed))} ${platformPanel(study)}
      </div>`;
  }
}

customElements.define("vote-tab", VoteTab);
