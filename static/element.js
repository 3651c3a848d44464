import { LitElement } from "./vendor/lit.js";

/** A Lit element that renders into the document itself, where the page's stylesheets reach it. */
export class LightElement extends LitElement {
  #connection = new AbortController();

  createRenderRoot() {
    return this;
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#connection.abort();
    this.#connection = new AbortController();
  }

  /**
   * Listens to something outside the element, until the element leaves the document.
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => unknown} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.#connection.signal });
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
