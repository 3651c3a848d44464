// Small templates that several of the designer's pages use.

import { html, live, nothing, repeat } from "../vendor/lit.js";

/** @param {string | null | undefined} message */
export const errorNotice = (message) =>
  message ? html`<p class="notice bad" role="alert">${message}</p>` : nothing;

export const loading = html`<p class="loading" role="status">
  <span class="spinner"></span><span class="visually-hidden">Loading</span>
</p>`;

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

/**
 * A button that drops down a list of actions.
 * @param {unknown} label
 * @param {string} look The button's classes.
 * @param {{label: string, run: () => unknown, danger?: boolean}[]} items
 */
export function menu(label, look, items) {
  /** @param {Event} event */
  const close = (event) => {
    const details = /** @type {HTMLDetailsElement} */ (
      /** @type {Element} */ (event.target).closest("details")
    );
    details.open = false;
    details.querySelector("summary")?.focus();
  };
  return html`<details
    class="menu"
    @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close(event)}
  >
    <summary class="button ${look}">${label}</summary>
    <div>
      ${repeat(
        items,
        (item) => item.label,
        (item) =>
          html`<button
            type="button"
            class="quiet ${item.danger ? "danger" : ""}"
            @click=${(/** @type {Event} */ event) => (close(event), item.run())}
          >
            ${item.label}
          </button>`,
      )}
    </div>
  </details>`;
}

for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    for (const open of document.querySelectorAll("details.menu[open]")) {
      if (!open.contains(/** @type {Node} */ (target))) open.removeAttribute("open");
    }
  });
}
