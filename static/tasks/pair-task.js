import { html, nothing } from "../vendor/lit.js";
import { TaskElement } from "./task-element.js";
import { TASK } from "./wording.js";

/** @import { PairTask } from "../types.js" */

/**
 * `<pair-task>`: two pictures, rated on five points. They are called A and B since a phone stacks them.
 * @extends {TaskElement<PairTask>}
 */
class PairTaskElement extends TaskElement {
  /** @param {KeyboardEvent} event */
  onKey(event) {
    // The code serves layouts whose digits need Shift. A held key must not answer the next pair too.
    const digit = /^[1-5]$/.exec(event.key)?.[0] ?? /^Digit([1-5])$/.exec(event.code)?.[1];
    if (event.type !== "keydown") return;
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (digit && !event.repeat) this.answer({ value: Number(digit) });
  }

  /**
   * @param {string} label
   * @param {number} value
   */
  #point(label, value) {
    // The second click of a double click would land on a pair that the worker hasn't seen.
    const choose = (/** @type {MouseEvent} */ event) => event.detail > 1 || this.answer({ value });
    return html`<button type="button" aria-keyshortcuts=${value} ?disabled=${this.answered} @click=${choose}>
      <kbd class="task-keys" aria-hidden="true">${value}</kbd>${label}
    </button>`;
  }

  render() {
    if (!this.task || !this.view) return nothing;
    const pictures = [this.task.left, this.task.right].map((vector, side) =>
      this.picture(this.designAt(vector), TASK.sides[side], true),
    );
    const controls = html`
      <div data-control class="task-points" role="group" aria-label=${TASK.scale} tabindex="-1">
        ${TASK.points.map((label, index) => this.#point(label, index + 1))}
      </div>
      <p class="hint task-keys">${TASK.pairKeys}</p>
    `;
    return this.frame(this.task, pictures, controls);
  }
}

customElements.define("pair-task", PairTaskElement);
