import { LightElement } from "../element.js";
import { plainValue } from "../format.js";
import { fromUnit, isNamed, rounded, toUnit } from "../subjects/units.js";
import { html, live, nothing } from "../vendor/lit.js";
import { faultOf, keptChoices, settled } from "./rows.js";
import { typedNumber } from "./typed-number.js";

/** @import { Row } from "./rows.js" */

const SLIDER_STEPS = 200;

/** @param {Event} event */
const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** Enough significant digits that no step of a row's slider is rounded away. @param {Row} row */
const digitsOf = ({ min, max }) => 4 + Math.max(0, Math.floor(Math.log10(Math.max(-min, max) / (max - min))));

/** @param {Row} row */
const startCaption = ({ tuned }) => (tuned ? "start" : "fixed value");

/**
 * `<parameter-editor .rows>` fires `edit` with the new rows, and `peek` with `{name: value}` while the end of a
 * range is being set (null afterwards).
 */
class ParameterEditor extends LightElement {
  static properties = { rows: { attribute: false } };

  constructor() {
    super();
    /** @type {Row[]} */
    this.rows = [];
  }

  /**
   * @param {Row} row
   * @param {Partial<Row>} change
   * @param {(row: Row) => Row} [finish]
   */
  #edit({ name }, change, finish = (row) => row) {
    this.rows = this.rows.map((row) => (row.name === name ? finish({ ...row, ...change }) : row));
    this.fire("edit", this.rows);
  }

  /** @param {Event} event */
  #tuneAll(event) {
    this.fire(
      "edit",
      this.rows.map((row) => settled({ ...row, tuned: inputOf(event).checked })),
    );
  }

  /**
   * @param {Row} row
   * @param {"min" | "max" | "start"} key
   * @param {string} caption
   */
  #number(row, key, caption) {
    const isEnd = key !== "start";
    const peek = (/** @type {Event} */ event) => {
      const value = inputOf(event).valueAsNumber;
      if (isEnd) this.fire("peek", value >= row.least && value <= row.most ? { [row.name]: value } : null);
    };
    return html`<input
      type="number"
      step=${row.type === "integer" ? 1 : "any"}
      class=${key}
      aria-label="${row.label}: ${caption}"
      .value=${typedNumber(row[key])}
      ?disabled=${isEnd && !row.tuned}
      @focus=${peek}
      @blur=${() => this.fire("peek", null)}
      @input=${(/** @type {Event} */ event) => {
        this.#edit(row, { [key]: inputOf(event).valueAsNumber });
        peek(event);
      }}
      @change=${() => isEnd && this.#edit(row, {}, settled)}
      @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && event.preventDefault()}
    />`;
  }

  /** @param {Row} row */
  #slider(row) {
    const usable = row.min < row.max && (row.scale !== "log" || row.min > 0);
    const isWhole = row.type === "integer";
    const steps = isWhole && usable ? Math.ceil(row.max - row.min) : SLIDER_STEPS;
    const step = isWhole ? row.start - row.min : Math.round(toUnit(row, row.start) * steps);
    const slide = (/** @type {Event} */ event) => {
      const to = inputOf(event).valueAsNumber;
      const start = isWhole ? row.min + to : rounded(Number(fromUnit(row, to / steps)), digitsOf(row));
      this.#edit(row, { start: Math.abs(start) < 1e-9 * (row.max - row.min) ? 0 : start }, settled);
    };
    return html`<input
      type="range"
      max=${steps}
      aria-label=${row.label}
      aria-valuetext=${row.start}
      .value=${live(String(usable ? step : 0))}
      ?disabled=${!usable}
      @input=${slide}
    />`;
  }

  /** @param {Row} row */
  #logButton(row) {
    const isLog = row.scale === "log";
    return html`<button
      type="button"
      class="log"
      aria-label="${row.label}: log scale"
      aria-pressed=${isLog}
      title=${row.min > 0 ? "Search by ratios instead of steps" : "A log scale needs a lowest value above 0"}
      ?disabled=${!row.tuned || !(isLog || row.min > 0)}
      @click=${() => this.#edit(row, { scale: isLog ? "linear" : "log" })}
    >
      log
    </button>`;
  }

  /** The controls of a real or an integer. @param {Row} row */
  #range(row) {
    return html`${this.#slider(row)} ${this.#number(row, "start", startCaption(row))}
    ${this.#number(row, "min", "lowest")} ${this.#number(row, "max", "highest")}
    ${row.type === "real" ? this.#logButton(row) : nothing}`;
  }

  /** Which of a category's choices take part. @param {Row} row */
  #choices(row) {
    const kept = keptChoices(row);
    /** @param {string} choice */
    const toggle = (choice) => {
      const others = row.dropped.filter((each) => each !== choice);
      this.#edit(row, { dropped: kept.includes(choice) ? [...others, choice] : others }, settled);
    };
    return html`<div class="kept-choices" role="group" aria-label="${row.label}: choices to try">
      ${row.choices?.map(
        (choice) =>
          html`<label class="check">
            <input type="checkbox" .checked=${live(kept.includes(choice))} @change=${() => toggle(choice)} />
            <span>${choice}</span>
          </label>`,
      )}
    </div>`;
  }

  /** The controls of a switch or a category. @param {Row} row */
  #list(row) {
    const names = row.choices ?? [false, true].map(plainValue);
    const option = (/** @type {string} */ name, /** @type {number} */ i) =>
      html`<option ?disabled=${row.tuned && row.dropped.includes(name)} .selected=${live(i === row.start)}>
        ${name}
      </option>`;
    /** @param {Event & {target: HTMLSelectElement}} event */
    const pick = ({ target }) => this.#edit(row, { start: target.selectedIndex });
    return html`<select aria-label="${row.label}: ${startCaption(row)}" @change=${pick}>
        ${names.map(option)}
      </select>
      ${row.choices && row.tuned ? this.#choices(row) : nothing}`;
  }

  /** @param {Row} row */
  #row(row) {
    const states = [isNamed(row) && "named", !row.tuned && "held", faultOf(row) && "faulty"];
    return html`<div class="parameter ${states.filter(Boolean).join(" ")}">
      <label class="check" title=${row.label}>
        <input
          type="checkbox"
          aria-label="Tune ${row.label}"
          .checked=${live(row.tuned)}
          @change=${(/** @type {Event} */ event) => this.#edit(row, { tuned: inputOf(event).checked }, settled)}
        />
        <span>${row.label}</span>
      </label>
      ${isNamed(row) ? this.#list(row) : this.#range(row)}
    </div>`;
  }

  render() {
    const tuned = this.rows.filter((row) => row.tuned).length;
    return html`
      <div class="parameter heading">
        <label class="check">
          <input
            type="checkbox"
            .checked=${live(tuned === this.rows.length)}
            .indeterminate=${live(tuned > 0 && tuned < this.rows.length)}
            @change=${this.#tuneAll}
          />
          <span>Tune ${tuned} of ${this.rows.length}</span>
        </label>
        <span class="start" aria-hidden="true">Start</span>
        <span class="min" aria-hidden="true">Lowest</span>
        <span class="max" aria-hidden="true">Highest</span>
      </div>
      ${this.rows.map((row) => this.#row(row))}
    `;
  }
}

customElements.define("parameter-editor", ParameterEditor);
