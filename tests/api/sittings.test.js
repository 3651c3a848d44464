import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../support/service.js";
import { expireLeases, join, refused, running, seeded, unitParameters, useService } from "./support.js";

const service = await useService();
const show = (study) => service.call("GET", `/studies/${study.id}`);
const crowdOf = (study, size, prefix = "w") =>
  Promise.all(Array.from({ length: size }, (_, i) => join(service, study, prefix + i)));

test("a worker resumes the same sitting and task, and gets the same code again", async () => {
  const study = await running(service, { crowd: { tasks_per_worker: 2 } });
  const worker = await join(service, study, "w");
  const task = await worker.task();
  const again = await join(service, study, "w");
  assert.equal(again.sitting, worker.sitting);
  assert.deepEqual(await again.next(), task);
  assert.notEqual((await join(service, study, "W")).sitting, worker.sitting);

  const done = await worker.work();
  assert.deepEqual([done.reason, done.answered, done.more], ["quota", 2, true]);
  assert.deepEqual(await again.next(), done);
  const more = () => service.call("POST", "/worker/more", { sitting: worker.sitting });
  assert.deepEqual([await more(), await more()], Array(2).fill({ answered: 2, quota: 4 }));
  assert.deepEqual(await worker.work(), { ...done, answered: 4, quota: 4 });
});

test("an answer counts once, however often it is sent, and is never changed", async () => {
  const study = await running(service);
  const worker = await join(service, study, "w");
  const task = await worker.task();
  await Promise.all(
    Array.from({ length: 10 }, () => worker.answer(task, 0.25, { elapsed_ms: 812.4, trace: [[5, 0.25]] })),
  );
  await worker.answer(task, 0.9);
  assert.equal((await show(study)).answers, 1);
  assert.equal(
    await service.sql(`SELECT value, start, elapsed_ms, trace FROM answer WHERE study_id = ${study.id}`),
    `0.25|${task.start}|812|{5,0.25}`,
  );
});

test("a bad answer is refused with its cause, and the task can still be answered", async () => {
  for (const [mode, values, good] of [
    ["optimize", [-0.1, 1.1, "0.5", null], 1],
    ["map", [0, 6, 2.5, true], 5],
  ]) {
    const study = await running(service, { mode });
    const [worker, other] = await crowdOf(study, 2);
    const { task } = await worker.task();
    const send = (body) =>
      service.request("POST", "/worker/answer", { sitting: worker.sitting, task, value: good, ...body });
    for (const value of values) refused(await send({ value }), 422, /^value: /);
    refused(await send({ task: 2 ** 40 }), 404, /^task: /);
    refused(await send({ task: "first" }), 422, /^task: /);
    refused(await send({ sitting: other.sitting }), 404, /^task: /);
    refused(await send({ sitting: "made-up" }), 404, /^sitting: /);
    assert.equal((await show(study)).answers, 0);
    assert.equal((await send({})).status, 200);
  }
  refused(await service.request("POST", "/worker/join", { token: "made-up", worker: "w" }), 404, /^token: /);
  refused(
    await service.request("POST", "/worker/join", { token: "made-up", worker: "" }),
    422,
    /^worker: is empty/,
  );
});

test("a worker who walks away blocks nobody, and their late answer is kept but not counted", async () => {
  const study = await running(service, { budget: { answers: 1 } });
  const [absent, present] = await crowdOf(study, 2);
  const abandoned = await absent.task();
  assert.equal((await present.next()).type, "wait");
  await expireLeases(service, study);
  const task = await present.task();
  assert.deepEqual(await absent.answer(abandoned, 0.1), { counted: false });
  assert.deepEqual(await present.answer(task, 0.9), { counted: true });
  assert.equal((await service.fitted(study.id, 1)).answers, 1);
  assert.equal((await absent.next()).answered, 1);
  assert.equal(await service.sql(`SELECT count(*) FROM answer WHERE study_id = ${study.id}`), "2");
});

test("a slow worker's answer counts while the budget has room", async () => {
  const study = await running(service);
  const worker = await join(service, study, "slow");
  const task = await worker.task();
  await expireLeases(service, study);
  assert.deepEqual(await worker.answer(task, 0.5), { counted: true });
});

