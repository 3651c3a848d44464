import { rounded } from "./units.js";

/** @import { Constraint } from "../types.js" */

/**
 * A constraint as a designer would say it: "Red + Blue is at most 1", "Near is at most Far".
 * @param {Constraint} constraint
 * @param {{name: string, label?: string}[]} parameters One that isn't listed goes by its name.
 */
export function constraintText({ terms, min, max }, parameters) {
  const sum = (/** @type {[string, number][]} */ some) =>
    some
      .map(([name, factor], i) => {
        const sign = factor < 0 ? "− " : i > 0 ? "+ " : "";
        const times = Math.abs(factor) === 1 ? "" : `${rounded(Math.abs(factor))} × `;
        return sign + times + (parameters.find((each) => each.name === name)?.label ?? name);
      })
      .join(" ");
  const placeOf = (/** @type {string} */ name) => parameters.findIndex((each) => each.name === name);
  // The server doesn't keep the order of terms.
  const ordered = Object.entries(terms).sort(([a], [b]) => placeOf(a) - placeOf(b));
  const added = ordered.filter(([, factor]) => factor > 0);
  const taken = ordered.filter(([, factor]) => factor < 0);
  const whole = sum([...added, ...taken]);
  if (typeof min === "number" && typeof max === "number") return `${whole} is from ${min} to ${max}`;
  const [relation, end] = typeof max === "number" ? ["is at most", max] : ["is at least", min];
  if (end !== 0 || added.length === 0 || taken.length === 0) return `${whole} ${relation} ${end}`;
  return `${sum(added)} ${relation} ${sum(taken.map(([name, factor]) => [name, -factor]))}`;
}
