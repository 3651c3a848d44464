import assert from "node:assert/strict";
import { test } from "node:test";
import { groupsOf, importPairs } from "../support/pairs.js";
import { draft, favouring, refused, running, takeTurns, useService, workerIds } from "./support.js";

const service = await useService();
const [LOW, HIGH] = [
  [0.2, 0.25],
  [0.8, 0.75],
];
const distance = ({ p0, p1 }, [x, y]) => Math.hypot(p0 - x, p1 - y);
const isNear = (design, ideal, reach = 0.15) =>
  assert.ok(distance(design, ideal) < reach, JSON.stringify(design));
const get = (study, path) => service.call("GET", `/studies/${study.id}${path}`);

/** A draft that holds 40 random pairs from each of these simulated workers. */
async function surveyed(ideals, spec) {
  const study = await draft(service, { mode: "map", ...spec });
  return importPairs(service, study, ideals.map(favouring), { each: 40 });
}

test("two tastes become two groups, each with its own best design, map and trust", async () => {
  const study = await surveyed([...Array(9).fill(LOW), ...Array(6).fill(HIGH)]);
  const { groups, compromise } = await groupsOf(service, study);
  assert.deepEqual(
    groups.map(({ share, workers }) => [share.toFixed(1), workers.length, workers[0]]),
    [
      ["0.6", 9, "w0"],
      ["0.4", 6, "w9"],
    ],
  );
  isNear(groups[0].best, LOW);
  isNear(groups[1].best, HIGH);
  isNear(compromise.best, [0.5, 0.5], 0.25);
  const lead = async (taste) =>
    (
      await service.call("POST", `/studies/${study.id}/predict?taste=${taste}`, {
        designs: [HIGH],
        against: LOW,
      })
    ).mean[0];
  assert.ok((await lead("group-1")) < 0 && (await lead("group-2")) > 0);
  const { share, share_low, share_high } = await service.call("POST", `/studies/${study.id}/predict`, {
    designs: [LOW],
    against: HIGH,
  });
  assert.ok(
    Math.abs(share[0] - 0.6) < 0.05 && share_low[0] < 0.5 && share_high[0] < 0.9,
    `${[share, share_low, share_high]}`,
  );
  assert.ok((await get(study, "/outlook")).share < 0.7);
  const { workers } = await get(study, "/workers");
  assert.ok(workers.every(({ trust, group }, i) => trust > 0.5 && group === (i < 9 ? 1 : 2)));
  refused(
    await service.request("GET", `/studies/${study.id}/model?taste=group-3`),
    404,
    /no taste named "group-3"/,
  );

  await service.sql(`UPDATE taste SET saved = 'of another version' WHERE study_id = ${study.id}`);
  isNear((await get(study, "/model?taste=group-2")).best, HIGH);
});

test("a crowd that agrees is one group, and a study without answers has none", async () => {
  const { groups, compromise } = await groupsOf(service, await surveyed(Array(8).fill(LOW)));
  assert.deepEqual([groups.length, groups[0].share, groups[0].workers.length, compromise], [1, 1, 8, null]);
  assert.deepEqual(await get(await draft(service), "/groups"), { fitted: 0, groups: [], compromise: null });
});

