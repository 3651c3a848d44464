// What an owner can do to a study, and when.

import { api } from "../../api.js";
import { html } from "../../vendor/lit.js";
import { ask } from "../dialogs.js";
import { count } from "../format.js";
import { navigate } from "../router.js";
import { CROWDS, pathOf } from "../studies.js";
import { choice } from "../widgets.js";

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
const answersField = (label, value) =>
  html`<label class="field">
    ${label} <input name="answers" type="number" min="1" required autofocus value=${value} />
  </label>`;

/** @type {(study: Study, accept: Accept) => void} */
const finish = (study, accept) =>
  ask({
    title: "Finish now?",
    fields: html`<p>
      The study stops at ${count(study.answers, "answer")}. You can reopen it later by adding more.
    </p>`,
    confirm: "Finish",
    run: () => act(study, "finish").then(accept),
  });

/** @type {(study: Study, accept: Accept) => void} */
export const extend = (study, accept) =>
  ask({
    title: "Collect more answers",
    fields: answersField("Answers to add", study.mode === "map" ? 100 : 20),
    confirm: "Add",
    run: ({ answers }) => act(study, "extend", { answers: Number(answers) }).then(accept),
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
    confirm: "Start mapping",
    run: ({ answers }) => act(study, "map", { answers: Number(answers) }).then(accept),
  });

/**
 * @param {Study} study
 * @param {Platform} [platform] Who is suggested to answer the copy.
 */
export const copy = (study, platform = study.crowd.platform) =>
  ask({
    title: "Copy this study",
    fields: html`<p>The copy is a draft with the same subject, goal and budget, and no answers.</p>
      ${nameField(`${study.name.slice(0, 110)} (copy)`)}
      ${choice({ look: "tiles", legend: "Who answers?", name: "platform", options: CROWDS, value: platform })}`,
    confirm: "Make a copy",
    async run({ name, platform }) {
      const crowd = platform === study.crowd.platform ? undefined : { platform };
      navigate(pathOf(await act(study, "copy", { name, crowd })));
    },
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
    { label: "Finish now…", when: underWay, run: () => finish(study, accept) },
    { label: "Collect more answers…", when: study.state !== "draft", run: () => extend(study, accept) },
    {
      label: "Map the neighbourhood…",
      when: canMapNeighbourhood(study),
      run: () => mapNeighbourhood(study, accept),
    },
    { label: "Rename…", when: true, run: () => rename(study, accept) },
    { label: "Copy…", when: true, run: () => copy(study) },
    { label: "Delete…", when: true, run: () => remove(study), danger: true },
  ].filter((item) => item.when);
}
