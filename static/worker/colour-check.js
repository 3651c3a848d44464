import { LightElement } from "../element.js";
import { COLOUR_CHECK } from "../tasks/wording.js";
import { html, svg } from "../vendor/lit.js";
import { makePlate, passes, SERIES } from "./plates.js";

const DOUBLE_CLICK_MS = 300;

/** `<colour-check>`: shows the plates in turn, then fires `verdict` with whether they were read. Declining is false. */
class ColourCheck extends LightElement {
  static properties = { plate: { state: true } };

  /** @type {boolean[]} */
  #right = [];
  #shownAt = 0;

  constructor() {
    super();
    this.plate = makePlate(SERIES[0]);
  }

  firstUpdated() {
    this.querySelector("h1")?.focus();
  }

  /** @type {(event: MouseEvent, answer: string) => void} */
  #answer(event, answer) {
    // The second click of a double click would land on a plate that the worker hasn't seen.
    if (event.detail > 1 && event.timeStamp - this.#shownAt < DOUBLE_CLICK_MS) return;
    this.#shownAt = event.timeStamp;
    this.#right.push(answer === this.plate.gap);
    const axis = SERIES[this.#right.length];
    if (axis) this.plate = makePlate(axis);
    else this.fire("verdict", passes(this.#right));
  }

  render() {
    const dots = this.plate.dots.map(
      ({ x, y, radius, colour }) => svg`<circle cx=${x} cy=${y} r=${radius} fill=${colour}></circle>`,
    );
    const answers = Object.entries(COLOUR_CHECK.answers).map(
      ([answer, label]) =>
        html`<button @click=${(/** @type {MouseEvent} */ event) => this.#answer(event, answer)}>
          ${label}
        </button>`,
    );
    return html`
      <span class="badge accent" role="status"
        >${COLOUR_CHECK.count(this.#right.length + 1, SERIES.length)}</span
      >
      <h1 tabindex="-1">${COLOUR_CHECK.question}</h1>
      <svg class="plate" viewBox="-1.04 -1.04 2.08 2.08" role="img" aria-label=${COLOUR_CHECK.plate}>
        ${dots}
      </svg>
      <div class="plate-answers">${answers}</div>
      <p class="hint">${COLOUR_CHECK.why}</p>
      <button class="quiet small" @click=${() => this.fire("verdict", false)}>${COLOUR_CHECK.decline}</button>
    `;
  }
}

customElements.define("colour-check", ColourCheck);
