import { html } from "../vendor/lit.js";
import { GRADIENT } from "./colour.js";

/** @param {number} now Where the current design lies on the scale, from 0 to 1. */
export const legend = (now) =>
  html`<div class="goodness-legend">
    <span>
      Worse
      <span class="ramp" .style=${`background: ${GRADIENT}`}>
        <span class="now" title="The current design" .style=${`left: ${100 * now}%`}></span>
      </span>
      Better
    </span>
    <span><span class="swatch hatched"></span> Faded where unsure</span>
  </div>`;
