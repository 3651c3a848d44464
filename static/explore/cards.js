// The cards that hold the sliders and the map.

import { simulatedBadge } from "../designer/studies.js";
import { errorNotice } from "../designer/widgets.js";
import { html } from "../vendor/lit.js";
import "./goodness-map.js";
import "./goodness-sliders.js";
import { optimizeSwitch } from "./optimize-switch.js";

/** @import { Model } from "../model.js" */
/** @import { Limits } from "../subjects/limits.js" */
/** @import { Design, Study } from "../types.js" */
/** @import { Mark } from "./map-marks.js" */
/** @typedef {{study: Study, model: Model, limits: Limits, design: Design, locks: string[]}} Scene */

/**
 * @param {Scene} scene
 * @param {boolean} optimize
 * @param {(on: boolean) => void} setOptimize
 */
export const slidersCard = ({ study, model, limits, design, locks }, optimize, setOptimize) =>
  html`<section class="card panel">
    <div class="row spread">
      <div class="row">
        <h2>Sliders</h2>
        ${simulatedBadge(study)}
      </div>
      ${optimizeSwitch(study.parameters, optimize, setOptimize)}
    </div>
    <goodness-sliders
      .model=${model}
      .limits=${limits}
      .design=${design}
      .locks=${locks}
      ?optimize=${optimize}
    ></goodness-sliders>
  </section>`;

/**
 * @param {Scene} scene
 * @param {{value: Mark[] | null, error: string}} marks
 */
export const mapCard = ({ study, model, limits, design, locks }, marks) =>
  html`<section class="card panel">
    <div class="row">
      <h2>Map</h2>
      ${simulatedBadge(study)}
    </div>
    <goodness-map
      .model=${model}
      .limits=${limits}
      .design=${design}
      .locks=${locks}
      .best=${study.best}
      .marks=${marks.value}
    ></goodness-map>
    ${errorNotice(marks.error && `The answers couldn't be marked. ${marks.error}`)}
    <p class="hint" ?hidden=${study.parameters.length <= 2}>
      The colours hold the other parameters as they are now. The best design and the answers differ in those
      too.
    </p>
  </section>`;
