import assert from "node:assert/strict";
import { test } from "node:test";
import { favouring, join, refused, running, takeTurns, unitParameters, useService } from "./support.js";

const service = await useService();
const spec = {
  mode: "map",
  parameters: unitParameters(3),
  crowd: { tasks_per_worker: 40 },
  budget: { answers: 2000 },
};
const majority = favouring([0.8, 0.7, 0.3]);
const rowsOf = async (study) => (await service.call("GET", `/studies/${study.id}/workers`)).workers;

const sit = (study, worker, choose) => takeTurns(service, study, [worker], choose);

const study = await running(service, spec);
for (const name of ["a", "b", "c", "d"]) await sit(study, name, majority);

test("a worker who always answers alike is thanked and sent away, until the owner restores them", async () => {
  const done = await sit(study, "alike", () => 2);
  assert.deepEqual([done.reason, done.more, done.answered < 40], ["ended", false, true]);
  assert.match(done.code, /^\w{8}$/);
  const { number, trust, doubts, ended } = (await rowsOf(study)).at(-1);
  assert.deepEqual([trust < 0.5, doubts.includes("alike"), ended], [true, true, "careless"]);
  await service.call("POST", `/studies/${study.id}/workers/${number}/restore`);
  assert.equal((await sit(study, "alike", () => 2)).answered, 40);
});

test("disagreeing with the majority never ends a sitting, and brings mirrored tasks", async () => {
  const seen = [];
  const done = await sit(study, "contrary", (pair) => seen.push(pair) && 6 - majority(pair));
  assert.deepEqual([done.reason, done.answered], ["quota", 40]);
  assert.deepEqual(seen.find(({ left }) => String(left) === String(seen[0].right))?.right, seen[0].left);
});

test("the owner is never cut off, alone or on their own link", async () => {
  const own = await running(service, { ...spec, crowd: { platform: "me" }, budget: { answers: 40 } });
  assert.equal((await sit(own, "me", () => 2)).answered, 40);

  const token = new URL(await service.signInLink()).hash.slice(1);
  const { headers } = await service.request("POST", "/session", { token }, { origin: service.url });
  const cookie = headers.get("set-cookie").split(";")[0];
  await service.request("POST", "/worker/join", { token: study.join_token, worker: "owner" }, { cookie });
  assert.equal((await sit(study, "owner", () => 2)).answered, 40);
});

test("excluding a worker takes their answers out of the model, and restoring brings them back", async () => {
  const alone = await running(service, { parameters: unitParameters(1), budget: { answers: 6 } });
  await sit(alone, "w", favouring([0.9]));
  const bestIs = (test) => service.studyWhen(alone.id, ({ best }) => test(best.p0));
  await bestIs((best) => best > 0.7);
  assert.equal(
    (await service.call("POST", `/studies/${alone.id}/workers/1/exclude`)).workers[0].excluded,
    true,
  );
  await bestIs((best) => Math.abs(best - 0.5) < 1e-3);
  await service.call("POST", `/studies/${alone.id}/workers/1/restore`);
  assert.equal((await bestIs((best) => best > 0.7)).fitted, 6);
  refused(await service.request("POST", `/studies/${alone.id}/workers/2/exclude`), 404, /no worker 2/);
});

test("times and traces reach the model and the owner", async () => {
  const timed = await running(service);
  const worker = await join(service, timed, "hasty");
  for (let i = 0; i < 8; i++) {
    const task = await worker.task();
    await worker.answer(task, task.start, { elapsed_ms: 90, trace: [[40, task.start], "junk"] });
  }
  await service.fitted(timed.id, 8);
  assert.deepEqual((await rowsOf(timed))[0].doubts.slice(0, 2), ["hasty", "unmoved"]);
  const [first] = (await service.call("GET", `/studies/${timed.id}/workers/1/answers`)).answers;
  assert.deepEqual([first.elapsed_ms, first.trace], [90, [[40, first.start]]]);
});

test("failing the colour check ends the sitting, with a code", async () => {
  const checked = await running(service, { crowd: { colour_check: true } });
  const report = (worker, colour_vision) =>
    service.call("POST", "/worker/join", { token: checked.join_token, worker, colour_vision });
  assert.deepEqual([(await report("a")).colour_check, (await report("a", true)).colour_check], [true, false]);
  assert.equal((await (await join(service, checked, "a")).task()).type, "slider");
  await report("b", false);
  await report("b", true);
  const { reason, code } = await (await join(service, checked, "b")).next();
  assert.deepEqual([reason, code.length], ["ended", 8]);
});

test("when storage fails, an answer gets an error and no code, the log says so, and it can be sent again", async () => {
  const last = await running(service, { budget: { answers: 1 } });
  const worker = await join(service, last, "w");
  const task = await worker.task();
  // Fails at the commit, after the function has returned its row, as a full disk does.
  await service.sql(`CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    CREATE CONSTRAINT TRIGGER full_disk AFTER INSERT ON answer INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION full_disk()`);
  const reply = await service.request("POST", "/worker/answer", {
    sitting: worker.sitting,
    task: task.task,
    value: 0.5,
  });
  refused(reply, 503, /out of space/);
  assert.deepEqual(await worker.next(), task);
  await service.logs(/worker\/answer: disk_full \(SQLSTATE 53100\)/);
  await service.sql("DROP FUNCTION full_disk CASCADE");
  await worker.answer(task, 0.5);
  assert.equal((await worker.next()).type, "done");
});
