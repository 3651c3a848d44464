// How a study stands: its answers so far, its goal and its platform.

import { API_ROOT } from "../../api.js";
import { count } from "../../format.js";
import { html, nothing } from "../../vendor/lit.js";
import { isOwnCrowd } from "../crowd/platforms.js";
import "../paid/platform-panel.js";
import { canManage } from "../studies.js";
import { me } from "../team/me.js";
import { copyable } from "../widgets.js";
import { canMapNeighbourhood, extend, mapNeighbourhood } from "./actions.js";

/** @import { Study } from "../../types.js" */

/** @param {Study} study */
function crowdLine({ state, crowd, workers, active, answers, spent, author }) {
  if (state === "draft" && answers === 0) return "Not started yet.";
  if (state === "running" && answers === 0 && active === 0) return "Waiting for the first answer.";
  const rehearsal = crowd.platform === "rehearsal";
  const parts = [
    crowd.platform === "me"
      ? `Answered by ${author === me.name ? "you" : (author ?? "its designer")}`
      : count(workers, rehearsal ? "simulated worker" : "worker"),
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
  const drawnElsewhere =
    study.subject.kind === "custom" && study.state === "running" && study.crowd.platform !== "rehearsal";
  return html`<section class="card panel">
    <h2 class="visually-hidden">Progress</h2>
    <p class="figure"><strong>${spent.toLocaleString("en")}</strong> of ${count(budget.answers, "answer")}</p>
    <progress aria-label="Budget used" max=${budget.answers} value=${spent}></progress>
    <p class="hint">${crowdLine(study)}</p>
    ${[memory, ...remarks].filter(Boolean).map((remark) => html`<p class="hint">${remark}</p>`)}
    ${study.state === "finished" && canManage(study) ? further : nothing}
    ${drawnElsewhere && study.join_token ? copyable("Join token", study.join_token, "It is for the program that shows the tasks.") : nothing}
    ${goalLine(study)}
  </section>`;
}

/** @param {Study} study */
export const platformPanel = (study) =>
  study.state === "draft" || !canManage(study) || isOwnCrowd(study.crowd.platform)
    ? nothing
    : html`<platform-panel .study=${study}></platform-panel>`;
