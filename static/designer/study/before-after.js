import { LightElement } from "../../element.js";
import { icon } from "../../icons.js";
import "../../subjects/design-view.js";
import { html, nothing } from "../../vendor/lit.js";

/** @import { Design } from "../../types.js" */
/** @import { View } from "../../subjects/index.js" */
/** @typedef {{design: Design, label: string}} Side */

export const LAYOUTS = {
  single: { label: "Result" },
  split: { label: "Split" },
  sides: { label: "Side by side" },
};

/** `<before-after .view .earlier .later .layout .variant>`: one design against another. */
class BeforeAfter extends LightElement {
  static properties = {
    view: { attribute: false },
    earlier: { attribute: false },
    later: { attribute: false },
    layout: { reflect: true },
    variant: { attribute: false },
  };

  constructor() {
    super();
    /** @type {View | null} */
    this.view = null;
    /** @type {Side} */
    this.earlier = { design: {}, label: "" };
    /** @type {Side} */
    this.later = this.earlier;
    /** @type {keyof typeof LAYOUTS} */
    this.layout = "split";
    this.variant = 0;
  }

  /**
   * @param {Side} side
   * @param {string} className
   */
  #picture({ design, label }, className) {
    return html`<div class=${className}>
      <design-view .view=${this.view} .design=${design} .variant=${this.variant} label=${label}></design-view>
      <span class="task-caption" aria-hidden="true">${label}</span>
    </div>`;
  }

  #divider() {
    /** @param {{target: HTMLInputElement}} event */
    const move = ({ target }) => target.parentElement?.style.setProperty("--split", `${target.value}%`);
    return html`<input
        type="range"
        step="any"
        value="50"
        aria-label="Divider between before and after"
        @input=${move}
      />
      <span class="divider"><span>${icon("split")}</span></span>`;
  }

  render() {
    if (!this.view) return nothing;
    this.style.setProperty("--aspect", String(this.view.aspectOf(this.variant)));
    const cell = (/** @type {unknown} */ content) => html`<div class="task-cell">${content}</div>`;
    const after = this.#picture(this.later, "task-picture after");
    const before = this.#picture(this.earlier, "task-picture before");
    if (this.layout === "single") return cell(after);
    if (this.layout === "sides") return [cell(before), cell(after)];
    return cell(html`<div class="task-picture split">${after}${before}${this.#divider()}</div>`);
  }
}

customElements.define("before-after", BeforeAfter);
