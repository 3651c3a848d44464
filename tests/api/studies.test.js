import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../support/service.js";
import {
  draft,
  favouring,
  join,
  refused,
  running,
  takeTurns,
  unitParameters,
  useService,
} from "./support.js";

const service = await useService();
const act = (study, action, body) => service.call("POST", `/studies/${study.id}/${action}`, body);

test("named, bounded parameters are enough to find the best setting in their own units", async () => {
  const parameters = [
    { name: "warmth", min: -10, max: 10 },
    { name: "größe", min: 1, max: 10000, scale: "log" },
  ];
  const study = await running(service, { parameters, budget: { answers: 40 }, crowd: { platform: "me" } });
  assert.equal(study.best, undefined);
  await takeTurns(service, study, ["me"], favouring([0.8, 0.25]));
  const { best, state } = await service.call("GET", `/studies/${study.id}`);
  assert.equal(state, "finished");
  assert.deepEqual(Object.keys(best), ["warmth", "größe"]);
  assert.ok(
    Math.abs(best.warmth - 6) < 1.5 && Math.abs(Math.log10(best["größe"]) - 1) < 0.3,
    JSON.stringify(best),
  );
  const { history } = await service.call("GET", `/studies/${study.id}/history`);
  assert.deepEqual([history[0].answers, history.at(-1)], [1, { answers: 40, best }]);
});

test("the same seed and answers give the same tasks, and another seed does not", async () => {
  async function tasksOf(seed, stockedMeanwhile = 0) {
    const study = await running(service, { seed });
    await service.idle(study.id);
    await service.sql(
      `UPDATE study SET tasks_made = tasks_made + ${stockedMeanwhile} WHERE id = ${study.id}`,
    );
    const shown = [];
    await takeTurns(service, study, ["w"], ({ points, start }) => shown.push({ points, start }) / 10, 6);
    return shown;
  }
  assert.deepEqual(await tasksOf(5), await tasksOf(5, 3));
  assert.notDeepEqual(await tasksOf(5), await tasksOf(6));
});

test("a bad study is refused with its field named, and nothing is created", async () => {
  const count = await service.sql("SELECT count(*) FROM study");
  const one = (parameter) => ({ parameters: [{ name: "a", min: 0, max: 1, ...parameter }] });
  for (const [spec, detail] of [
    [{ subject: null }, /^subject: is missing/],
    [{ subject: { kind: "sculpture" } }, /^subject.kind: must be one of .*photo/],
    [{ subject: { kind: "photo" }, parameters: null }, /^subject.asset: is missing/],
    [{ subject: { kind: "photo", asset: "999" }, parameters: null }, /^subject.asset: there is no asset 999/],
    [
      { subject: { kind: "photo", asset: "1" } },
      /^parameters\[0\].name: this subject has no parameter named "p0"/,
    ],
    [{ parameters: null }, /^parameters: at least one/],
    [{ parameters: unitParameters(201) }, /^parameters: has 201 entries, and the limit is 200/],
    [
      { parameters: [...unitParameters(2), ...unitParameters(1)] },
      /^parameters\[2\].name: "p0" is a duplicate/,
    ],
    [{ parameters: [null] }, /^parameters\[0\]: must be an object/],
    [one({ min: 2 }), /^parameters\[0\].min: must be below max/],
    [one({ max: "NaN" }), /^parameters\[0\].max: must be a number/],
    [one({ max: null }), /^parameters\[0\].max: is missing/],
    [one({ scale: "log" }), /^parameters\[0\].min: must be above 0/],
    [one({ start: 2 }), /^parameters\[0\].start: must be from 0 to 1/],
    [one({ name: "a\nb" }), /^parameters\[0\].name: must not hold control/],
    [{ fixed: { p0: 1 } }, /^fixed.p0: is among the free/],
    [{ mode: "best" }, /^mode: must be one of optimize, map/],
    [{ budjet: {} }, /^budjet: is not a field/],
    [{ budget: { answers: 0 } }, /^budget.answers: must be from 1/],
    [{ budget: { answers: 1.5 } }, /^budget.answers: must be a whole number/],
    [{ name: "x".repeat(201) }, /^name: is longer than 200/],
  ]) {
    const body = { subject: { kind: "custom" }, parameters: unitParameters(2), ...spec };
    refused(await service.request("POST", "/studies", body), 422, detail);
  }
  for (const text of [
    '{"seed": NaN}',
    '{"seed": 1e999}',
    '{"name": "\\u0000"}',
    "[".repeat(50),
    '{"a":1,"a":2}',
  ])
    refused(await service.request("POST", "/studies", text), 400, /line 1, column \d+/);
  refused(await service.request("POST", "/studies", "[]"), 400, /object/);
  assert.equal(await service.sql("SELECT count(*) FROM study"), count);
});

test("text is stored as it was given", async () => {
  const name = `'); DROP TABLE study; -- <b>"é" \\ 🎨`;
  const study = await draft(service, {
    name,
    goal: name,
    parameters: [{ name: 'a,"b"', min: 0, max: 1e30 }],
  });
  const copy = await act(study, "copy");
  assert.deepEqual([copy.name, copy.goal, copy.parameters], [name, { text: name }, study.parameters]);
});

