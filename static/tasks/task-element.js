import { LightElement } from "../element.js";
import "../subjects/design-view.js";
import { toDesign } from "../subjects/units.js";
import { html, nothing } from "../vendor/lit.js";
import { instruction, TASK } from "./wording.js";

/** @import { Answer, Brief, Design, Task } from "../types.js" */
/** @import { View } from "../subjects/index.js" */

/**
 * What slider and pair tasks share. Given `study`, `view`, `task` and, if the goal has one, the URL of its
 * `reference` image, an element fires one `answer` event for each task. It makes no request of its own.
 * @template {Task} T
 */
export class TaskElement extends LightElement {
  /** @type {import("lit").PropertyDeclarations} */
  static properties = {
    study: { attribute: false },
    view: { attribute: false },
    task: { attribute: false },
    reference: {},
    answered: { state: true },
  };

  #shownAt = 0;

  // Keys work from anywhere in the task, and when nothing at all has the focus, unless the page is
  // someone else's.
  #onKey = (/** @type {KeyboardEvent} */ event) => {
    const idle = event.target === document.body && this.getRootNode() === document;
    const ours = idle || event.composedPath().includes(this);
    if (ours && !event.altKey && !event.ctrlKey && !event.metaKey) this.onKey(event);
  };

  constructor() {
    super();
    /** @type {Pick<Brief, "parameters" | "goal">} */
    this.study = { parameters: [], goal: {} };
    /** @type {View | null} */
    this.view = null;
    /** @type {T | null} */
    this.task = null;
    this.reference = "";
    this.answered = false;
  }

  connectedCallback() {
    super.connectedCallback();
    this.listen(document, "keydown", this.#onKey);
    this.listen(document, "keyup", this.#onKey);
  }

  /**
   * Hears every key going down or up.
   * @abstract
   * @type {(event: KeyboardEvent) => void}
   */
  onKey() {}

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    if (!changed.has("task")) return;
    this.answered = false;
    this.#shownAt = performance.now();
  }

  /** Moves the focus to the task's control, once it is rendered. */
  async focus() {
    await this.updateComplete;
    /** @type {HTMLElement | null} */ (this.querySelector("[data-control]"))?.focus({ preventScroll: true });
  }

  get elapsed() {
    return Math.round(performance.now() - this.#shownAt);
  }

  /** @param {Pick<Answer, "value" | "trace">} reply */
  answer(reply) {
    // While its picture is being drawn, or after that has failed, the design has not been seen.
    const isUnseen = this.querySelector("design-view > [aria-busy=true], .rendered-trouble");
    if (this.answered || !this.task || isUnseen) return;
    this.answered = true;
    this.fire("answer", { task: this.task.task, elapsed_ms: this.elapsed, ...reply });
  }

  /** @param {number[]} vector */
  designAt(vector) {
    return toDesign(this.study.parameters, vector);
  }

  /**
   * @param {Design} design
   * @param {string} label
   * @param {boolean} captioned Whether the label is shown as well as spoken.
   */
  picture(design, label, captioned) {
    const variant = (this.task?.task ?? 0) % (this.view?.variants ?? 1);
    const aspect = this.view?.aspectOf(variant);
    return html`<div class="task-cell">
      <div class="task-picture" .style=${aspect ? `--aspect: ${aspect}` : "width: 100%; height: 100%"}>
        <design-view .view=${this.view} .design=${design} .variant=${variant} label=${label}></design-view>
        ${captioned ? html`<span class="task-caption" aria-hidden="true">${label}</span>` : nothing}
      </div>
    </div>`;
  }

  referencePicture() {
    /** @param {{target: HTMLImageElement}} event */
    const fit = ({ target }) =>
      target.parentElement?.style.setProperty("--aspect", `${target.naturalWidth / target.naturalHeight}`);
    return html`<div class="task-cell task-reference">
      <div class="task-picture">
        <img src=${this.reference} alt=${TASK.reference} draggable="false" @load=${fit} />
        <span class="task-caption" aria-hidden="true">${TASK.reference}</span>
      </div>
    </div>`;
  }

  /**
   * Lays out the instruction, the pictures and the controls.
   * @param {T} task
   * @param {unknown} pictures
   * @param {unknown} controls
   */
  frame(task, pictures, controls) {
    const { question, guidance } = instruction(task.type, this.study.goal);
    return html`
      <div class="task-instruction">
        <h1>${question}</h1>
        ${guidance ? html`<p>${guidance}</p>` : nothing}
      </div>
      <div class="task-stage">
        <div class="task-pictures">${this.reference ? this.referencePicture() : nothing}${pictures}</div>
      </div>
      <div class="task-controls">${controls}</div>
    `;
  }
}
