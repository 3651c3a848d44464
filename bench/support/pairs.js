import { seeded } from "../../tests/support/crowd.js";

/** A CSV file of random pairs from 200 simulated workers, who rate by `choose` four times in five. */
export function randomPairs(parameters, count, choose) {
  const random = seeded(12);
  const sides = ["left", "right"].flatMap((side) => parameters.map(({ name }) => `${side}_${name}`));
  const lines = [["worker", ...sides, "answer"]];
  for (let i = 0; i < count; i++) {
    const pair = { left: parameters.map(random), right: parameters.map(random) };
    const rating = random() < 0.2 ? 1 + Math.floor(5 * random()) : choose(pair);
    lines.push([`w${i % 200}`, ...[...pair.left, ...pair.right].map((value) => value.toFixed(4)), rating]);
  }
  return lines.join("\n");
}
