import assert from "node:assert/strict";
import { test } from "node:test";
import { guessing, importPairs } from "../support/pairs.js";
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
const ideal = [0.8, 0.3, 0.6];
const ask = (study, what, body) => service.call("POST", `/studies/${study.id}/${what}`, body);

/** A map of 400 pairs, in units from 0 to 10, with each rating from `rate`. */
async function mapped(rate) {
  const parameters = unitParameters(3).map((parameter) => ({ ...parameter, max: 10 }));
  const study = await draft(service, { mode: "map", parameters });
  return importPairs(service, study, Array(10).fill(rate), { each: 40 });
}

const study = await mapped(favouring(ideal));

test("predictions are in the parameters' own units, and compare designs by share", async () => {
  const designs = [[8, 3, 6], [5, 5, 5], { p0: 0, p1: 10, p2: 0 }];
  const { mean, sd } = await ask(study, "predict", { designs });
  assert.ok(mean[0] > mean[1] && mean[1] > mean[2] && sd.every((value) => value > 0));
  const lead = await ask(study, "predict", { designs, against: designs[1] });
  assert.deepEqual([lead.mean[1], lead.share[1]], [0, 0.5]);
  assert.ok(
    lead.share[2] < 0.5 &&
      0.5 < lead.share_low[0] &&
      lead.share_low[0] < lead.share[0] &&
      lead.share[0] < lead.share_high[0],
  );
  assert.equal((await ask(study, "predict", { designs: Array(5000).fill([1, 2, 3]) })).mean.length, 5000);
  assert.deepEqual(await ask(study, "predict", { designs: [] }), { mean: [], sd: [] });
});

test("a bad design is refused by its place and parameter", async () => {
  for (const [designs, detail] of [
    [
      [
        [1, 2, 3],
        [1, 2],
      ],
      /^designs\[1\]: must hold 3 numbers/,
    ],
    [[[1, 11, 3]], /^designs\[0\]: "p1" must be from 0 to 10, not 11/],
    [[[1, null, 3]], /^designs\[0\]: "p1" must be a number/],
    [[{ p0: 1, p1: 1, p2: 1, p3: 1 }], /no parameter named "p3"/],
    [Array(5001).fill([1, 2, 3]), /limit is 5000/],
    [undefined, /^designs: is missing/],
  ])
    refused(await service.request("POST", `/studies/${study.id}/predict`, { designs }), 422, detail);
});

test("the check finds signal in real preferences and none in guesses", async () => {
  assert.equal(study.check.signal, "clear");
  assert.ok(study.check.accuracy > 0.85);
  assert.equal((await mapped(guessing)).check.signal, "none");
});

test("suggestions respect locks, follow their seed, and differ otherwise", async () => {
  const suggest = async (seed) => (await ask(study, "suggestions", { locks: { p1: 7.7 }, seed })).designs;
  const designs = await suggest(1);
  assert.deepEqual(
    designs.map(({ p1 }) => p1),
    Array(9).fill(7.7),
  );
  assert.notDeepEqual(await suggest(2), designs);
  refused(
    await service.request("POST", `/studies/${study.id}/suggestions`, { locks: { p9: 1 } }),
    422,
    /^locks: /,
  );
});

test("favourites are kept and forgotten, each within its study", async () => {
  const favourite = await ask(study, "favourites", { name: "Soft", design: { p0: 0.1, p1: 2, p2: 3 } });
  const path = `/studies/${study.id}/favourites`;
  assert.deepEqual(await service.call("GET", path), { favourites: [favourite] });
  refused(
    await service.request("DELETE", `/studies/${(await draft(service)).id}/favourites/${favourite.id}`),
    404,
    /favourite/,
  );
  await service.call("DELETE", `${path}/${favourite.id}`);
  assert.deepEqual(await service.call("GET", path), { favourites: [] });
});

test("a finished optimization goes on with pairs near its best design, and marks show both kinds", async () => {
  const search = await running(service, {
    parameters: unitParameters(3),
    budget: { answers: 25 },
    crowd: { platform: "me" },
  });
  refused(
    await service.request("POST", `/studies/${search.id}/map`, { answers: 20 }),
    409,
    /finished optimization/,
  );
  assert.deepEqual(await service.call("GET", `/studies/${search.id}/marks`), { marks: [] });
  const me = await join(service, search, "me");
  await takeTurns(service, search, ["me"], favouring(ideal));
  const best = Object.values((await service.fitted(search.id, 25)).best);
  assert.equal((await ask(search, "map", { answers: 20 })).mode, "map");
  const shown = [];
  await me.work((pair) => shown.push(pair) && favouring(ideal)(pair));
  const away = shown.flatMap(({ left, right }) =>
    [...left, ...right].map((value, i) => Math.abs(value - best[i % 3])),
  );
  assert.ok(away.reduce((a, b) => a + b) / away.length < 0.2);
  const { marks } = await service.call("GET", `/studies/${search.id}/marks`);
  assert.deepEqual([marks.length, marks[0].type, marks[44].type], [45, "slider", "pair"]);
  const chosen = shown[19][favouring(ideal)(shown[19]) > 3 ? "right" : "left"];
  assert.ok(Math.abs(marks[44].chosen[0] - chosen[0]) < 1e-3);
});

test("a saved model that can't be read is fitted again, and the prior is never passed off for it", async () => {
  const old = await mapped(favouring(ideal));
  await service.sql(
    `UPDATE model SET saved = 'another layout', scales = 'another layout' WHERE study_id = ${old.id}`,
  );
  const { mean } = await ask(old, "predict", { designs: [[8, 3, 6]], against: [5, 5, 5] });
  assert.ok(mean[0] > 0);
});
