import { reasonOf } from "../api.js";
import { icon } from "../icons.js";
import { html, nothing, render } from "../vendor/lit.js";
import { errorNotice } from "./widgets.js";

/**
 * Opens a modal dialog, which removes itself when closed or when the page changes.
 * @param {string} title
 * @param {unknown} content
 * @param {string} [className]
 */
export function showDialog(title, content, className = "") {
  const dialog = Object.assign(document.createElement("dialog"), { className });
  dialog.setAttribute("aria-label", title);
  const close = () => dialog.close();
  /** @param {unknown} content */
  const update = (content) =>
    render(
      html`<div class="dialog-title">
          <h2>${title}</h2>
          <button class="quiet small" aria-label="Close" @click=${close}>${icon("close")}</button>
        </div>
        ${content}`,
      dialog,
    );
  update(content);
  addEventListener("popstate", close);
  dialog.addEventListener("close", () => {
    removeEventListener("popstate", close);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, update };
}

/** @param {HTMLFormElement} form */
export const valuesOf = (form) =>
  /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/**
 * Asks before acting. The dialog stays open, with what was typed, if `run` fails or gives false.
 * @param {object} question
 * @param {string} question.title
 * @param {unknown} question.fields
 * @param {string} question.confirm
 * @param {boolean} [question.danger]
 * @param {(values: Record<string, string>) => Promise<unknown>} question.run
 */
export function ask({ title, fields, confirm, danger, run }) {
  let busy = false;

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async function submit(event) {
    event.preventDefault();
    if (busy) return;
    const values = valuesOf(event.target);
    busy = true;
    update(form());
    let failure = "";
    try {
      if ((await run(values)) !== false) dialog.close();
    } catch (error) {
      failure = reasonOf(error);
    }
    busy = false;
    if (dialog.open) update(form(failure));
    else if (failure) showDialog(title, errorNotice(failure));
  }

  /** @param {string} [error] */
  const form = (error) =>
    html`<form class="stack" @submit=${submit}>
      ${fields} ${errorNotice(error)}
      <div class="row end">
        <button type="button" ?disabled=${busy} @click=${() => dialog.close()}>Cancel</button>
        <button class="primary ${danger ? "danger" : ""}" ?autofocus=${!danger} aria-busy=${busy}>
          ${busy ? html`<span class="spinner"></span>` : nothing} ${confirm}
        </button>
      </div>
    </form>`;
  const { dialog, update } = showDialog(title, form());
  dialog.querySelector(/** @type {"input"} */ ("input:not([hidden])"))?.select();
}
