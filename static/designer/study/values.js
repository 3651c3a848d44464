// A design as a list of values.

import { parameterValue, plainValue } from "../../format.js";
import { constraintText } from "../../subjects/limit-words.js";
import { toVector } from "../../subjects/units.js";
import { html, nothing } from "../../vendor/lit.js";

/** @import { Design, Parameter, Study } from "../../types.js" */

/**
 * A design's values, each with a bar for how far it has come from `start`.
 * @param {Parameter[]} parameters
 * @param {Design} start
 * @param {Design} design
 */
export function valueList(parameters, start, design) {
  const [from, to] = [start, design].map((values) => toVector(parameters, values));
  /** @type {(parameter: Parameter, i: number) => unknown} */
  const row = (parameter, i) => {
    const { name, label, type } = parameter;
    const was = start[name] === design[name] ? "" : `was ${parameterValue(parameter, start[name])}`;
    const change =
      type === "category" || type === "switch"
        ? html`<span class="hint was">${was}</span>`
        : html`<span class="gauge" .style=${`--from: ${from[i]}; --to: ${to[i]}`}></span>`;
    return html`<div>
      <dt title=${label}>${label}</dt>
      <dd>${change} <span class="number">${parameterValue(parameter, design[name])}</span></dd>
    </div>`;
  };
  return html`<dl class="values" tabindex=${parameters.length > 12 ? 0 : nothing}>
    ${parameters.map(row)}
  </dl>`;
}

/** What every design of a study keeps to. @param {Study} study */
export function restrictions({ parameters, fixed, constraints }) {
  const held = Object.entries(fixed).map(([name, value]) => `${name} ${plainValue(value)}`);
  return [
    held.length ? html`<p class="hint">Held fixed: ${held.join(", ")}</p>` : nothing,
    constraints.map((each) => html`<p class="hint">Limit: ${constraintText(each, parameters)}</p>`),
  ];
}

/**
 * @param {Study} study
 * @param {Design} start
 * @param {Design} design
 * @param {unknown} [action] Shown beside the heading.
 */
export const parametersPanel = (study, start, design, action) =>
  html`<section class="card panel">
    <div class="row spread">
      <h2>Parameters</h2>
      ${action}
    </div>
    ${valueList(study.parameters, start, design)} ${restrictions(study)}
  </section>`;
