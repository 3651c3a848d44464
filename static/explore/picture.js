import "../subjects/design-view.js";
import { toVector } from "../subjects/units.js";
import { html } from "../vendor/lit.js";

/** @import { View } from "../subjects/index.js" */
/** @import { Design, Parameter } from "../types.js" */

/**
 * How a study's designs are shown.
 * @typedef {{view: View | null, variant: number, parameters: Parameter[]}} Look
 */

/** The shape of a design's box, as a style. @param {Look} look */
export const aspectStyle = ({ view, variant }) => `--aspect: ${view?.aspectOf(variant) ?? 2}`;

/** Stands in for a design that can't be drawn: its sliders in miniature. @param {number[]} x */
function profile(x) {
  const bars = (/** @type {number[]} */ units) => units.map((unit, i) => `M0 ${i + 0.5}h${unit}`).join("");
  return html`<svg
    class="profile"
    viewBox="0 0 1 ${x.length}"
    preserveAspectRatio="none"
    stroke-width=${Math.min(6, 36 / x.length)}
    aria-hidden="true"
  >
    <path d=${bars(x.map(() => 1))}></path>
    <path d=${bars(x)}></path>
  </svg>`;
}

/**
 * A design, filling its box. Without a label it is a thumbnail, which neither moves nor speaks.
 * @param {Look} look
 * @param {Design} design
 * @param {string} [label]
 */
export function picture({ view, variant, parameters }, design, label = "") {
  if (!view) return profile(toVector(parameters, design));
  return html`<design-view
    ?still=${!label}
    label=${label}
    .view=${view}
    .design=${design}
    .variant=${variant}
  ></design-view>`;
}
