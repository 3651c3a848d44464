// Evaluates the formulas that size an ISF pass, such as "floor($WIDTH / 4.0)". They are never run as script.

/** @type {Map<string, (...numbers: number[]) => number>} */
const FUNCTIONS = new Map(
  /** @type {const} */ (["floor", "ceil", "round", "abs", "sqrt", "pow", "min", "max"]).map((name) => [
    name,
    Math[name],
  ]),
);

/**
 * @param {string} formula
 * @param {(name: string) => number | undefined} variable
 */
export function evaluate(formula, variable) {
  const tokens = formula.match(/\$?[a-z_]\w*|[\d.]+(?:e[-+]?\d+)?|\S/gi) ?? [];
  let at = 0;
  /** @type {() => never} */
  const fail = () => {
    throw new Error(`The size of a pass, “${formula}”, is not a formula of numbers and the shader's inputs.`);
  };
  const take = (/** @type {string} */ token) => tokens[at] === token && ++at > 0;

  /** @returns {number[]} */
  function bracketed() {
    const values = [sum()];
    while (take(",")) values.push(sum());
    return take(")") ? values : fail();
  }

  /** @returns {number} */
  function factor() {
    if (take("-")) return -factor();
    if (take("(")) return bracketed()[0];
    const token = tokens[at++] ?? fail();
    if (token.startsWith("$")) return variable(token.slice(1)) ?? fail();
    const call = FUNCTIONS.get(token.toLowerCase());
    if (call) return take("(") ? call(...bracketed()) : fail();
    return Number.isFinite(Number(token)) ? Number(token) : fail();
  }

  function product() {
    for (let value = factor(); ;) {
      if (take("*")) value *= factor();
      else if (take("/")) value /= factor();
      else return value;
    }
  }

  function sum() {
    for (let value = product(); ;) {
      if (take("+")) value += product();
      else if (take("-")) value -= product();
      else return value;
    }
  }

  const value = sum();
  return at === tokens.length ? value : fail();
}
