// Crowded, locked and large studies, beside others.
import assert from "node:assert/strict";
import { test } from "node:test";
import { join, running, seeded, unitParameters, useService } from "../api/support.js";
import { holdLock, untilBlocked } from "./support.js";

const service = await useService();
const crowded = (spec) =>
  running(service, {
    budget: { answers: 5000 },
    crowd: { platform: "link", tasks_per_worker: 500 },
    ...spec,
  });
const gather = (study, count) =>
  Promise.all(Array.from({ length: count }, (_, i) => join(service, study, `w${i}`)));
const stored = (study, what) => service.sql(`SELECT ${what} FROM answer WHERE study_id = ${study.id}`);

async function expectQuickStudy() {
  const study = await running(service, { crowd: { platform: "me" } });
  await (await join(service, study, "me")).work(undefined, 3);
  assert.equal((await service.fitted(study.id, 3)).answers, 3);
}

test("a locked study holds up no other, and each of its waiting requests then gets its own outcome", async () => {
  const study = await crowded();
  const workers = await gather(study, 40);
  const tasks = await Promise.all(workers.map((worker) => worker.task()));
  const random = seeded(3);
  const values = workers.map((_, i) => (i % 13 === 5 ? 7 : Math.round(1000 * random()) / 1000));
  const release = await holdLock(service, `SELECT lock_study(${study.id})`);
  const replies = [...workers.keys(), 0, 1, 2].map((i) =>
    service.request("POST", "/worker/answer", {
      sitting: workers[i].sitting,
      task: tasks[i].task,
      value: values[i],
    }),
  );
  await untilBlocked(service);
  await expectQuickStudy();
  await release();

  assert.deepEqual(
    (await Promise.all(replies)).map(({ status }) => status),
    [...values.map((value) => (value > 1 ? 422 : 200)), 200, 200, 200],
  );
  const expected = tasks.map(({ task }, i) => [task, values[i]]).filter(([, value]) => value <= 1);
  assert.deepEqual(
    JSON.parse(await stored(study, "json_agg(json_build_array(task_id, value) ORDER BY task_id)")),
    expected.sort(([a], [b]) => a - b),
  );
  await service.fitted(study.id, expected.length);
});

test("an answer whose commit fails is not acknowledged", async () => {
  const study = await crowded();
  const workers = await gather(study, 8);
  const tasks = await Promise.all(workers.map((worker) => worker.task()));
  await service.sql(`
    CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM refuse(409, 'No.'); END $$;
    CREATE CONSTRAINT TRIGGER spoil AFTER INSERT ON answer INITIALLY DEFERRED FOR EACH ROW
      WHEN (new.task_id = ${tasks[4].task}) EXECUTE FUNCTION spoil()`);
  const release = await holdLock(service, `SELECT lock_study(${study.id})`);
  const replies = workers.map(({ sitting }, i) =>
    service.request("POST", "/worker/answer", { sitting, task: tasks[i].task, value: 0.5 }),
  );
  await untilBlocked(service);
  await release();
  assert.deepEqual(
    (await Promise.all(replies)).map(({ status }) => status),
    [200, 200, 200, 200, 409, 200, 200, 200],
  );
  assert.equal(await stored(study, "count(*)"), "7");
});

test("large studies leave a lane of the engine to small ones", async () => {
  const large = [await crowded(), await crowded()];
  const workers = await Promise.all(large.map((study) => join(service, study, "w")));
  for (const worker of workers) await worker.work(undefined, 1);
  for (const { id } of large) await service.fitted(id, 1);
  const ids = large.map(({ id }) => id).join();
  await service.sql(`UPDATE study SET answers = 20000 WHERE id IN (${ids})`);
  const release = await holdLock(service, `SELECT FROM model WHERE study_id IN (${ids}) FOR UPDATE`);
  await service.sql(`SELECT queue_job('fit', id) FROM study WHERE id IN (${ids})`);
  await untilBlocked(service);
  await expectQuickStudy();
  await release();
});

