// Who the design is for, and what each segment of them likes.

import { api } from "../../api.js";
import { count, percent } from "../../format.js";
import { html, nothing } from "../../vendor/lit.js";
import { canManage, hasLink, pathOf } from "../studies.js";
import { editAudience } from "./audience-editor.js";
import { gallery } from "./gallery.js";
import "./join-links.js";
import { section } from "./section.js";

/** @import { Audience, Study } from "../../types.js" */
/** @import { Segment, Segments } from "./findings.js" */
/** @import { Exhibit, Scene } from "./gallery.js" */

const AIMS = {
  sample: { title: "", sentence: "The result is for whoever answers." },
  weights: { title: "Your mix", sentence: "The result is for your mix of segments." },
  all: { title: "Good for all of them", sentence: "The result is the design that is good for all segments." },
};

/** @param {Segments} found */
const isUnheard = ({ segments }) => !segments.some(({ answers }) => answers);

/**
 * Says whom the result is for, where the study aims at more than everyone who answers.
 * @param {Study} study
 * @param {Segments | null} found
 */
export function aimLine({ audience }, found) {
  if (!audience?.by || audience.aim === "sample" || !found) return "";
  return isUnheard(found)
    ? "Nobody in a segment has answered, so the result is for whoever answers."
    : AIMS[audience.aim].sentence;
}

/** @type {(segment: Segment, aim: Audience["aim"]) => Exhibit} */
function exhibit({ taste, choice, workers, answers, sample_share, weight, best }, aim) {
  const notes = [
    answers
      ? `${count(workers, "person", "people")}, ${percent(sample_share)} of the sample`
      : "No answers yet",
    aim === "weights" && `counts for ${percent(weight)}`,
  ];
  return { title: choice, note: notes.filter(Boolean).join(" · "), design: answers ? best : null, taste };
}

/** @type {(scene: Scene, audience: Audience, found: Segments | null) => unknown} */
function results(scene, { aim }, found) {
  const { study } = scene;
  if (!found || isUnheard(found)) {
    const prospect =
      study.crowd.platform === "rehearsal"
        ? "A rehearsal's simulated workers belong to no segment."
        : "Each segment's best design will appear once its people answer.";
    return html`<p>${aimLine(study, found)} ${prospect}</p>`;
  }
  const exhibits = found.segments.map((segment) => exhibit(segment, aim));
  if (aim !== "sample" && study.best && found.sample_best) {
    exhibits.push(
      { title: AIMS[aim].title, note: "The result", design: study.best },
      { title: "Whoever answered", note: "For comparison", design: found.sample_best, taste: "crowd" },
    );
  }
  const sorted = found.segments.reduce((sum, { workers }) => sum + workers, 0);
  const unsorted = html`<p class="hint">The sample here leaves out people who are in no segment.</p>`;
  return [
    html`<p>Segments are by <strong>${found.by}</strong>. ${AIMS[aim].sentence}</p>`,
    gallery(scene, exhibits),
    sorted < study.workers ? unsorted : nothing,
  ];
}

/** @type {(study: Study, audience: Audience) => unknown} */
const taggedLinks = (study, { questions }) =>
  questions.map(
    (question) =>
      html`<details class="folded" ?open=${!question.text}>
        <summary>Links that set ${question.name}${question.text ? " without asking" : ""}</summary>
        <join-links .study=${study} .question=${question}></join-links>
      </details>`,
  );

/**
 * @param {Scene} scene
 * @param {Segments | null} found
 * @param {(study: Study) => void} [accept] Without it, the audience can't be changed here.
 */
export function audienceSection(scene, found, accept) {
  const { study, paper } = scene;
  const { audience } = study;
  const edit = () =>
    editAudience(audience, (changed) => api("PUT", `${pathOf(study)}/audience`, changed).then(accept));
  const editable = accept && canManage(study) && study.crowd.platform !== "me";
  if (!audience?.questions.length) {
    const offer = html`<p>Compare what different people like, or aim the design at some of them.</p>
      <p><button class="small" @click=${edit}>Describe your audience…</button></p>`;
    return editable ? section("Audience", offer) : nothing;
  }
  return section(
    "Audience",
    [results(scene, audience, found), !paper && hasLink(study) ? taggedLinks(study, audience) : nothing],
    editable ? html`<button class="small" @click=${edit}>Change…</button>` : nothing,
  );
}
