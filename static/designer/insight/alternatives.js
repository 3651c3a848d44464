// Other good designs, and the offer to look for them.

import { hedged } from "../../format.js";
import { html, nothing } from "../../vendor/lit.js";
import { canManage } from "../studies.js";
import { gallery } from "./gallery.js";
import { section } from "./section.js";
import { choosesSpending, spendingSwitch } from "./spending.js";

/** @import { Study } from "../../types.js" */
/** @import { Alternatives } from "./findings.js" */
/** @import { Scene } from "./gallery.js" */

/** @typedef {(change: Promise<Study>) => void} Accept */

/**
 * @param {Study} study
 * @param {Accept} accept
 */
function offer(study, accept) {
  const when = study.state === "finished" ? " It applies when you collect more." : "";
  return html`${spendingSwitch(study, "seek_alternatives", accept)}
    <p class="hint">
      A search otherwise stays near its best design, and so refines it sooner. Looking further works best with
      up to four parameters.${when}
    </p>`;
}

/**
 * @param {Scene} scene
 * @param {Alternatives} found
 */
function listing(scene, { alternatives }) {
  if (alternatives.length < 2) {
    return html`<p>
      For the crowd as a whole, the answers point to no good design that differs clearly from the best.
    </p>`;
  }
  const exhibits = alternatives.map(({ design, chance }, i) => ({
    title: i ? `Alternative ${i}` : "The result",
    note: `${hedged(chance)} chance of being the best`,
    design,
  }));
  return html`<p>These designs differ clearly, and the answers so far leave each of them in the running.</p>
    ${gallery(scene, exhibits)}`;
}

/**
 * @param {Scene} scene
 * @param {Alternatives | null} found
 * @param {Accept} [accept] Left out where nothing can be changed.
 */
export function alternativesSection(scene, found, accept) {
  if (!found) return nothing;
  const { study } = scene;
  const offered = accept && canManage(study) && choosesSpending(study);
  return section("Alternatives", [listing(scene, found), offered ? offer(study, accept) : nothing]);
}