test("a crowd that outruns the engine shares tasks, and a worker who is alone never does", async () => {
  const study = await crowded({ budget: { answers: 100 } });
  const [first, second] = await gather(study, 2);
  const random = seeded(4);
  await first.work(random, 6);
  for (const worker of (await gather(study, 6)).slice(2)) await worker.work(random, 3);
  await service.idle(study.id);
  const stall = (id) => `INSERT INTO job (kind, target, due_at, resting)
    SELECT kind, ${id}, now() + interval '1 hour', true FROM unnest('{fit,stock}'::text[]) kind;
    DELETE FROM task WHERE study_id = ${id} AND worker_id IS NULL`;
  await service.sql(`UPDATE study SET budget = 5000 WHERE id = ${study.id}; ${stall(study.id)}`);

  assert.equal((await second.next()).type, "wait");
  await second.work(random, 4);
  assert.equal(
    await stored(study, "count(*) || ' ' || count(DISTINCT points) || ' ' || count(DISTINCT start)"),
    "22 18 22",
  );

  const alone = await crowded({ crowd: { platform: "me" } });
  const me = await join(service, alone, "me");
  await me.work(random, 20);
  await service.idle(alone.id);
  await service.sql(stall(alone.id));
  for (let i = 0; i < 5; i++) assert.equal((await me.next()).type, "wait");
});

test("paced studies end with one model each that holds every answer, and with no unused tasks", async () => {
  const spec = { mode: "map", budget: { answers: 60 } };
  const studies = [await crowded(spec), await crowded(spec), await crowded(spec)];
  const workers = (await Promise.all(studies.map((study) => gather(study, 6)))).flat();
  await Promise.all(workers.map((worker) => worker.work(({ left, right }) => (left[0] < right[0] ? 4 : 2))));
  for (const { id } of studies) assert.equal((await service.fitted(id, 60)).state, "finished");
  const ids = studies.map(({ id }) => id).join();
  for (const { id } of studies) await service.idle(id);
  const rows = (table) => service.sql(`SELECT count(*) FROM ${table} WHERE study_id IN (${ids})`);
  assert.deepEqual([await rows("model"), await rows("task")], ["3", "0"]);
});

test("a task that was abandoned is kept for a week", async () => {
  const study = await crowded();
  const tasks = await Promise.all((await gather(study, 2)).map((worker) => worker.task()));
  await service.sql(`UPDATE task SET lease_until = now() - interval '6 days' WHERE id = ${tasks[0].task};
    UPDATE task SET lease_until = now() - interval '8 days' WHERE id = ${tasks[1].task}; SELECT sweep()`);
  const leased = await service.sql(
    `SELECT id FROM task WHERE study_id = ${study.id} AND worker_id IS NOT NULL`,
  );
  assert.equal(leased, String(tasks[0].task));
});

test("a large study's fits follow new answers, exclusions and erasure, though the engine keeps its answers", async () => {
  const study = await crowded({ mode: "map", parameters: unitParameters(10) });
  const random = seeded(6);
  const design = () => Array.from({ length: 10 }, random);
  const header = ["left", "right"].flatMap((side) => unitParameters(10).map(({ name }) => `${side}_${name}`));
  const rows = (worker, count, likesMore) =>
    Array.from({ length: count }, () => {
      const [left, right] = [design(), design()];
      return [worker, ...left, ...right, left[0] < right[0] === likesMore ? 5 : 1].join();
    });
  const send = (lines) =>
    service.call("POST", `/studies/${study.id}/answers`, [`worker,${header},answer`, ...lines].join("\n"));
  const settles = (fitted, likesMore) =>
    service.studyWhen(study.id, (shown) => shown.fitted === fitted && shown.best.p0 > 0.5 === likesMore);

  await send(rows("more", 3100, true));
  await settles(3100, true);
  await send(rows("less", 3100, false));
  await service.fitted(study.id, 6200);
  const worker = (number, action) => service.call("POST", `/studies/${study.id}/workers/${number}/${action}`);
  await worker(1, "exclude");
  await settles(6200, false);
  await worker(1, "restore");
  await worker(2, "exclude");
  await settles(6200, true);
  await worker(2, "restore");
  await service.idle(study.id);
  await service.call("DELETE", `/studies/${study.id}/workers/1`);
  await settles(3100, false);
});
