// Whether more answers are worth having.

import { api } from "../../api.js";
import { count, percent } from "../../format.js";
import { html, live, nothing } from "../../vendor/lit.js";
import { canManage, pathOf } from "../studies.js";
import { extend } from "../study/actions.js";
import { section } from "./section.js";

/** @import { Study } from "../../types.js" */
/** @import { Outlook } from "./findings.js" */

export const STOP_EARLY = "Stop by itself once the result has settled";

/** @param {Pick<Study, "mode" | "method">} study */
export const canStopEarly = ({ mode, method }) => mode === "optimize" && method === "adaptive";

/** @param {Study} study */
const unspent = ({ budget, spent }) => count(budget.answers - spent, "answer");

/**
 * The outlook in a few words, or none while it has no news.
 * @param {Study} study
 * @param {Outlook | null} outlook
 */
export function outlookLine(study, outlook) {
  if (study.stopped_early) return `It settled and stopped by itself, leaving ${unspent(study)} unspent.`;
  if (outlook?.settled) return "The result has settled: more answers would change little.";
  return outlook && study.state === "finished" ? "More answers could still improve the result." : "";
}

/**
 * Warns against reading much into findings that too few answers have tested.
 * @param {Study} study
 * @param {Outlook | null} outlook
 */
export const earlyNotice = ({ check }, outlook) =>
  outlook && !outlook.settled && (check?.signal ?? "too_few") === "too_few"
    ? html`<p class="notice warn">There are few answers so far, so these findings are first guesses.</p>`
    : nothing;

/** @param {Outlook} outlook */
export function expectedGain({ more, gain }) {
  const share = percent(0.5 + gain);
  const outcome =
    share === percent(0.5)
      ? "no gain that people would notice"
      : `a design that ${share} of the crowd would prefer to today's best, where 50% is no gain`;
  return `From ${count(more, "more answer")}, expect ${outcome}.`;
}

/**
 * @param {Study} study
 * @param {Outlook | null} outlook
 * @param {(change: Promise<Study> | Study) => void} accept
 */
export function stoppingSection(study, outlook, accept) {
  if (!outlook) return nothing;
  /** @param {{target: HTMLInputElement}} event */
  const toggle = ({ target }) =>
    accept(api("PATCH", pathOf(study), { budget: { stop_early: target.checked } }));
  const finished = study.state === "finished";
  const control = finished
    ? html`<p><button class="small" @click=${() => extend(study, accept)}>Collect more…</button></p>`
    : html`<label class="check">
        <input type="checkbox" .checked=${live(Boolean(study.budget.stop_early))} @change=${toggle} />
        ${STOP_EARLY}
      </label>`;
  return section(
    "When to stop",
    html`<p>${outlookLine(study, outlook) || "The result hasn't settled yet."}</p>
      <p class="hint">${expectedGain(outlook)}</p>
      ${canManage(study) && (finished || canStopEarly(study)) ? control : nothing}`,
  );
}
