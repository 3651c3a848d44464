// How far the best design has come from the start.

import { count, hedged, intervalText } from "../../format.js";
import { html, nothing } from "../../vendor/lit.js";
import { canManage, pathOf, simulatedBadge } from "../studies.js";
import "./convergence-plot.js";

/** @import { Study } from "../../types.js" */
/** @import { Step } from "./evolution.js" */

/** After so many answers, a result that is no better than this needs explaining. */
const UNMOVED = { answers: 5, share: 0.52 };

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
      <strong>${hedged(step.share)}</strong> predicted, after ${count(step.answers, "answer")}
    </p>
    <convergence-plot .steps=${steps}></convergence-plot>
    <p class="hint">Shaded: the 90% interval, ${intervalText(step)}.</p>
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
