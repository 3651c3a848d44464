// Markup in which every value is text, unless it is markup made here.

class Markup {
  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }
}

/** @type {(value: unknown) => string} */
function render(value) {
  if (value instanceof Markup) return value.source;
  if (Array.isArray(value)) return value.map(render).join("");
  return String(value ?? "").replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** @type {(parts: TemplateStringsArray, ...values: unknown[]) => Markup} */
export const html = (parts, ...values) => new Markup(String.raw({ raw: parts }, ...values.map(render)));
