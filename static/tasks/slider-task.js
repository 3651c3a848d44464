import { icon } from "../icons.js";
import { along, clamp, startDesign } from "../subjects/units.js";
import { html, live, nothing } from "../vendor/lit.js";
import { TaskElement } from "./task-element.js";
import { Trace } from "./trace.js";
import { TASK } from "./wording.js";

/** @import { SliderTask } from "../types.js" */

/** The input runs from 0 to this, which makes an arrow key a step of 1% in every browser. */
const SPAN = 100;
const MOVING_KEYS = /^(Arrow|Page|Home$|End$| $)/;

/**
 * `<slider-task>`: one picture and one slider through design space. It can't be answered until the slider is
 * touched, so that an answer at the start is a choice; a press without movement is enough. A task with frames
 * has a stop for each, and no position between them.
 * @extends {TaskElement<SliderTask>}
 */
class SliderTaskElement extends TaskElement {
  static properties = { position: { state: true }, touched: { state: true }, peeking: { state: true } };

  #trace = new Trace();

  constructor() {
    super();
    this.position = 0;
    this.touched = false;
    this.peeking = false;
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    super.willUpdate(changed);
    if (!changed.has("task") || !this.task) return;
    this.position = this.#snap(this.task.start);
    this.touched = this.peeking = false;
    this.#trace = new Trace();
  }

  /** How many steps lie between the stops, or 0 if the slider has none. */
  get #steps() {
    return this.task?.frames ? this.task.frames.length - 1 : 0;
  }

  /** @param {number} position */
  #snap(position) {
    return this.#steps ? Math.round(position * this.#steps) / this.#steps : position;
  }

  /** @param {SliderTask} task */
  #design({ points }) {
    const stop = Math.round(this.position * this.#steps);
    return this.designAt(this.#steps ? points[stop] : along(points, this.position));
  }

  /** @param {number} position */
  #moveTo(position) {
    if (this.answered) return this.requestUpdate();
    this.position = this.#snap(clamp(position, 0, 1));
    this.touched = true;
    this.peeking = false;
    this.#trace.add(this.elapsed, this.position);
  }

  /**
   * iOS moves a range input only by its handle; this makes the whole track follow a finger.
   * @param {PointerEvent} event
   */
  #followFinger(event) {
    if (event.pointerType !== "touch") return;
    const { left, width, height } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    // The handle is as wide as the input is high, and its centre stops half of that from either end.
    this.#moveTo((event.clientX - left - height / 2) / (width - height));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#moveTo(this.position);
    this.#followFinger(event);
  }

  #submit() {
    if (this.touched) this.answer({ value: this.position, trace: this.#trace.points });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const down = event.type === "keydown";
    const button = /** @type {Element} */ (event.composedPath()[0]).closest("button");
    const holdsPeek = button?.matches(".task-peek") && (event.key === " " || event.key === "Enter");
    if (holdsPeek || event.key.toLowerCase() === "o") {
      this.peeking = down;
    } else if (down && event.key === "Enter" && !button) {
      this.#submit();
    } else if (down && MOVING_KEYS.test(event.key)) {
      if (button && event.key === " ") return;
      // With the focus moved first, the same key press also moves the handle.
      this.querySelector("input")?.focus();
      this.#moveTo(this.position);
    }
  }

  #peekButton() {
    const release = () => (this.peeking = false);
    return html`<button
      type="button"
      class="task-peek large"
      aria-pressed=${this.peeking}
      @pointerdown=${() => (this.peeking = true)}
      @pointerup=${release}
      @pointerleave=${release}
      @pointercancel=${release}
      @blur=${release}
      @contextmenu=${(/** @type {Event} */ event) => event.preventDefault()}
    >
      ${icon("eye")} ${TASK.peek}
    </button>`;
  }

  render() {
    if (!this.task || !this.view) return nothing;
    const picture = this.peeking
      ? this.picture(startDesign(this.study.parameters), TASK.original, true)
      : this.picture(this.#design(this.task), TASK.design, !!this.reference);
    const span = this.#steps || SPAN;
    // Without a tabindex, Safari gives a clicked slider no focus, and an embedded task would lose the keys.
    const controls = html`
      <input
        data-control
        type="range"
        tabindex="0"
        class="task-slider"
        max=${span}
        step=${this.#steps ? 1 : "any"}
        aria-label=${TASK.slider}
        aria-valuetext="${Math.round(this.position * 100)}%"
        .value=${live(String(this.position * span))}
        @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => this.#moveTo(target.valueAsNumber / span)}
        @pointerdown=${this.#press}
        @pointermove=${this.#followFinger}
      />
      <div class="task-buttons">
        ${this.#peekButton()}
        <p class="hint">
          <span class=${this.touched ? "task-unseen" : nothing}>${TASK.untouched}</span
          ><span class="task-keys ${this.touched ? "" : "task-unseen"}">${TASK.sliderKeys}</span>
        </p>
        <button
          type="button"
          class="primary large"
          ?disabled=${!this.touched || this.answered}
          @click=${this.#submit}
        >
          ${TASK.submit} ${icon("next")}
        </button>
      </div>
    `;
    return this.frame(this.task, picture, controls);
  }
}

customElements.define("slider-task", SliderTaskElement);
