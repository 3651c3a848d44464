// Which parameters matter, what the crowd accepts of each, and the answers behind that.

import { list, parameterValue, percent } from "../../format.js";
import { fromUnit, toUnit } from "../../subjects/units.js";
import { html, nothing } from "../../vendor/lit.js";
import { section } from "./section.js";

/** @import { Parameter, Value } from "../../types.js" */
/** @import { Mark } from "../../explore/map-marks.js" */
/** @import { Explanation, Relevance } from "./findings.js" */
/** @import { Scene } from "./gallery.js" */

/** More rows than this are folded away on a screen. */
const ROWS = 8;
/** More ticks than this would merge into a bar. */
const TICKS = 150;
/** The parameters that are named as mattering most make up this much importance between them. */
const MOST = 0.6;

/**
 * The accepted range as a band, over a tick for each design that someone picked.
 * @param {Parameter} parameter
 * @param {Relevance} relevance
 * @param {Value} best
 * @param {number[]} picks In the unit cube.
 */
function range(parameter, { low, high }, best, picks) {
  const [from, to, at] = [low, high, best].map((value) => toUnit(parameter, value));
  const [least, most] = [low, high].map((value) => parameterValue(parameter, value));
  const whole = low === parameter.min && high === parameter.max;
  return html`<div class="accepted">
    <div class="band" .style=${`--from: ${from}; --to: ${to}; --at: ${at}`}>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path d=${picks.map((unit) => `M${unit} 0v1`).join("")}></path>
      </svg>
    </div>
    <span class="number">${whole ? "Any" : least === most ? `Only ${least}` : `${least} to ${most}`}</span>
  </div>`;
}

/**
 * Each choice, with how it fared in the pairs that set it against another.
 * @param {Parameter} parameter
 * @param {Value[]} accepted
 * @param {number[][]} duels The winner and the loser of each pair, in the unit cube.
 */
function choices(parameter, accepted, duels) {
  /** @param {Value} value */
  const choice = (value) => {
    const is = (/** @type {number} */ unit) => fromUnit(parameter, unit) === value;
    const fought = duels.filter(([winner, loser]) => is(winner) !== is(loser));
    const record = `won ${fought.filter(([winner]) => is(winner)).length} of ${fought.length}`;
    const taken = accepted.includes(value);
    return html`<li class="badge ${taken ? "accent" : ""}">
      ${taken ? parameterValue(parameter, value) : html`<s>${parameterValue(parameter, value)}</s>`}
      ${taken ? nothing : html`<span class="visually-hidden">not accepted</span>`}
      ${fought.length ? html`<span>· ${record}</span>` : nothing}
    </li>`;
  };
  return html`<ul class="row">
    ${(parameter.choices ?? [false, true]).map(choice)}
  </ul>`;
}

/** @type {(ranked: {parameter: Parameter, relevance: Relevance}[]) => string} */
function summary(ranked) {
  let sum = 0;
  const leaders = ranked.filter(
    ({ relevance }) => (sum += relevance.importance) - relevance.importance < MOST,
  );
  if (leaders.length > 3 || leaders.length === ranked.length) return "";
  return `What matters most: ${list(leaders.map(({ parameter }) => parameter.label))}.`;
}

/**
 * @param {Scene} scene
 * @param {Explanation | null} found
 * @param {Mark[]} marks
 */
export function whySection({ study, paper }, found, marks) {
  if (!found) return nothing;
  const decided = marks.filter(({ tie }) => !tie);
  const ranked = found.parameters.map((relevance) => {
    const axis = study.parameters.findIndex(({ name }) => name === relevance.name);
    return { relevance, axis, parameter: study.parameters[axis] };
  });
  /** @param {(typeof ranked)[0]} row */
  const row = ({ relevance, axis, parameter }) => {
    const { importance, accepted } = relevance;
    const best = found.best[parameter.name];
    const picks = decided.slice(0, TICKS).map(({ chosen }) => chosen[axis]);
    const duels = decided.flatMap(({ chosen, other }) => (other ? [[chosen[axis], other[axis]]] : []));
    return html`<tr>
      <th scope="row">${parameter.label}</th>
      <td data-label="Matters">
        <div class="importance" .style=${`--share: ${importance / ranked[0].relevance.importance}`}>
          <span class="number">${percent(importance)}</span>
        </div>
      </td>
      <td data-label="Start" class="number">${parameterValue(parameter, parameter.start)}</td>
      <td data-label="Best" class="number"><strong>${parameterValue(parameter, best)}</strong></td>
      <td>${accepted ? choices(parameter, accepted, duels) : range(parameter, relevance, best, picks)}</td>
    </tr>`;
  };
  /** @param {typeof ranked} rows */
  const table = (rows) =>
    html`<table class="table why">
      <thead>
        <tr>
          <th>Parameter</th>
          <th>Matters</th>
          <th class="number">Start</th>
          <th class="number">Best</th>
          <th>The crowd accepts</th>
        </tr>
      </thead>
      <tbody>
        ${rows.map(row)}
      </tbody>
    </table>`;
  const shown = paper || ranked.length <= ROWS + 2 ? ranked.length : ROWS;
  const rest = () =>
    html`<details>
      <summary>${ranked.length - shown} that matter less</summary>
      ${table(ranked.slice(shown))}
    </details>`;
  const lead = summary(ranked);
  return section(
    "Why this design",
    html`${lead ? html`<p>${lead}</p>` : nothing} ${table(ranked.slice(0, shown))}
      ${shown < ranked.length ? rest() : nothing}
      <p class="hint">
        The dot is the best value. Within the band around it, at least four in ten would still choose the
        design over the best. Each tick is a design that someone picked.
      </p>`,
  );
}
