// The coloured part of a parameter's row: a slider over a bar, or a swatch for each choice.

import { parameterValue } from "../format.js";
import { TICKS } from "../model.js";
import { centreOf, fromUnit, isNamed, levelAt, levelsOf } from "../subjects/units.js";
import { html, live, nothing } from "../vendor/lit.js";
import { hasCells, ticksOf } from "./ticks.js";

/** @import { Parameter } from "../types.js" */

/**
 * @typedef {object} Bar
 * @property {Parameter} parameter
 * @property {number} unit Where its handle is.
 * @property {string} text Its value.
 * @property {boolean} locked
 * @property {{low: number, high: number}} span What the limits allow, with the others held.
 * @property {() => void} press
 * @property {(unit: number) => void} slide
 */

/** Covers the two ends of a bar where the limits rule them out. @param {Bar} bar */
function ruledOut({ parameter, span: { low, high } }) {
  const half = hasCells(parameter) ? 0.5 / levelsOf(parameter) : 0;
  const edge = levelsOf(parameter) ? centreOf(levelsOf(parameter), 0) : 0;
  /** @type {(side: string, share: number) => unknown} */
  const cover = (side, share) => {
    const width = half ? share - half : (0.5 + (TICKS - 1) * share) / TICKS;
    return share > edge + 1e-6
      ? html`<span class="ruled-out" .style=${`${side}: 0; width: ${100 * Math.min(width, 1)}%`}></span>`
      : nothing;
  };
  return [cover("left", low), cover("right", 1 - high)];
}

/** @param {Bar} bar */
function slider(bar) {
  const { parameter, unit, text, locked, press, slide } = bar;
  const levels = levelsOf(parameter);
  const cells = ticksOf(parameter).length;
  /** @param {{target: HTMLInputElement}} event */
  const input = ({ target: { valueAsNumber } }) =>
    slide(levels ? centreOf(levels, valueAsNumber) : valueAsNumber / 100);
  // Without a tabindex, Safari gives a clicked slider no focus.
  return html`<span class="bar ${hasCells(parameter) ? "cells" : ""}" .style=${`--cells: ${cells}`}>
    <span class="hatched"
      ><canvas width=${cells} height="1" aria-hidden="true"></canvas>${ruledOut(bar)}</span
    >
    <input
      type="range"
      tabindex="0"
      step=${levels ? 1 : "any"}
      max=${levels ? levels - 1 : 100}
      aria-label=${parameter.label}
      aria-valuetext=${text}
      ?disabled=${locked}
      .value=${live(String(levels ? levelAt(levels, unit) : 100 * unit))}
      @pointerdown=${press}
      @input=${input}
    />
  </span>`;
}

/** @param {Bar} bar */
function choices({ parameter, unit, locked, span, slide }) {
  const levels = levelsOf(parameter);
  const choice = (/** @type {unknown} */ _, /** @type {number} */ level) => {
    const centre = centreOf(levels, level);
    const isOut = centre < span.low || centre > span.high;
    return html`<label class="choice">
      <input
        type="radio"
        name="goodness ${parameter.name}"
        ?disabled=${locked}
        .checked=${live(level === levelAt(levels, unit))}
        @change=${() => slide(centre)}
      />
      <span class="hatched">
        <canvas width="1" height="1" aria-hidden="true"></canvas>
        ${isOut ? html`<span class="ruled-out" role="img" aria-label="Ruled out:"></span>` : nothing}
      </span>
      <span class="text">${parameterValue(parameter, fromUnit(parameter, centre))}</span>
    </label>`;
  };
  return html`<span class="choices" role="radiogroup" aria-label=${parameter.label}>
    ${Array.from({ length: levels }, choice)}
  </span>`;
}

/** @param {Bar} bar */
export const barTemplate = (bar) => (isNamed(bar.parameter) ? choices(bar) : slider(bar));

/**
 * For each canvas of these parameters' bars in turn, the places of `Model.bars` that it shows.
 * @param {Parameter[]} parameters
 */
export const placesOf = (parameters) =>
  parameters.flatMap((each, i) => {
    const places = ticksOf(each).map((tick) => i * TICKS + tick);
    return isNamed(each) ? places.map((place) => [place]) : [places];
  });
