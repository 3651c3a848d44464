// The worker's screens other than a task.

import "../copy-field.js";
import { icon } from "../icons.js";
import { consent, NOTICES, QUESTIONS, SITTING } from "../tasks/wording.js";
import { html, nothing } from "../vendor/lit.js";

/** @import { Question } from "../types.js" */
/** @import { Done, Joined, Progress } from "./sitting.js" */

/**
 * @param {keyof typeof NOTICES} name
 * @param {unknown} [content] What follows the notice's own text.
 */
export function noticeScreen(name, content) {
  const { title, text } = NOTICES[name];
  const waiting = ["loading", "busy", "paused", "rendering"].includes(name);
  return html`<section class="screen centred ${name}">
    ${waiting ? html`<span class="spinner"></span>` : nothing}
    ${name === "thanks" || name === "ended" ? html`<span class="tick">${icon("check")}</span>` : nothing}
    <h1 tabindex="-1">${title}</h1>
    ${text ? html`<p class="muted">${text}</p>` : nothing} ${content}
  </section>`;
}

/**
 * @param {Joined} joined
 * @param {(name: string) => void} agree
 */
export function consentScreen({ study, quota, colour_check, questions }, agree) {
  const words = consent(study, quota, colour_check, questions.length > 0);
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    agree(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name") ?? "").trim());
  };
  const name = html`<label class="field">
    <span>${words.name} <span class="hint">${words.optional}</span></span>
    <input name="name" maxlength="60" autocomplete="name" />
  </label>`;
  return html`<form class="screen" @submit=${submit}>
    ${words.length ? html`<p><span class="badge accent">${words.length}</span></p>` : nothing}
    <h1 tabindex="-1">${words.title}</h1>
    <p>${words.task} ${words.opinion}</p>
    <p class="hint">${words.stored}</p>
    ${words.name ? name : nothing}
    <button class="primary large">${words.agree}</button>
  </form>`;
}

/**
 * @param {Question[]} questions
 * @param {(choices: Record<string, string>) => void} reply Takes the questions that were answered, by name.
 */
export function questionsScreen(questions, reply) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const submit = (event) => {
    event.preventDefault();
    const values = new FormData(event.target);
    const choices = questions.map(({ name }, i) => [name, values.get(`question-${i}`)]);
    reply(Object.fromEntries(choices.filter(([, choice]) => choice)));
  };
  /** @type {(question: Question, i: number) => unknown} */
  const field = ({ text, choices }, i) =>
    html`<fieldset class="about">
      <legend>${text}</legend>
      ${[...choices, ""].map(
        (choice) =>
          html`<label class="check">
            <input type="radio" name="question-${i}" value=${choice} />${choice || QUESTIONS.declined}
          </label>`,
      )}
    </fieldset>`;
  return html`<form class="screen" @submit=${submit}>
    <h1 tabindex="-1">${QUESTIONS.title}</h1>
    <p class="hint">${QUESTIONS.why}</p>
    ${questions.map(field)}
    <button class="primary large">${QUESTIONS.submit}</button>
  </form>`;
}

/**
 * @param {Done & Progress} done
 * @param {() => void} askForMore
 * @param {boolean} [leaving] Whether the page is about to follow the redirect by itself.
 */
export function doneScreen({ reason, answered, code, redirect, more }, askForMore, leaving) {
  if (reason === "withdrawn") return noticeScreen("withdrawn");
  const completion = html`<div class="completion">
    <h2>${SITTING.code}</h2>
    <copy-field label=${SITTING.code} .value=${code}></copy-field>
    <p class="hint">${leaving ? SITTING.leaving : SITTING.codeHint}</p>
  </div>`;
  return noticeScreen(
    reason === "ended" ? "ended" : answered ? "thanks" : "finished",
    html`
      ${answered ? html`<p class="muted">${SITTING.thanks(answered)}</p>` : nothing}
      ${code ? completion : html`<p>${SITTING.credited}</p>`}
      ${redirect ? html`<a class="button primary large" href=${redirect}>${SITTING.leave}</a>` : nothing}
      ${more ? html`<button class="primary large" @click=${askForMore}>${SITTING.more}</button>` : nothing}
    `,
  );
}
