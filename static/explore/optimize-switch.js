import { html } from "../vendor/lit.js";

/**
 * The checkbox for the `optimize` of `<goodness-sliders>`.
 * @param {unknown[]} parameters
 * @param {boolean} on
 * @param {(on: boolean) => void} set
 */
export const optimizeSwitch = (parameters, on, set) =>
  html`<label class="check" ?hidden=${parameters.length === 1}>
    <input type="checkbox" .checked=${on} @change=${() => set(!on)} />
    Optimize the others as I drag
  </label>`;
