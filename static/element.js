import { LitElement } from "./vendor/lit.js";

/** A Lit element that renders into the document itself, where the page's stylesheets reach it. */
export class LightElement extends LitElement {
  createRenderRoot() {
    return this;
  }

  /**
   * Fires a bubbling custom event.
   * @param {string} type
   * @param {unknown} [detail]
   */
  fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
