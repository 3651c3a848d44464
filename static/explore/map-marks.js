// What is drawn over the map's colours. Places run from 0 to 1, across and up.

import { icon } from "../icons.js";
import { html, nothing } from "../vendor/lit.js";

/**
 * An answer, as `GET /studies/ID/marks` gives it.
 * @typedef {{type: "slider" | "pair", chosen: number[], other?: number[], tie: boolean}} Mark
 */

/** @param {string} [place] A style. */
export const bestMarker = (place) =>
  html`<span class="best" .style=${place ?? nothing}>${icon("star")}</span>`;

/**
 * A dot for each design that was chosen and for each that wasn't. Along a single axis they make two rows.
 * @param {Mark[]} marks
 * @param {number[]} axes
 */
export function dots(marks, [across, up]) {
  /** @param {number[][]} vectors @param {number} row */
  const path = (vectors, row) => vectors.map((x) => `M${x[across]} ${x[up] ?? row}h0`).join("");
  const chosen = marks.flatMap(({ chosen, tie }) => (tie ? [] : [chosen]));
  const passed = marks.flatMap(({ chosen, other, tie }) => (other ? (tie ? [chosen, other] : [other]) : []));
  // Many dots are drawn finer, or they would hide the colours.
  const size = Math.min(5, Math.max(2, 55 / Math.sqrt(chosen.length + passed.length)));
  const liked = path(chosen, 0.11);
  return html`<svg class="dots" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
    <path class="passed" stroke-width=${size} d=${path(passed, 0.05)}></path>
    <path class="edge" stroke-width=${size + 1.5} d=${liked}></path>
    <path class="chosen" stroke-width=${size} d=${liked}></path>
  </svg>`;
}

/** @param {number[]} heights Evenly spaced. */
export function curve(heights) {
  const line = `M${heights.map((height, t) => `${t / (heights.length - 1)} ${height}`).join("L")}`;
  return html`<svg class="curve" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
    <path class="edge" stroke-width="4.5" d=${line}></path>
    <path stroke-width="2.5" d=${line}></path>
  </svg>`;
}
