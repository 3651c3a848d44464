// The controls by which a designer brings a subject, and changes which one it is.

import { icon } from "../icons.js";
import { kinds } from "../subjects/kinds.js";
import { html, live, noChange, nothing } from "../vendor/lit.js";

/** @import { Choice } from "../subjects/types.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Tools
 * @property {boolean} busy
 * @property {number} variant
 * @property {(field: string, value: string) => void} choose
 * @property {(variant: number) => void} showVariant
 * @property {(intent: "add" | "replace") => void} browse
 */

/** @param {() => void} browse */
export function invitation(browse) {
  return html`<button type="button" class="setup-invitation" @click=${browse}>
    ${icon("upload")}
    <strong>Drop a file here, or choose one</strong>
    <span class="hint"
      >A photo or a set of photos, a glTF model, or an ISF, GLSL or Shadertoy shader, whose code you can also
      paste</span
    >
  </button>`;
}

/**
 * @param {Draft} draft
 * @param {Choice} choice
 * @param {Tools} tools
 */
function fieldPicker({ subject }, { field, label, options }, { busy, choose }) {
  const chosen = subject[field] ?? options[0].value;
  /** @param {{target: HTMLSelectElement}} event */
  const picked = ({ target }) => choose(field, target.value);
  return html`<label class="setup-choice">
    <span>${label}</span>
    <select class="small" aria-label=${label} @change=${picked}>
      ${options.map(
        ({ value, label }) =>
          html`<option value=${value} .selected=${busy ? noChange : live(value === chosen)}>
            ${label}
          </option>`,
      )}
    </select>
  </label>`;
}

/**
 * @param {Draft} draft
 * @param {Tools} tools
 */
export function subjectTools(draft, tools) {
  const { variant, showVariant, browse } = tools;
  const { variants, takesPictures } = draft.view;
  const { takes } = kinds[draft.subject.kind];
  const more = takes === "image" ? "Add photos" : takesPictures ? "Choose an image" : null;
  /** @type {(label: unknown, run: () => void) => unknown} */
  const button = (label, run) => html`<button type="button" class="small" @click=${run}>${label}</button>`;
  const photo = html`Photo ${variant + 1} of ${variants} <span aria-hidden="true">›</span>`;
  return html`<div class="row setup-tools">
    ${draft.choices.map((choice) => fieldPicker(draft, choice, tools))}
    ${variants > 1 ? button(photo, () => showVariant((variant + 1) % variants)) : nothing}
    <span class="setup-files">
      ${more ? button(more, () => browse("add")) : nothing}
      ${button(draft.files.length > 0 ? "Replace" : "Use my model", () => browse("replace"))}
    </span>
  </div>`;
}
