// The cards beside a study's picture.

import { API_ROOT } from "../../api.js";
import "../../copy-field.js";
import { toVector } from "../../subjects/units.js";
import { html, nothing } from "../../vendor/lit.js";
import { count, parameterValue, percent } from "../format.js";
import { pathOf, simulatedBadge } from "../studies.js";
import { canMapNeighbourhood, extend, mapNeighbourhood } from "./actions.js";
import "./convergence-plot.js";

/** @import { Design, Study } from "../../types.js" */
/** @import { Step } from "./evolution.js" */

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

/**
 * @param {Study} study
 * @param {(study: Study) => void} accept
 */
export function progressPanel(study, accept) {
  const { spent, budget, goal } = study;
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
  const reference = `${API_ROOT}/assets/${encodeURIComponent(goal.reference ?? "")}/preview?size=thumb`;
  const aim = html`<div class="aim">
    ${goal.reference ? html`<img src=${reference} alt="Reference image" />` : nothing}
    <p><span class="hint">Goal</span> ${goal.text ?? goal.adjective ?? "Match this reference"}</p>
  </div>`;
  return html`<section class="card panel">
    <h2 class="visually-hidden">Progress</h2>
    <p class="figure"><strong>${spent.toLocaleString("en")}</strong> of ${count(budget.answers, "answer")}</p>
    <progress aria-label="Budget used" max=${budget.answers} value=${spent}></progress>
    <p class="hint">${crowdLine(study)}</p>
    ${study.state === "finished" ? further : nothing} ${drawnElsewhere ? token : nothing}
    ${goal.text || goal.adjective || goal.reference ? aim : nothing}
  </section>`;
}

/**
 * @param {Study} study
 * @param {Step[]} steps
 * @param {Step} [step] The one whose figures are given.
 */
export function convergencePanel(study, steps, step) {
  const { signal } = study.check ?? {};
  const content =
    steps.length < 2 || !step
      ? html`<p class="hint">
          Once answers arrive, this plots how much of the crowd would prefer the result.
        </p>`
      : html`<p class="figure">
            <strong>${percent(step.share)}</strong> predicted, after ${count(step.answers, "answer")}
          </p>
          <convergence-plot .steps=${steps}></convergence-plot>
          <p class="hint">Shaded: the 90% interval, ${percent(step.low)} to ${percent(step.high)}.</p>`;
  return html`<section class="card panel">
    <div class="row spread">
      <h2>Preferred to the start</h2>
      ${simulatedBadge(study)}
    </div>
    ${content}
    ${study.mode === "map" && step?.answers ? html`<p><a class="button small" href="${pathOf(study)}/explore">Explore the map</a></p>` : nothing}
    ${signal === "none" ? html`<p class="notice warn">These answers look no better than guesses, so don't rely on this result.</p>` : nothing}
  </section>`;
}

/**
 * @param {Study} study
 * @param {Design} start
 * @param {Design} design
 * @param {unknown} [action] Shown beside the heading.
 */
export function parametersPanel({ parameters, fixed }, start, design, action) {
  const [from, to] = [start, design].map((values) => toVector(parameters, values));
  return html`<section class="card panel">
    <div class="row spread">
      <h2>Parameters</h2>
      ${action}
    </div>
    <dl class="values" tabindex=${parameters.length > 12 ? 0 : nothing}>
      ${parameters.map(
        (parameter, i) =>
          html`<div>
            <dt title=${parameter.label}>${parameter.label}</dt>
            <dd>
              <span class="gauge" .style=${`--from: ${from[i]}; --to: ${to[i]}`}></span>
              <span class="number">${parameterValue(parameter, design[parameter.name])}</span>
            </dd>
          </div>`,
      )}
    </dl>
    ${
      Object.keys(fixed).length
        ? html`<p class="hint">
            Held fixed:
            ${Object.entries(fixed)
              .map(([name, value]) => `${name} ${Number(value.toPrecision(3))}`)
              .join(", ")}
          </p>`
        : nothing
    }
  </section>`;
}
