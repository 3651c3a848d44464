// Times the HTTP API on loopback, from Node, and reports each process's memory.
import { favouring, draft, join, running, seeded, unitParameters } from "../tests/support/crowd.js";
import { startService } from "../tests/support/service.js";
import { peakMemory, repeatedly, report, timed } from "./support/measure.js";
import { randomPairs } from "./support/pairs.js";

const service = await startService();
const random = seeded(11);
const design = (size) => Array.from({ length: size }, random);

async function reportMemory(when) {
  const peaks = new Map();
  const processes = [{ pid: service.process.pid, args: "serve" }, ...(await service.processes())];
  for (const { pid, args } of processes) {
    const name = args.match(/serve|engine|kore|postgres/)[0];
    peaks.set(name, Math.max(peaks.get(name) ?? 0, await peakMemory(pid)));
  }
  console.log(
    `peak memory of the largest process, ${when}: ${[...peaks].map(([name, mb]) => `${name} ${mb} MB`).join(", ")}`,
  );
}

async function timeSliders(size) {
  const study = await running(service, { parameters: unitParameters(size), crowd: { platform: "me" } });
  const [worker, choose] = [await join(service, study, "me"), favouring(design(size))];
  const times = { next: [], answer: [], fit: [] };
  await worker.task();
  for (let answers = 1; answers <= 105; answers++) {
    let task;
    times.next.push(await timed(async () => (task = await worker.task())));
    times.answer.push(await timed(() => worker.answer(task, choose(task))));
    times.fit.push(await timed(() => service.fitted(study.id, answers)));
  }
  report(`${size} parameters: next`, times.next);
  report(`${size} parameters: answer`, times.answer);
  report(`${size} parameters: answer to model, answers 86 to 105`, times.fit.slice(-20));
  const designs = Array.from({ length: 1000 }, () => design(size));
  const ask = (what, body) =>
    repeatedly(10, () => service.call("POST", `/studies/${study.id}/${what}`, body));
  report(`${size} parameters: predict 1000 designs`, await ask("predict", { designs }));
  const rows = new Uint8Array(Float64Array.from(designs.flat()).buffer);
  report(`${size} parameters: predict.f64 1000 designs`, await ask("predict.f64", rows));
  report(`${size} parameters: nine suggestions`, await ask("suggestions", {}));
}

async function timePairs(count, size) {
  const parameters = unitParameters(size);
  const study = await draft(service, { mode: "map", parameters });
  const choose = favouring(design(size));
  const csv = randomPairs(parameters, count, choose);
  const label = `${count} pairs of ${size}:`;
  const perPair = (ms) => [ms, `${((1000 * ms) / count).toFixed(1)} µs a pair`];
  report(
    `${label} import`,
    ...perPair(await timed(() => service.call("POST", `/studies/${study.id}/answers`, csv))),
  );
  report(`${label} first fit`, ...perPair(await timed(() => service.fitted(study.id, count))));
  report(
    `${label} scales and check`,
    ...perPair(await timed(() => service.studyWhen(study.id, ({ check }) => check))),
  );
  const worker = await join(service, await service.call("POST", `/studies/${study.id}/start`), "one more");
  const fits = [];
  for (let more = 1; more <= 4; more++) {
    await worker.work(choose, 1);
    fits.push(await timed(() => service.fitted(study.id, count + more)));
  }
  report(`${label} answer to model`, ...perPair(fits.at(-1)));
  report(
    `${label} export`,
    ...perPair(await timed(() => service.call("GET", `/studies/${study.id}/answers.csv`))),
  );
}

try {
  for (const size of [2, 6, 53, 100]) await timeSliders(size);
  await timePairs(2000, 6);
  await timePairs(2000, 53);
  await reportMemory("so far");
  await timePairs(200000, 6);
  await reportMemory("after 200000 pairs");
} finally {
  await service.stop();
}
