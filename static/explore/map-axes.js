// The map's two axes: which parameters they begin with, how they are drawn, and what is written along them.

import { parameterValue } from "../format.js";
import { TICKS } from "../model.js";
import { fromUnit, levelsOf } from "../subjects/units.js";
import { html } from "../vendor/lit.js";
import { hasCells, ticksOf } from "./ticks.js";

/** @import { Model } from "../model.js" */
/** @import { Parameter } from "../types.js" */

/** The most choices whose names fit along an axis. */
const MOST_NAMES = 8;
/** An axis of cells is drawn with at least this many pixels, so that smoothing leaves their edges sharp. */
const CELL_PIXELS = 160;

/** The tick that each pixel along an axis shows. @param {Parameter} [parameter] */
export function pixelsAlong(parameter) {
  if (!parameter) return [0];
  const ticks = ticksOf(parameter);
  return hasCells(parameter)
    ? ticks.flatMap((tick) => Array(Math.ceil(CELL_PIXELS / ticks.length)).fill(tick))
    : ticks;
}

/**
 * The two parameters that change goodness most from x, in their own order.
 * @param {Model} model
 * @param {number[]} x
 */
export function weightiest(model, x) {
  const { mean } = model.bars(x);
  const spans = x.map((_, i) => {
    const bar = mean.subarray(i * TICKS, (i + 1) * TICKS);
    return Math.max(...bar) - Math.min(...bar);
  });
  const heaviestFirst = [...x.keys()].sort((a, b) => spans[b] - spans[a]);
  return heaviestFirst.slice(0, 2).sort((a, b) => a - b);
}

/**
 * The name of each choice where those fit, and otherwise the parameter's name between its ends.
 * @param {Parameter} parameter
 * @param {number} axis 0 across, 1 up.
 * @param {boolean} locked
 */
export function axisLabels(parameter, axis, locked) {
  const [levels, side] = [levelsOf(parameter), axis ? "up" : "across"];
  const valueAt = (/** @type {number} */ unit) => parameterValue(parameter, fromUnit(parameter, unit));
  if (parameter.choices && levels <= MOST_NAMES && !locked) {
    const names = parameter.choices;
    return html`<div class="axis named ${side}">
      ${names.map((name) => html`<span class="name">${name}</span>`)}
    </div>`;
  }
  return html`<div class="axis ${side}">
    <span>${valueAt(0)}</span>
    <span class="name">${parameter.label}${locked ? " (locked)" : ""}</span>
    <span>${valueAt(1)}</span>
  </div>`;
}
