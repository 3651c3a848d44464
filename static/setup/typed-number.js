import { Directive, directive, live, noChange } from "../vendor/lit.js";

class TypedNumber extends Directive {
  /** @param {number} number */
  render(number) {
    return live(String(number));
  }

  /** @type {(part: import("lit").Part, values: [number]) => unknown} */
  update(part, [number]) {
    const { element } = /** @type {import("lit").PropertyPart} */ (part);
    const typed = /** @type {HTMLInputElement} */ (element).valueAsNumber;
    return Object.is(typed, number) ? noChange : this.render(number);
  }
}

/** A number field's `.value`. Text that already means the number stays as it is being typed, such as "-" or "0.10". */
export const typedNumber = directive(TypedNumber);
