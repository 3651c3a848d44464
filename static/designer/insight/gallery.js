// Designs side by side, each with what sets it apart.

import { toFragment } from "../../explore/designs.js";
import { aspectStyle, picture } from "../../explore/picture.js";
import { html, nothing } from "../../vendor/lit.js";
import { parameterValue } from "../../format.js";
import { pathOf } from "../studies.js";
import "../study/design-download.js";
import { tellingParameters } from "./telling.js";

/** @import { Design, Study } from "../../types.js" */
/** @import { View } from "../../subjects/index.js" */

/**
 * Where findings are shown. `paper` leaves out links and buttons.
 * @typedef {{study: Study, view: View | null, paper?: boolean}} Scene
 */

/**
 * With a `taste`, the design's link leads to that taste's map. Without a design, there is only the caption.
 * @typedef {{title: string, note?: string, design: Design | null, taste?: string}} Exhibit
 */

const VALUES_SHOWN = 3;

/**
 * A design's way onward: to the map, or into a file.
 * @param {Scene} scene
 * @param {Exhibit & {design: Design}} exhibit
 */
export function designActions({ study, view }, { title, design, taste }) {
  const label = taste ? "Map" : "Explore";
  const place = `${taste ? `?taste=${taste}` : ""}${toFragment(study.parameters, design)}`;
  return html`<div class="row">
    <a class="button small" href="${pathOf(study)}/explore${place}" aria-label="${label}: ${title}"
      >${label}</a
    >
    <design-download .study=${study} .view=${view} .design=${design}></design-download>
  </div>`;
}

/**
 * @param {Scene} scene
 * @param {Design} design
 * @param {string} label
 */
export function framed({ study, view }, design, label) {
  const look = { view, variant: 0, parameters: study.parameters };
  return html`<div class="framed" .style=${aspectStyle(look)}>${picture(look, design, label)}</div>`;
}

/**
 * @param {Scene} scene
 * @param {Exhibit[]} exhibits
 */
export function gallery(scene, exhibits) {
  const designs = exhibits.flatMap(({ design }) => (design ? [design] : []));
  const telling = tellingParameters(scene.study.parameters, designs, VALUES_SHOWN);
  /** @param {Design} design */
  const values = (design) =>
    html`<dl class="telling">
      ${telling.map(
        (each) =>
          html`<div>
            <dt>${each.label}</dt>
            <dd class="number">${parameterValue(each, design[each.name])}</dd>
          </div>`,
      )}
    </dl>`;
  /** @param {Exhibit} exhibit */
  const item = ({ title, note, design, taste }) =>
    html`<li>
      ${design ? framed(scene, design, title) : nothing}
      <h3>${title}</h3>
      ${note ? html`<p class="hint">${note}</p>` : nothing} ${design ? values(design) : nothing}
      ${design && !scene.paper ? designActions(scene, { title, design, taste }) : nothing}
    </li>`;
  return html`<ul class="gallery">
    ${exhibits.map(item)}
  </ul>`;
}
