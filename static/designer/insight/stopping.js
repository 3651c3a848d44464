// Whether more answers are worth having.

import { count, percent } from "../../format.js";
import { html, nothing } from "../../vendor/lit.js";
import { canManage } from "../studies.js";
import { extend } from "../study/actions.js";
import { section } from "./section.js";
import { choosesSpending, spendingSwitch } from "./spending.js";

/** @import { Study } from "../../types.js" */
/** @import { Outlook } from "./findings.js" */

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
  const finished = study.state === "finished";
  const control = finished
    ? html`<p><button class="small" @click=${() => extend(study, accept)}>Collect more…</button></p>`
    : spendingSwitch(study, "stop_early", accept);
  return section(
    "When to stop",
    html`<p>${outlookLine(study, outlook) || "The result hasn't settled yet."}</p>
      <p class="hint">${expectedGain(outlook)}</p>
      ${canManage(study) && (finished || choosesSpending(study)) ? control : nothing}`,
  );
}
