import { percent } from "../../format.js";
import { icon } from "../../icons.js";
import "../../subjects/design-view.js";
import { along, toDesign } from "../../subjects/units.js";
import { TASK } from "../../tasks/wording.js";
import { html, nothing } from "../../vendor/lit.js";
import { StudyElement } from "../study-element.js";
import { movementOf, positionAt } from "./movement.js";

/** @import { Movement } from "./movement.js" */

/**
 * @typedef {{task: number | null, value: number, elapsed_ms: number | null}} Given
 * @typedef {Given & {type: "slider", points: number[][], start: number | null, trace: Movement | null}} Slid
 * @typedef {Given & {type: "pair", left: number[], right: number[]}} Rated
 */

/** A longer answer is played faster. */
const LONGEST_MS = 8000;

/** `<answer-replay .study .view .answers>`: one worker's answers in turn, with each slider moving as they moved it. */
class AnswerReplay extends StudyElement {
  static properties = { answers: { attribute: false }, index: { state: true }, played: { state: true } };

  #frame = 0;

  constructor() {
    super();
    /** @type {(Slid | Rated)[]} */
    this.answers = [];
    this.index = 0;
    /** How much of the answer has been played, from 0 to 1. */
    this.played = 1;
  }

  connectedCallback() {
    super.connectedCallback();
    this.#show(0);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    cancelAnimationFrame(this.#frame);
  }

  /** @param {number} index */
  #show(index) {
    this.index = (index + this.answers.length) % this.answers.length;
    this.#seek(1);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#play();
  }

  /** @param {number} played */
  #seek(played) {
    cancelAnimationFrame(this.#frame);
    this.played = played;
  }

  #play() {
    const answer = this.answers[this.index];
    if (answer?.type !== "slider" || !answer.trace?.length) return;
    const [began, length] = [performance.now(), Math.min(LONGEST_MS, movementOf(answer).at(-1)?.[0] ?? 1)];
    const step = () => {
      this.#seek(Math.min(1, (performance.now() - began) / length));
      if (this.played < 1) this.#frame = requestAnimationFrame(step);
    };
    step();
  }

  /** @type {(vector: number[], label: string) => unknown} */
  #picture(vector, label) {
    const design = toDesign(this.study.parameters, vector);
    const variant = (this.answers[this.index].task ?? 0) % (this.view?.variants ?? 1);
    return this.view
      ? html`<design-view
          still
          .variant=${variant}
          .view=${this.view}
          .design=${design}
          label=${label}
        ></design-view>`
      : nothing;
  }

  /** @param {Slid} answer */
  #slider(answer) {
    const movement = movementOf(answer);
    const [length] = movement[movement.length - 1];
    const position = positionAt(movement, this.played * length);
    const line = movement.map(([ms, at], i) => (i ? `V${ms / length}H${at}` : `M${at} 0`)).join("");
    const seek = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      this.#seek(target.valueAsNumber / 100);
    const controls = html`<div class="row replay-time">
      <button class="small" @click=${this.#play}>${icon("play")} Play</button>
      <input type="range" aria-label="Time" .value=${String(100 * this.played)} @input=${seek} />
    </div>`;
    return html`
      <div class="replay-pictures">
        ${this.#picture(along(answer.points, position), "The design under their slider")}
      </div>
      <div class="replay-track" .style=${`--at: ${position}; --played: ${this.played}`}>
        <svg
          viewBox="0 0 1 1"
          preserveAspectRatio="none"
          role="img"
          aria-label="The slider's path, now at ${percent(position)}"
        >
          <path d=${line}></path>
        </svg>
      </div>
      <p class="hint">
        ${answer.start === null ? "Left" : `Began at ${percent(answer.start)}, and left`} at
        ${percent(answer.value)}.
        ${answer.trace?.length ? "The line follows the slider, with time running down." : "Its movement wasn't recorded."}
      </p>
      ${answer.trace?.length ? controls : nothing}
    `;
  }

  /** @param {Rated} answer */
  #pair({ left, right, value }) {
    return html`<div class="replay-pictures">
        ${this.#picture(left, TASK.sides[0])} ${this.#picture(right, TASK.sides[1])}
      </div>
      <p>With A on the left, they chose <strong>${TASK.points[value - 1]}</strong>.</p>`;
  }

  render() {
    const answer = this.answers[this.index];
    if (!answer) return html`<p class="muted">There are no answers to show.</p>`;
    const took = answer.elapsed_ms === null ? "" : ` · ${(answer.elapsed_ms / 1000).toFixed(1)} s`;
    return html`
      ${answer.type === "slider" ? this.#slider(answer) : this.#pair(answer)}
      <div class="row spread">
        <button aria-label="Previous answer" @click=${() => this.#show(this.index - 1)}>
          ${icon("back")}
        </button>
        <span class="number" role="status">Answer ${this.index + 1} of ${this.answers.length}${took}</span>
        <button aria-label="Next answer" @click=${() => this.#show(this.index + 1)}>${icon("next")}</button>
      </div>
    `;
  }
}

customElements.define("answer-replay", AnswerReplay);
