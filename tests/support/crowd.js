// Short ways to play an owner and workers through the API, for tests and benchmarks.
import { until } from "./service.js";

/** Moves every seed of the tests. They must pass with any value. */
const SEED_SHIFT = 1000 * Number(process.env.SEED_SHIFT ?? 0);

export const unitParameters = (count) =>
  Array.from({ length: count }, (_, i) => ({ name: `p${i}`, min: 0, max: 1 }));

export const draft = (service, spec) =>
  service.call("POST", "/studies", {
    subject: { kind: "custom" },
    parameters: unitParameters(2),
    seed: 1 + SEED_SHIFT,
    ...spec,
  });

export async function running(service, spec) {
  return service.call("POST", `/studies/${(await draft(service, spec)).id}/start`);
}

export async function join(service, study, worker) {
  const { sitting } = await service.call("POST", "/worker/join", { token: study.join_token, worker });
  const next = () => service.call("POST", "/worker/next", { sitting });
  const task = () =>
    until(() => next().then((reply) => reply.type !== "wait" && reply), `a task for ${worker}`);
  const answer = (given, value, extra) =>
    service.call("POST", "/worker/answer", { sitting, task: given.task, value, ...extra });
  /** Answers until told `done`, or `most` times, and returns the last reply. */
  async function work(choose = (given) => (given.type === "pair" ? 4 : 0.4), most = Infinity) {
    for (let count = 0; count < most; count++) {
      const given = await task();
      if (given.type === "done") return given;
      await answer(given, choose(given));
    }
  }
  return { sitting, next, task, answer, work };
}

/**
 * The `workers` answer one task each in turn, `most` in all, or until one is told `done`, which is then returned. Each
 * task is asked for when the engine has caught up, so that the tasks follow from the seed and the answers alone.
 */
export async function takeTurns(service, study, workers, choose, most = Infinity) {
  await service.idle(study.id);
  for (let turn = 0; turn < most; turn++) {
    const worker = workers[turn % workers.length];
    const done = await (await join(service, study, worker)).work((task) => choose(task, worker), 1);
    if (done) return done;
    await service.studyWhen(study.id, ({ fitted, answers }) => fitted === answers);
  }
}

export const workerIds = (count) => Array.from({ length: count }, (_, i) => `w${i}`);

/** A seeded generator of numbers from 0 to 1. */
export function seeded(seed) {
  let state = (seed + SEED_SHIFT) * 7919 + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** A worker without noise who likes designs by their nearness to `ideal`, in the unit cube. */
export function favouring(ideal) {
  const distance = (design) => Math.hypot(...design.map((value, i) => value - ideal[i]));
  return ({ points, left, right }) => {
    if (!points) return distance(left) < distance(right) ? 1 : 5;
    const distances = points.map(distance);
    if (points.length > 2) return distances.indexOf(Math.min(...distances)) / (points.length - 1);
    const [a, b] = distances.map((d) => d * d);
    const length = Math.hypot(...points[0].map((value, i) => value - points[1][i])) ** 2;
    return Math.min(1, Math.max(0, (a - b + length) / (2 * length || 1)));
  };
}
