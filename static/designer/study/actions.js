// What can be done to a study, each with its dialog.

import { api } from "../../api.js";
import { count } from "../../format.js";
import { html, nothing } from "../../vendor/lit.js";
import "../crowd/crowd-picker.js";
import { readCrowd } from "../crowd/settings.js";
import { ask } from "../dialogs.js";
import { buy } from "../paid/quote-dialog.js";
import { navigate } from "../router.js";
import { isVote, pathOf, usualExtension } from "../studies.js";
import { nameField } from "../widgets.js";

/** @import { Platform, Study } from "../../types.js" */
/** @typedef {(study: Study) => void} Accept Takes the study as an action left it. */

/**
 * @param {Study} study
 * @param {string} action
 * @param {object} [body]
 * @returns {Promise<Study>}
 */
export const act = (study, action, body) => api("POST", `${pathOf(study)}/${action}`, body);

/**
 * @param {string} label
 * @param {number} value
 */
export const answersField = (label, value) =>
  html`<label class="field">
    ${label} <input name="answers" type="number" min="1" required autofocus value=${value} />
  </label>`;

/**
 * Adds answers to a study's budget. Gives false if they have a price, and it isn't confirmed.
 * @type {(study: Study, action: "extend" | "map", answers: number, accept: Accept) => Promise<false | void>}
 */
async function addAnswers(study, action, answers, accept) {
  const changed = await (study.paid
    ? buy(study, { answers, map: action === "map" })
    : act(study, action, { answers }));
  return changed ? accept(changed) : false;
}

/** @type {(earlier: Study["crowd"] | undefined, platform: Platform) => unknown} */
export const crowdFields = (earlier, platform) =>
  html`<crowd-picker .platform=${platform} .earlier=${earlier}></crowd-picker>`;

/** @type {(study: Study, accept: Accept) => void} */
export const changeCrowd = (study, accept) =>
  ask({
    title: "Crowd and budget",
    fields: html`${answersField("Answers to collect", study.budget.answers)}
    ${crowdFields(study.crowd, study.crowd.platform)}`,
    confirm: "Save",
    async run(values) {
      const budget = { ...study.budget, answers: Number(values.answers) };
      accept(await api("PATCH", pathOf(study), { budget, crowd: readCrowd(values) }));
    },
  });

/** @type {(study: Study, accept: Accept) => void} */
export const finish = (study, accept) =>
  ask({
    title: "Finish now?",
    fields: html`<p>
      The study stops at ${count(study.answers, "answer")}. You can reopen it later by adding more.
      ${study.paid ? "Recruiting stops, and workers under way are still paid." : ""}
    </p>`,
    confirm: "Finish",
    run: () => act(study, "finish").then(accept),
  });

/** @type {(study: Study, accept: Accept) => void} */
export const extend = (study, accept) =>
  ask({
    title: "Collect more answers",
    fields: [
      answersField("Answers to add", usualExtension(study.mode)),
      study.stopped_early
        ? html`<p class="hint">It collects them all, and won't stop by itself again.</p>`
        : nothing,
    ],
    confirm: study.paid ? "See the price" : "Add",
    run: ({ answers }) => addAnswers(study, "extend", Number(answers), accept),
  });

/** @type {(study: Study, accept: Accept) => void} */
export const mapNeighbourhood = (study, accept) =>
  ask({
    title: "Map the neighbourhood",
    fields: html`<p>
        The same crowd goes on to compare pairs of designs near the best one. That shows how far each
        parameter can move before the design suffers.
      </p>
      ${answersField("Pairs to collect", study.crowd.platform === "me" ? 50 : 200)}`,
    confirm: study.paid ? "See the price" : "Start mapping",
    run: ({ answers }) => addAnswers(study, "map", Number(answers), accept),
  });

/**
 * @param {Study} study
 * @param {Platform} [platform] Who is suggested to answer the copy.
 */
export const copy = (study, platform = study.crowd.platform) =>
  ask({
    title: "Copy this study",
    fields: html`<p>The copy is a draft with the same subject, goal and budget, and no answers.</p>
      ${nameField(`${study.name.slice(0, 110)} (copy)`)} ${crowdFields(study.crowd, platform)}`,
    confirm: "Make a copy",
    async run(values) {
      navigate(pathOf(await act(study, "copy", { name: values.name, crowd: readCrowd(values) })));
    },
  });

/** @type {(study: Study, accept: Accept) => void} */
export const retry = (study, accept) =>
  ask({
    title: "Try again?",
    fields: html`<p>${study.problem}</p>`,
    confirm: "Try again",
    run: () => act(study, "retry").then(accept),
  });

/** @type {(study: Study, accept: Accept) => void} */
export const rename = (study, accept) =>
  ask({
    title: "Rename",
    fields: nameField(study.name),
    confirm: "Rename",
    run: ({ name }) => api("PATCH", pathOf(study), { name }).then(accept),
  });

/** @param {Study} study */
export const remove = (study) =>
  ask({
    title: "Delete this study?",
    fields: html`<p>
      “${study.name}” and its ${count(study.answers, "answer")} will be gone for good.
      ${study.vote && !isVote(study) ? "Its vote is a study of its own, and stays." : ""}
    </p>`,
    confirm: "Delete",
    danger: true,
    run: () => api("DELETE", pathOf(study)).then(() => navigate("/", { replace: true })),
  });

/** @param {Study} study */
export const canMapNeighbourhood = (study) =>
  study.state === "finished" && study.mode === "optimize" && study.fitted > 0;
