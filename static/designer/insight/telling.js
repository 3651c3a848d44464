import { toVector } from "../../subjects/units.js";

/** @import { Design, Parameter } from "../../types.js" */

/**
 * The parameters that best tell some designs apart, in the study's order.
 * @param {Parameter[]} parameters
 * @param {Design[]} designs
 * @param {number} most
 */
export function tellingParameters(parameters, designs, most) {
  const vectors = designs.map((design) => toVector(parameters, design));
  const spreads = parameters.map(({ type }, i) => {
    const units = vectors.map((vector) => vector[i]);
    const spread = Math.max(...units) - Math.min(...units);
    // A category's choices have no order, so any two are as far apart as can be.
    return type === "category" || type === "switch" ? Math.sign(spread) : spread;
  });
  const widest = [...parameters.keys()].sort((a, b) => spreads[b] - spreads[a]).slice(0, most);
  return parameters.filter((_, i) => widest.includes(i));
}
