import { html, repeat } from "../vendor/lit.js";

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
  // Safari gives a pressed button's focus to the nearest box that takes it. Outside the menu, that would close it.
  return html`<details
    class="menu"
    @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close(event)}
  >
    <summary class="button ${look}">${label}</summary>
    <div tabindex="-1">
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
