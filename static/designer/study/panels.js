// The cards beside a study's picture.

import { API_ROOT } from "../../api.js";
import "../../copy-field.js";
import { constraintText } from "../../subjects/limit-words.js";
import { toVector } from "../../subjects/units.js";
import { html, nothing } from "../../vendor/lit.js";
import { isOwnCrowd } from "../crowd/platforms.js";
import { count, parameterValue, percent, plainValue } from "../format.js";
import "../paid/platform-panel.js";
import { canManage, pathOf, simulatedBadge } from "../studies.js";
import { canMapNeighbourhood, extend, mapNeighbourhood } from "./actions.js";
import "./convergence-plot.js";

/** @import { Design, Parameter, Study } from "../../types.js" */
/** @import { Step } from "./evolution.js" */

/** After so many answers, a result that is no better than this needs explaining. */
const UNMOVED = { answers: 5, share: 0.52 };

/** @param {Study} study */
function crowdLine({ state, crowd, workers, active, answers, spent }) {
  if (state === "draft" && answers === 0) return "Not started yet.";
  if (state === "running" && answers === 0 && active === 0) return "Waiting for the first answer.";
  const rehearsal = crowd.platform === "rehearsal";
  const parts = [
    crowd.platform === "me" ? "Answered by you" : count(workers, rehearsal ? "simulated worker" : "worker"),
    state === "running" && !rehearsal && crowd.platform !== "me" && active > 0 && `${active} answering now`,
    answers > spent && `${count(answers - spent, "more answer")} imported`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Study} study */
export function goalLine({ goal }) {
  if (!goal.text && !goal.adjective && !goal.reference) return nothing;
  const reference = `${API_ROOT}/assets/${encodeURIComponent(goal.reference ?? "")}/preview?size=thumb`;
  return html`<div class="aim">
    ${goal.reference ? html`<img src=${reference} alt="Reference image" />` : nothing}
    <p><span class="hint">Goal</span> ${goal.text ?? goal.adjective ?? "Match this reference"}</p>
  </div>`;
}

/**
 * @param {Study} study
 * @param {(study: Study) => void} accept
 * @param {string[]} [remarks]
 */
export function progressPanel(study, accept, remarks = []) {
  const { spent, budget, start_from } = study;
  const memory =
    start_from.length > 0 && `Started from ${count(start_from.length, "earlier study", "earlier studies")}.`;
  const further = html`<div class="row">
    <button class="small" @click=${() => extend(study, accept)}>Collect more…</button>
    ${canMapNeighbourhood(study) ? html`<button class="small" @click=${() => mapNeighbourhood(study, accept)}>Map the neighbourhood…</button>` : nothing}
  </div>`;
  const token = html`<div class="field">
    Join token, for the program that shows its tasks
    <copy-field label="Join token" .value=${study.join_token}></copy-field>
  </div>`;
  const drawnElsewhere =
    study.subject.kind === "custom" && study.state === "running" && study.crowd.platform !== "rehearsal";
  return html`<section class="card panel">
    <h2 class="visually-hidden">Progress</h2>
    <p class="figure"><strong>${spent.toLocaleString("en")}</strong> of ${count(budget.answers, "answer")}</p>
    <progress aria-label="Budget used" max=${budget.answers} value=${spent}></progress>
    <p class="hint">${crowdLine(study)}</p>
    ${[memory, ...remarks].filter(Boolean).map((remark) => html`<p class="hint">${remark}</p>`)}
    ${study.state === "finished" && canManage(study) ? further : nothing}
    ${drawnElsewhere && study.join_token ? token : nothing} ${goalLine(study)}
  </section>`;
}

/** @param {Study} study */
export const platformPanel = (study) =>
  study.state === "draft" || !canManage(study) || isOwnCrowd(study.crowd.platform)
    ? nothing
    : html`<platform-panel .study=${study}></platform-panel>`;

/** @param {Study} study */
export const guessesNotice = ({ check }) =>
  check?.signal === "none"
    ? html`<p class="notice warn">
        These answers look no better than guesses, so don't rely on this result.
      </p>`
    : nothing;

/** @type {(study: Study, steps: Step[], step?: Step) => unknown} */
function convergence(study, steps, step) {
  if (steps.length < 2 || !step) {
    return html`<p class="hint">
      Once answers arrive, this plots how much of the crowd would prefer the result.
    </p>`;
  }
  const latest = steps[steps.length - 1];
  const trust = html`<a href="${pathOf(study)}/workers">See whose answers count</a>`;
  const unmoved = html`<p class="hint">
    So far the answers favour nothing over your start. Hasty or unvarying ones count for little.
    ${canManage(study) ? trust : nothing}
  </p>`;
  return html`<p class="figure">
      <strong>${percent(step.share)}</strong> predicted, after ${count(step.answers, "answer")}
    </p>
    <convergence-plot .steps=${steps}></convergence-plot>
    <p class="hint">Shaded: the 90% interval, ${percent(step.low)} to ${percent(step.high)}.</p>
    ${latest.answers >= UNMOVED.answers && latest.share < UNMOVED.share ? unmoved : nothing}`;
}

/**
 * @param {Study} study
 * @param {Step[]} steps
 * @param {Step} [step] The one whose figures are given.
 */
export function convergencePanel(study, steps, step) {
  return html`<section class="card panel">
    <div class="row spread">
      <h2>Preferred to the start</h2>
      ${simulatedBadge(study)}
    </div>
    ${convergence(study, steps, step)}
    ${study.mode === "map" && step?.answers ? html`<p><a class="button small" href="${pathOf(study)}/explore">Explore the map</a></p>` : nothing}
    ${guessesNotice(study)}
  </section>`;
}

/**
 * A design's values, each with a bar for how far it has come from `start`.
 * @param {Parameter[]} parameters
 * @param {Design} start
 * @param {Design} design
 */
export function valueList(parameters, start, design) {
  const [from, to] = [start, design].map((values) => toVector(parameters, values));
  /** @type {(parameter: Parameter, i: number) => unknown} */
  const row = (parameter, i) => {
    const { name, label, type } = parameter;
    const was = start[name] === design[name] ? "" : `was ${parameterValue(parameter, start[name])}`;
    const change =
      type === "category" || type === "switch"
        ? html`<span class="hint was">${was}</span>`
        : html`<span class="gauge" .style=${`--from: ${from[i]}; --to: ${to[i]}`}></span>`;
    return html`<div>
      <dt title=${label}>${label}</dt>
      <dd>${change} <span class="number">${parameterValue(parameter, design[name])}</span></dd>
    </div>`;
  };
  return html`<dl class="values" tabindex=${parameters.length > 12 ? 0 : nothing}>
    ${parameters.map(row)}
  </dl>`;
}

/** What every design of a study keeps to. @param {Study} study */
export function restrictions({ parameters, fixed, constraints }) {
  const held = Object.entries(fixed).map(([name, value]) => `${name} ${plainValue(value)}`);
  return [
    held.length ? html`<p class="hint">Held fixed: ${held.join(", ")}</p>` : nothing,
    constraints.map((each) => html`<p class="hint">Limit: ${constraintText(each, parameters)}</p>`),
  ];
}

/**
 * @param {Study} study
 * @param {Design} start
 * @param {Design} design
 * @param {unknown} [action] Shown beside the heading.
 */
export const parametersPanel = (study, start, design, action) =>
  html`<section class="card panel">
    <div class="row spread">
      <h2>Parameters</h2>
      ${action}
    </div>
    ${valueList(study.parameters, start, design)} ${restrictions(study)}
  </section>`;
