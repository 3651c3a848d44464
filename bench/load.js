// Times the service under simulated crowds, and with a full database. The generator shares the service's cores.
// Arguments choose among the parts: crowds, neighbours and size.
import { setTimeout as sleep } from "node:timers/promises";

import { favouring, join, running, unitParameters } from "../tests/support/crowd.js";
import { startService, until } from "../tests/support/service.js";
import { processorTimes, quantile, report, timed } from "./support/measure.js";
import { multiplyStudy } from "./support/multiply.js";
import { randomPairs } from "./support/pairs.js";
import { dismiss, gather, work } from "./support/throng.js";

const ENDLESS = 500000;
const parameters = unitParameters(6);
const choose = favouring(parameters.map(() => 0.3));

const endless = (service, mode, seed) =>
  running(service, {
    mode,
    seed,
    parameters,
    budget: { answers: ENDLESS },
    crowd: { platform: "link", tasks_per_worker: ENDLESS },
  });

const storedAnswers = async (service, which = "") =>
  Number(await service.sql(`SELECT count(*) FROM answer ${which}`));
const idle = (service) =>
  until(
    async () => (await service.sql("SELECT count(*) FROM job WHERE kind <> 'sweep'")) === "0",
    "rest",
    180000,
  );

async function reportWork(service, label, workers, seconds, everyMs) {
  const ofThrong = "JOIN worker w ON w.id = worker_id WHERE external_id LIKE 'simulated-%'";
  const [stored, before] = [await storedAnswers(service, ofThrong), await processorTimes(service)];
  const { next, answer, waits, errors, seconds: took } = await work(workers, seconds, everyMs);
  const after = await processorTimes(service);
  const [behind, committed] = [
    await service.sql(
      "SELECT round(avg(answers - fitted), 1) FROM study JOIN model ON study_id = id WHERE answers > 0",
    ),
    (await storedAnswers(service, ofThrong)) - stored,
  ];
  const spread = (times) =>
    `${quantile(times, 0.5).toFixed(1)} ms, p99 ${quantile(times, 0.99).toFixed(1)} ms`;
  const costs = Object.keys(after).map(
    (part) => `${part} ${((1000 * (after[part] - before[part])) / answer.length).toFixed(0)}`,
  );
  console.log(`${label}
  ${(committed / took).toFixed(0)} answers a second; ${answer.length} acknowledged, ${committed} stored, \
${errors.length} errors, ${waits} waits
  next ${spread(next)}; answer ${spread(answer)}; a model trails by ${behind} answers
  processor time an answer, in µs: ${costs.join(", ")}`);
  if (errors.length || committed !== answer.length) throw new Error(errors[0] ?? "Answers went missing.");
}

async function reportLeftovers(service, label) {
  const figures = await service.sql(`SELECT format(
    '%s answers of %s bytes each, to %s new tasks; %s tasks in stock, in %s; %s models of %s, in %s',
    (SELECT sum(answers) FROM study), (SELECT pg_total_relation_size('answer') / sum(answers) FROM study),
    (SELECT sum(tasks_made) FROM study),
    (SELECT count(*) FROM task WHERE lease_until IS NULL), pg_size_pretty(pg_total_relation_size('task')),
    count(*), pg_size_pretty(sum(length(saved))), pg_size_pretty(pg_total_relation_size('model'))) FROM model`);
  console.log(`  ${label}: ${figures}`);
}

async function crowds(service) {
  const durability = "SELECT current_setting('fsync') || ', ' || current_setting('synchronous_commit')";
  console.log(`fsync, synchronous_commit: ${await service.sql(durability)}`);
  const studies = [];
  for (let i = 0; i < 50; i++) studies.push(await endless(service, "optimize", 100 + i));
  const workers = await gather(service, studies, 1000);
  await reportWork(service, "1000 workers in 50 studies, each answering every 5 s", workers, 35, 5000);
  await reportLeftovers(service, "so far");
  await reportWork(service, "The same workers without a pause", workers, 5, 0);
  await reportWork(service, "200 of them without a pause", workers.slice(0, 200), 5, 0);
  await reportLeftovers(service, "so far");
  await reportWork(service, "Every 5 s again", workers, 15, 5000);
  await reportLeftovers(service, "so far");
  dismiss(workers);
}

async function reportSmallStudy(service, label) {
  const study = await running(service, { parameters, crowd: { platform: "me" } });
  const worker = await join(service, study, "me");
  const times = { next: [], answer: [], "answer to model": [] };
  await worker.task();
  for (let answers = 1; answers <= 40; answers++) {
    let task;
    times.next.push(await timed(async () => (task = await worker.task())));
    times.answer.push(await timed(() => worker.answer(task, choose(task))));
    times["answer to model"].push(await timed(() => service.fitted(study.id, answers)));
  }
  for (const [what, values] of Object.entries(times)) report(`A small study ${label}: ${what}`, values);
}

async function neighbours(service) {
  await reportSmallStudy(service, "alone");
  const huge = [await endless(service, "map", 100), await endless(service, "map", 101)];
  const csv = randomPairs(parameters, 100000, choose);
  for (const { id } of huge) await service.call("POST", `/studies/${id}/answers`, csv);
  const workers = await gather(service, huge, 400);
  const crowded = reportWork(
    service,
    "Two studies of 100,000 pairs, 400 workers without a pause",
    workers,
    5,
    0,
  );
  await sleep(500);
  await reportSmallStudy(service, "beside two huge ones");
  await crowded;
  dismiss(workers);
}

/** Returns the requests to time, by name, each for another study every time. */
async function fill(service, total) {
  const study = await running(service, { mode: "map", parameters, budget: { answers: 100 } });
  for (let i = 0; i < 10; i++) await (await join(service, study, `simulated-${i}`)).work(choose, 10);
  await idle(service);
  await multiplyStudy(service, study, total);
  const worker = await join(service, await endless(service, "optimize", 100), "w");
  let step = 0;
  const anyStudy = () => 50 + ((++step * 7919) % (total - 50));
  const pages = ["", "/workers", "/history", "/marks", "/model", "/answers.csv"].map((page) => `/ID${page}`);
  return new Map([
    ...["?limit=24", "?limit=24&before=ID", ...pages].map((path) => [
      `GET /studies${path}`,
      () => service.call("GET", `/studies${path.replace("ID", anyStudy)}`),
    ]),
    ["next and answer", () => worker.work(choose, 1)],
  ]);
}

async function size(service) {
  const larger = await startService();
  try {
    const both = [await fill(service, 1000), await fill(larger, 10000)];
    console.log(
      `Medians with 1000 studies, and with 10,000 that hold ${await storedAnswers(larger)} answers`,
    );
    for (const name of both[0].keys()) {
      const times = [[], []];
      // In turn, so that whatever else the machine does falls on both.
      for (let i = 0; i < 200; i++) times[i % 2].push(await timed(both[i % 2].get(name)));
      console.log(
        `  ${name.padEnd(40)}${times.map((each) => `${quantile(each, 0.5).toFixed(1)} ms`).join("   ")}`,
      );
    }
  } finally {
    await larger.stop();
  }
}

const chosen = process.argv.slice(2);
for (const part of [crowds, neighbours, size]) {
  if (chosen.length > 0 && !chosen.includes(part.name)) continue;
  const service = await startService();
  await part(service).finally(() => service.stop());
}
