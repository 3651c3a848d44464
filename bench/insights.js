// Times what lies beyond the best design, through the HTTP API, and works out the coverage of a vote's interval.
import { draft, favouring, join, running, seeded, unitParameters } from "../tests/support/crowd.js";
import { startService, until } from "../tests/support/service.js";
import { voteCoverage } from "../tests/support/votes.js";
import { repeatedly, report, timed } from "./support/measure.js";

const service = await startService();
const random = seeded(12);
const design = (size) => Array.from({ length: size }, random);
const get = (study, path) => service.call("GET", `/studies/${study.id}${path}`);

/** Plays 105 answers from a simulated crowd of two tastes, and reports the time from an answer to its model. */
async function play(label, size, spec) {
  const study = await running(service, { parameters: unitParameters(size), ...spec });
  const tastes = [favouring(design(size)), favouring(design(size))];
  const times = [];
  for (let count = 0; count < 105; count++) {
    const [worker, side] = [`w${count % 20}`, count % 2];
    await service.call("POST", "/worker/join", {
      token: study.join_token,
      worker,
      audience: { side: `${side}` },
    });
    await (await join(service, study, worker)).work(tastes[side], 1);
    times.push(await timed(() => service.fitted(study.id, count + 1)));
  }
  report(`${size} parameters: answer to model, ${label}`, times.slice(-20));
  return study;
}

async function timeAdvice(size) {
  const study = await play("plain", size);
  for (const path of ["alternatives", "outlook", "explanation"])
    report(`${size} parameters: ${path}`, await repeatedly(10, () => get(study, `/${path}`)));
  const choose = favouring(design(size));
  const ownTurn = async () => {
    const task = await get(study, "/mine/task");
    await service.call("POST", `/studies/${study.id}/mine`, { ...task, value: choose(task) });
  };
  report(`${size} parameters: own answer to next task`, await repeatedly(10, ownTurn));
  const questions = [{ name: "side", choices: ["0", "1"] }];
  await play("weighted audience", size, { audience: { questions, weights: { 0: 1, 1: 3 } } });
  await play("constraint", size, { constraints: [{ terms: { p0: 1, p1: 1 }, max: 1 }] });
  await play("earlier study", size, { start_from: [study.id] });
}

async function timeGroups(count) {
  const study = await draft(service, { mode: "map", parameters: unitParameters(6) });
  const tastes = [favouring(design(6)), favouring(design(6))];
  const header = [
    "worker",
    ...["left", "right"].flatMap((side) => study.parameters.map((p) => `${side}_${p.name}`)),
  ];
  const rows = Array.from({ length: count }, (_, i) => {
    const pair = { left: design(6), right: design(6) };
    return [`w${i % 40}`, ...pair.left, ...pair.right, tastes[i % 2](pair)];
  });
  await service.call("POST", `/studies/${study.id}/answers`, [[...header, "answer"], ...rows].join("\n"));
  await service.fitted(study.id, count);
  report(
    `${count} pairs: groups`,
    await timed(() => until(async () => (await get(study, "/groups")).fitted === count)),
  );
}

try {
  for (const size of [2, 6, 100]) await timeAdvice(size);
  for (const count of [2000, 200000]) await timeGroups(count);
  for (const [voters, ties] of [
    [10, 0],
    [30, 0],
    [30, 0.25],
    [100, 0.25],
  ]) {
    const coverage = await voteCoverage(service, voters, ties);
    console.log(
      `a vote of ${voters}, ${100 * ties}% ties: the 90% interval covers ${(100 * coverage).toFixed(1)}%`,
    );
  }
} finally {
  await service.stop();
}
