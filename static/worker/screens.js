// The worker's screens other than a task.

import "../copy-field.js";
import { icon } from "../icons.js";
import { consent, NOTICES, SITTING } from "../tasks/wording.js";
import { html, nothing } from "../vendor/lit.js";

/** @import { Brief } from "../types.js" */

/**
 * @param {keyof typeof NOTICES} name
 * @param {unknown} [content] What follows the notice's own text.
 */
export function noticeScreen(name, content) {
  const { title, text } = NOTICES[name];
  const waiting = name === "loading" || name === "busy" || name === "paused";
  return html`<section class="screen centred ${name}">
    ${waiting ? html`<span class="spinner"></span>` : nothing}
    ${name === "thanks" ? html`<span class="tick">${icon("check")}</span>` : nothing}
    <h1 tabindex="-1">${title}</h1>
    ${text ? html`<p class="muted">${text}</p>` : nothing} ${content}
  </section>`;
}

/**
 * @param {Brief} study
 * @param {number | null} quota
 * @param {(name: string) => void} agree
 */
export function consentScreen(study, quota, agree) {
  const words = consent(study, quota);
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    agree(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name")).trim());
  };
  return html`<form class="screen" @submit=${submit}>
    ${words.length ? html`<p><span class="badge accent">${words.length}</span></p>` : nothing}
    <h1 tabindex="-1">${words.title}</h1>
    <p>${words.task} ${words.opinion}</p>
    <p class="hint">${words.stored}</p>
    <label class="field">
      <span>${words.name} <span class="hint">${words.optional}</span></span>
      <input name="name" maxlength="60" autocomplete="name" />
    </label>
    <button class="primary large">${words.agree}</button>
  </form>`;
}

/**
 * @param {number} answered
 * @param {string} code
 * @param {(() => void) | null} more Asks for more tasks, if any are on offer.
 */
export function codeScreen(answered, code, more) {
  return noticeScreen(
    answered ? "thanks" : "finished",
    html`
      ${answered ? html`<p class="muted">${SITTING.thanks(answered)}</p>` : nothing}
      <div class="completion">
        <h2>${SITTING.code}</h2>
        <copy-field label=${SITTING.code} .value=${code}></copy-field>
        <p class="hint">${SITTING.codeHint}</p>
      </div>
      ${more ? html`<button class="primary large" @click=${more}>${SITTING.more}</button>` : nothing}
    `,
  );
}
