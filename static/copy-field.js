import { LightElement } from "./element.js";
import { icon } from "./icons.js";
import { html } from "./vendor/lit.js";

/** `<copy-field label .value>`: read-only text with a button that copies it. */
class CopyField extends LightElement {
  static properties = { label: {}, value: {}, copied: { state: true } };

  constructor() {
    super();
    this.label = "";
    this.value = "";
    this.copied = false;
  }

  select() {
    const input = /** @type {HTMLInputElement} */ (this.querySelector("input"));
    input.focus();
    input.setSelectionRange(0, this.value.length, "backward");
  }

  async copy() {
    try {
      await navigator.clipboard.writeText(this.value);
      this.copied = true;
    } catch {
      // Plain HTTP has no navigator.clipboard. If this fails too, the text is at least selected.
      this.select();
      this.copied = document.execCommand("copy");
    }
    setTimeout(() => (this.copied = false), 2000);
  }

  render() {
    return html`
      <input readonly aria-label=${this.label} .value=${this.value} @click=${this.select} />
      <button type="button" aria-live="polite" @click=${this.copy}>
        ${icon(this.copied ? "check" : "copy")} ${this.copied ? "Copied" : "Copy"}
      </button>
    `;
  }
}

customElements.define("copy-field", CopyField);
