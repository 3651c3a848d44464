// Imported answers. Unlike tasks, which depend on the order of the engine's jobs, they are the same in every run.
import { Limits } from "../../static/subjects/limits.js";
import { fromUnit, snapped } from "../../static/subjects/units.js";
import { seeded } from "./crowd.js";

/** A worker who rates pairs by `goodness`, a function on the unit cube, with the noise that the model expects. */
export const judging =
  (goodness) =>
  ({ left, right }, random) => {
    const lead = (goodness(right) - goodness(left)) / 2 + Math.log(1 / random() - 1);
    return 1 + [-2.2, -0.6, 0.6, 2.2].filter((cut) => lead > cut).length;
  };

/** A worker whose ratings have nothing to do with the pair. */
export const guessing = (_, random) => 1 + Math.floor(5 * random());

/**
 * Imports ratings of random pairs, `each` from every one of the simulated `workers`. A worker is a function from a pair
 * in the unit cube, and a source of chance, to a rating. Their ids are `prefix` and a number from 0. Resolves with the
 * study once its model has stopped changing.
 */
export async function importPairs(service, study, workers, { each = 20, seed = 1, prefix = "w" } = {}) {
  const { id, parameters } = study;
  const random = seeded(seed);
  const limits = new Limits(study);
  const design = () => {
    const x = parameters.map((parameter) => snapped(parameter, random()));
    return limits.broken(x) ? design() : x;
  };
  const cells = (x) => x.map((unit, i) => fromUnit(parameters[i], unit));
  const rows = workers.flatMap((rate, worker) =>
    Array.from({ length: each }, () => {
      const [left, right] = [design(), design()];
      return [prefix + worker, ...cells(left), ...cells(right), rate({ left, right }, random)];
    }),
  );
  const columns = ["left", "right"].flatMap((side) => parameters.map(({ name }) => `${side}_${name}`));
  await service.call(
    "POST",
    `/studies/${id}/answers`,
    [["worker", ...columns, "answer"], ...rows].join("\n"),
  );
  return service.idle(id);
}

/** The taste groups of a study's last model, which the engine looks for only when it is asked. */
export async function groupsOf(service, { id }) {
  await service.call("GET", `/studies/${id}/groups`);
  await service.idle(id);
  return service.call("GET", `/studies/${id}/groups`);
}
