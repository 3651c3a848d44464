// The choices of how a search spends its budget.

import { api } from "../../api.js";
import { html, live } from "../../vendor/lit.js";
import { pathOf } from "../studies.js";

/** @import { Study } from "../../types.js" */

/** By the budget's field. */
export const SPENDING = {
  stop_early: "Stop by itself once the result has settled",
  seek_alternatives: "Spend most answers looking for other good designs",
};

/** @param {Pick<Study, "mode" | "method">} study */
export const choosesSpending = ({ mode, method }) => mode === "optimize" && method === "adaptive";

/**
 * @param {Study} study
 * @param {keyof typeof SPENDING} field
 * @param {(change: Promise<Study>) => void} accept
 */
export function spendingSwitch(study, field, accept) {
  /** @param {{target: HTMLInputElement}} event */
  const toggle = ({ target }) => accept(api("PATCH", pathOf(study), { budget: { [field]: target.checked } }));
  return html`<label class="check">
    <input type="checkbox" .checked=${live(Boolean(study.budget[field]))} @change=${toggle} />
    ${SPENDING[field]}
  </label>`;
}
