import assert from "node:assert/strict";
import { test } from "node:test";
import { DAY, MINUTE } from "../../fakes/clock.js";
import { PROLIFIC_STUDY, useFakes } from "./support.js";

test("a bad token, path or field is refused, and the field is named", async (t) => {
  const { prolific, fakes } = await useFakes(t);
  assert.equal(
    (await prolific("GET", "/users/me/", undefined, { authorization: "Token other" })).status,
    401,
  );
  assert.equal((await prolific("GET", "/users/me")).status, 404);
  assert.equal((await prolific("POST", "/studies/", {}, { "content-type": "text/plain" })).status, 415);
  for (const [field, value] of [
    ["description", undefined],
    ["reward", 89],
    ["reward", 150.5],
    ["maximum_allowed_time", 25],
    ["completion_codes", []],
    ["filters", [{ filter_id: "handedness", selected_values: [1] }]],
  ]) {
    const { status, body } = await prolific("POST", "/studies/", { ...PROLIFIC_STUDY, [field]: value });
    assert.deepEqual([status, Object.keys(body.error.detail)], [400, [field]]);
  }
  assert.equal(fakes.prolific.studies.size, 0);
  const least = { ...PROLIFIC_STUDY, reward: 90, maximum_allowed_time: 26 };
  assert.equal((await prolific("POST", "/studies/", least)).status, 201);
});

test("a study moves only along the documented transitions, and more places restart it", async (t) => {
  const { prolific, fakes } = await useFakes(t);
  fakes.prolific.publishingDelay = MINUTE;
  const path = `/studies/${(await prolific("POST", "/studies/", PROLIFIC_STUDY)).body.id}/`;
  const outcome = ({ status, body }) => (status === 200 ? body.status : status);
  const move = async (action) => outcome(await prolific("POST", `${path}transition/`, { action }));
  const edit = async (body) => outcome(await prolific("PATCH", path, body));
  assert.deepEqual(
    [await move("STOP"), await move("PUBLISH"), await move("PAUSE")],
    [400, "PUBLISHING", 400],
  );
  fakes.clock.advance(MINUTE);
  assert.deepEqual(
    [await move("PUBLISH"), await move("PAUSE"), await move("START")],
    [400, "PAUSED", "ACTIVE"],
  );
  assert.deepEqual([await move("STOP"), await move("START")], ["COMPLETED", 400]);
  assert.deepEqual([await edit({ reward: 200 }), await edit({ total_available_places: 1 })], [400, 400]);
  assert.equal(await edit({ total_available_places: 2 }), "COMPLETED");
  assert.equal(await edit({ total_available_places: 3 }), "ACTIVE");
  assert.equal((await prolific("DELETE", path)).status, 400);
});

test("places reserve their cost with fees, and cannot be bought without it", async (t) => {
  const { prolific, fakes, publish } = await useFakes(t);
  fakes.prolific.balance = 500;
  const price = await prolific("POST", "/study-cost-calculator/", { reward: 150, total_available_places: 2 });
  assert.equal(price.body.total_cost, 428.4);
  const study = await publish();
  const { body } = await prolific("GET", `/workspaces/${fakes.prolific.workspace}/balance/`);
  assert.deepEqual(body, { currency_code: "GBP", total_balance: 500, available_balance: 71 });
  assert.equal((await prolific("PATCH", `/studies/${study.id}/`, { total_available_places: 3 })).status, 400);
  assert.deepEqual([study.places, (await publish()).state], [2, "draft"]);
});

test("submissions come by 20, and a page past the end is a 404", async (t) => {
  const { prolific, fakes, publish } = await useFakes(t);
  for (const size of [0, 20, 21, 100, 101]) {
    const study = await publish({ total_available_places: size + 1 });
    const ids = Array.from({ length: size }, () => fakes.prolific.takePlace(study).id);
    const read = (page) =>
      prolific("GET", `/submissions/?study=${study.id}&ordering=started_at&page=${page}`);
    const pages = [];
    do pages.push((await read(pages.length + 1)).body);
    while (pages.at(-1)._links.next.href);
    assert.deepEqual(
      pages.flatMap(({ results }) => results.map(({ id }) => id)),
      ids,
    );
    assert.equal(pages.length, Math.ceil(size / 20) || 1);
    assert.equal((await read(pages.length + 1)).status, 404);
  }
  assert.equal((await prolific("GET", "/submissions/")).body.meta.count, 242);
});

test("only submitted work can be approved; it is paid once, and by itself after 21 days", async (t) => {
  const { prolific, fakes, publish } = await useFakes(t);
  const [market, study] = [fakes.prolific, await publish()];
  const review = async ({ id }, body = { action: "APPROVE" }) =>
    (await prolific("POST", `/submissions/${id}/transition/`, body)).status;
  const [slow, first] = [market.takePlace(study), market.takePlace(study)];
  assert.throws(() => market.takePlace(study), /no free place/);
  assert.equal(await review(first), 400);
  market.submit(first, "DONE");
  assert.equal(await review(first, { action: "REJECT", rejection_category: "OTHER", message: "No." }), 400);
  assert.deepEqual([await review(first), await review(first), market.paid(first)], [200, 200, [150]]);

  fakes.clock.advance(26 * MINUTE);
  assert.deepEqual([slow.state, await review(slow)], ["timed out", 400]);
  const forgotten = market.takePlace(study);
  market.submit(forgotten, null);
  assert.equal(market.status(study), "AWAITING REVIEW");
  fakes.clock.advance(21 * DAY);
  assert.deepEqual([market.paid(forgotten), market.status(study)], [[150], "COMPLETED"]);
});

test("a bonus is read in whole units, arrives late, and is paid as often as asked", async (t) => {
  const { prolific, fakes, publish } = await useFakes(t);
  fakes.prolific.bonusDelay = MINUTE;
  const study = await publish();
  const { id, participant } = fakes.prolific.takePlace(study);
  const setUp = (csv_bonuses) =>
    prolific("POST", "/submissions/bonus-payments/", { study_id: study.id, csv_bonuses });
  const arrived = async () => (await prolific("GET", `/submissions/${id}/`)).body.bonus_payments;
  assert.equal((await setUp("stranger,1.00")).status, 400);
  const batch = (await setUp(`${participant},30`)).body;
  assert.deepEqual([batch.amount, batch.total_amount], [3000, 4284]);
  for (let i = 0; i < 2; i++)
    assert.equal((await prolific("POST", `/bulk-bonus-payments/${batch.id}/pay/`)).status, 202);
  assert.deepEqual(await arrived(), []);
  fakes.clock.advance(MINUTE);
  assert.deepEqual(await arrived(), [3000, 3000]);
});
