import { constraintText } from "../subjects/limit-words.js";
import { html, nothing } from "../vendor/lit.js";
import { GRADIENT } from "./colour.js";

/** @import { Limits } from "../subjects/limits.js" */

/** @param {Limits} limits */
const limitsKey = ({ constraints, parameters }) =>
  html`<span class="limits">
    <span class="swatch ruled-out"></span>
    Ruled out, since ${constraints.map((each) => constraintText(each, parameters)).join(", and ")}
  </span>`;

/**
 * @param {number} now Where the current design lies on the scale, from 0 to 1.
 * @param {Limits} limits
 */
export const legend = (now, limits) =>
  html`<div class="goodness-legend">
    <span>
      Worse
      <span class="ramp" .style=${`background: ${GRADIENT}`}>
        <span class="now" title="The current design" .style=${`left: ${100 * now}%`}></span>
      </span>
      Better
    </span>
    <span><span class="swatch hatched"></span> Faded where unsure</span>
    ${limits.constraints.length > 0 ? limitsKey(limits) : nothing}
  </div>`;
