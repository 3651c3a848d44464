// What is drawn over the map's colours. Places run from 0 to 1, across and up.

import { icon } from "../icons.js";
import { centreOf, clamp, levelsOf, snapped } from "../subjects/units.js";
import { html, nothing } from "../vendor/lit.js";

/** @import { Limits } from "../subjects/limits.js" */

/** The allowed region is traced in this many strips, unless its axis has fewer levels. */
const STRIPS = 200;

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

/**
 * Covers what the limits rule out, with the parameters that aren't shown held at x.
 * @param {Limits} limits
 * @param {number[]} x
 * @param {number[]} axes
 */
export function ruledOut(limits, x, [across, up]) {
  const parameter = limits.parameters[across];
  const cells = levelsOf(parameter) <= STRIPS ? levelsOf(parameter) : 0;
  const half =
    up !== undefined && levelsOf(limits.parameters[up]) ? centreOf(levelsOf(limits.parameters[up]), 0) : 0;
  /** The bottom and the top of what is allowed at one place across. @param {number} unit */
  const allowedAt = (unit) => {
    const at = x.with(across, snapped(parameter, unit));
    const { low, high } =
      up === undefined ? { low: limits.broken(at) ? 2 : 0, high: 1 } : limits.span(at, up);
    return low <= high ? [low - half, high + half] : Array(2).fill(clamp(Math.min(low, high), 0, 1));
  };
  const edges = cells
    ? Array.from({ length: 2 * cells }, (_, k) => [
        ((k + 1) >> 1) / cells,
        ...allowedAt(centreOf(cells, k >> 1)),
      ])
    : Array.from({ length: STRIPS + 1 }, (_, k) => [k / STRIPS, ...allowedAt(k / STRIPS)]);
  const point = (/** @type {number[]} */ ...shares) =>
    shares.map((share) => `${(100 * share).toFixed(2)}%`).join(" ");
  const below = edges.map(([at, low]) => point(at, low));
  const above = edges.map(([at, , high]) => point(at, high)).reverse();
  // The whole plot, with the allowed region as a hole in it.
  const polygon = `evenodd, 0 0, 100% 0, 100% 100%, 0 100%, 0 0, ${[...below, ...above, below[0]]}`;
  return html`<span class="ruled-out" .style=${`clip-path: polygon(${polygon})`}></span>`;
}

/**
 * @param {number[]} heights Evenly spaced.
 * @param {boolean} stepped Whether each is level over a cell of its own.
 */
export function curve(heights, stepped) {
  const { length } = heights;
  const line = stepped
    ? heights.map((height, t) => `M${t / length} ${height}h${1 / length}`).join("")
    : `M${heights.map((height, t) => `${t / (length - 1)} ${height}`).join("L")}`;
  return html`<svg class="curve" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
    <path class="edge" stroke-width="4.5" d=${line}></path>
    <path stroke-width="2.5" d=${line}></path>
  </svg>`;
}
