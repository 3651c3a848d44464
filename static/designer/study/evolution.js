// How a study's best design came about.

import { api } from "../../api.js";
import { startDesign } from "../../subjects/units.js";
import { pathOf } from "../studies.js";

/** @import { Design, Study } from "../../types.js" */

/**
 * The best design after some answers, and the share of the crowd that today's model expects to prefer it
 * to the start, with a 90% interval.
 * @typedef {{answers: number, best: Design, share: number, low: number, high: number}} Step
 */

/**
 * Fetches every step, beginning with the start design itself.
 * @param {Study} study
 * @returns {Promise<Step[]>}
 */
export async function fetchSteps(study) {
  const start = startDesign(study.parameters);
  const first = { answers: 0, best: start, share: 0.5, low: 0.5, high: 0.5 };
  if (study.fitted === 0) return [first];
  /** @type {{history: {answers: number, best: Design}[]}} */
  const { history } = await api("GET", `${pathOf(study)}/history`);
  const later = history.filter((step) => step.answers > 0);
  if (later.length === 0) return [first];
  const values = (/** @type {Design} */ design) => study.parameters.map(({ name }) => design[name]);
  const { share, share_low, share_high } = await api("POST", `${pathOf(study)}/predict`, {
    designs: later.map((step) => values(step.best)),
    against: values(start),
    were_best: true,
  });
  return [
    first,
    ...later.map((step, i) => ({ ...step, share: share[i], low: share_low[i], high: share_high[i] })),
  ];
}
