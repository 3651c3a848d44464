import { count, day, hedged, intervalText, percent } from "../../format.js";
import { icon } from "../../icons.js";
import { startDesign } from "../../subjects/units.js";
import { html, nothing } from "../../vendor/lit.js";
import { bestLabel } from "../studies.js";
import { guessesNotice } from "../study/convergence.js";
import { goalLine } from "../study/progress.js";
import { restrictions } from "../study/values.js";
import { StudyElement } from "../study-element.js";
import { errorNotice, loading } from "../widgets.js";
import { aimLine, audienceSection } from "./audience.js";
import { Findings } from "./findings.js";
import { framed } from "./gallery.js";
import { section } from "./section.js";
import { earlyNotice, expectedGain, outlookLine } from "./stopping.js";
import { alternativesSection } from "./alternatives.js";
import { groupsNotice, groupsSection } from "./tastes.js";
import { voteSection } from "./vote.js";
import { whySection } from "./why.js";

/** @import { Design, Study } from "../../types.js" */
/** @import { Groups, Outlook, Segments } from "./findings.js" */
/** @import { Scene } from "./gallery.js" */

/** @type {(scene: Scene, outlook: Outlook | null, groups: Groups | null, segments: Segments | null) => unknown} */
function resultSection(scene, outlook, groups, segments) {
  const { study, view } = scene;
  if (!study.best || !outlook) return nothing;
  /** @type {(design: Design, label: string) => unknown} */
  const figure = (design, label) =>
    html`<figure>
      ${framed(scene, design, label)}
      <figcaption>${label}</figcaption>
    </figure>`;

  const pictures = html`<div class="start-and-best">
    ${figure(startDesign(study.parameters), "Start")} ${figure(study.best, bestLabel(study))}
  </div>`;
  return section(
    "Result",
    html`${view ? pictures : nothing}
      <p class="figure"><strong>${hedged(outlook.share)}</strong> are predicted to prefer it to the start</p>
      <p>
        The 90% interval is ${intervalText(outlook)}. ${aimLine(study, segments)}
        ${outlookLine(study, outlook)} ${expectedGain(outlook)}
      </p>
      ${groupsNotice(scene, groups)} ${guessesNotice(study)} ${earlyNotice(study, outlook)} ${goalLine(study)}`,
  );
}

/** @param {Study} study */
function methodSection(study) {
  const { mode, fitted, workers, simulated, start_from, check, created_at } = study;
  const people = simulated ? count(workers, "simulated worker") : count(workers, "person", "people");
  const sentences = [
    `The study was made on ${day(created_at)}. It rests on ${count(fitted, "answer")} from ${people}, who`,
    mode === "map" ? "compared pairs of designs." : "each time picked the design that they liked best.",
    start_from.length > 0 &&
      `It also learnt from ${count(start_from.length, "earlier study", "earlier studies")}.`,
    "A statistical model turns the answers into the figures above, and gives less weight to careless ones.",
    check &&
      check.signal !== "too_few" &&
      `On answers that it had not seen, it was right ${percent(check.accuracy)} of the time, where guessing gives 50%.`,
  ];
  return section("Method", [html`<p>${sentences.filter(Boolean).join(" ")}</p>`, restrictions(study)]);
}

/** `<report-tab .study .view>`: a study's findings, laid out for paper. */
class ReportTab extends StudyElement {
  #findings = new Findings(this);

  render() {
    const { study, view } = this;
    if (study.fitted === 0)
      return html`<p class="card muted">There is nothing to report until answers arrive.</p>`;
    const scene = { study, view, paper: true };
    const findings = this.#findings;
    const sections = [
      resultSection(scene, findings.read("outlook"), findings.read("groups"), findings.read("segments")),
      voteSection(study, true),
      whySection(scene, findings.read("explanation"), findings.read("marks")?.marks ?? []),
      groupsSection(scene, findings.read("groups")),
      audienceSection(scene, findings.read("segments")),
      alternativesSection(scene, findings.read("alternatives")),
      methodSection(study),
    ];
    if (!findings.complete) return findings.error ? errorNotice(findings.error) : loading;
    return html`<div class="row spread">
        <p class="muted">Report of ${day(new Date().toISOString())}</p>
        <p class="row hint until-drawn"><span class="spinner"></span>Waiting for the pictures…</p>
        <button class="primary" @click=${() => print()}>${icon("print")} Print or save as PDF</button>
      </div>
      ${errorNotice(findings.error)} ${sections}`;
  }
}

customElements.define("report-tab", ReportTab);
