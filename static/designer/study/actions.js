// What can be done to a study, and when.

import { api } from "../../api.js";
import { html } from "../../vendor/lit.js";
import { exportArchive } from "../archives.js";
import "../crowd/crowd-picker.js";
import { readCrowd } from "../crowd/settings.js";
import { ask } from "../dialogs.js";
import { count } from "../format.js";
import { buy } from "../paid/quote-dialog.js";
import { navigate } from "../router.js";
import { canManage, pathOf } from "../studies.js";
import { showSharing } from "../team/study-sharing.js";

/** @import { Platform, Study } from "../../types.js" */
/** @typedef {(study: Study) => void} Accept Takes the study as an action left it. */

/**
 * @param {Study} study
 * @param {string} action
 * @param {object} [body]
 * @returns {Promise<Study>}
 */
export const act = (study, action, body) => api("POST", `${pathOf(study)}/${action}`, body);

/** @param {string} name */
const nameField = (name) =>
  html`<label class="field"
    >Name <input name="name" required maxlength="120" autofocus value=${name}
  /></label>`;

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

/** @type {(study: Study, platform?: Platform) => unknown} */
export const crowdFields = ({ crowd }, platform = crowd.platform) =>
  html`<crowd-picker .platform=${platform} .earlier=${crowd}></crowd-picker>`;

/** @type {(study: Study, accept: Accept) => void} */
const changeCrowd = (study, accept) =>
  ask({
    title: "Crowd and budget",
    fields: html`${answersField("Answers to collect", study.budget.answers)} ${crowdFields(study)}`,
    confirm: "Save",
    async run(values) {
      const budget = { ...study.budget, answers: Number(values.answers) };
      accept(await api("PATCH", pathOf(study), { budget, crowd: readCrowd(values) }));
    },
  });

/** @type {(study: Study, accept: Accept) => void} */
const finish = (study, accept) =>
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
    fields: answersField("Answers to add", study.mode === "map" ? 100 : 20),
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
export const copy = (study, platform) =>
  ask({
    title: "Copy this study",
    fields: html`<p>The copy is a draft with the same subject, goal and budget, and no answers.</p>
      ${nameField(`${study.name.slice(0, 110)} (copy)`)} ${crowdFields(study, platform)}`,
    confirm: "Make a copy",
    async run(values) {
      navigate(pathOf(await act(study, "copy", { name: values.name, crowd: readCrowd(values) })));
    },
  });

/** @type {(study: Study, accept: Accept) => void} */
const retry = (study, accept) =>
  ask({
    title: "Try again?",
    fields: html`<p>${study.problem}</p>`,
    confirm: "Try again",
    run: () => act(study, "retry").then(accept),
  });

/** @type {(study: Study, accept: Accept) => void} */
const rename = (study, accept) =>
  ask({
    title: "Rename",
    fields: nameField(study.name),
    confirm: "Rename",
    run: ({ name }) => api("PATCH", pathOf(study), { name }).then(accept),
  });

/** @param {Study} study */
const remove = (study) =>
  ask({
    title: "Delete this study?",
    fields: html`<p>“${study.name}” and its ${count(study.answers, "answer")} will be gone for good.</p>`,
    confirm: "Delete",
    danger: true,
    run: () => api("DELETE", pathOf(study)).then(() => navigate("/", { replace: true })),
  });

/** @param {Study} study */
export const canMapNeighbourhood = (study) =>
  study.state === "finished" && study.mode === "optimize" && study.fitted > 0;

/**
 * The items of a study's menu.
 * @param {Study} study
 * @param {Accept} accept
 */
export function menuItems(study, accept) {
  const underWay = study.state === "running" || study.state === "paused";
  return [
    { label: "Try the stopped work again…", when: study.set_aside, run: () => retry(study, accept) },
    { label: "Finish now…", when: underWay, run: () => finish(study, accept) },
    { label: "Collect more answers…", when: study.state !== "draft", run: () => extend(study, accept) },
    {
      label: "Map the neighbourhood…",
      when: canMapNeighbourhood(study),
      run: () => mapNeighbourhood(study, accept),
    },
    {
      label: "Crowd and budget…",
      when: study.state === "draft" && study.workers === 0,
      run: () => changeCrowd(study, accept),
    },
    { label: "Who can see it…", when: true, run: () => showSharing(study) },
    { label: "Rename…", when: true, run: () => rename(study, accept) },
    { label: "Copy…", when: !study.vote_of, run: () => copy(study) },
    { label: "Export…", when: true, run: () => exportArchive(study) },
    { label: "Delete…", when: true, run: () => remove(study), danger: true },
  ].filter((item) => item.when && canManage(study));
}