test("a study pauses, resumes, finishes early and is extended", async () => {
  const study = await running(service, { budget: { answers: 50 } });
  const [holder, latecomer] = [await join(service, study, "a"), await join(service, study, "b")];
  const held = await holder.task();
  assert.equal((await act(study, "pause")).state, "paused");
  assert.equal((await latecomer.next()).reason, "paused");
  assert.deepEqual(await holder.answer(held, 0.5), { counted: true });
  refused(await service.request("POST", `/studies/${study.id}/start`), 409, /paused/);
  assert.equal((await act(study, "resume")).join_token, study.join_token);
  await latecomer.work(undefined, 1);

  assert.equal((await act(study, "finish")).state, "finished");
  assert.equal((await holder.next()).type, "done");
  refused(await service.request("POST", `/studies/${study.id}/resume`), 409, /finished/);
  const extended = await act(study, "extend", { answers: 3 });
  assert.deepEqual([extended.state, extended.budget.answers], ["running", 5]);
  await holder.work();
  assert.equal((await service.fitted(study.id, 5)).state, "finished");
});

test("a started study's parameters can't change, and it is left intact", async () => {
  const study = await draft(service);
  const change = { parameters: unitParameters(3) };
  assert.equal((await service.call("PATCH", `/studies/${study.id}`, change)).parameters.length, 3);
  const started = await act(study, "start");
  refused(
    await service.request("PATCH", `/studies/${study.id}`, { parameters: unitParameters(4) }),
    409,
    /Copy/,
  );
  assert.deepEqual(await service.call("PATCH", `/studies/${study.id}`, { name: "New" }), {
    ...started,
    name: "New",
  });
});

test("a copy has no answers, and deleting leaves nothing of a study", async () => {
  const study = await running(service, { name: "First" });
  const worker = await join(service, study, "w");
  await worker.work(undefined, 3);
  const copy = await act(study, "copy", { crowd: { platform: "me" } });
  assert.deepEqual([copy.name, copy.state, copy.answers, copy.crowd.platform], ["First", "draft", 0, "me"]);

  await service.call("DELETE", `/studies/${study.id}`);
  refused(await service.request("GET", `/studies/${study.id}`), 404, /no study/);
  refused(await service.request("POST", "/worker/next", { sitting: worker.sitting }), 404, /sitting/);
  for (const table of ["answer", "task", "worker", "model"])
    assert.equal(await service.sql(`SELECT count(*) FROM ${table} WHERE study_id = ${study.id}`), "0");
});

test("the list is paged, newest first", async () => {
  const made = [await draft(service), await draft(service), await draft(service)]
    .map(({ id }) => id)
    .reverse();
  const first = await service.call("GET", "/studies?limit=2");
  const second = await service.call("GET", `/studies?limit=1&before=${first.next}`);
  assert.deepEqual(
    [...first.studies, ...second.studies].map(({ id }) => id),
    made,
  );
  refused(await service.request("GET", "/studies?limit=0"), 422, /^limit/);
});

test("a rehearsal runs by itself, takes no people, and is called simulated in all that it gives", async () => {
  const study = await running(service, { crowd: { platform: "rehearsal" }, budget: { answers: 12 } });
  refused(
    await service.request("POST", "/worker/join", { token: study.join_token, worker: "w" }),
    403,
    /simulated/,
  );
  const finished = await service.fitted(study.id, 12);
  assert.deepEqual([finished.state, finished.simulated, finished.workers], ["finished", true, 2]);
  const result = await service.request("GET", `/studies/${study.id}/result`);
  assert.equal(result.body.simulated, true);
  assert.match(result.headers.get("content-disposition"), /Untitled-study-simulated\.json/);
  assert.match(String(await service.call("GET", `/studies/${study.id}/answers.csv`)), /\nsimulated-2,/);
});

test("a watching page hears of each fit", async (t) => {
  const stop = new AbortController();
  t.after(() => stop.abort());
  /** Gives a count of the events since the one that opens the stream. */
  async function watch({ id }) {
    const headers = { authorization: `Bearer ${service.key}` };
    const stream = await fetch(`${service.url}/api/v1/studies/${id}/events`, {
      headers,
      signal: stop.signal,
    });
    let heard = "";
    stream.body
      .pipeTo(new WritableStream({ write: (bytes) => (heard += Buffer.from(bytes)) }))
      .catch(() => {});
    await until(() => heard.startsWith("data: {}\n\n"));
    return () => heard.split("data: {}\n\n").length - 2;
  }
  // Every stream hears the heartbeat, so a bystander's tells it from news.
  const heartbeats = await watch(await draft(service));
  const study = await service.idle((await running(service)).id);
  const events = await watch(study);
  const worker = await join(service, study, "w");
  const news = () => events() - heartbeats();
  for (let answers = 0; answers < 2; answers++) {
    const before = news();
    await worker.work(undefined, 1);
    await until(() => news() > before, "word of the fit");
  }
});
