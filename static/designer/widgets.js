// Small templates that several of the designer's pages use.

import "../copy-field.js";
import { html, live, nothing } from "../vendor/lit.js";

/** @param {string | null | undefined} message */
export const errorNotice = (message) =>
  message ? html`<p class="notice bad" role="alert">${message}</p>` : nothing;

export const loading = html`<p class="loading" role="status">
  <span class="spinner"></span><span class="visually-hidden">Loading</span>
</p>`;

/** @param {{label: string, tone: string}} state */
export const badge = ({ label, tone }) => html`<span class="badge ${tone}">${label}</span>`;

/** @type {(label: string, text: string, hint?: string) => unknown} */
export const copyable = (label, text, hint) =>
  html`<div class="field">
    ${label}<copy-field label=${label} .value=${text}></copy-field>
    ${hint ? html`<span class="hint">${hint}</span>` : nothing}
  </div>`;

/**
 * Links to the pages that stand side by side under one heading.
 * @param {string} label
 * @param {[path: string, text: string][]} links
 * @param {string} current Its path.
 */
export const tabs = (label, links, current) =>
  html`<nav class="tabs" aria-label=${label}>
    ${links.map(([path, text]) => html`<a href=${path} aria-current=${path === current ? "page" : nothing}>${text}</a>`)}
  </nav>`;

/** The field for the name of a study or a design. @param {string} name */
export const nameField = (name) =>
  html`<label class="field">
    Name <input name="name" required maxlength="120" autocomplete="off" autofocus value=${name} />
  </label>`;

/**
 * A compact list to pick any kind of value from.
 * @template T
 * @param {[value: T, text: string][]} options
 * @param {T} chosen
 * @param {(value: T) => void} pick
 * @param {string} [label] For a list that stands in no label of its own.
 */
export const dropdown = (options, chosen, pick, label) =>
  html`<select
    class="small"
    aria-label=${label ?? nothing}
    @change=${(/** @type {{target: HTMLSelectElement}} */ { target }) => pick(options[target.selectedIndex][0])}
  >
    ${options.map(([value, text]) => html`<option .selected=${live(value === chosen)}>${text}</option>`)}
  </select>`;

/**
 * A group of radio buttons, drawn as "tiles" with a hint each, or as a compact "segments" bar.
 * @template {string} T
 * @param {object} group
 * @param {"tiles" | "segments"} group.look
 * @param {string} group.legend
 * @param {string} group.name
 * @param {Record<T, {label: string, hint?: string}>} group.options
 * @param {T} group.value
 * @param {(value: T) => void} [group.pick]
 */
export function choice({ look, legend, name, options, value, pick }) {
  /** @param {T} key */
  const option = (key) =>
    html`<label>
      <input
        type="radio"
        name=${name}
        value=${key}
        .checked=${live(key === value)}
        @change=${() => pick?.(key)}
      />
      <span>${options[key].label}</span>
      ${look === "tiles" ? html`<span class="hint">${options[key].hint}</span>` : nothing}
    </label>`;
  return html`<fieldset>
    <legend class=${look === "tiles" ? "legend" : "visually-hidden"}>${legend}</legend>
    <div class=${look}>${/** @type {T[]} */ (Object.keys(options)).map(option)}</div>
  </fieldset>`;
}

/**
 * Fields that are tucked away. They come out if one of them stops the form from being sent.
 * @param {unknown} fields
 */
export function moreOptions(fields) {
  const open = (/** @type {{currentTarget: HTMLDetailsElement}} */ event) =>
    (event.currentTarget.open = true);
  return html`<details class="folded" @invalid=${{ handleEvent: open, capture: true }}>
    <summary>More options</summary>
    <div class="stack">${fields}</div>
  </details>`;
}

/**
 * A column of amounts, as on a receipt.
 * @param {{label: string, note?: string | false, value: unknown, strong?: boolean}[]} rows
 */
export const figures = (rows) =>
  html`<dl class="figures">
    ${rows.map(
      ({ label, note, value, strong }) =>
        html`<div class=${strong ? "strong" : nothing}>
          <dt>${label} ${note ? html`<span class="hint">${note}</span>` : nothing}</dt>
          <dd class="number">${value}</dd>
        </div>`,
    )}
  </dl>`;

/**
 * A button that opens the file picker.
 * @param {unknown} label
 * @param {{accept?: string, multiple?: boolean, disabled?: boolean, look?: string}} options
 * @param {(files: File[]) => void} pick
 */
export function fileButton(label, { accept, multiple, disabled, look }, pick) {
  /** @param {Event & {target: HTMLInputElement}} event */
  const changed = ({ target }) => {
    const files = [...(target.files ?? [])];
    // Cleared, so that picking the same file again is still a change.
    target.value = "";
    if (files.length) pick(files);
  };
  return html`<label class="button file-button ${look}">
    ${label}
    <input
      class="visually-hidden"
      type="file"
      accept=${accept ?? nothing}
      ?multiple=${multiple}
      ?disabled=${disabled}
      @change=${changed}
    />
  </label>`;
}
