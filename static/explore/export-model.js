import { api } from "../api.js";
import { pathOf } from "../designer/studies.js";
import { saveFile } from "../subjects/export.js";
import { tasteQuery } from "./tastes.js";

/** @import { Check, Constraint, Design, Parameter, Study } from "../types.js" */

/**
 * The reply of `GET /studies/ID/model`, with what a page needs of the study. It holds nothing about workers.
 * @typedef {object} ModelFile
 * @property {number} fitted
 * @property {Parameter[]} parameters
 * @property {Record<string, number[]>} arrays
 * @property {Design} [fixed]
 * @property {Constraint[]} [constraints]
 * @property {Design} [best]
 * @property {boolean} [simulated]
 * @property {Check["signal"]} [signal]
 */

/**
 * @param {Study} study
 * @param {string} taste Its key.
 */
export async function exportModel(study, taste) {
  const { fixed, constraints, simulated, check } = study;
  const model = await api("GET", `${pathOf(study)}/model${tasteQuery(taste)}`);
  /** @type {ModelFile} */
  const file = { simulated, signal: check?.signal, fixed, constraints, ...model };
  saveFile(
    study,
    new Blob([JSON.stringify(file)], { type: "application/json" }),
    `${taste && `-${taste}`}-model.json`,
  );
}