test("an audience's weights move the result from the sample's taste to the target's", async () => {
  const questions = [
    { name: "age", text: "How old are you?", choices: ["Young", "Old"] },
    { name: "source", choices: ["mail", "forum"] },
  ];
  const study = await running(service, {
    audience: { questions, weights: { Young: 1, Old: 19 } },
    budget: { answers: 80 },
  });
  const arrive = (worker, audience) =>
    service.call("POST", "/worker/join", { token: study.join_token, worker, audience });
  assert.deepEqual((await arrive("w0", { age: "unheard of", id: 7 })).questions, [questions[0]]);
  const crowd = workerIds(16);
  const isOld = (worker) => crowd.indexOf(worker) % 4 === 3;
  for (const worker of crowd)
    assert.deepEqual(
      (await arrive(worker, { age: isOld(worker) ? "old" : "Young", source: "mail" })).questions,
      [],
    );
  await takeTurns(service, study, crowd, (task, worker) => favouring(isOld(worker) ? HIGH : LOW)(task));
  const { segments, sample_best } = await get(study, "/segments");
  assert.deepEqual(
    segments.map(({ choice, workers, answers, sample_share }) => [choice, workers, answers, sample_share]),
    [
      ["Young", 12, 60, 0.75],
      ["Old", 4, 20, 0.25],
    ],
  );
  assert.deepEqual((await get(study, "/workers")).workers[3].audience, { age: "Old", source: "mail" });
  assert.match(String(await get(study, "/sittings.csv")), /\nw3,.*,"age=Old; source=mail"\r/);
  assert.ok(distance(sample_best, LOW) < distance(sample_best, HIGH));

  async function aimAt(aim) {
    await service.call("PUT", `/studies/${study.id}/audience`, { questions, ...aim });
    return (await service.idle(study.id)).best;
  }
  const forOld = (await get(study, "")).best;
  isNear(forOld, HIGH, 0.2);
  assert.deepEqual((await get(study, "/model")).best, forOld);
  const forAll = await aimAt({ aim: "all" });
  const worst = (design) => Math.max(distance(design, LOW), distance(design, HIGH));
  assert.ok(worst(forAll) < worst(sample_best));
  isNear(await aimAt({}), Object.values(sample_best), 0.05);

  for (const [audience, detail] of [
    [{ aim: "all" }, /needs a question/],
    [{ questions, by: "height" }, /no question named "height"/],
    [{ questions, weights: { young: 1 } }, /weights.young: is not a field/],
    [{ questions, weights: { Old: 0 } }, /weight above 0/],
  ])
    refused(await service.request("PUT", `/studies/${study.id}/audience`, audience), 422, detail);
});

test("the owner's answers blend with the crowd's, use no budget, and can be forgotten", async () => {
  const study = await surveyed(Array(8).fill(LOW));
  const mine = `/studies/${study.id}/mine`;
  const ideal = [0.6, 0.25];
  for (let count = 1; count <= 10; count++) {
    const task = await get(study, "/mine/task");
    const answer = { ...task, value: favouring(ideal)(task) };
    await service.call("POST", mine, answer);
    assert.equal((await service.call("POST", mine, answer)).answers, count);
  }
  await get(study, "/mine/task");
  const { blends } = await get(study, "/mine");
  isNear(blends[0].best, LOW);
  isNear(blends[5].best, ideal);
  assert.equal((await get(study, "")).answers, study.answers);
  refused(
    await service.request("POST", mine, {
      points: [
        [0, 0],
        [2, 0],
      ],
      start: 0,
      value: 0,
    }),
    422,
    /points: a design/,
  );
  await service.call("DELETE", mine);
  assert.deepEqual(await get(study, "/mine"), { answers: 0, fitted: 0, blends: [] });
});

test("a study starts from earlier ones with its parameters, and outlives them", async () => {
  const parameters = [0, 1].map((i) => ({ name: `p${i}`, min: 0, max: 1.001 }));
  const past = [
    await surveyed(Array(5).fill(HIGH), { parameters }),
    await surveyed(Array(5).fill(HIGH), { parameters }),
  ];
  const empty = await draft(service, { parameters });
  const { studies } = await service.call("POST", "/studies/relatives", { parameters });
  assert.deepEqual(
    studies.map(({ id }) => id),
    [past[1].id, past[0].id],
  );
  const attempt = (spec) =>
    service.request("POST", "/studies", { subject: { kind: "custom" }, parameters, ...spec });
  refused(await attempt({ start_from: [empty.id] }), 422, /has no answers/);
  refused(await attempt({ start_from: ["99999"] }), 422, /study 99999 does not exist/);
  refused(
    await attempt({ start_from: [past[0].id], parameters: [parameters[0]] }),
    422,
    /has other parameters/,
  );

  const heir = await draft(service, { parameters, start_from: past.map(({ id }) => id) });
  await service.call("DELETE", `/studies/${past[0].id}`);
  const tie = "worker,left_p0,left_p1,right_p0,right_p1,answer\nw,0.5,0.5,0.5,0.5,3";
  await service.call("POST", `/studies/${heir.id}/answers`, tie);
  assert.ok(
    distance((await service.fitted(heir.id, 1)).best, HIGH) < distance({ p0: 0.5, p1: 0.5 }, HIGH) / 2,
  );
  assert.deepEqual((await service.call("POST", `/studies/${heir.id}/copy`)).start_from, [past[1].id]);
});