test("a classic round offers one slider seven times, closes on the fifth answer, and is offered again if abandoned", async () => {
  const study = await running(service, { method: "classic" });
  const absent = await crowdOf(study, 7, "absent");
  const [{ points }] = await Promise.all(absent.map((worker) => worker.task()));
  const workers = await crowdOf(study, 8);
  assert.equal((await workers[7].next()).type, "wait");
  await expireLeases(service, study);

  const tasks = [];
  for (const worker of workers.slice(0, 7)) tasks.push(await worker.task());
  for (const task of tasks) assert.deepEqual(task.points, points);
  for (let i = 0; i < 4; i++) await workers[i].answer(tasks[i], 0.9);
  assert.deepEqual((await service.fitted(study.id, 4)).best, { p0: 0.5, p1: 0.5 });
  await workers[4].answer(tasks[4], 0.9);
  const { best } = await service.fitted(study.id, 5);
  assert.notDeepEqual((await workers[7].task()).points, points);

  await workers[5].answer(tasks[5], 0);
  const after = await service.fitted(study.id, 6);
  for (const name in best)
    assert.ok(Math.abs(after.best[name] - best[name]) < 1e-3, "the sixth answer is unused");
});

test("two studies with 20 workers each finish side by side, on budget, with nothing crossing", async () => {
  const studies = [
    await running(service, { parameters: unitParameters(3), budget: { answers: 70 } }),
    await running(service, { parameters: unitParameters(5), budget: { answers: 130 }, mode: "map" }),
  ];
  await Promise.all(
    studies.map(async (study) => {
      const choose = (task) => {
        assert.equal((task.left ?? task.points[0]).length, study.parameters.length);
        return task.left ? 2 : 0.3;
      };
      await Promise.all((await crowdOf(study, 20)).map((worker) => worker.work(choose)));
      const { answers, state } = await service.fitted(study.id, study.budget.answers);
      const { workers } = await service.call("GET", `/studies/${study.id}/workers`);
      const given = workers.reduce((sum, worker) => sum + worker.answers, 0);
      assert.deepEqual([state, answers, given], ["finished", study.budget.answers, study.budget.answers]);
    }),
  );
});

test("whatever workers and the owner do at once, counted answers match the acknowledged ones and fit the budget", async () => {
  for (let seed = 1; seed <= 4; seed++) {
    const random = seeded(seed);
    const method = seed % 2 ? "adaptive" : "classic";
    const study = await running(service, {
      method,
      budget: { answers: 12 },
      crowd: { tasks_per_worker: 12 },
    });
    const counted = new Set();
    async function stumble(worker) {
      for (let step = 0; step < 12; step++) {
        const task = await worker.next();
        if (random() < 0.1) await expireLeases(service, study);
        if (random() < 0.1)
          await service.request("POST", `/studies/${study.id}/${random() < 0.3 ? "pause" : "resume"}`);
        for (let sends = 0; task.task && sends < 2 && random() < 0.7; sends++)
          if ((await worker.answer(task, random())).counted) counted.add(task.task);
      }
    }
    await Promise.all((await crowdOf(study, 6)).map(stumble));
    const { spent, state } = await show(study);
    assert.equal(spent, counted.size, `seed ${seed}`);
    assert.equal(state === "finished", spent === 12);
  }
});

test("a full study turns workers away, but gives them the place of someone who only looked", async () => {
  const study = await running(service, { crowd: { platform: "generic", max_sittings: 2 } });
  const arrive = (worker) =>
    service.request("POST", "/worker/join", { token: study.join_token, arrival: { worker } });
  await arrive("onlooker");
  await until(async () => (await service.call("POST", "/worker/next", (await arrive("busy")).body)).task);
  refused(await arrive("third"), 409, /as many workers/);
  await service.sql("UPDATE sitting SET created_at = created_at - interval '2 days'");
  assert.deepEqual(
    [(await arrive("third")).status, (await arrive("fourth")).status, (await arrive("busy")).status],
    [200, 409, 200],
  );
});
