import { dropdown } from "../designer/widgets.js";
import { LightElement } from "../element.js";
import { icon } from "../icons.js";
import { html, nothing } from "../vendor/lit.js";
import { MOST_RULES, newRule, summable } from "./rules.js";
import { typedNumber } from "./typed-number.js";

/** @import { Row } from "./rows.js" */
/** @import { Rule } from "./rules.js" */

/** `<limits-editor .rows .rules>`: limits between parameters, each a sentence. It fires `edit` with the new rules. */
class LimitsEditor extends LightElement {
  static properties = { rows: { attribute: false }, rules: { attribute: false } };

  constructor() {
    super();
    /** @type {Row[]} */
    this.rows = [];
    /** @type {Rule[]} */
    this.rules = [];
  }

  /** @returns {[string | null, string][]} */
  get #names() {
    return this.rows.filter(({ choices }) => !choices).map(({ name, label }) => [name, label]);
  }

  /**
   * @param {Rule[]} rules
   * @param {string} [focus] Selects what takes the focus, where the control that had it is done with.
   */
  async #publish(rules, focus) {
    this.rules = rules;
    this.fire("edit", rules);
    await this.updateComplete;
    if (focus) /** @type {HTMLElement | null} */ (this.querySelector(focus))?.focus();
  }

  /** @param {number} index @param {Partial<Rule>} change */
  #edit(index, change) {
    this.#publish(this.rules.map((rule, i) => (i === index ? { ...rule, ...change } : rule)));
  }

  /** @param {Rule} rule @param {number} index @param {number} place */
  #term({ terms }, index, place) {
    /** @param {Partial<Rule["terms"][number]> | null} change Null takes the term out. */
    const edit = (change) =>
      this.#edit(index, {
        terms: terms.flatMap((term, i) => (i !== place ? term : change ? { ...term, ...change } : [])),
      });
    /** @type {[number, string][]} */
    const signs = [
      [1, "+"],
      [-1, "−"],
    ];
    /** @type {[string | null, string][]} */
    const names = place > 0 ? [...this.#names, [null, "(take out)"]] : this.#names;
    return html`<span>
      ${place > 0 ? dropdown(signs, terms[place].sign, (sign) => edit({ sign }), `Sign ${place + 1}`) : nothing}
      ${dropdown(names, terms[place].name, (name) => edit(name === null ? null : { name }), `Parameter ${place + 1}`)}
    </span>`;
  }

  /** What the sum is held against: a number, or so many times a parameter. @param {Rule} rule @param {number} index */
  #bound({ number, other }, index) {
    const box = html`<input
      type="number"
      class="small"
      step="any"
      aria-label=${other === null ? "Number" : "Times"}
      .value=${typedNumber(number)}
      @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => this.#edit(index, { number: target.valueAsNumber })}
    />`;
    const pick = (/** @type {string | null} */ name) => this.#edit(index, { other: name });
    return html`<span
      >${box}
      ${other === null ? nothing : html`× ${dropdown(this.#names, other, pick, "Compared with")}`}</span
    >`;
  }

  /** @param {Rule} rule @param {number} index */
  #rule(rule, index) {
    const { terms, other } = rule;
    const spare = summable(this.rows).find(
      ({ name }) => name !== other && !terms.some((term) => term.name === name),
    );
    /** @type {[Rule["end"], string][]} */
    const ends = [
      ["max", "is at most"],
      ["min", "is at least"],
    ];
    const more =
      spare &&
      html`<button
        type="button"
        class="quiet small"
        @click=${() => this.#edit(index, { terms: [...terms, { name: spare.name, sign: 1 }] })}
      >
        Add to the sum
      </button>`;
    return html`<li>
      <div class="rule" role="group" aria-label="Limit ${index + 1}">
        ${terms.map((_, place) => this.#term(rule, index, place))}
        ${dropdown(ends, rule.end, (end) => this.#edit(index, { end }), "Relation")}
        ${this.#bound(rule, index)} ${more ?? nothing}
      </div>
      <button
        type="button"
        class="quiet small"
        aria-label="Remove limit ${index + 1}"
        @click=${() =>
          this.#publish(
            this.rules.filter((each) => each !== rule),
            ".row button",
          )}
      >
        ${icon("close")}
      </button>
    </li>`;
  }

  render() {
    const { rows, rules } = this;
    this.hidden = this.#names.length < 2;
    /** @param {"sum" | "order"} kind @param {string} label */
    const adder = (kind, label) =>
      html`<button
        type="button"
        class="small"
        ?disabled=${rules.length >= MOST_RULES}
        @click=${() => this.#publish([...rules, newRule(kind, rows)], "li:last-child select")}
      >
        ${label}
      </button>`;
    return html`<ul aria-label="Limits" ?hidden=${rules.length === 0}>
        ${rules.map((rule, index) => this.#rule(rule, index))}
      </ul>
      <div class="row">
        ${adder("sum", "Limit a sum")} ${adder("order", "Keep one below another")}
        <span class="hint">Nobody is shown a design that breaks a limit.</span>
      </div>`;
  }
}

customElements.define("limits-editor", LimitsEditor);
